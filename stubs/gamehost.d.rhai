// Generated from gamehost's description of its API. Do not edit.
module static;

fn get x(v: vec2) -> float;
fn get y(v: vec2) -> float;
op +(vec2, vec2) -> vec2;
op -(vec2, vec2) -> vec2;
op -(vec2) -> vec2;
op *(vec2, float) -> vec2;
op *(float, vec2) -> vec2;
op *(vec2, vec2) -> vec2;
op /(vec2, float) -> vec2;
op /(float, vec2) -> vec2;
op /(vec2, vec2) -> vec2;
op ==(vec2, vec2) -> bool;
op !=(vec2, vec2) -> bool;

/// Makes a vector.
fn vec2(x: float, y: float) -> vec2;

/// `a` at `t` = 0, `b` at 1, and in proportion between and beyond.
fn lerp(a: ?, b: ?, t: float) -> ?;

/// `v` kept between `lo` and `hi`. In Rhai it is an integer if all three are.
fn clamp(v: float, lo: float, hi: float) -> float;

/// A colour from parts in 0..255. They are rounded, and kept in range. A part written as a fraction, such as
/// 0.5, is an error.
fn rgb(r: float, g: float, b: float) -> int;

/// A colour from parts in 0..255. They are rounded, and kept in range. A part written as a fraction, such as
/// 0.5, is an error.
fn rgb(r: float, g: float, b: float, a: float) -> int;

/// `world` with every field named `x`, `y` or `pos` interpolated. List items pair up by `id` where they have
/// one, else by place while the length is unchanged. A map whose `id` changed is not blended.
fn blend(previous: ?, world: ?, alpha: float) -> ?;

/// Declares a test. Each runs in a fresh copy of its file. Only in a test file.
fn test(name: String, body: FnPtr) -> ();

/// Gives the next step an event such as `"press space"`, `"join 2"` or `"player 2 down left"`, as in an input
/// file. Only in a test file.
fn input(game: Map, event: String) -> ();

/// Runs one step or `ticks` of them, each checked as by `--verify`, and then `draw`. Only in a test file.
fn step(game: Map) -> ();

/// Runs one step or `ticks` of them, each checked as by `--verify`, and then `draw`. Only in a test file.
fn step(game: Map, ticks: int) -> ();

/// A copy of the world. An instance has its class's name in the field `"@class"`, and a function or class is
/// a map with its name in `"@code"`. A closure is a map of what it captured, with its function in
/// `"@closure"`. Cycles and shared tables are kept, and a constant is a plain copy. Only in a test file.
fn world(game: Map) -> ?;

/// Steps since the start of the run. Only in a test file.
fn tick(game: Map) -> int;

/// The name of the top scene, as `scene.current` gives it. Only in a test file.
fn scene(game: Map) -> ?;

/// Goes back or forward in time, on the input given so far. Only in a test file.
fn seek(game: Map, tick: int) -> ();

/// Plays a recording's start and input to its end. Its checks of the world are ignored, so it outlives a fix.
/// Only in a test file.
fn replay(game: Map, path: String) -> ();

/// The path of each sound and piece of music started so far. A tone is `"tone 440"`, and a recipe or a song
/// has [a name](sound.md#testing). Only in a test file.
fn sounds(game: Map) -> Array;

/// What the game has sent with `app.send` so far. Only in a test file.
fn messages(game: Map) -> Array;

/// What the game has saved as `name`, for the host or on a player's machine. Only in a test file.
fn saved(game: Map, name: String) -> ?;

/// What the game has saved as `name`, for the host or on a player's machine. Only in a test file.
fn saved(game: Map, name: String, player: int) -> ?;

/// Whether `stop_when` or `app.quit` has ended it. Only in a test file.
fn stopped(game: Map) -> bool;

module app {
    /// After this step: puts the clock back as it began, clears scenes, menus, timers, systems, tweens,
    /// sequences, camera and effects, and calls `init(data)`. `rand` goes on, and so do bindings. Not while
    /// drawing, or at the top level.
    fn restart() -> ();

    /// After this step: puts the clock back as it began, clears scenes, menus, timers, systems, tweens,
    /// sequences, camera and effects, and calls `init(data)`. `rand` goes on, and so do bindings. Not while
    /// drawing, or at the top level.
    fn restart(data: ?) -> ();

    /// Ends the run after this step. Not while drawing, or at the top level.
    fn quit() -> ();

    /// Sends plain data to the program, page or driver around the game: once, when the step first succeeds.
    /// Not while drawing, or at the top level.
    fn send(message: ?) -> ();

    /// Caps the frame rate. 0 is no cap and no vsync. Not while drawing, or at the top level.
    fn set_fps(fps: int) -> ();

    /// Fills the screen, or goes back to a window. Not while drawing, or at the top level.
    fn set_fullscreen(on: bool) -> ();

    /// Shows or hides the pointer. Not while drawing, or at the top level.
    fn show_cursor(on: bool) -> ();

    /// Opens the [pause menu](menus.md#the-pause-menu), as a title's Options button might. Online it opens
    /// for whoever pressed something in this step. Not while drawing, or at the top level.
    fn pause_menu() -> ();

    /// Opens a [room](online.md) for this game as it is now. `app.room()` then has its link. Not while
    /// drawing, or at the top level.
    fn host() -> ();

    /// Joins a room by its link or its code. The room's world takes the place of this one once it arrives.
    /// Not while drawing, or at the top level.
    fn join(link: String) -> ();

    /// Takes a player's machine out of its room. With no `player`, it is the one whose input is being
    /// handled, or else whoever pressed something in this step, or else everyone. Not while drawing, or at
    /// the top level.
    fn leave() -> ();

    /// Takes a player's machine out of its room. With no `player`, it is the one whose input is being
    /// handled, or else whoever pressed something in this step, or else everyone. Not while drawing, or at
    /// the top level.
    fn leave(player: int) -> ();

    /// Nothing offline, or this machine's `status`, `code`, `link` and `error`. The status is `"connecting"`,
    /// `"waiting"`, `"playing"`, `"watching"`, `"paused"`, `"reconnecting"` or `"failed"`. Only in `draw` and
    /// `post_draw`.
    fn room() -> ?;
}

module assets {
    /// An image's width and height, or one frame's for an Aseprite sheet.
    fn image_size(path: String) -> vec2;

    /// The seconds that one loop of an Aseprite tag takes, or of the whole sheet. For a tag with a Repeat,
    /// the seconds until it ends.
    fn anim_length(path: String) -> float;

    /// The seconds that one loop of an Aseprite tag takes, or of the whole sheet. For a tag with a Repeat,
    /// the seconds until it ends.
    fn anim_length(path: String, tag: String) -> float;

    /// An Aseprite sheet's slices by name, as boxes `{x, y, w, h}` in one frame, by default 0. A slice may
    /// also have a `pivot` and the `center` box of nine patches, both from its own top-left.
    fn slices(path: String) -> Map;

    /// An Aseprite sheet's slices by name, as boxes `{x, y, w, h}` in one frame, by default 0. A slice may
    /// also have a `pivot` and the `center` box of nine patches, both from its own top-left.
    fn slices(path: String, frame: float) -> Map;

    /// A JSON file as plain data, without the fields that are `null`. In a list, `null` is `()` in Rhai and a
    /// gap in Lua.
    fn json(path: String) -> ?;

    /// A spreadsheet's CSV file as a list of maps, by the names in its header. A column whose cells are all
    /// numbers, or all `true` and `false`, gives those, and any other gives text. An empty cell is left out.
    /// [Tables](assets.md#tables-from-a-spreadsheet) has the rules.
    fn csv(path: String) -> Array;

    /// A text file's contents, with `\n` for every line end.
    fn text(path: String) -> String;

    /// A map as `{width, height, tile_width, tile_height, layers, objects, properties}`, with layers by name,
    /// and objects as `{id, name, class, x, y, w, h, properties}` from their top-left. An object may also
    /// have `points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map a `background`. `level`
    /// is the name of [one in an LDtk project](assets.md#ldtk), or its index in `levels`; it is the first
    /// unless given.
    fn map(path: String) -> Map;

    /// A map as `{width, height, tile_width, tile_height, layers, objects, properties}`, with layers by name,
    /// and objects as `{id, name, class, x, y, w, h, properties}` from their top-left. An object may also
    /// have `points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map a `background`. `level`
    /// is the name of [one in an LDtk project](assets.md#ldtk), or its index in `levels`; it is the first
    /// unless given.
    fn map(path: String, level: ?) -> Map;
}

module camera {
    /// Until this handler ends, `camera` calls act on that player's own camera, which starts as a copy of the
    /// common one. With no player they act on the common one.
    fn select() -> ();

    /// Until this handler ends, `camera` calls act on that player's own camera, which starts as a copy of the
    /// common one. With no player they act on the common one.
    fn select(player: int) -> ();

    /// Heads for a point at the end of each step. It covers about two thirds of the way in `lag` seconds. Not
    /// while drawing, or at the top level.
    fn follow(x: float, y: float) -> ();

    /// Heads for a point at the end of each step. It covers about two thirds of the way in `lag` seconds. Not
    /// while drawing, or at the top level.
    fn follow(x: float, y: float, lag: float) -> ();

    /// Goes there at once, and stops following. Not while drawing, or at the top level.
    fn jump(x: float, y: float) -> ();

    /// Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not
    /// while drawing, or at the top level.
    fn bounds() -> ();

    /// Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not
    /// while drawing, or at the top level.
    fn bounds(x: float) -> ();

    /// Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not
    /// while drawing, or at the top level.
    fn bounds(x: float, y: float) -> ();

    /// Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not
    /// while drawing, or at the top level.
    fn bounds(x: float, y: float, w: float) -> ();

    /// Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not
    /// while drawing, or at the top level.
    fn bounds(x: float, y: float, w: float, h: float) -> ();

    /// Magnifies, at once or over `seconds`. Not while drawing, or at the top level.
    fn zoom(zoom: float) -> ();

    /// Magnifies, at once or over `seconds`. Not while drawing, or at the top level.
    fn zoom(zoom: float, seconds: float) -> ();

    /// A shake that dies away. It takes nothing from `rand`, and does not cut a stronger one short. Not while
    /// drawing, or at the top level.
    fn shake(pixels: float, seconds: float) -> ();

    /// The world point at the middle of the view, shake aside.
    fn position() -> vec2;

    /// The world point at a point of the screen, given as `x, y` or as one `vec2`.
    fn to_world(x: ?) -> vec2;

    /// The world point at a point of the screen, given as `x, y` or as one `vec2`.
    fn to_world(x: ?, y: float) -> vec2;

    /// Where a world point is on the screen.
    fn to_screen(x: ?) -> vec2;

    /// Where a world point is on the screen.
    fn to_screen(x: ?, y: float) -> vec2;
}

module clock {
    /// Steps so far: 0 in `init`, 1 in the first `tick`.
    fn ticks() -> int;

    /// Game time so far.
    fn seconds() -> float;

    /// The length of a step.
    fn dt() -> float;

    /// Steps in a second of game time.
    fn rate() -> float;

    /// Changes the rate, and so `dt`. `seconds` does not jump. Not while drawing, or at the top level.
    fn set_rate(hz: float) -> ();

    /// Seconds of game time in a real second.
    fn scale() -> float;

    /// Slow motion or fast forward: fewer or more steps in a real second, with the same `dt`. Not while
    /// drawing, or at the top level.
    fn set_scale(scale: float) -> ();

    /// Zeroes `ticks` and `seconds`. Timers and effects keep their remaining time. Not while drawing, or at
    /// the top level.
    fn reset() -> ();

    /// From the next step, `seconds`, timers, systems, camera and effects hold. `tick` and the input handlers
    /// still run. Not while drawing, or at the top level.
    fn set_paused(on: bool) -> ();

    /// Whether the clock is paused.
    fn paused() -> bool;
}

module collide {
    /// Whether two boxes overlap.
    fn overlaps(a: Map, b: Map) -> bool;

    /// Whether the point is in the box, which includes its top and left edges only.
    fn contains(box: Map, point: vec2) -> bool;

    /// Whether a circle overlaps a box.
    fn circle_box(center: vec2, r: float, box: Map) -> bool;

    /// Whether two circles overlap.
    fn circles(a: vec2, ra: float, b: vec2, rb: float) -> bool;

    /// The boxes, or circles `{x, y, r}`, that overlap: a flat list of indices `i1, j1, i2, j2` and so on, in
    /// rising order. `j` is one of `others`, or with one list an item after `i`.
    fn pairs(items: Array) -> Array;

    /// The boxes, or circles `{x, y, r}`, that overlap: a flat list of indices `i1, j1, i2, j2` and so on, in
    /// rising order. `j` is one of `others`, or with one list an item after `i`.
    fn pairs(items: Array, others: Array) -> Array;

    /// Moves a box by `delta`, sliding along what it hits, and gives `{x, y, floor, ceiling, left, right}`:
    /// where it ends, and which sides were stopped.
    fn move(box: Map, delta: vec2, obstacles: ?) -> Map;

    /// The first hit between two points as `{x, y, normal, distance}`, or nothing; a ray that starts inside
    /// an obstacle hits it at distance 0.
    fn raycast(from: vec2, to: vec2, obstacles: ?) -> ?;

    /// What can be seen from a point, up to `r` away, as the corners of a polygon in clockwise order. It is
    /// what `gfx.light` lights, and is empty from inside an obstacle.
    fn visible(point: vec2, r: float, obstacles: ?) -> Array;
}

module colors {
    const lightgray: int;
    const gray: int;
    const darkgray: int;
    const yellow: int;
    const gold: int;
    const orange: int;
    const pink: int;
    const red: int;
    const maroon: int;
    const green: int;
    const lime: int;
    const darkgreen: int;
    const skyblue: int;
    const blue: int;
    const darkblue: int;
    const purple: int;
    const violet: int;
    const darkpurple: int;
    const beige: int;
    const brown: int;
    const darkbrown: int;
    const white: int;
    const black: int;
    const blank: int;
    const magenta: int;
    const raywhite: int;

    /// The colour with its opacity set to `amount`, in 0..1.
    fn alpha(color: int, amount: float) -> int;

    /// `a` at `t` = 0 and `b` at 1.
    fn mix(a: int, b: int, t: float) -> int;
}

module ease {
    /// A steady pace.
    fn linear(t: float) -> float;

    /// A sine curve, a little slow at the start.
    fn sine_in(t: float) -> float;

    /// A sine curve, a little slow at the end.
    fn sine_out(t: float) -> float;

    /// A sine curve, a little slow at both ends.
    fn sine_in_out(t: float) -> float;

    /// A square curve, slow at the start.
    fn quad_in(t: float) -> float;

    /// A square curve, slow at the end.
    fn quad_out(t: float) -> float;

    /// A square curve, slow at both ends.
    fn quad_in_out(t: float) -> float;

    /// A cubic curve, slower than `quad` at the start.
    fn cubic_in(t: float) -> float;

    /// A cubic curve, slower than `quad` at the end.
    fn cubic_out(t: float) -> float;

    /// A cubic curve, slower than `quad` at both ends.
    fn cubic_in_out(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at the start.
    fn quart_in(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at the end.
    fn quart_out(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at both ends.
    fn quart_in_out(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at the start.
    fn quint_in(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at the end.
    fn quint_out(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at both ends.
    fn quint_in_out(t: float) -> float;

    /// An exponential curve, almost still at the start.
    fn expo_in(t: float) -> float;

    /// An exponential curve, almost still at the end.
    fn expo_out(t: float) -> float;

    /// An exponential curve, almost still at both ends.
    fn expo_in_out(t: float) -> float;

    /// An arc of a circle, slow at the start.
    fn circ_in(t: float) -> float;

    /// An arc of a circle, slow at the end.
    fn circ_out(t: float) -> float;

    /// An arc of a circle, slow at both ends.
    fn circ_in_out(t: float) -> float;

    /// Overshoots a little at the start.
    fn back_in(t: float) -> float;

    /// Overshoots a little at the end.
    fn back_out(t: float) -> float;

    /// Overshoots a little at both ends.
    fn back_in_out(t: float) -> float;

    /// Wobbles like a spring at the start.
    fn elastic_in(t: float) -> float;

    /// Wobbles like a spring at the end.
    fn elastic_out(t: float) -> float;

    /// Wobbles like a spring at both ends.
    fn elastic_in_out(t: float) -> float;

    /// Bounces like a ball at the start.
    fn bounce_in(t: float) -> float;

    /// Bounces like a ball at the end.
    fn bounce_out(t: float) -> float;

    /// Bounces like a ball at both ends.
    fn bounce_in_out(t: float) -> float;
}

module expect {
    /// Fails unless they are equal all the way down, and shows the first difference. Only in a test file.
    fn eq(actual: ?, expected: ?) -> ();

    /// Fails unless they are equal all the way down, and shows the first difference. Only in a test file.
    fn eq(actual: ?, expected: ?, note: String) -> ();

    /// Fails if they are further apart than `tolerance`, which is 0.000001 by default. Only in a test file.
    fn near(actual: ?, expected: ?) -> ();

    /// Fails if they are further apart than `tolerance`, which is 0.000001 by default. Only in a test file.
    fn near(actual: ?, expected: ?, tolerance: float) -> ();

    /// Fails if they are further apart than `tolerance`, which is 0.000001 by default. Only in a test file.
    fn near(actual: ?, expected: ?, tolerance: float, note: String) -> ();

    /// Fails if it is false or nothing. Only in a test file.
    fn truthy(value: ?) -> ();

    /// Fails if it is false or nothing. Only in a test file.
    fn truthy(value: ?, note: String) -> ();

    /// Compares the frame with `snapshots/<this file's name>/<name>.png`. It forgives a change in how edges
    /// are smoothed, but not a shape moved by a pixel, or another colour. Only in a test file.
    fn frame(game: Map, name: String) -> ();

    /// Fails unless `body` raises an error, one that holds `text` if that is given. Gives the error's
    /// message. Only in a test file.
    fn fails(body: FnPtr) -> String;

    /// Fails unless `body` raises an error, one that holds `text` if that is given. Gives the error's
    /// message. Only in a test file.
    fn fails(body: FnPtr, text: String) -> String;
}

module fx {
    /// Covers the screen with a colour that fades away. Not while drawing, or at the top level.
    fn flash(color: int, seconds: float) -> ();

    /// Fades the screen until `amount` of it, in 0..1, is that colour, and stays there. Not while drawing, or
    /// at the top level.
    fn fade_to(color: int, amount: float, seconds: float) -> ();

    /// Shows one colour as another, in shapes, text and sprites. Swapping it for itself ends that. Not while
    /// drawing, or at the top level.
    fn swap(from: int, to: int) -> ();

    /// Shows each of the colours as the next, then the one after, round and round. Not while drawing, or at
    /// the top level.
    fn cycle(colors: Array, steps_per_second: float) -> ();

    /// Ends every flash, fade, swap and cycle, and removes the particles. Not while drawing, or at the top
    /// level.
    fn clear() -> ();

    /// Lets out a burst of particles. Not while drawing, or at the top level.
    fn emit(x: float, y: float) -> ();

    /// Lets out a burst of particles. Not while drawing, or at the top level.
    fn emit(x: float, y: float, options: Map) -> ();
}

module gfx {
    /// Fills the screen, or the clip if there is one. Each frame starts cleared to `config.background`. Only
    /// in `draw` and `post_draw`.
    fn clear(color: int) -> ();

    /// A filled rectangle from its top-left. A negative size reaches left or up. The option `radius` rounds
    /// its corners. Only in `draw` and `post_draw`.
    fn rect(x: float, y: float, w: float, h: float, color: int) -> ();

    /// A filled rectangle from its top-left. A negative size reaches left or up. The option `radius` rounds
    /// its corners. Only in `draw` and `post_draw`.
    fn rect(x: float, y: float, w: float, h: float, color: int, options: Map) -> ();

    /// The edge of a rectangle. The option `radius` rounds its corners. Only in `draw` and `post_draw`.
    fn rect_outline(x: float, y: float, w: float, h: float, color: int) -> ();

    /// The edge of a rectangle. The option `radius` rounds its corners. Only in `draw` and `post_draw`.
    fn rect_outline(x: float, y: float, w: float, h: float, color: int, thickness: float) -> ();

    /// The edge of a rectangle. The option `radius` rounds its corners. Only in `draw` and `post_draw`.
    fn rect_outline(x: float, y: float, w: float, h: float, color: int, thickness: float, options: Map) -> ();

    /// A filled circle from its centre. A radius of 0 or less draws nothing. Only in `draw` and `post_draw`.
    fn circle(x: float, y: float, r: float, color: int) -> ();

    /// The edge of a circle. Only in `draw` and `post_draw`.
    fn circle_outline(x: float, y: float, r: float, color: int) -> ();

    /// The edge of a circle. Only in `draw` and `post_draw`.
    fn circle_outline(x: float, y: float, r: float, color: int, thickness: float) -> ();

    /// A filled ellipse from its centre. Only in `draw` and `post_draw`.
    fn ellipse(x: float, y: float, rx: float, ry: float, color: int) -> ();

    /// The edge of an ellipse. Only in `draw` and `post_draw`.
    fn ellipse_outline(x: float, y: float, rx: float, ry: float, color: int) -> ();

    /// The edge of an ellipse. Only in `draw` and `post_draw`.
    fn ellipse_outline(x: float, y: float, rx: float, ry: float, color: int, thickness: float) -> ();

    /// The slice of a circle between two angles. Only in `draw` and `post_draw`.
    fn pie(x: float, y: float, r: float, from: float, to: float, color: int) -> ();

    /// The edge of a circle between two angles. Only in `draw` and `post_draw`.
    fn arc(x: float, y: float, r: float, from: float, to: float, color: int) -> ();

    /// The edge of a circle between two angles. Only in `draw` and `post_draw`.
    fn arc(x: float, y: float, r: float, from: float, to: float, color: int, thickness: float) -> ();

    /// A straight line with square ends. Only in `draw` and `post_draw`.
    fn line(x1: float, y1: float, x2: float, y2: float, color: int) -> ();

    /// A straight line with square ends. Only in `draw` and `post_draw`.
    fn line(x1: float, y1: float, x2: float, y2: float, color: int, thickness: float) -> ();

    /// A filled polygon, which may be concave or cross itself. `points` is a list of `vec2`, of `x, y` pairs,
    /// or of plain numbers: x1, y1, x2, y2 and so on. Only in `draw` and `post_draw`.
    fn polygon(points: Array, color: int) -> ();

    /// The edge of a polygon. If that crosses itself, the edge is centred on its points. Only in `draw` and
    /// `post_draw`.
    fn polygon_outline(points: Array, color: int) -> ();

    /// The edge of a polygon. If that crosses itself, the edge is centred on its points. Only in `draw` and
    /// `post_draw`.
    fn polygon_outline(points: Array, color: int, thickness: float) -> ();

    /// A line through points, with whole joins: a translucent one has no darker corners. Only in `draw` and
    /// `post_draw`.
    fn polyline(points: Array, color: int) -> ();

    /// A line through points, with whole joins: a translucent one has no darker corners. Only in `draw` and
    /// `post_draw`.
    fn polyline(points: Array, color: int, thickness: float) -> ();

    /// A box that goes from one colour to another: `"down"` unless given, `"right"`, or `"radial"`, from its
    /// middle to the ellipse that fits it. Only in `draw` and `post_draw`.
    fn gradient(x: float, y: float, w: float, h: float, from: int, to: int) -> ();

    /// A box that goes from one colour to another: `"down"` unless given, `"right"`, or `"radial"`, from its
    /// middle to the ellipse that fits it. Only in `draw` and `post_draw`.
    fn gradient(x: float, y: float, w: float, h: float, from: int, to: int, direction: String) -> ();

    /// Triangles, from three vertices each, whose edges are not smoothed. A vertex is a map or a list of `x`,
    /// `y`, `color`, `u` and `v`. Its colour is white unless given, and `u` and `v` go from 0 to 1 over the
    /// image. Only in `draw` and `post_draw`.
    fn mesh(vertices: Array) -> ();

    /// Triangles, from three vertices each, whose edges are not smoothed. A vertex is a map or a list of `x`,
    /// `y`, `color`, `u` and `v`. Its colour is white unless given, and `u` and `v` go from 0 to 1 over the
    /// image. Only in `draw` and `post_draw`.
    fn mesh(vertices: Array, image: String) -> ();

    /// Draws text, or a number, from its top-left. Only in `draw` and `post_draw`.
    fn text(text: ?, x: float, y: float, size: float, color: int) -> ();

    /// Draws text, or a number, from its top-left. Only in `draw` and `post_draw`.
    fn text(text: ?, x: float, y: float, size: float, color: int, options: Map) -> ();

    /// The width and height that `gfx.text` would fill. It works in any handler.
    fn text_size(text: ?, size: float) -> vec2;

    /// The width and height that `gfx.text` would fill. It works in any handler.
    fn text_size(text: ?, size: float, options: Map) -> vec2;

    /// Draws an image from its top-left. Only in `draw` and `post_draw`.
    fn sprite(path: String, x: float, y: float) -> ();

    /// Draws an image from its top-left. Only in `draw` and `post_draw`.
    fn sprite(path: String, x: float, y: float, options: Map) -> ();

    /// Draws a sprite at each item's `x` and `y`. An item's own `frame`, `rotation`, `scale`, `tint`,
    /// `flip_x` and `flip_y` take the place of the options', and its other fields are ignored. Only in `draw`
    /// and `post_draw`.
    fn sprites(path: String, items: Array) -> ();

    /// Draws a sprite at each item's `x` and `y`. An item's own `frame`, `rotation`, `scale`, `tint`,
    /// `flip_x` and `flip_y` take the place of the options', and its other fields are ignored. Only in `draw`
    /// and `post_draw`.
    fn sprites(path: String, items: Array, options: Map) -> ();

    /// Draws a grid as an image, a cell to a pixel. Cells are colours, or keys of `palette`. One that is
    /// `false`, or no key, is transparent. Only in `draw` and `post_draw`.
    fn pixels(grid: Map, x: float, y: float) -> ();

    /// Draws a grid as an image, a cell to a pixel. Cells are colours, or keys of `palette`. One that is
    /// `false`, or no key, is transparent. Only in `draw` and `post_draw`.
    fn pixels(grid: Map, x: float, y: float, palette: ?) -> ();

    /// The view's logical size.
    fn size() -> vec2;

    /// Saves the transform, the clip, the mode and the shader. Only in `draw` and `post_draw`.
    fn push() -> ();

    /// Goes back to what the matching `gfx.push` saved. Only in `draw` and `post_draw`.
    fn pop() -> ();

    /// Moves the origin. Only in `draw` and `post_draw`.
    fn translate(x: float, y: float) -> ();

    /// Turns clockwise about the origin. Only in `draw` and `post_draw`.
    fn rotate(angle: float) -> ();

    /// Stretches from the origin. `sy` is `sx` unless given. Only in `draw` and `post_draw`.
    fn scale(sx: float) -> ();

    /// Stretches from the origin. `sy` is `sx` unless given. Only in `draw` and `post_draw`.
    fn scale(sx: float, sy: float) -> ();

    /// Draws only inside this box, and inside any clip already set. A rotated box clips to the upright one
    /// round it. Only in `draw` and `post_draw`.
    fn clip(x: float, y: float, w: float, h: float) -> ();

    /// How colours combine: `"alpha"` paints over, `"add"` brightens and `"multiply"` darkens. Only in `draw`
    /// and `post_draw`.
    fn mode(mode: String) -> ();

    /// Draws in screen coordinates, with no camera and no earlier transform, as for a score. Only in `draw`
    /// and `post_draw`.
    fn screen() -> ();

    /// Draws through the frame's camera again, or a player's, shake included, with no earlier transform. With
    /// `area` it draws only in that box of the screen, until `gfx.screen`, `gfx.camera` or `gfx.pop`. It also
    /// selects that camera, and works in `post_draw` too. Only in `draw` and `post_draw`.
    fn camera() -> ();

    /// Draws through the frame's camera again, or a player's, shake included, with no earlier transform. With
    /// `area` it draws only in that box of the screen, until `gfx.screen`, `gfx.camera` or `gfx.pop`. It also
    /// selects that camera, and works in `post_draw` too. Only in `draw` and `post_draw`.
    fn camera(player: int) -> ();

    /// Draws through the frame's camera again, or a player's, shake included, with no earlier transform. With
    /// `area` it draws only in that box of the screen, until `gfx.screen`, `gfx.camera` or `gfx.pop`. It also
    /// selects that camera, and works in `post_draw` too. Only in `draw` and `post_draw`.
    fn camera(player: int, area: Map) -> ();

    /// Puts later drawing in order of `z`, lowest first, at the next `gfx.pop`. Ties keep their order, and
    /// what came before the first `gfx.depth` stays below. Only in `draw` and `post_draw`.
    fn depth(z: float) -> ();

    /// A `gfx.push` that also sends drawing to a new layer, with the camera and the transform kept. The
    /// matching `gfx.pop` lays it over what is below. Only in `draw` and `post_draw`.
    fn layer() -> ();

    /// A `gfx.push` that also sends drawing to a new layer, with the camera and the transform kept. The
    /// matching `gfx.pop` lays it over what is below. Only in `draw` and `post_draw`.
    fn layer(options: Map) -> ();

    /// A light that fades out at `r`, with the shadows of any obstacles that `collide.move` takes. It adds
    /// its colour whatever `gfx.mode` is, so draw it in a dark layer that multiplies. See
    /// [Lights](drawing.md#lights). Only in `draw` and `post_draw`.
    fn light(x: float, y: float, r: float, color: int) -> ();

    /// A light that fades out at `r`, with the shadows of any obstacles that `collide.move` takes. It adds
    /// its colour whatever `gfx.mode` is, so draw it in a dark layer that multiplies. See
    /// [Lights](drawing.md#lights). Only in `draw` and `post_draw`.
    fn light(x: float, y: float, r: float, color: int, obstacles: ?) -> ();

    /// Sends later drawing through a shader, until the next `gfx.pop` or a call with no path. Only in `draw`
    /// and `post_draw`.
    fn shader() -> ();

    /// Sends later drawing through a shader, until the next `gfx.pop` or a call with no path. Only in `draw`
    /// and `post_draw`.
    fn shader(path: String) -> ();

    /// Sends later drawing through a shader, until the next `gfx.pop` or a call with no path. Only in `draw`
    /// and `post_draw`.
    fn shader(path: String, uniforms: Map) -> ();

    /// Draws the particles of a group, or those that have none, oldest first. Only in `draw` and `post_draw`.
    fn particles() -> ();

    /// Draws the particles of a group, or those that have none, oldest first. Only in `draw` and `post_draw`.
    fn particles(group: String) -> ();

    /// Draws the outline of every shape and joint. Only in `draw` and `post_draw`.
    fn physics(space: Map) -> ();

    /// Draws a map from its path, or one layer with its changes; the options are `x`, `y` and, with a path,
    /// `layer`: the name of the one layer or group to draw, and `level`, as for `assets.map`. Only in `draw`
    /// and `post_draw`.
    fn map(map: ?) -> ();

    /// Draws a map from its path, or one layer with its changes; the options are `x`, `y` and, with a path,
    /// `layer`: the name of the one layer or group to draw, and `level`, as for `assets.map`. Only in `draw`
    /// and `post_draw`.
    fn map(map: ?, options: Map) -> ();
}

module grid {
    /// A grid with `fill` in every cell. If that is a table, each has its own copy, unless it is a class or
    /// another top-level table with functions.
    fn make(width: int, height: int, fill: ?) -> Map;

    /// A grid from a list of strings of one length, with a character in each cell.
    fn parse(rows: Array) -> Map;

    /// What a cell holds, or nothing outside the grid.
    fn get(g: Map, x: int, y: int) -> ?;

    /// A new grid with one cell changed.
    fn set(g: Map, x: int, y: int, value: ?) -> Map;

    /// Whether the grid has that cell.
    fn inside(g: Map, x: int, y: int) -> bool;

    /// The places above, right of, below and left of a cell, without those outside the grid. The option
    /// `diagonal` adds its corners.
    fn neighbors(g: Map, x: int, y: int) -> Array;

    /// The places above, right of, below and left of a cell, without those outside the grid. The option
    /// `diagonal` adds its corners.
    fn neighbors(g: Map, x: int, y: int, options: Map) -> Array;

    /// A shortest path, as the places after `from` up to `to`, or nothing if there is none. The options are
    /// `walls`, a list of cell values (by default `"#"`, `true` and 1), and `diagonal`, which cuts no
    /// corners. On a tile layer it takes points, avoids solid tiles and gives the tiles' centres.
    fn path(g: Map, from: ?, to: ?) -> ?;

    /// A shortest path, as the places after `from` up to `to`, or nothing if there is none. The options are
    /// `walls`, a list of cell values (by default `"#"`, `true` and 1), and `diagonal`, which cuts no
    /// corners. On a tile layer it takes points, avoids solid tiles and gives the tiles' centres.
    fn path(g: Map, from: ?, to: ?, options: Map) -> ?;
}

module input {
    /// Whether it is held. The quickest tap is down for one step.
    fn down(name: String) -> bool;

    /// Whether it is held. The quickest tap is down for one step.
    fn down(name: String, player: int) -> bool;

    /// Whether it went down in this step.
    fn pressed(name: String) -> bool;

    /// Whether it went down in this step.
    fn pressed(name: String, player: int) -> bool;

    /// Whether it came up in this step.
    fn released(name: String) -> bool;

    /// Whether it came up in this step.
    fn released(name: String, player: int) -> bool;

    /// True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds,
    /// as menus need. It goes on while the clock is paused.
    fn repeated(name: String) -> bool;

    /// True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds,
    /// as menus need. It goes on while the clock is paused.
    fn repeated(name: String, delay: float) -> bool;

    /// True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds,
    /// as menus need. It goes on while the clock is paused.
    fn repeated(name: String, delay: float, interval: float) -> bool;

    /// True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds,
    /// as menus need. It goes on while the clock is paused.
    fn repeated(name: String, delay: float, interval: float, player: int) -> bool;

    /// The name of a key or button that went down in this step, on any device, or nothing.
    fn last_pressed() -> ?;

    /// The name of a key or button that went down in this step, on any device, or nothing.
    fn last_pressed(player: int) -> ?;

    /// Gives one of `config.actions` other inputs. It rewinds and replays, and outlasts `app.restart`; save
    /// it yourself to keep it. Not while drawing, or at the top level.
    fn bind(action: String, inputs: ?) -> ();

    /// Gives one of `config.actions` other inputs. It rewinds and replays, and outlasts `app.restart`; save
    /// it yourself to keep it. Not while drawing, or at the top level.
    fn bind(action: String, inputs: ?, player: int) -> ();

    /// The names of an action's inputs.
    fn bindings(action: String) -> Array;

    /// The names of an action's inputs.
    fn bindings(action: String, player: int) -> Array;

    /// What is printed on that key in the player's layout, or on their pad. For an action, its first input on
    /// the device in use. It differs between machines, so only drawing may ask. Only in `draw` and
    /// `post_draw`.
    fn label(name: String) -> String;

    /// What is printed on that key in the player's layout, or on their pad. For an action, its first input on
    /// the device in use. It differs between machines, so only drawing may ask. Only in `draw` and
    /// `post_draw`.
    fn label(name: String, player: int) -> String;

    /// A direction from four inputs, never longer than 1. A stick gives anything between.
    fn vector(left: String, right: String, up: String, down: String) -> vec2;

    /// A direction from four inputs, never longer than 1. A stick gives anything between.
    fn vector(left: String, right: String, up: String, down: String, player: int) -> vec2;

    /// A pad's axis, from -1 to 1. It is 0 within the dead zone of 0.2, and rises evenly from there.
    fn axis(name: String) -> float;

    /// A pad's axis, from -1 to 1. It is 0 within the dead zone of 0.2, and rises evenly from there.
    fn axis(name: String, player: int) -> float;

    /// The pointer, in logical pixels. Of several, it is the one that moved last.
    fn mouse() -> vec2;

    /// The pointer, in logical pixels. Of several, it is the one that moved last.
    fn mouse(player: int) -> vec2;

    /// The fingers on the screen, oldest first, as `{id, x, y}` in logical pixels. The first to land is also
    /// the mouse.
    fn touches() -> Array;

    /// The fingers on the screen, oldest first, as `{id, x, y}` in logical pixels. The first to land is also
    /// the mouse.
    fn touches(player: int) -> Array;

    /// Those that landed in this step, each where it landed.
    fn touches_pressed() -> Array;

    /// Those that landed in this step, each where it landed.
    fn touches_pressed(player: int) -> Array;

    /// Those that lifted in this step, each where it was last.
    fn touches_released() -> Array;

    /// Those that lifted in this step, each where it was last.
    fn touches_released(player: int) -> Array;

    /// Notches turned in this step; away from the user is positive.
    fn wheel() -> float;

    /// Notches turned in this step; away from the user is positive.
    fn wheel(player: int) -> float;

    /// Shakes that player's pad, or every pad, at a strength from 0 to 1 and for at most 10 seconds. It
    /// replaces any rumble before it, so 0 stops one. Not while drawing, or at the top level.
    fn rumble(strength: float, seconds: float) -> ();

    /// Shakes that player's pad, or every pad, at a strength from 0 to 1 and for at most 10 seconds. It
    /// replaces any rumble before it, so 0 stops one. Not while drawing, or at the top level.
    fn rumble(strength: float, seconds: float, player: int) -> ();
}

module list {
    /// Runs `total = combine(total, item)` over the items, from `start`.
    fn fold(items: Array, start: ?, combine: FnPtr) -> ?;

    /// Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.
    fn range(first: int) -> Array;

    /// Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.
    fn range(first: int, last: int) -> Array;

    /// Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.
    fn range(first: int, last: int, step: int) -> Array;

    /// With `item` added at the end.
    fn appended(items: Array, item: ?) -> Array;

    /// Without the item at `index`.
    fn removed(items: Array, index: int) -> Array;

    /// In rising order of `key(item)`, a number or a string. Ties keep their order.
    fn sorted_by(items: Array, key: FnPtr) -> Array;
}

module noise {
    /// Smooth noise from -1 to 1, with hills about 1 wide. `y` and `z` are 0 unless given, and the options
    /// may follow any coordinate: a whole `seed`, which is 0 unless given, and from 1 to 16 `octaves` of ever
    /// finer detail.
    fn at(x: float) -> float;

    /// Smooth noise from -1 to 1, with hills about 1 wide. `y` and `z` are 0 unless given, and the options
    /// may follow any coordinate: a whole `seed`, which is 0 unless given, and from 1 to 16 `octaves` of ever
    /// finer detail.
    fn at(x: float, y: ?) -> float;

    /// Smooth noise from -1 to 1, with hills about 1 wide. `y` and `z` are 0 unless given, and the options
    /// may follow any coordinate: a whole `seed`, which is 0 unless given, and from 1 to 16 `octaves` of ever
    /// finer detail.
    fn at(x: float, y: ?, z: ?) -> float;

    /// Smooth noise from -1 to 1, with hills about 1 wide. `y` and `z` are 0 unless given, and the options
    /// may follow any coordinate: a whole `seed`, which is 0 unless given, and from 1 to 16 `octaves` of ever
    /// finer detail.
    fn at(x: float, y: ?, z: ?, options: Map) -> float;
}

module physics {
    /// The space one `clock.dt()` later, with its bodies in the same order. Its `touching` lists `{a, b}` for
    /// the pairs that touch, `contacts` lists `{a, b, x, y, normal, impulse}` for those that began to, and
    /// `separations` lists `{a, b}` for those that ceased. The same space always gives the same next one, so
    /// you can look ahead.
    fn step(space: Map) -> Map;

    /// A new body, whose velocity has changed by `impulse` over its mass. Away from its centre, at `point` in
    /// the space, that also spins it.
    fn impulse(body: Map, impulse: vec2) -> Map;

    /// A new body, whose velocity has changed by `impulse` over its mass. Away from its centre, at `point` in
    /// the space, that also spins it.
    fn impulse(body: Map, impulse: vec2, point: vec2) -> Map;

    /// Its area in square pixels, times its `density`.
    fn mass(body: Map) -> float;

    /// The first hit between two points as `{id, x, y, normal, distance}`, or nothing. It passes through
    /// sensors, and through a body that it starts in.
    fn raycast(space: Map, from: vec2, to: vec2) -> ?;

    /// The first thing that would stop a shape or a body on its way between two points, as `{id, x, y,
    /// normal, distance, center}`, or nothing. They touch at `x`, `y`, with the shape at `center`. It passes
    /// through sensors, the body with its own `id`, and what it only slides along or leaves.
    fn shapecast(space: Map, shape: Map, from: vec2, to: vec2) -> ?;

    /// The ids of the bodies that overlap a box or hold a point, in their order.
    fn query(space: Map, area: ?) -> Array;

    /// A static body with the `id`, place, rotation and shape of one of a map's objects. It has the object's
    /// `name`, `class` and each of its properties as fields, so a property such as `kind` or `bounce` counts.
    fn from_object(object: Map) -> Map;
}

module players {
    /// Those who have joined, in rising order. It is empty in `init`.
    fn list() -> Array;

    /// The name that they gave, or one such as `"Player 2"`.
    fn name(player: int) -> String;

    /// The players at this machine, its first player first. Only drawing may ask. Only in `draw` and
    /// `post_draw`.
    fn here() -> Array;

    /// The round trip to a player in seconds, or nothing for one who is here. Only drawing may ask. Only in
    /// `draw` and `post_draw`.
    fn ping(player: int) -> ?;
}

module rand {
    /// From 0 up to, but not including, 1. Not at the top level.
    fn float() -> float;

    /// From `lo` up to `hi`. Not at the top level.
    fn range(lo: float, hi: float) -> float;

    /// From `lo` to `hi`, both included. Not at the top level.
    fn int(lo: int, hi: int) -> int;

    /// True with probability `p`, in 0..1. Not at the top level.
    fn chance(p: float) -> bool;

    /// One of the items. Not at the top level.
    fn pick(items: Array) -> ?;

    /// The items in a random order. Not at the top level.
    fn shuffled(items: Array) -> Array;

    /// Starts the stream again from `n`. Not at the top level.
    fn seed(n: int) -> ();
}

module save {
    /// Saves `value` under `name`; saving nothing (`nil`, or `()` in Rhai) removes the name. Not while
    /// drawing, or at the top level.
    fn write(name: String, value: ?) -> ();

    /// Saves `value` under `name`; saving nothing (`nil`, or `()` in Rhai) removes the name. Not while
    /// drawing, or at the top level.
    fn write(name: String, value: ?, player: int) -> ();

    /// The value last saved under `name`, or a copy of `default` if there is none, or if it names code that
    /// the game no longer has.
    fn read(name: String) -> ?;

    /// The value last saved under `name`, or a copy of `default` if there is none, or if it names code that
    /// the game no longer has.
    fn read(name: String, default_: ?) -> ?;

    /// The value last saved under `name`, or a copy of `default` if there is none, or if it names code that
    /// the game no longer has.
    fn read(name: String, default_: ?, player: int) -> ?;
}

module scene {
    /// Leaves the top scene, if there is one, and enters this one with `data`. Not while drawing, or at the
    /// top level.
    fn replace(scene: ?) -> ();

    /// Leaves the top scene, if there is one, and enters this one with `data`. Not while drawing, or at the
    /// top level.
    fn replace(scene: ?, data: ?) -> ();

    /// Leaves the top scene, if there is one, and enters this one with `data`. Not while drawing, or at the
    /// top level.
    fn replace(scene: ?, data: ?, options: Map) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. Not while drawing, or at the top
    /// level.
    fn push(scene: ?) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. Not while drawing, or at the top
    /// level.
    fn push(scene: ?, data: ?) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. Not while drawing, or at the top
    /// level.
    fn push(scene: ?, data: ?, options: Map) -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`. Not while drawing, or at
    /// the top level.
    fn pop() -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`. Not while drawing, or at
    /// the top level.
    fn pop(data: ?) -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`. Not while drawing, or at
    /// the top level.
    fn pop(data: ?, options: Map) -> ();

    /// The name of the top scene, or nothing: `"play"` for a module or a global, and `"main.lua:play"` for a
    /// local table.
    fn current() -> ?;
}

module sequence {
    /// Starts one, and gives an id. With the option `looping` it starts again at its end. Not while drawing,
    /// or at the top level.
    fn start(steps: Array) -> int;

    /// Starts one, and gives an id. With the option `looping` it starts again at its end. Not while drawing,
    /// or at the top level.
    fn start(steps: Array, options: Map) -> int;

    /// Stops it where it is. An id that has ended is fine. Not while drawing, or at the top level.
    fn cancel(id: int) -> ();

    /// Stops every sequence where it is. Not while drawing, or at the top level.
    fn cancel_all() -> ();

    /// Whether it has yet to end.
    fn running(id: int) -> bool;

    /// Skips to its end in this step: each call and `set` still happens, each tween ends on its value, and
    /// nothing waits. Not while drawing, or at the top level.
    fn finish(id: int) -> ();
}

module sim {
    /// Starts a game in either language, from a path beside the test file. Options: `seed` (0), `world`
    /// (replaces what `init` returns), `scene` (the name of one to enter instead, before `world` is put in),
    /// `saves` (a map of saved values), `players` (how many join in step 1) and `lag` (in milliseconds: each
    /// then has [a simulated machine](testing.md#several-players)). Only in a test file.
    fn load(path: String) -> Map;

    /// Starts a game in either language, from a path beside the test file. Options: `seed` (0), `world`
    /// (replaces what `init` returns), `scene` (the name of one to enter instead, before `world` is put in),
    /// `saves` (a map of saved values), `players` (how many join in step 1) and `lag` (in milliseconds: each
    /// then has [a simulated machine](testing.md#several-players)). Only in a test file.
    fn load(path: String, options: Map) -> Map;
}

module sound {
    /// Plays a file or a recipe, such as a map whose `preset` is `"coin"`, and gives its id; the options are
    /// `volume`, `pitch` (2 is an octave up and twice as fast), `pan` (-1 left to 1 right), `at` (a point in
    /// the world), `lowpass` (in Hz) and `looping`. Not while drawing, or at the top level.
    fn play(sound: ?) -> int;

    /// Plays a file or a recipe, such as a map whose `preset` is `"coin"`, and gives its id; the options are
    /// `volume`, `pitch` (2 is an octave up and twice as fast), `pan` (-1 left to 1 right), `at` (a point in
    /// the world), `lowpass` (in Hz) and `looping`. Not while drawing, or at the top level.
    fn play(sound: ?, options: Map) -> int;

    /// The same recipe with every field filled in, such as those that a `preset` and a `seed` choose.
    fn recipe(recipe: ?) -> Map;

    /// Changes the given options of a sound that is playing. Not while drawing, or at the top level.
    fn set(id: int, options: Map) -> ();

    /// Stops a sound. Not while drawing, or at the top level.
    fn stop(id: int) -> ();

    /// Loops a file or a song at `volume`, cross-fading from the last over `fade` seconds; if it is already
    /// playing it goes on, at the new `volume` if one is given. `tempo` gives a file's beats a minute, or
    /// replaces a song's. Not while drawing, or at the top level.
    fn music(music: ?) -> ();

    /// Loops a file or a song at `volume`, cross-fading from the last over `fade` seconds; if it is already
    /// playing it goes on, at the new `volume` if one is given. `tempo` gives a file's beats a minute, or
    /// replaces a song's. Not while drawing, or at the top level.
    fn music(music: ?, options: Map) -> ();

    /// Beats since the music began, with a fraction, counted by steps. It is 0 unless a song is playing, or a
    /// file with the option `tempo`.
    fn beat() -> float;

    /// Holds the music where it is, or lets it go on. Not while drawing, or at the top level.
    fn pause_music(on: bool) -> ();

    /// Stops the music, at once or over `fade` seconds. Not while drawing, or at the top level.
    fn stop_music() -> ();

    /// Stops the music, at once or over `fade` seconds. Not while drawing, or at the top level.
    fn stop_music(fade: float) -> ();

    /// Beeps with a `"square"` (the default), `"sine"`, `"triangle"`, `"saw"` or `"noise"` wave, and gives an
    /// id. The options are those of `sound.play`, but a tone does not loop. Not while drawing, or at the top
    /// level.
    fn tone(hz: float, seconds: float) -> int;

    /// Beeps with a `"square"` (the default), `"sine"`, `"triangle"`, `"saw"` or `"noise"` wave, and gives an
    /// id. The options are those of `sound.play`, but a tone does not loop. Not while drawing, or at the top
    /// level.
    fn tone(hz: float, seconds: float, wave: String) -> int;

    /// Beeps with a `"square"` (the default), `"sine"`, `"triangle"`, `"saw"` or `"noise"` wave, and gives an
    /// id. The options are those of `sound.play`, but a tone does not loop. Not while drawing, or at the top
    /// level.
    fn tone(hz: float, seconds: float, wave: String, options: Map) -> int;

    /// Sets the volume of everything, or of the bus `"music"` or `"effects"`. The two multiply. Not while
    /// drawing, or at the top level.
    fn volume(volume: float) -> ();

    /// Sets the volume of everything, or of the bus `"music"` or `"effects"`. The two multiply. Not while
    /// drawing, or at the top level.
    fn volume(volume: float, bus: String) -> ();

    /// Replaces the filter of the bus `"music"`, `"effects"` or `"all"`: `lowpass` in Hz, `echo` and `reverb`
    /// from 0 to 1, and `echo_time` in seconds. What is left out is off. Not while drawing, or at the top
    /// level.
    fn filter(bus: String) -> ();

    /// Replaces the filter of the bus `"music"`, `"effects"` or `"all"`: `lowpass` in Hz, `echo` and `reverb`
    /// from 0 to 1, and `echo_time` in seconds. What is left out is off. Not while drawing, or at the top
    /// level.
    fn filter(bus: String, filter: Map) -> ();
}

module systems {
    /// Runs it in every step from the next. Gives an id. Not while drawing, or at the top level.
    fn attach(f: ?) -> int;

    /// Runs it in every step from the next. Gives an id. Not while drawing, or at the top level.
    fn attach(f: ?, data: ?) -> int;

    /// Stops it at once, also from inside itself. Not while drawing, or at the top level.
    fn detach(id: int) -> ();
}

module tiles {
    /// The tile at a point, or 0 where there is none.
    fn at(layer: Map, point: vec2) -> int;

    /// The centre of the cell at a point.
    fn center(layer: Map, point: vec2) -> vec2;

    /// A new layer with that tile at a point, or at each of a list of points; 0 clears it. Without `tile`,
    /// each point is `{x, y, tile}`, as `tiles.find` gives. One call for many is much faster than one for
    /// each.
    fn set(layer: Map, points: ?) -> Map;

    /// A new layer with that tile at a point, or at each of a list of points; 0 clears it. Without `tile`,
    /// each point is `{x, y, tile}`, as `tiles.find` gives. One call for many is much faster than one for
    /// each.
    fn set(layer: Map, points: ?, tile: int) -> Map;

    /// The tiles that overlap a box, or all of the layer's, as boxes `{x, y, w, h, tile}`.
    fn find(layer: Map) -> Array;

    /// The tiles that overlap a box, or all of the layer's, as boxes `{x, y, w, h, tile}`.
    fn find(layer: Map, box: Map) -> Array;

    /// A tile's custom properties and its `class`, or without `tile` the layer's own properties.
    fn properties(layer: Map) -> Map;

    /// A tile's custom properties and its `class`, or without `tile` the layer's own properties.
    fn properties(layer: Map, tile: int) -> Map;
}

module timer {
    /// Fires once. Gives an id. Not while drawing, or at the top level.
    fn after(seconds: float, f: ?) -> int;

    /// Fires once. Gives an id. Not while drawing, or at the top level.
    fn after(seconds: float, f: ?, data: ?) -> int;

    /// Fires again and again, without drift: several times a step if need be, and once a step for 0. Gives an
    /// id. Not while drawing, or at the top level.
    fn every(seconds: float, f: ?) -> int;

    /// Fires again and again, without drift: several times a step if need be, and once a step for 0. Gives an
    /// id. Not while drawing, or at the top level.
    fn every(seconds: float, f: ?, data: ?) -> int;

    /// Stops a timer. An id that has ended is fine. Not while drawing, or at the top level.
    fn cancel(id: int) -> ();

    /// Stops every timer. Not while drawing, or at the top level.
    fn cancel_all() -> ();

    /// Seconds until it fires, or nothing if it has ended.
    fn remaining(id: int) -> ?;
}

module tween {
    /// Moves a number, a `vec2` or a map of them, ends exactly on `value`, and gives an id. It replaces a
    /// tween on the same path. Options: `ease` (a curve's name, such as `"quad_out"`), `delay`, and `done`, a
    /// function as for a timer, with its `data`. Not while drawing, or at the top level.
    fn to(path: Array, value: ?, seconds: float) -> int;

    /// Moves a number, a `vec2` or a map of them, ends exactly on `value`, and gives an id. It replaces a
    /// tween on the same path. Options: `ease` (a curve's name, such as `"quad_out"`), `delay`, and `done`, a
    /// function as for a timer, with its `data`. Not while drawing, or at the top level.
    fn to(path: Array, value: ?, seconds: float, options: Map) -> int;

    /// Stops it where it is. An id that has ended is fine. Not while drawing, or at the top level.
    fn cancel(id: int) -> ();

    /// Stops every tween where it is. Not while drawing, or at the top level.
    fn cancel_all() -> ();
}

module ui {
    /// Takes this step's input, from that player or from anyone. If an item was used, it gives the item's
    /// `id` and its new `value`: as two results in Lua, and as a map in Rhai. Otherwise it gives nothing. Not
    /// while drawing, or at the top level.
    fn update(menu: Map) -> ?;

    /// Takes this step's input, from that player or from anyone. If an item was used, it gives the item's
    /// `id` and its new `value`: as two results in Lua, and as a map in Rhai. Otherwise it gives nothing. Not
    /// while drawing, or at the top level.
    fn update(menu: Map, player: int) -> ?;

    /// Draws it on the screen, whatever the camera. Only in `draw` and `post_draw`.
    fn draw(menu: Map) -> ();

    /// The width and height of its panel.
    fn size(menu: Map) -> vec2;

    /// Where an item is on the screen, or with no `id` the panel. With it, a game can draw items in its own
    /// way. `value` picks among buttons that share an `id`.
    fn box(menu: Map) -> Map;

    /// Where an item is on the screen, or with no `id` the panel. With it, a game can draw items in its own
    /// way. `value` picks among buttons that share an `id`.
    fn box(menu: Map, id: ?) -> Map;

    /// Where an item is on the screen, or with no `id` the panel. With it, a game can draw items in its own
    /// way. `value` picks among buttons that share an `id`.
    fn box(menu: Map, id: ?, value: ?) -> Map;

    /// The `id` of the item that has the focus, and a button's `value`, as `ui.update` gives them. Nothing if
    /// no item can have it.
    fn focused(menu: Map) -> ?;

    /// Gives an item the focus, and scrolls to it. A menu otherwise opens where it was left. Not while
    /// drawing, or at the top level.
    fn focus(menu: Map, id: ?) -> ();

    /// Gives an item the focus, and scrolls to it. A menu otherwise opens where it was left. Not while
    /// drawing, or at the top level.
    fn focus(menu: Map, id: ?, value: ?) -> ();
}

module vec {
    /// Its length.
    fn length(v: vec2) -> float;

    /// The distance between two points.
    fn distance(a: vec2, b: vec2) -> float;

    /// The same direction with length 1. Zero stays zero.
    fn normalize(v: vec2) -> vec2;

    /// The dot product.
    fn dot(a: vec2, b: vec2) -> float;

    /// Its direction in radians: 0 is right, and it grows clockwise.
    fn angle(v: vec2) -> float;

    /// Turned clockwise by `angle`.
    fn rotate(v: vec2, angle: float) -> vec2;
}
