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

/// Makes a vector from its two parts.
///
/// ```rhai
/// const SPEED = vec2(120, 60);
///
/// fn init() { #{ pos: vec2(40, 40) } }
/// fn tick(world, dt) { world.pos += SPEED * dt; world }
/// fn draw(world) {
///     gfx::circle(world.pos.x % 640, world.pos.y % 480, 30, colors::maroon);
/// }
/// ```
fn vec2(x: float, y: float) -> vec2;

/// A value part of the way from `a` to `b`. It is `a` when `t` is 0, `b` when `t` is 1, and halfway at 0.5. Below 0 or
/// above 1, it goes on beyond them.
///
/// ```rhai
/// fn init() { #{} }
/// fn tick(world) { world }
///
/// fn draw(world) {
///     for step in 0..=10 {
///         let at = lerp(vec2(60, 400), input::mouse(), step / 10.0);
///         gfx::circle(at.x, at.y, lerp(24, 4, step / 10.0), colors::violet);
///     }
/// }
/// ```
fn lerp(a: ?, b: ?, t: float) -> ?;

/// Keeps a number between two limits: it gives `lo` if `v` is below that, `hi` if `v` is above that, and otherwise `v`. In
/// Rhai the result is an integer if all three are.
///
/// ```rhai
/// fn init() { #{} }
/// fn tick(world) { world }
///
/// fn draw(world) {
///     gfx::text("The ball follows the mouse, but stays on its track", 20, 20, 24, colors::black);
///     gfx::line(200, 240, 440, 240, colors::lightgray, 8);
///     gfx::circle(clamp(input::mouse().x, 200, 440), 240, 24, colors::maroon);
/// }
/// ```
fn clamp(v: float, lo: float, hi: float) -> float;

/// Makes a colour from its red, green and blue, each from 0 to 255. `a` is its opacity, also up to 255, and it is opaque
/// without that.
///
/// Each part is rounded, and kept in range. A part written as a fraction, such as 0.5, is an error.
///
/// ```rhai
/// fn init() { #{} }
/// fn tick(world) { world }
///
/// fn draw(world) {
///     for x in 0..=15 {
///         for y in 0..=11 {
///             gfx::rect(x * 40, y * 40, 38, 38, rgb(x * 17, y * 23, 160));
///         }
///     }
/// }
/// ```
fn rgb(r: float, g: float, b: float) -> int;

/// Makes a colour from its red, green and blue, each from 0 to 255. `a` is its opacity, also up to 255, and it is opaque
/// without that.
///
/// Each part is rounded, and kept in range. A part written as a fraction, such as 0.5, is an error.
///
/// ```rhai
/// fn init() { #{} }
/// fn tick(world) { world }
///
/// fn draw(world) {
///     for x in 0..=15 {
///         for y in 0..=11 {
///             gfx::rect(x * 40, y * 40, 38, 38, rgb(x * 17, y * 23, 160));
///         }
///     }
/// }
/// ```
fn rgb(r: float, g: float, b: float, a: float) -> int;

/// A copy of `world` in which every field named `x`, `y` or `pos` is part of the way from its value in `previous`. `alpha`
/// says how far, from 0 to 1.
///
/// The items of a list are paired by their `id` where they have one. Otherwise they are paired by their place, as long as
/// the list's length is unchanged. A map whose `id` changed is not blended.
///
/// ```rhai
/// const config = #{ tick_rate: 4 };
///
/// fn init() { #{ x: 40 } }
/// fn tick(world) { world.x = (world.x + 35) % 640; world }
///
/// fn draw(world, alpha, previous) {
///     gfx::text("Four steps a second. The green ball is blended", 20, 20, 24, colors::black);
///     gfx::circle(world.x, 180, 30, colors::red);
///     gfx::circle(blend(previous, world, alpha).x, 300, 30, colors::lime);
/// }
/// ```
fn blend(previous: ?, world: ?, alpha: float) -> ?;

/// Declares a test, with a name that says what should be true. The test passes unless `body` raises an error. Each test
/// runs in a fresh copy of its file.
///
/// Only in a test file.
///
/// ```rhai
/// test("a game starts with no points", || {
///     let game = sim::load("main.rhai");
///     expect::eq(game.world().score, 0);
/// });
/// ```
fn test(name: String, body: FnPtr) -> ();

/// Gives the next step an event, such as `"press space"`, `"join 2"` or `"player 2 down left"`. They are written as in an
/// input file.
///
/// Only in a test file.
///
/// ```rhai
/// test("only Space scores", || {
///     let game = sim::load("main.rhai");
///     game.input("press enter");
///     game.input("press space");
///     game.step();
///     expect::eq(game.world().score, 1);
/// });
/// ```
fn input(game: Map, event: String) -> ();

/// Runs one step, or `ticks` of them, and then `draw`. Each step is checked for hidden
/// state, as by `--verify`.
///
/// Only in a test file.
///
/// ```rhai
/// test("the ball rolls 100 pixels in a second", || {
///     let game = sim::load("main.rhai");
///     game.step(60);
///     expect::near(game.world().x, 100);
/// });
/// ```
fn step(game: Map) -> ();

/// Runs one step, or `ticks` of them, and then `draw`. Each step is checked for hidden
/// state, as by `--verify`.
///
/// Only in a test file.
///
/// ```rhai
/// test("the ball rolls 100 pixels in a second", || {
///     let game = sim::load("main.rhai");
///     game.step(60);
///     expect::near(game.world().x, 100);
/// });
/// ```
fn step(game: Map, ticks: int) -> ();

/// A copy of the game's world as it is now.
///
/// Cycles and shared tables are kept, and a constant is a plain copy. Code is described by fields that start with `@`:
///
/// | In the world | In the copy |
/// | --- | --- |
/// | An instance of a class | It has its class's name in `"@class"` |
/// | A function or a class | A map with its name in `"@code"` |
/// | A closure | A map of what it captured, with its function in `"@closure"` |
///
/// Only in a test file.
///
/// ```rhai
/// test("the ball moves right", || {
///     let game = sim::load("main.rhai");
///     let before = game.world();
///     game.step();
///     expect::truthy(game.world().x > before.x);
/// });
/// ```
fn world(game: Map) -> ?;

/// How many steps the game has run since it started.
///
/// Only in a test file.
///
/// ```rhai
/// test("steps add up", || {
///     let game = sim::load("main.rhai");
///     game.step(10);
///     game.step(5);
///     expect::eq(game.tick(), 15);
/// });
/// ```
fn tick(game: Map) -> int;

/// The name of the top scene, as `scene.current` gives it, or nothing if there is none.
///
/// Only in a test file.
///
/// ```rhai
/// // title.rhai
/// fn draw(world) { gfx::text("Once upon a time", 20, 20, 24, colors::black); }
/// ```
///
/// ```rhai
/// // story.rhai
/// import "title" as title;
///
/// fn init() {
///     scene::replace("title");
///     #{}
/// }
/// ```
///
/// ```rhai
/// // main_test.rhai
/// test("the story opens on its title", || {
///     expect::eq(sim::load("story.rhai").scene(), "title");
/// });
/// ```
fn scene(game: Map) -> ?;

/// Goes back or forward in time, to just after that step. The game gets the same input as you gave it before.
///
/// Only in a test file.
///
/// ```rhai
/// test("going back takes the point away", || {
///     let game = sim::load("main.rhai");
///     game.step(10);
///     game.input("press space");
///     game.step(10);
///     game.seek(5);
///     expect::eq(game.world().score, 0);
///     game.seek(20);
///     expect::eq(game.world().score, 1);
/// });
/// ```
fn seek(game: Map, tick: int) -> ();

/// Plays a recording from its start to its end, with its input. The recording's own checks of the world are ignored, so it
/// still plays after you have mended the bug that it shows.
///
/// `gamehost run --record FILE`, F9 and a crash all write recordings.
///
/// Only in a test file.
///
/// ```rhai
/// test("the recorded game scores a point", || {
///     let game = sim::load("main.rhai");
///     game.replay("point.replay");
///     expect::eq(game.world().score, 1);
/// });
/// ```
fn replay(game: Map, path: String) -> ();

/// A list of every sound and piece of music that the game has started so far. A file is listed by its path, and a tone as
/// `"tone 440"`. A recipe or a song has a name.
///
/// Only in a test file.
///
/// ```rhai
/// test("a point sounds like a coin", || {
///     let game = sim::load("main.rhai");
///     game.input("press space");
///     game.step();
///     expect::eq(game.sounds(), ["coin"]);
/// });
/// ```
fn sounds(game: Map) -> Array;

/// A list of all that the game has sent with `app.send` so far.
///
/// Only in a test file.
///
/// ```rhai
/// test("the page hears of a point", || {
///     let game = sim::load("main.rhai");
///     game.input("press space");
///     game.step();
///     expect::eq(game.messages(), ["scored"]);
/// });
/// ```
fn messages(game: Map) -> Array;

/// What the game has saved under `name`: for the host, or on that player's machine. A test never touches your real saves.
///
/// Only in a test file.
///
/// ```rhai
/// test("the score is saved", || {
///     let game = sim::load("main.rhai");
///     game.input("press space");
///     game.step();
///     expect::eq(game.saved("score"), 1);
/// });
/// ```
fn saved(game: Map, name: String) -> ?;

/// What the game has saved under `name`: for the host, or on that player's machine. A test never touches your real saves.
///
/// Only in a test file.
///
/// ```rhai
/// test("the score is saved", || {
///     let game = sim::load("main.rhai");
///     game.input("press space");
///     game.step();
///     expect::eq(game.saved("score"), 1);
/// });
/// ```
fn saved(game: Map, name: String, player: int) -> ?;

/// Whether the game has ended, by `stop_when` or `app.quit`.
///
/// Only in a test file.
///
/// ```rhai
/// test("three points end the game", || {
///     let game = sim::load("main.rhai");
///     for i in 1..=3 {
///         expect::eq(game.stopped(), false);
///         game.input("press space");
///         game.step();
///     }
///     expect::truthy(game.stopped());
/// });
/// ```
fn stopped(game: Map) -> bool;

module app {
    /// Starts the game again after this step, by calling `init(data)`.
    ///
    /// The clock goes back to how it began. Scenes, menus, timers, systems, tweens, sequences, the camera and effects are all
    /// cleared. `rand` goes on from where it was, and what `input.bind` did stays.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init(level) { #{ level: level ?? 1, x: 0 } }
    /// fn tick(world) { world.x += world.level; world }
    ///
    /// fn on_key(world) {
    ///     app::restart(world.level + 1);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Level ${world.level}. Any key for the next`, 20, 20, 24, colors::black);
    ///     gfx::circle(world.x % 640, 240, 30, colors::maroon);
    /// }
    /// ```
    fn restart() -> ();

    /// Starts the game again after this step, by calling `init(data)`.
    ///
    /// The clock goes back to how it began. Scenes, menus, timers, systems, tweens, sequences, the camera and effects are all
    /// cleared. `rand` goes on from where it was, and what `input.bind` did stays.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init(level) { #{ level: level ?? 1, x: 0 } }
    /// fn tick(world) { world.x += world.level; world }
    ///
    /// fn on_key(world) {
    ///     app::restart(world.level + 1);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Level ${world.level}. Any key for the next`, 20, 20, 24, colors::black);
    ///     gfx::circle(world.x % 640, 240, 30, colors::maroon);
    /// }
    /// ```
    fn restart(data: ?) -> ();

    /// Ends the run after this step.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "q" { app::quit(); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::text("Press Q to quit", 20, 20, 24, colors::black); }
    /// ```
    fn quit() -> ();

    /// Sends plain data to the program, page or driver around the game, such as a score for a web site to show. It
    /// is sent once, when the step first succeeds, and not again after a rewind. The handler `on_message` hears what comes
    /// back.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ score: 0 } }
    ///
    /// fn on_key(world) {
    ///     app::send(#{ score: world.score + 10 });
    ///     world.score += 10;
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Press a key. Last score sent: ${world.score}`, 20, 20, 24, colors::black);
    /// }
    /// ```
    fn send(message: ?) -> ();

    /// Sets the most frames that are drawn in a second. The game's speed does not change. 0 is no cap and no vsync.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") { app::set_fps(15); }
    ///     if input::released("space") { app::set_fps(60); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Space for 15 frames a second", 20, 20, 24, colors::black);
    ///     gfx::circle(clock::ticks() * 4 % 640, 240, 30, colors::blue);
    /// }
    /// ```
    fn set_fps(fps: int) -> ();

    /// Makes the game fill the screen, or go back to a window.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "f" { app::set_fullscreen(true); }
    ///     if key == "w" { app::set_fullscreen(false); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("F fills the screen, and W is a window", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 260, 160, colors::skyblue);
    /// }
    /// ```
    fn set_fullscreen(on: bool) -> ();

    /// Shows or hides the mouse's pointer. Hide it when you draw one of your own.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     app::show_cursor(false);
    ///     #{}
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     gfx::circle_outline(mouse.x, mouse.y, 30, colors::red, 4);
    ///     gfx::circle(mouse.x, mouse.y, 4, colors::red);
    /// }
    /// ```
    fn show_cursor(on: bool) -> ();

    /// Opens the built-in pause menu, as the Options button of a title screen might. Online, it
    /// opens for whoever pressed something in this step.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ pause_menu: true };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "o" { app::pause_menu(); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::text("Press O for the options", 20, 20, 24, colors::black); }
    /// ```
    fn pause_menu() -> ();

    /// Opens an online room for this game as it is now, which friends can join. `app.room()` then has the link
    /// to send them. In a browser, it needs a relay in `config.relay`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "h" { app::host(); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let room = app::room();
    ///     gfx::text("Press H to host", 20, 20, 24, colors::black);
    ///     if room != () {
    ///         gfx::text(room.get("link") ?? room.get("error") ?? room.status, 20, 60, 16, colors::blue);
    ///     }
    /// }
    /// ```
    fn host() -> ();

    /// Joins somebody's room, by its link or its code. The room's world takes the place of this one once it arrives.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{ code: "" } }
    /// fn on_text(world, text) { #{ code: world.code + text } }
    ///
    /// fn on_key(world, key) {
    ///     if key == "enter" && world.code != "" { app::join(world.code); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let room = app::room();
    ///     gfx::text(`Type a room's code, then Enter: ${world.code}`, 20, 20, 24, colors::black);
    ///     if room != () { gfx::text(room.get("error") ?? room.status, 20, 60, 16, colors::blue); }
    /// }
    /// ```
    fn join(link: String) -> ();

    /// Takes a player's machine out of its room.
    ///
    /// With no `player`, it is the player whose input is being handled. If there is none, it is whoever pressed something in
    /// this step, or else everyone.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key, player) {
    ///     if key == "h" { app::host(); }
    ///     if key == "l" { app::leave(player); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("H opens a room, and L leaves it", 20, 20, 24, colors::black);
    ///     if app::room() != () { gfx::circle(320, 240, 40, colors::lime); }
    /// }
    /// ```
    fn leave() -> ();

    /// Takes a player's machine out of its room.
    ///
    /// With no `player`, it is the player whose input is being handled. If there is none, it is whoever pressed something in
    /// this step, or else everyone.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key, player) {
    ///     if key == "h" { app::host(); }
    ///     if key == "l" { app::leave(player); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("H opens a room, and L leaves it", 20, 20, 24, colors::black);
    ///     if app::room() != () { gfx::circle(320, 240, 40, colors::lime); }
    /// }
    /// ```
    fn leave(player: int) -> ();

    /// How this machine's room is doing, as a map of `status`, `code`, `link` and `error`. It gives nothing offline.
    ///
    /// The status is `"connecting"`, `"waiting"`, `"playing"`, `"watching"`, `"paused"`, `"reconnecting"` or `"failed"`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "h" { app::host(); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let room = app::room();
    ///     gfx::text(if room != () { room.status } else { "Offline. H hosts" }, 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 40, if room != () { colors::lime } else { colors::gray });
    /// }
    /// ```
    fn room() -> ?;
}

module assets {
    /// An image's width and height in pixels. For an Aseprite sheet, it is the size of one frame.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let size = assets::image_size("assets/tiles.png");
    ///     // Taking off half of its size centres it.
    ///     gfx::sprite("assets/tiles.png", 320 - size.x / 2.0, 240 - size.y / 2.0);
    ///     gfx::rect_outline(320 - size.x / 2.0, 240 - size.y / 2.0, size.x, size.y, colors::red);
    /// }
    /// ```
    fn image_size(path: String) -> vec2;

    /// How many seconds one loop of an Aseprite animation takes. With no `tag`, that is the whole sheet. For a tag with a
    /// Repeat, it is the seconds until it ends.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let length = assets::anim_length("assets/hero.json", "idle");
    ///     let time = clock::seconds() % length;
    ///     gfx::sprite("assets/hero.json", 220, 120, #{ anim: "idle", time: time, scale: 8 });
    ///     gfx::rect_outline(220, 300, 200, 16, colors::blue);
    ///     gfx::rect(220, 300, 200 * time / length, 16, colors::blue);
    /// }
    /// ```
    fn anim_length(path: String) -> float;

    /// How many seconds one loop of an Aseprite animation takes. With no `tag`, that is the whole sheet. For a tag with a
    /// Repeat, it is the seconds until it ends.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let length = assets::anim_length("assets/hero.json", "idle");
    ///     let time = clock::seconds() % length;
    ///     gfx::sprite("assets/hero.json", 220, 120, #{ anim: "idle", time: time, scale: 8 });
    ///     gfx::rect_outline(220, 300, 200, 16, colors::blue);
    ///     gfx::rect(220, 300, 200 * time / length, 16, colors::blue);
    /// }
    /// ```
    fn anim_length(path: String, tag: String) -> float;

    /// The slices of an Aseprite sheet, by name. A slice is a box that the artist has marked on the sprite, such as where it
    /// can be hit. Each is `{x, y, w, h}` in one `frame`, which is 0 unless given.
    ///
    /// A slice may also have a `pivot`, and the `center` box of nine patches. Both are measured from its own top-left.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let head = assets::slices("fox.json").head;
    ///     gfx::scale(20);
    ///     gfx::sprite("fox.json", 0, 0);
    ///     gfx::rect_outline(head.x, head.y, head.w, head.h, colors::blue, 0.25);
    /// }
    /// ```
    fn slices(path: String) -> Map;

    /// The slices of an Aseprite sheet, by name. A slice is a box that the artist has marked on the sprite, such as where it
    /// can be hit. Each is `{x, y, w, h}` in one `frame`, which is 0 unless given.
    ///
    /// A slice may also have a `pivot`, and the `center` box of nine patches. Both are measured from its own top-left.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let head = assets::slices("fox.json").head;
    ///     gfx::scale(20);
    ///     gfx::sprite("fox.json", 0, 0);
    ///     gfx::rect_outline(head.x, head.y, head.w, head.h, colors::blue, 0.25);
    /// }
    /// ```
    fn slices(path: String, frame: float) -> Map;

    /// What a JSON file holds, as lists and maps. A field that is `null` is left out. In a list, `null` is `()` in Rhai and a
    /// gap in Lua.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for planet in assets::json("planets.json") {
    ///         gfx::circle(planet.x, 220, planet.size, planet.color);
    ///         gfx::text(planet.name, planet.x, 320, 24, colors::black, #{ align: "center" });
    ///     }
    /// }
    /// ```
    fn json(path: String) -> ?;

    /// The rows of a spreadsheet that was saved as CSV. Each row is a map, by the names in the first row.
    ///
    /// A column whose cells are all numbers gives numbers, one of all `true` and `false` gives those, and any other gives text.
    /// An empty cell is left out. Tables has the rules.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let y = 40;
    ///     for monster in assets::csv("monsters.csv") {
    ///         gfx::text(monster.name, 20, y, 32, colors::black);
    ///         gfx::rect(140, y, monster.hp * 10, 36, colors::red);
    ///         y += 60;
    ///     }
    /// }
    /// ```
    fn csv(path: String) -> Array;

    /// All that is in a text file, as one string. Every line ends with `\n`, whichever system wrote it.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let story = assets::text("story.txt");
    ///     gfx::text(story, 20, 180, 28, colors::darkblue, #{ reveal: clock::seconds() * 30 });
    /// }
    /// ```
    fn text(path: String) -> String;

    /// Reads a map, and gives `{width, height, tile_width, tile_height, layers, objects, properties}`. `layers` has each layer
    /// by its name. `objects` is a list of `{id, name, class, x, y, w, h, properties}`, each from its top-left.
    ///
    /// An object may also have `points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map may have a
    /// `background`.
    ///
    /// `level` chooses one level of an LDtk project, by its name or by its index in `levels`. It is the
    /// first unless given.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let level = assets::map("assets/level.tmx");
    ///     gfx::map(level.layers.ground);
    ///     for object in level.objects {
    ///         gfx::rect(object.x, object.y, object.w, object.h, colors::maroon);
    ///         gfx::text(object.name, object.x, object.y - 16, 12, colors::black);
    ///     }
    /// }
    /// ```
    fn map(path: String) -> Map;

    /// Reads a map, and gives `{width, height, tile_width, tile_height, layers, objects, properties}`. `layers` has each layer
    /// by its name. `objects` is a list of `{id, name, class, x, y, w, h, properties}`, each from its top-left.
    ///
    /// An object may also have `points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map may have a
    /// `background`.
    ///
    /// `level` chooses one level of an LDtk project, by its name or by its index in `levels`. It is the
    /// first unless given.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let level = assets::map("assets/level.tmx");
    ///     gfx::map(level.layers.ground);
    ///     for object in level.objects {
    ///         gfx::rect(object.x, object.y, object.w, object.h, colors::maroon);
    ///         gfx::text(object.name, object.x, object.y - 16, 12, colors::black);
    ///     }
    /// }
    /// ```
    fn map(path: String, level: ?) -> Map;
}

module camera {
    /// Makes the `camera` calls after it act on one player's own camera, until this handler ends. That camera starts as a copy
    /// of the common one. With no `player`, they act on the common one again.
    ///
    /// ```rhai
    /// const config = #{ players: 2 };
    ///
    /// fn init() { #{ x: 320 } }
    ///
    /// fn tick(world) {
    ///     camera::select(1); // Online, only player 1's screen would follow.
    ///     camera::follow(world.x, 240, 0.3);
    ///     #{ x: world.x + 2 }
    /// }
    ///
    /// fn draw(world) {
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 270, 40, 210, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn select() -> ();

    /// Makes the `camera` calls after it act on one player's own camera, until this handler ends. That camera starts as a copy
    /// of the common one. With no `player`, they act on the common one again.
    ///
    /// ```rhai
    /// const config = #{ players: 2 };
    ///
    /// fn init() { #{ x: 320 } }
    ///
    /// fn tick(world) {
    ///     camera::select(1); // Online, only player 1's screen would follow.
    ///     camera::follow(world.x, 240, 0.3);
    ///     #{ x: world.x + 2 }
    /// }
    ///
    /// fn draw(world) {
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 270, 40, 210, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn select(player: int) -> ();

    /// Makes the camera head for a point, at the end of each step. `lag` makes it trail softly behind: it covers about two
    /// thirds of the way in that many seconds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world) {
    ///     let pos = world.pos + input::vector("left", "right", "up", "down") * 5;
    ///     camera::follow(pos.x, pos.y, 0.3);
    ///     #{ pos: pos }
    /// }
    ///
    /// fn draw(world) {
    ///     for x in range(-900, 1500, 150) { gfx::circle(x, 340, 40, colors::lime); }
    ///     gfx::text("Walk with the arrow keys", 180, 100, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 20, colors::maroon);
    /// }
    /// ```
    fn follow(x: float, y: float) -> ();

    /// Makes the camera head for a point, at the end of each step. `lag` makes it trail softly behind: it covers about two
    /// thirds of the way in that many seconds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world) {
    ///     let pos = world.pos + input::vector("left", "right", "up", "down") * 5;
    ///     camera::follow(pos.x, pos.y, 0.3);
    ///     #{ pos: pos }
    /// }
    ///
    /// fn draw(world) {
    ///     for x in range(-900, 1500, 150) { gfx::circle(x, 340, 40, colors::lime); }
    ///     gfx::text("Walk with the arrow keys", 180, 100, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 20, colors::maroon);
    /// }
    /// ```
    fn follow(x: float, y: float, lag: float) -> ();

    /// Puts the middle of the view at a point at once, and stops following.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     camera::jump(if camera::position().x == 320 { 2000 } else { 320 }, 240);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("The kitchen. Press a key", 320, 220, 32, colors::maroon, #{ align: "center" });
    ///     gfx::text("The garden, far away", 2000, 220, 32, colors::lime, #{ align: "center" });
    /// }
    /// ```
    fn jump(x: float, y: float) -> ();

    /// Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
    /// view, the view is centred on it. With no arguments, there are no bounds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::bounds(0, 0, 1000, 480);
    ///     #{ x: 500 }
    /// }
    ///
    /// fn tick(world) {
    ///     camera::follow(world.x, 240);
    ///     #{ x: 500 + 450 * sin(clock::seconds()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(0, 0, 1000, 480, colors::brown, 20);
    ///     for x in range(100, 1000, 100) { gfx::circle(x, 340, 20, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn bounds() -> ();

    /// Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
    /// view, the view is centred on it. With no arguments, there are no bounds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::bounds(0, 0, 1000, 480);
    ///     #{ x: 500 }
    /// }
    ///
    /// fn tick(world) {
    ///     camera::follow(world.x, 240);
    ///     #{ x: 500 + 450 * sin(clock::seconds()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(0, 0, 1000, 480, colors::brown, 20);
    ///     for x in range(100, 1000, 100) { gfx::circle(x, 340, 20, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn bounds(x: float) -> ();

    /// Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
    /// view, the view is centred on it. With no arguments, there are no bounds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::bounds(0, 0, 1000, 480);
    ///     #{ x: 500 }
    /// }
    ///
    /// fn tick(world) {
    ///     camera::follow(world.x, 240);
    ///     #{ x: 500 + 450 * sin(clock::seconds()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(0, 0, 1000, 480, colors::brown, 20);
    ///     for x in range(100, 1000, 100) { gfx::circle(x, 340, 20, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn bounds(x: float, y: float) -> ();

    /// Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
    /// view, the view is centred on it. With no arguments, there are no bounds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::bounds(0, 0, 1000, 480);
    ///     #{ x: 500 }
    /// }
    ///
    /// fn tick(world) {
    ///     camera::follow(world.x, 240);
    ///     #{ x: 500 + 450 * sin(clock::seconds()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(0, 0, 1000, 480, colors::brown, 20);
    ///     for x in range(100, 1000, 100) { gfx::circle(x, 340, 20, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn bounds(x: float, y: float, w: float) -> ();

    /// Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
    /// view, the view is centred on it. With no arguments, there are no bounds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::bounds(0, 0, 1000, 480);
    ///     #{ x: 500 }
    /// }
    ///
    /// fn tick(world) {
    ///     camera::follow(world.x, 240);
    ///     #{ x: 500 + 450 * sin(clock::seconds()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(0, 0, 1000, 480, colors::brown, 20);
    ///     for x in range(100, 1000, 100) { gfx::circle(x, 340, 20, colors::lime); }
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn bounds(x: float, y: float, w: float, h: float) -> ();

    /// Magnifies the view: 2 is twice as large, and 0.5 shows twice as far. It changes at once, or over `seconds`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") { camera::zoom(4, 0.5); }
    ///     if input::released("space") { camera::zoom(1, 0.5); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Space to look closer", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 40, colors::gold);
    ///     gfx::text("Well done", 320, 235, 8, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn zoom(zoom: float) -> ();

    /// Magnifies the view: 2 is twice as large, and 0.5 shows twice as far. It changes at once, or over `seconds`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") { camera::zoom(4, 0.5); }
    ///     if input::released("space") { camera::zoom(1, 0.5); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Space to look closer", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 40, colors::gold);
    ///     gfx::text("Well done", 320, 235, 8, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn zoom(zoom: float, seconds: float) -> ();

    /// Shakes the view by up to so many pixels, dying away over `seconds`. It does not cut a stronger shake short, and takes
    /// nothing from `rand`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     camera::shake(20, 0.6);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key starts an earthquake", 20, 20, 24, colors::black);
    ///     for x in range(50, 650, 150) { gfx::rect(x, 200, 80, 300, colors::gray); }
    /// }
    /// ```
    fn shake(pixels: float, seconds: float) -> ();

    /// The point of the world that is at the middle of the view, leaving out any shake.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::jump(320 + clock::ticks() * 2, 240);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     // The hills keep up with half of the camera's movement, so they look far away.
    ///     let shift = camera::position().x / 2.0;
    ///     for x in range(-200, 3000, 400) { gfx::circle(x + shift, 480, 260, colors::skyblue); }
    ///     for x in range(0, 6000, 150) { gfx::rect(x, 320, 30, 160, colors::darkgreen); }
    /// }
    /// ```
    fn position() -> vec2;

    /// Which point of the world is at a point of the screen. Use it to find what the mouse is over. Give the point as `x, y`,
    /// or as one `vec2`.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::jump(1000, 1000);
    ///     camera::zoom(2);
    ///     #{}
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let at = camera::to_world(input::mouse());
    ///     gfx::rect(950, 950, 100, 100, colors::skyblue);
    ///     gfx::circle(at.x, at.y, 6, colors::maroon);
    ///     gfx::text(`x = ${floor(at.x).to_int()}`, at.x + 10, at.y, 12, colors::black);
    /// }
    /// ```
    fn to_world(x: ?) -> vec2;

    /// Which point of the world is at a point of the screen. Use it to find what the mouse is over. Give the point as `x, y`,
    /// or as one `vec2`.
    ///
    /// ```rhai
    /// fn init() {
    ///     camera::jump(1000, 1000);
    ///     camera::zoom(2);
    ///     #{}
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let at = camera::to_world(input::mouse());
    ///     gfx::rect(950, 950, 100, 100, colors::skyblue);
    ///     gfx::circle(at.x, at.y, 6, colors::maroon);
    ///     gfx::text(`x = ${floor(at.x).to_int()}`, at.x + 10, at.y, 12, colors::black);
    /// }
    /// ```
    fn to_world(x: ?, y: float) -> vec2;

    /// Where a point of the world is on the screen. Give the point as `x, y`, or as one `vec2`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::zoom(2 + sin(clock::seconds()));
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::circle(370, 240, 20, colors::lime);
    ///     let top = camera::to_screen(370, 220);
    ///     gfx::screen(); // The label follows the slime, but is not zoomed with it.
    ///     gfx::text("Slime", top.x, top.y - 30, 24, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn to_screen(x: ?) -> vec2;

    /// Where a point of the world is on the screen. Give the point as `x, y`, or as one `vec2`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::zoom(2 + sin(clock::seconds()));
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::circle(370, 240, 20, colors::lime);
    ///     let top = camera::to_screen(370, 220);
    ///     gfx::screen(); // The label follows the slime, but is not zoomed with it.
    ///     gfx::text("Slime", top.x, top.y - 30, 24, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn to_screen(x: ?, y: float) -> vec2;
}

module clock {
    /// How many steps there have been. It is 0 in `init`, and 1 in the first `tick`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Step ${clock::ticks()}`, 20, 20, 24, colors::black);
    ///     // On for 30 steps, and off for 30.
    ///     if clock::ticks() % 60 < 30 { gfx::circle(320, 240, 60, colors::orange); }
    /// }
    /// ```
    fn ticks() -> int;

    /// How many seconds of game time have gone by. Give it to a sine to make something sway.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Seconds: ${floor(clock::seconds()).to_int()}`, 20, 20, 24, colors::black);
    ///     gfx::circle(320 + 200 * sin(clock::seconds() * 2), 240, 30, colors::maroon);
    /// }
    /// ```
    fn seconds() -> float;

    /// The length of one step, in seconds. It is the `dt` that `tick` gets, for code that was not handed that.
    ///
    /// ```rhai
    /// fn moved(x, speed) { x + speed * clock::dt() }
    ///
    /// fn init() { #{ hare: 0, tortoise: 0 } }
    ///
    /// fn tick(world) {
    ///     #{ hare: moved(world.hare, 150), tortoise: moved(world.tortoise, 40) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::circle(world.hare % 640, 180, 30, colors::beige);
    ///     gfx::circle(world.tortoise % 640, 300, 30, colors::lime);
    /// }
    /// ```
    fn dt() -> float;

    /// How many steps there are in a second of game time. It starts as `config.tick_rate`.
    ///
    /// ```rhai
    /// const config = #{ tick_rate: 5 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`${floor(clock::rate()).to_int()} steps a second`, 20, 20, 24, colors::black);
    ///     gfx::circle(clock::ticks() * 20 % 640, 240, 30, colors::blue);
    /// }
    /// ```
    fn rate() -> float;

    /// Changes how many steps there are in a second, and so changes `dt`. `clock.seconds` does not jump.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ x: 0 } }
    /// fn tick(world, dt) { #{ x: (world.x + 100 * dt) % 640 } }
    ///
    /// fn on_key(world) {
    ///     clock::set_rate(if clock::rate() == 60 { 5 } else { 60 });
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key: the same speed, in bigger steps", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::blue);
    /// }
    /// ```
    fn set_rate(hz: float) -> ();

    /// How many seconds of game time go by in a real second. It is 1 until `clock.set_scale` changes it.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     clock::set_scale(clock::scale() % 4 + 1);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Any key changes gear: ${floor(clock::scale()).to_int()}`, 20, 20, 24, colors::black);
    ///     gfx::circle(clock::ticks() * 2 % 640, 240, 30, colors::red);
    /// }
    /// ```
    fn scale() -> float;

    /// Slow motion or fast forward: 0.5 is half speed, and 2 is double. There are fewer or more steps in a real second, and
    /// `dt` stays the same.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     clock::set_scale(if input::down("space") { 0.25 } else { 1 });
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Space for slow motion", 20, 20, 24, colors::black);
    ///     gfx::circle(clock::ticks() * 6 % 640, 240, 30, colors::red);
    /// }
    /// ```
    fn set_scale(scale: float) -> ();

    /// Puts `clock.ticks` and `clock.seconds` back to 0. Timers and effects keep the time that they had left.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     clock::reset();
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key starts the stopwatch again", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 260, 150, colors::lightgray);
    ///     gfx::pie(320, 260, 150, 0, clock::seconds(), colors::blue);
    /// }
    /// ```
    fn reset() -> ();

    /// Stops the clock, or starts it again. From the next step, `clock.seconds`, timers, systems, the camera and effects all
    /// hold still. `tick` and the input handlers still run, so that they can end the pause.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     clock::set_paused(input::down("space"));
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Space to stop time", 20, 20, 24, colors::black);
    ///     gfx::circle(320 + 200 * sin(clock::seconds() * 2), 240, 30, colors::maroon);
    /// }
    /// ```
    fn set_paused(on: bool) -> ();

    /// Whether the clock is paused. `tick` runs either way, so ask this before you move anything.
    ///
    /// ```rhai
    /// fn init() { #{ x: 0 } }
    ///
    /// fn on_key(world) {
    ///     clock::set_paused(!clock::paused());
    ///     world
    /// }
    ///
    /// fn tick(world) {
    ///     if clock::paused() { return world; }
    ///     #{ x: (world.x + 3) % 640 }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text(if clock::paused() { "Paused" } else { "Any key pauses" }, 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn paused() -> bool;
}

module collide {
    /// Whether two boxes overlap.
    ///
    /// ```rhai
    /// const LAVA = #{ x: 220, y: 180, w: 200, h: 120 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let hero = #{ x: input::mouse().x, y: input::mouse().y, w: 60, h: 60 };
    ///     let is_hit = collide::overlaps(hero, LAVA);
    ///     gfx::rect(LAVA.x, LAVA.y, LAVA.w, LAVA.h, colors::orange);
    ///     gfx::rect(hero.x, hero.y, hero.w, hero.h, if is_hit { colors::red } else { colors::blue });
    /// }
    /// ```
    fn overlaps(a: Map, b: Map) -> bool;

    /// Whether a point is in a box. The box's top and left edges count as inside, and the other two do not.
    ///
    /// ```rhai
    /// const BUTTON = #{ x: 220, y: 180, w: 200, h: 80 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let color = if collide::contains(BUTTON, input::mouse()) { colors::lime } else { colors::gray };
    ///     gfx::rect(BUTTON.x, BUTTON.y, BUTTON.w, BUTTON.h, color);
    ///     gfx::text("Point here", 320, 205, 24, colors::white, #{ align: "center" });
    /// }
    /// ```
    fn contains(box: Map, point: vec2) -> bool;

    /// Whether a circle, with that centre and a radius of `r`, overlaps a box.
    ///
    /// ```rhai
    /// const BRICK = #{ x: 220, y: 210, w: 200, h: 60 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ball = input::mouse();
    ///     let is_hit = collide::circle_box(ball, 40, BRICK);
    ///     gfx::rect(BRICK.x, BRICK.y, BRICK.w, BRICK.h, if is_hit { colors::red } else { colors::gray });
    ///     gfx::circle(ball.x, ball.y, 40, colors::blue);
    /// }
    /// ```
    fn circle_box(center: vec2, r: float, box: Map) -> bool;

    /// Whether two circles overlap. Give each as its centre and then its radius.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ship = input::mouse();
    ///     let is_hit = collide::circles(ship, 30, vec2(320, 240), 90);
    ///     gfx::circle(320, 240, 90, if is_hit { colors::red } else { colors::gray });
    ///     gfx::circle(ship.x, ship.y, 30, colors::blue);
    /// }
    /// ```
    fn circles(a: vec2, ra: float, b: vec2, rb: float) -> bool;

    /// Finds every overlap in a crowd at once, far faster than a loop inside a loop. The items are boxes, or circles written as
    /// `{x, y, r}`.
    ///
    /// It gives one flat list of indices, two for each overlap: `i1, j1, i2, j2` and so on, in rising order. `i` is an index in
    /// `items`. `j` is one in `others`, or with only one list it is a later index in `items`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let balls = [#{ x: input::mouse().x, y: input::mouse().y, r: 70 }];
    ///     for x in range(80, 640, 80) { balls.push(#{ x: x, y: 240, r: 30 }); }
    ///     for ball in balls { gfx::circle(ball.x, ball.y, ball.r, colors::skyblue); }
    ///
    ///     let hits = collide::pairs(balls);
    ///     for at in range(0, hits.len(), 2) {
    ///         let a = balls[hits[at]];
    ///         let b = balls[hits[at + 1]];
    ///         gfx::line(a.x, a.y, b.x, b.y, colors::red, 6);
    ///     }
    /// }
    /// ```
    fn pairs(items: Array) -> Array;

    /// Finds every overlap in a crowd at once, far faster than a loop inside a loop. The items are boxes, or circles written as
    /// `{x, y, r}`.
    ///
    /// It gives one flat list of indices, two for each overlap: `i1, j1, i2, j2` and so on, in rising order. `i` is an index in
    /// `items`. `j` is one in `others`, or with only one list it is a later index in `items`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let balls = [#{ x: input::mouse().x, y: input::mouse().y, r: 70 }];
    ///     for x in range(80, 640, 80) { balls.push(#{ x: x, y: 240, r: 30 }); }
    ///     for ball in balls { gfx::circle(ball.x, ball.y, ball.r, colors::skyblue); }
    ///
    ///     let hits = collide::pairs(balls);
    ///     for at in range(0, hits.len(), 2) {
    ///         let a = balls[hits[at]];
    ///         let b = balls[hits[at + 1]];
    ///         gfx::line(a.x, a.y, b.x, b.y, colors::red, 6);
    ///     }
    /// }
    /// ```
    fn pairs(items: Array, others: Array) -> Array;

    /// Moves a box by `delta`, but not through obstacles: it slides along what it hits. It gives `{x, y, floor, ceiling, left,
    /// right}`, which is where the box ends up, and which of its sides were stopped.
    ///
    /// ```rhai
    /// const WALL = #{ x: 300, y: 140, w: 60, h: 240 };
    ///
    /// fn init() { #{ x: 160, y: 100, w: 40, h: 40 } }
    ///
    /// fn tick(world) {
    ///     let moved = collide::move(world, input::vector("left", "right", "up", "down") * 4, [WALL]);
    ///     world.x = moved.x;
    ///     world.y = moved.y;
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Walk into the wall with the arrow keys", 20, 20, 24, colors::black);
    ///     gfx::rect(WALL.x, WALL.y, WALL.w, WALL.h, colors::gray);
    ///     gfx::rect(world.x, world.y, world.w, world.h, colors::maroon);
    /// }
    /// ```
    fn move(box: Map, delta: vec2, obstacles: ?) -> Map;

    /// The first obstacle on the line between two points, as for a laser or a line of sight. It gives `{x, y, normal,
    /// distance}`, where `normal` points straight out of the side that was hit, or nothing if the way is clear. A ray that
    /// starts inside an obstacle hits it at distance 0.
    ///
    /// ```rhai
    /// const WALL = #{ x: 300, y: 160, w: 40, h: 160 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let hit = collide::raycast(vec2(40, 240), input::mouse(), [WALL]);
    ///     let tip = hit ?? input::mouse();
    ///     gfx::rect(WALL.x, WALL.y, WALL.w, WALL.h, colors::gray);
    ///     gfx::line(40, 240, tip.x, tip.y, colors::red, 4);
    /// }
    /// ```
    fn raycast(from: vec2, to: vec2, obstacles: ?) -> ?;

    /// All that can be seen from a point, up to `r` away, as the corners of a polygon in clockwise order. It is the area that
    /// `gfx.light` lights. From inside an obstacle, the list is empty.
    ///
    /// ```rhai
    /// const WALL = #{ x: 280, y: 220, w: 60, h: 60 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let seen = collide::visible(input::mouse(), 250, [WALL]);
    ///     if seen.len() > 0 { gfx::polygon(seen, colors::gold); }
    ///     gfx::rect(WALL.x, WALL.y, WALL.w, WALL.h, colors::darkgray);
    /// }
    /// ```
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

    /// The same colour, made see-through. `amount` is its opacity, from 0 for invisible to 1 for solid.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect(0, 225, 640, 30, colors::black);
    ///     for i in 1..=5 {
    ///         gfx::circle(i * 110 - 10, 240, 50, colors::alpha(colors::orange, i / 5.0));
    ///     }
    /// }
    /// ```
    fn alpha(color: int, amount: float) -> int;

    /// A colour between two others. It is `a` when `t` is 0, and `b` when `t` is 1.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=7 {
    ///         gfx::rect(i * 80, 160, 80, 160, colors::mix(colors::gold, colors::violet, i / 7.0));
    ///     }
    /// }
    /// ```
    fn mix(a: int, b: int, t: float) -> int;
}

module ease {
    /// A steady pace, from start to end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::linear(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::linear(t)), 24, colors::maroon);
    /// }
    /// ```
    fn linear(t: float) -> float;

    /// A sine curve, a little slow at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::sine_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::sine_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn sine_in(t: float) -> float;

    /// A sine curve, a little slow at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::sine_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::sine_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn sine_out(t: float) -> float;

    /// A sine curve, a little slow at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::sine_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::sine_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn sine_in_out(t: float) -> float;

    /// A square curve, slow at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quad_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quad_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quad_in(t: float) -> float;

    /// A square curve, slow at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quad_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quad_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quad_out(t: float) -> float;

    /// A square curve, slow at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quad_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quad_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quad_in_out(t: float) -> float;

    /// A cubic curve, slower than `quad` at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::cubic_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::cubic_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn cubic_in(t: float) -> float;

    /// A cubic curve, slower than `quad` at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::cubic_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::cubic_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn cubic_out(t: float) -> float;

    /// A cubic curve, slower than `quad` at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::cubic_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::cubic_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn cubic_in_out(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quart_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quart_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quart_in(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quart_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quart_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quart_out(t: float) -> float;

    /// A fourth-power curve, slower than `cubic` at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quart_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quart_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quart_in_out(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quint_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quint_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quint_in(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quint_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quint_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quint_out(t: float) -> float;

    /// A fifth-power curve, slower than `quart` at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::quint_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::quint_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn quint_in_out(t: float) -> float;

    /// An exponential curve, almost still at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::expo_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::expo_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn expo_in(t: float) -> float;

    /// An exponential curve, almost still at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::expo_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::expo_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn expo_out(t: float) -> float;

    /// An exponential curve, almost still at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::expo_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::expo_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn expo_in_out(t: float) -> float;

    /// An arc of a circle, slow at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::circ_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::circ_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn circ_in(t: float) -> float;

    /// An arc of a circle, slow at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::circ_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::circ_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn circ_out(t: float) -> float;

    /// An arc of a circle, slow at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::circ_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::circ_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn circ_in_out(t: float) -> float;

    /// Overshoots a little at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::back_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::back_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn back_in(t: float) -> float;

    /// Overshoots a little at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::back_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::back_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn back_out(t: float) -> float;

    /// Overshoots a little at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::back_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::back_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn back_in_out(t: float) -> float;

    /// Wobbles like a spring at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::elastic_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::elastic_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn elastic_in(t: float) -> float;

    /// Wobbles like a spring at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::elastic_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::elastic_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn elastic_out(t: float) -> float;

    /// Wobbles like a spring at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::elastic_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::elastic_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn elastic_in_out(t: float) -> float;

    /// Bounces like a ball at the start.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::bounce_in(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::bounce_in(t)), 24, colors::maroon);
    /// }
    /// ```
    fn bounce_in(t: float) -> float;

    /// Bounces like a ball at the end.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::bounce_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::bounce_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn bounce_out(t: float) -> float;

    /// Bounces like a ball at both ends.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=100 {
    ///         gfx::circle(60 + i * 4, lerp(360, 120, ease::bounce_in_out(i / 100.0)), 3, colors::gray);
    ///     }
    ///     let t = clock::seconds() % 2 / 1.5;
    ///     gfx::circle(560, lerp(360, 120, ease::bounce_in_out(t)), 24, colors::maroon);
    /// }
    /// ```
    fn bounce_in_out(t: float) -> float;
}

module expect {
    /// Fails the test unless two values are equal. Lists and maps are compared all the way down, and a failure shows the first
    /// difference.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the first world", || {
    ///     let game = sim::load("main.rhai");
    ///     expect::eq(game.world(), #{ x: 0, score: 0 });
    /// });
    /// ```
    fn eq(actual: ?, expected: ?) -> ();

    /// Fails the test unless two values are equal. Lists and maps are compared all the way down, and a failure shows the first
    /// difference.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the first world", || {
    ///     let game = sim::load("main.rhai");
    ///     expect::eq(game.world(), #{ x: 0, score: 0 });
    /// });
    /// ```
    fn eq(actual: ?, expected: ?, note: String) -> ();

    /// Fails the test if two numbers or points are further apart than `tolerance`, which is 0.000001 unless given. Use it for
    /// numbers with fractions, which are seldom exact.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the ball rolls about 17 pixels in ten steps", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(10);
    ///     expect::near(game.world().x, 17, 0.5);
    /// });
    /// ```
    fn near(actual: ?, expected: ?) -> ();

    /// Fails the test if two numbers or points are further apart than `tolerance`, which is 0.000001 unless given. Use it for
    /// numbers with fractions, which are seldom exact.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the ball rolls about 17 pixels in ten steps", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(10);
    ///     expect::near(game.world().x, 17, 0.5);
    /// });
    /// ```
    fn near(actual: ?, expected: ?, tolerance: float) -> ();

    /// Fails the test if two numbers or points are further apart than `tolerance`, which is 0.000001 unless given. Use it for
    /// numbers with fractions, which are seldom exact.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the ball rolls about 17 pixels in ten steps", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(10);
    ///     expect::near(game.world().x, 17, 0.5);
    /// });
    /// ```
    fn near(actual: ?, expected: ?, tolerance: float, note: String) -> ();

    /// Fails the test if the value is false or nothing.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the ball gets past the middle", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(240);
    ///     expect::truthy(game.world().x > 320, "it is too slow");
    /// });
    /// ```
    fn truthy(value: ?) -> ();

    /// Fails the test if the value is false or nothing.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the ball gets past the middle", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(240);
    ///     expect::truthy(game.world().x > 320, "it is too slow");
    /// });
    /// ```
    fn truthy(value: ?, note: String) -> ();

    /// Fails the test unless the game looks as it did when you last approved it. It compares the frame with the picture
    /// `snapshots/<this file's name>/<name>.png`. To make that picture, run `gamehost test --update`, or press Update snapshots
    /// in the playground.
    ///
    /// It forgives a change in how edges are smoothed, but not a shape that has moved by a pixel, or another colour.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("the game looks right after a second", || {
    ///     let game = sim::load("main.rhai");
    ///     game.step(60);
    ///     expect::frame(game, "rolling");
    /// });
    /// ```
    fn frame(game: Map, name: String) -> ();

    /// Fails the test unless `body` raises an error. If you give `text`, the error's message must hold that too. It gives the
    /// message.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("a key that does not exist is refused", || {
    ///     let game = sim::load("main.rhai");
    ///     expect::fails(|| { game.input("press spcae"); }, "spcae");
    /// });
    /// ```
    fn fails(body: FnPtr) -> String;

    /// Fails the test unless `body` raises an error. If you give `text`, the error's message must hold that too. It gives the
    /// message.
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("a key that does not exist is refused", || {
    ///     let game = sim::load("main.rhai");
    ///     expect::fails(|| { game.input("press spcae"); }, "spcae");
    /// });
    /// ```
    fn fails(body: FnPtr, text: String) -> String;
}

module fx {
    /// Covers the screen with a colour, which fades away over `seconds`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     fx::flash(colors::red, 0.8);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::text("Press any key. Ouch!", 20, 20, 24, colors::black); }
    /// ```
    fn flash(color: int, seconds: float) -> ();

    /// Fades the screen towards a colour over `seconds`, and leaves it so. `amount` is how far: 1 hides everything, and 0
    /// brings it all back.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     fx::fade_to(colors::darkblue, if key == "space" { 0.8 } else { 0 }, 1);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Space for dusk, and another key for dawn", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, colors::gold);
    /// }
    /// ```
    fn fade_to(color: int, amount: float, seconds: float) -> ();

    /// Shows one colour as another from now on, in shapes, text and sprites. To end that, swap the colour for itself.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     fx::swap(colors::lime, colors::orange);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key brings the autumn", 20, 20, 24, colors::black);
    ///     gfx::rect(305, 260, 30, 140, colors::brown);
    ///     gfx::circle(320, 220, 90, colors::lime);
    /// }
    /// ```
    fn swap(from: int, to: int) -> ();

    /// Shows each colour of a list as the next one, then as the one after, round and round. It makes still water or lights seem
    /// to move.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const LIGHTS = [colors::red, colors::gold, colors::lime, colors::blue];
    ///
    /// fn init() {
    ///     fx::cycle(LIGHTS, 5);
    ///     #{}
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 0..=11 { gfx::circle(45 + i * 50, 240, 20, LIGHTS[i % 4]); }
    /// }
    /// ```
    fn cycle(colors: Array, steps_per_second: float) -> ();

    /// Ends every flash, fade, swap and cycle, and removes all particles.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     fx::fade_to(colors::gray, 0.8, 0);
    ///     #{}
    /// }
    ///
    /// fn on_key(world) {
    ///     fx::clear();
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key clears the fog", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, colors::gold);
    /// }
    /// ```
    fn clear() -> ();

    /// Lets out a burst of particles at a point. They show only if `draw` calls `gfx.particles`.
    ///
    /// Any number among the options may be a list of two, the lowest and the highest. Each particle then gets its own number
    /// between them.
    ///
    /// | Option | Unless given | Meaning |
    /// | --- | --- | --- |
    /// | `count` | 10 | How many |
    /// | `life` | 1 | The seconds that each lasts |
    /// | `speed` | 50 | Pixels a second, at first |
    /// | `angle`, `spread` | 0, and a whole turn or with an `angle` 0 | The direction, and the width of the fan round it |
    /// | `gravity` | 0 | Pixels a second squared: downwards, or a `vec2` |
    /// | `drag` | 0 | Slows it. After `1 / drag` seconds, about a third of the speed is left |
    /// | `spin` | 0 | A sprite's turning, in radians a second |
    /// | `sizes` | 4, or 1 for a sprite | What it goes through in its life: a dot's widths, or a sprite's scales |
    /// | `colors` | White, fading out | What it goes through in its life |
    /// | `sprite` | A dot, or a square in pixel art | An image, a layer, or an Aseprite sheet, which plays |
    /// | `mode` | That in force | As for `gfx.mode` |
    /// | `group` | None | A name, to draw these apart from the rest |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ background: colors::black };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     fx::emit(320, 200, #{
    ///         count: 150, speed: [40, 300], gravity: 200,
    ///         sizes: [10, 2], colors: [colors::yellow, colors::red],
    ///     });
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key sets off a firework", 20, 20, 24, colors::white);
    ///     gfx::particles();
    /// }
    /// ```
    fn emit(x: float, y: float) -> ();

    /// Lets out a burst of particles at a point. They show only if `draw` calls `gfx.particles`.
    ///
    /// Any number among the options may be a list of two, the lowest and the highest. Each particle then gets its own number
    /// between them.
    ///
    /// | Option | Unless given | Meaning |
    /// | --- | --- | --- |
    /// | `count` | 10 | How many |
    /// | `life` | 1 | The seconds that each lasts |
    /// | `speed` | 50 | Pixels a second, at first |
    /// | `angle`, `spread` | 0, and a whole turn or with an `angle` 0 | The direction, and the width of the fan round it |
    /// | `gravity` | 0 | Pixels a second squared: downwards, or a `vec2` |
    /// | `drag` | 0 | Slows it. After `1 / drag` seconds, about a third of the speed is left |
    /// | `spin` | 0 | A sprite's turning, in radians a second |
    /// | `sizes` | 4, or 1 for a sprite | What it goes through in its life: a dot's widths, or a sprite's scales |
    /// | `colors` | White, fading out | What it goes through in its life |
    /// | `sprite` | A dot, or a square in pixel art | An image, a layer, or an Aseprite sheet, which plays |
    /// | `mode` | That in force | As for `gfx.mode` |
    /// | `group` | None | A name, to draw these apart from the rest |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ background: colors::black };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world) {
    ///     fx::emit(320, 200, #{
    ///         count: 150, speed: [40, 300], gravity: 200,
    ///         sizes: [10, 2], colors: [colors::yellow, colors::red],
    ///     });
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key sets off a firework", 20, 20, 24, colors::white);
    ///     gfx::particles();
    /// }
    /// ```
    fn emit(x: float, y: float, options: Map) -> ();
}

module gfx {
    /// Fills the whole screen with a colour, or only the box of `gfx.clip` if there is one. Each frame already starts cleared
    /// to `config.background`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(if input::down("space") { colors::darkblue } else { colors::skyblue });
    ///     gfx::text("Hold Space for night", 20, 20, 24, colors::white);
    /// }
    /// ```
    fn clear(color: int) -> ();

    /// Draws a filled rectangle, `w` wide and `h` high, with its top-left corner at `x`, `y`. A negative size reaches left or
    /// up. The option `radius` rounds its corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect(80, 160, 200, 140, colors::blue);
    ///     gfx::rect(360, 160, 200, 140, colors::orange, #{ radius: 30 });
    /// }
    /// ```
    fn rect(x: float, y: float, w: float, h: float, color: int) -> ();

    /// Draws a filled rectangle, `w` wide and `h` high, with its top-left corner at `x`, `y`. A negative size reaches left or
    /// up. The option `radius` rounds its corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect(80, 160, 200, 140, colors::blue);
    ///     gfx::rect(360, 160, 200, 140, colors::orange, #{ radius: 30 });
    /// }
    /// ```
    fn rect(x: float, y: float, w: float, h: float, color: int, options: Map) -> ();

    /// Draws the edge of a rectangle, from its top-left corner. The option `radius` rounds its corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(80, 160, 200, 140, colors::blue);
    ///     gfx::rect_outline(360, 160, 200, 140, colors::orange, 10, #{ radius: 30 });
    /// }
    /// ```
    fn rect_outline(x: float, y: float, w: float, h: float, color: int) -> ();

    /// Draws the edge of a rectangle, from its top-left corner. The option `radius` rounds its corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(80, 160, 200, 140, colors::blue);
    ///     gfx::rect_outline(360, 160, 200, 140, colors::orange, 10, #{ radius: 30 });
    /// }
    /// ```
    fn rect_outline(x: float, y: float, w: float, h: float, color: int, thickness: float) -> ();

    /// Draws the edge of a rectangle, from its top-left corner. The option `radius` rounds its corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect_outline(80, 160, 200, 140, colors::blue);
    ///     gfx::rect_outline(360, 160, 200, 140, colors::orange, 10, #{ radius: 30 });
    /// }
    /// ```
    fn rect_outline(x: float, y: float, w: float, h: float, color: int, thickness: float, options: Map) -> ();

    /// Draws a filled circle, with its centre at `x`, `y` and a radius of `r`. A radius of 0 or less draws nothing.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 240, 150, colors::red);
    ///     gfx::circle(320, 240, 100, colors::white);
    ///     gfx::circle(320, 240, 50, colors::red);
    /// }
    /// ```
    fn circle(x: float, y: float, r: float, color: int) -> ();

    /// Draws the edge of a circle, from its centre.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for ring in 1..=5 {
    ///         gfx::circle_outline(320, 240, ring * 40, colors::blue, ring * 2);
    ///     }
    /// }
    /// ```
    fn circle_outline(x: float, y: float, r: float, color: int) -> ();

    /// Draws the edge of a circle, from its centre.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for ring in 1..=5 {
    ///         gfx::circle_outline(320, 240, ring * 40, colors::blue, ring * 2);
    ///     }
    /// }
    /// ```
    fn circle_outline(x: float, y: float, r: float, color: int, thickness: float) -> ();

    /// Draws a filled oval from its centre. It reaches `rx` to each side, and `ry` up and down.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::ellipse(320, 350, 110, 20, colors::lightgray);
    ///     gfx::ellipse(320, 230, 90, 120, colors::beige);
    /// }
    /// ```
    fn ellipse(x: float, y: float, rx: float, ry: float, color: int) -> ();

    /// Draws the edge of an oval, from its centre.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 270, 70, colors::orange);
    ///     gfx::ellipse_outline(320, 160, 80, 22, colors::gold, 8);
    /// }
    /// ```
    fn ellipse_outline(x: float, y: float, rx: float, ry: float, color: int) -> ();

    /// Draws the edge of an oval, from its centre.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 270, 70, colors::orange);
    ///     gfx::ellipse_outline(320, 160, 80, 22, colors::gold, 8);
    /// }
    /// ```
    fn ellipse_outline(x: float, y: float, rx: float, ry: float, color: int, thickness: float) -> ();

    /// Draws a slice of a circle, from the angle `from` to the angle `to`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouth = 0.5 + 0.3 * sin(clock::seconds() * 8);
    ///     gfx::pie(320, 240, 120, mouth, 2 * PI() - mouth, colors::gold);
    /// }
    /// ```
    fn pie(x: float, y: float, r: float, from: float, to: float, color: int) -> ();

    /// Draws a part of a circle's edge, from the angle `from` to the angle `to`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 240, 130, colors::gold);
    ///     gfx::circle(275, 200, 14, colors::black);
    ///     gfx::circle(365, 200, 14, colors::black);
    ///     gfx::arc(320, 240, 85, 0.4, PI() - 0.4, colors::black, 12);
    /// }
    /// ```
    fn arc(x: float, y: float, r: float, from: float, to: float, color: int) -> ();

    /// Draws a part of a circle's edge, from the angle `from` to the angle `to`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 240, 130, colors::gold);
    ///     gfx::circle(275, 200, 14, colors::black);
    ///     gfx::circle(365, 200, 14, colors::black);
    ///     gfx::arc(320, 240, 85, 0.4, PI() - 0.4, colors::black, 12);
    /// }
    /// ```
    fn arc(x: float, y: float, r: float, from: float, to: float, color: int, thickness: float) -> ();

    /// Draws a straight line from one point to another. Its ends are square.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     for x in range(0, 720, 80) {
    ///         gfx::line(x, 480, mouse.x, mouse.y, colors::violet, 3);
    ///     }
    /// }
    /// ```
    fn line(x1: float, y1: float, x2: float, y2: float, color: int) -> ();

    /// Draws a straight line from one point to another. Its ends are square.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     for x in range(0, 720, 80) {
    ///         gfx::line(x, 480, mouse.x, mouse.y, colors::violet, 3);
    ///     }
    /// }
    /// ```
    fn line(x1: float, y1: float, x2: float, y2: float, color: int, thickness: float) -> ();

    /// Draws a filled shape with straight sides, through its corners in order. It may have dents, or cross itself.
    ///
    /// `points` is a list of `vec2`, of `x, y` pairs, or of plain numbers: x1, y1, x2, y2 and so on.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::polygon([vec2(320, 100), vec2(420, 360), vec2(320, 300), vec2(220, 360)], colors::blue);
    /// }
    /// ```
    fn polygon(points: Array, color: int) -> ();

    /// Draws the edge of a polygon, whose points are as for `gfx.polygon`. If it crosses itself, the edge is centred on its
    /// points.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const HOUSE = [220, 360, 220, 220, 320, 120, 420, 220, 420, 360];
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::polygon_outline(HOUSE, colors::maroon, 8); }
    /// ```
    fn polygon_outline(points: Array, color: int) -> ();

    /// Draws the edge of a polygon, whose points are as for `gfx.polygon`. If it crosses itself, the edge is centred on its
    /// points.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const HOUSE = [220, 360, 220, 220, 320, 120, 420, 220, 420, 360];
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::polygon_outline(HOUSE, colors::maroon, 8); }
    /// ```
    fn polygon_outline(points: Array, color: int, thickness: float) -> ();

    /// Draws one line through a list of points, and does not close it. Its joins are whole, so a see-through line has no darker
    /// corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let points = [];
    ///     for x in range(20, 630, 10) {
    ///         points.push(vec2(x, 240 + 80 * sin(x / 50.0 + clock::seconds())));
    ///     }
    ///     gfx::polyline(points, colors::blue, 6);
    /// }
    /// ```
    fn polyline(points: Array, color: int) -> ();

    /// Draws one line through a list of points, and does not close it. Its joins are whole, so a see-through line has no darker
    /// corners.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let points = [];
    ///     for x in range(20, 630, 10) {
    ///         points.push(vec2(x, 240 + 80 * sin(x / 50.0 + clock::seconds())));
    ///     }
    ///     gfx::polyline(points, colors::blue, 6);
    /// }
    /// ```
    fn polyline(points: Array, color: int, thickness: float) -> ();

    /// Draws a box that fades from one colour to another. `direction` is `"down"` unless you give `"right"`, or `"radial"`,
    /// which goes from its middle out to the ellipse that fits it.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::gradient(0, 0, 640, 480, colors::darkblue, colors::orange);
    ///     gfx::gradient(220, 260, 200, 200, colors::yellow, colors::alpha(colors::yellow, 0), "radial");
    /// }
    /// ```
    fn gradient(x: float, y: float, w: float, h: float, from: int, to: int) -> ();

    /// Draws a box that fades from one colour to another. `direction` is `"down"` unless you give `"right"`, or `"radial"`,
    /// which goes from its middle out to the ellipse that fits it.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::gradient(0, 0, 640, 480, colors::darkblue, colors::orange);
    ///     gfx::gradient(220, 260, 200, 200, colors::yellow, colors::alpha(colors::yellow, 0), "radial");
    /// }
    /// ```
    fn gradient(x: float, y: float, w: float, h: float, from: int, to: int, direction: String) -> ();

    /// Draws triangles, one from each three vertices, with a colour or a part of an image at each corner. Their edges are not
    /// smoothed.
    ///
    /// A vertex is a map or a list of `x`, `y`, `color`, `u` and `v`. Its colour is white unless given. `u` and `v` say which
    /// point of `image` it shows, each from 0 to 1.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::mesh([
    ///         #{ x: 320, y: 80, color: colors::red },
    ///         #{ x: 520, y: 400, color: colors::green },
    ///         #{ x: 120, y: 400, color: colors::blue },
    ///     ]);
    /// }
    /// ```
    fn mesh(vertices: Array) -> ();

    /// Draws triangles, one from each three vertices, with a colour or a part of an image at each corner. Their edges are not
    /// smoothed.
    ///
    /// A vertex is a map or a list of `x`, `y`, `color`, `u` and `v`. Its colour is white unless given. `u` and `v` say which
    /// point of `image` it shows, each from 0 to 1.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::mesh([
    ///         #{ x: 320, y: 80, color: colors::red },
    ///         #{ x: 520, y: 400, color: colors::green },
    ///         #{ x: 120, y: 400, color: colors::blue },
    ///     ]);
    /// }
    /// ```
    fn mesh(vertices: Array, image: String) -> ();

    /// Draws text, or a number, with its top-left corner at `x`, `y`. For several colours in one text, give a list of spans:
    /// strings, and maps of `text` and `color`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `font` | The path of a TTF, OTF or BMFont file, or a list of them: each character comes from the first that has it |
    /// | `align` | `"left"`, `"center"` or `"right"`: which part of each line is at `x` |
    /// | `wrap` | A width at which lines break. They are then aligned between `x` and `x + wrap` |
    /// | `reveal` | How many characters are shown. Each stays where it will be in the whole text |
    /// | `outline` | A colour, or a map of `color` and `thickness`, which is a sixteenth of the size unless given |
    /// | `shadow` | A colour, or a map of `color` and `offset`, a number or a pair, with the same default |
    /// | `spacing` | Pixels to add between letters, or a pair: between letters, and between lines |
    /// | `smooth` | `false` draws each pixel wholly or not at all, as a pixel font needs |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Score: 120", 20, 20, 24, colors::black);
    ///     gfx::text("YOU WIN", 320, 180, 80, colors::gold, #{ align: "center", outline: colors::black });
    ///     gfx::text("Bit by bit...", 20, 400, 32, colors::blue, #{ reveal: clock::seconds() * 8 });
    /// }
    /// ```
    fn text(text: ?, x: float, y: float, size: float, color: int) -> ();

    /// Draws text, or a number, with its top-left corner at `x`, `y`. For several colours in one text, give a list of spans:
    /// strings, and maps of `text` and `color`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `font` | The path of a TTF, OTF or BMFont file, or a list of them: each character comes from the first that has it |
    /// | `align` | `"left"`, `"center"` or `"right"`: which part of each line is at `x` |
    /// | `wrap` | A width at which lines break. They are then aligned between `x` and `x + wrap` |
    /// | `reveal` | How many characters are shown. Each stays where it will be in the whole text |
    /// | `outline` | A colour, or a map of `color` and `thickness`, which is a sixteenth of the size unless given |
    /// | `shadow` | A colour, or a map of `color` and `offset`, a number or a pair, with the same default |
    /// | `spacing` | Pixels to add between letters, or a pair: between letters, and between lines |
    /// | `smooth` | `false` draws each pixel wholly or not at all, as a pixel font needs |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Score: 120", 20, 20, 24, colors::black);
    ///     gfx::text("YOU WIN", 320, 180, 80, colors::gold, #{ align: "center", outline: colors::black });
    ///     gfx::text("Bit by bit...", 20, 400, 32, colors::blue, #{ reveal: clock::seconds() * 8 });
    /// }
    /// ```
    fn text(text: ?, x: float, y: float, size: float, color: int, options: Map) -> ();

    /// The width and height that `gfx.text` would fill, given the same text, size and options. It draws nothing, so it works in
    /// any handler.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let words = "The box always fits";
    ///     let size = gfx::text_size(words, 40);
    ///     gfx::rect(90, 190, size.x + 20, size.y + 20, colors::gold, #{ radius: 10 });
    ///     gfx::text(words, 100, 200, 40, colors::black);
    /// }
    /// ```
    fn text_size(text: ?, size: float) -> vec2;

    /// The width and height that `gfx.text` would fill, given the same text, size and options. It draws nothing, so it works in
    /// any handler.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let words = "The box always fits";
    ///     let size = gfx::text_size(words, 40);
    ///     gfx::rect(90, 190, size.x + 20, size.y + 20, colors::gold, #{ radius: 10 });
    ///     gfx::text(words, 100, 200, 40, colors::black);
    /// }
    /// ```
    fn text_size(text: ?, size: float, options: Map) -> vec2;

    /// Draws an image, or one frame of it, with its top-left corner at `x`, `y`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `src` | The part to draw: a list of x, y, w, h |
    /// | `frame`, `frame_size` | One cell of a grid, counted along its rows from 0, and the cells' size: a pair, or one number. An Aseprite sheet needs only `frame`, which counts within `anim` if that is given |
    /// | `origin` | The pair, in source pixels, that lands on `x, y` and that scaling and rotation go round |
    /// | `scale` | How many times larger to draw it: a number or a pair |
    /// | `rotation` | How far to turn it clockwise, in radians |
    /// | `tint` | A colour to multiply by. Its opacity fades the sprite |
    /// | `flip_x`, `flip_y` | Mirrors it in place |
    /// | `anim`, `time` | An Aseprite tag, or the whole sheet if none, and the seconds since it began |
    /// | `once` | Ends instead of looping, as a tag with a Repeat does. A ping-pong goes there and back |
    /// | `flash` | A colour that takes the place of the sprite's own, as far as it is opaque |
    /// | `outline` | A colour, or a map of `color` and `thickness`, which is 1 source pixel unless given |
    /// | `size` | A number or a pair to stretch it to, before `origin` and `scale` |
    /// | `border` | With `size`, the edges that keep their thickness, as in a nine-slice panel: a number, a pair, or a list of left, top, right and bottom |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::sprite("assets/hero.json", 80, 160, #{ scale: 8 });
    ///     gfx::sprite("assets/hero.json", 360, 160, #{ scale: 8, anim: "run", time: clock::seconds() });
    /// }
    /// ```
    fn sprite(path: String, x: float, y: float) -> ();

    /// Draws an image, or one frame of it, with its top-left corner at `x`, `y`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `src` | The part to draw: a list of x, y, w, h |
    /// | `frame`, `frame_size` | One cell of a grid, counted along its rows from 0, and the cells' size: a pair, or one number. An Aseprite sheet needs only `frame`, which counts within `anim` if that is given |
    /// | `origin` | The pair, in source pixels, that lands on `x, y` and that scaling and rotation go round |
    /// | `scale` | How many times larger to draw it: a number or a pair |
    /// | `rotation` | How far to turn it clockwise, in radians |
    /// | `tint` | A colour to multiply by. Its opacity fades the sprite |
    /// | `flip_x`, `flip_y` | Mirrors it in place |
    /// | `anim`, `time` | An Aseprite tag, or the whole sheet if none, and the seconds since it began |
    /// | `once` | Ends instead of looping, as a tag with a Repeat does. A ping-pong goes there and back |
    /// | `flash` | A colour that takes the place of the sprite's own, as far as it is opaque |
    /// | `outline` | A colour, or a map of `color` and `thickness`, which is 1 source pixel unless given |
    /// | `size` | A number or a pair to stretch it to, before `origin` and `scale` |
    /// | `border` | With `size`, the edges that keep their thickness, as in a nine-slice panel: a number, a pair, or a list of left, top, right and bottom |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::sprite("assets/hero.json", 80, 160, #{ scale: 8 });
    ///     gfx::sprite("assets/hero.json", 360, 160, #{ scale: 8, anim: "run", time: clock::seconds() });
    /// }
    /// ```
    fn sprite(path: String, x: float, y: float, options: Map) -> ();

    /// Draws the same image many times in one call, once at each item's `x` and `y`. It takes the options of `gfx.sprite`.
    ///
    /// An item's own `frame`, `rotation`, `scale`, `tint`, `flip_x` and `flip_y` take the place of the options'. Its other
    /// fields are ignored.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// const FOXES = [
    ///     #{ x: 60, y: 200 },
    ///     #{ x: 250, y: 200, tint: colors::skyblue },
    ///     #{ x: 440, y: 200, flip_x: true },
    /// ];
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::sprites("assets/hero.json", FOXES, #{ scale: 6 }); }
    /// ```
    fn sprites(path: String, items: Array) -> ();

    /// Draws the same image many times in one call, once at each item's `x` and `y`. It takes the options of `gfx.sprite`.
    ///
    /// An item's own `frame`, `rotation`, `scale`, `tint`, `flip_x` and `flip_y` take the place of the options'. Its other
    /// fields are ignored.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// const FOXES = [
    ///     #{ x: 60, y: 200 },
    ///     #{ x: 250, y: 200, tint: colors::skyblue },
    ///     #{ x: 440, y: 200, flip_x: true },
    /// ];
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::sprites("assets/hero.json", FOXES, #{ scale: 6 }); }
    /// ```
    fn sprites(path: String, items: Array, options: Map) -> ();

    /// Draws a grid as an image, with one pixel for each cell. To enlarge it, use `gfx.scale`, and
    /// `config.pixel_art` to keep it sharp.
    ///
    /// Each cell is a colour, or a key of `palette`. A cell that is `false`, or that is no key of the palette, is transparent.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// const HEART = grid::parse([".r.r.", "rprrr", "rrrrr", ".rrr.", "..r.."]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::scale(40);
    ///     gfx::pixels(HEART, 5, 3, #{ r: colors::red, p: colors::pink });
    /// }
    /// ```
    fn pixels(grid: Map, x: float, y: float) -> ();

    /// Draws a grid as an image, with one pixel for each cell. To enlarge it, use `gfx.scale`, and
    /// `config.pixel_art` to keep it sharp.
    ///
    /// Each cell is a colour, or a key of `palette`. A cell that is `false`, or that is no key of the palette, is transparent.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// const HEART = grid::parse([".r.r.", "rprrr", "rrrrr", ".rrr.", "..r.."]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::scale(40);
    ///     gfx::pixels(HEART, 5, 3, #{ r: colors::red, p: colors::pink });
    /// }
    /// ```
    fn pixels(grid: Map, x: float, y: float, palette: ?) -> ();

    /// The width and height of the view, in the logical pixels that your code draws in. It does not change with the window's
    /// size.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let size = gfx::size();
    ///     gfx::rect_outline(0, 0, size.x, size.y, colors::blue, 20);
    ///     gfx::circle(size.x / 2.0, size.y / 2.0, 40, colors::orange);
    /// }
    /// ```
    fn size() -> vec2;

    /// Remembers how things are being drawn, so that `gfx.pop` can go back to that. It keeps the transform (what
    /// `gfx.translate`, `gfx.rotate` and `gfx.scale` have done), the clip, the mode and the shader.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for i in 1..=3 {
    ///         gfx::push();
    ///         gfx::translate(i * 160, 240);
    ///         gfx::rotate(clock::seconds() * i);
    ///         gfx::rect(-40, -40, 80, 80, colors::violet);
    ///         gfx::pop();
    ///     }
    /// }
    /// ```
    fn push() -> ();

    /// Goes back to drawing as it was at the matching `gfx.push`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::push();
    ///     gfx::rotate(0.4);
    ///     gfx::text("Tilted", 240, 40, 60, colors::maroon);
    ///     gfx::pop();
    ///     gfx::text("Straight again", 120, 320, 60, colors::blue);
    /// }
    /// ```
    fn pop() -> ();

    /// Moves the origin, which is the point 0, 0. All that you draw afterwards is moved by `x` and `y`.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::translate(input::mouse().x, input::mouse().y);
    ///     // The face is drawn round 0, 0, which is now at the mouse.
    ///     gfx::circle(0, 0, 60, colors::gold);
    ///     gfx::circle(-20, -10, 8, colors::black);
    ///     gfx::circle(20, -10, 8, colors::black);
    /// }
    /// ```
    fn translate(x: float, y: float) -> ();

    /// Turns all that you draw afterwards clockwise about the origin. To spin something in place, first `gfx.translate` to its
    /// centre.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::translate(320, 240);
    ///     gfx::rotate(clock::seconds());
    ///     gfx::rect(-150, -15, 300, 30, colors::brown);
    ///     gfx::rect(-15, -150, 30, 300, colors::brown);
    /// }
    /// ```
    fn rotate(angle: float) -> ();

    /// Stretches all that you draw afterwards, away from the origin: `sx` times across, and `sy` times down. `sy` is the same
    /// as `sx` unless given.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::translate(320, 240);
    ///     gfx::scale(3 + sin(clock::seconds() * 3));
    ///     gfx::text("Boo!", 0, -20, 32, colors::violet, #{ align: "center" });
    /// }
    /// ```
    fn scale(sx: float) -> ();

    /// Stretches all that you draw afterwards, away from the origin: `sx` times across, and `sy` times down. `sy` is the same
    /// as `sx` unless given.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::translate(320, 240);
    ///     gfx::scale(3 + sin(clock::seconds() * 3));
    ///     gfx::text("Boo!", 0, -20, 32, colors::violet, #{ align: "center" });
    /// }
    /// ```
    fn scale(sx: float, sy: float) -> ();

    /// Hides whatever you draw afterwards outside this box. If there is a clip already, only what is inside both shows. A
    /// rotated box clips to the upright one round it.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Search with the mouse", 20, 20, 24, colors::black);
    ///     gfx::clip(input::mouse().x - 100, input::mouse().y - 100, 200, 200);
    ///     gfx::clear(colors::darkblue);
    ///     gfx::circle(320, 240, 80, colors::gold);
    /// }
    /// ```
    fn clip(x: float, y: float, w: float, h: float) -> ();

    /// Chooses how new colours combine with what is under them. `"alpha"` paints over it, as usual. `"add"` brightens it, as
    /// light does, and `"multiply"` darkens it.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::black);
    ///     gfx::mode("add");
    ///     gfx::circle(320, 180, 110, 0xff0000);
    ///     gfx::circle(260, 290, 110, 0x00ff00);
    ///     gfx::circle(380, 290, 110, 0x0000ff);
    /// }
    /// ```
    fn mode(mode: String) -> ();

    /// Makes what you draw afterwards stay put on the screen, as a score should. It drops the camera, and any earlier
    /// transform.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::jump(320 + clock::ticks(), 240);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 200, 40, 280, colors::lime); }
    ///     gfx::screen();
    ///     gfx::text("The trees go by, but this stays", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn screen() -> ();

    /// Draws through the camera again after `gfx.screen`, shake included, and drops any earlier transform. With `player` it
    /// uses that player's camera, and selects it as `camera.select` does.
    ///
    /// With `area` it draws only in that box of the screen, until the next `gfx.screen`, `gfx.camera` or `gfx.pop`. That is how
    /// to split the screen. It works in `post_draw` too.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::jump(320 + clock::ticks(), 240);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::screen();
    ///     gfx::circle(500, 160, 70, colors::gold); // The sun is far away, so it stays put.
    ///     gfx::camera();
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 200, 40, 280, colors::lime); }
    /// }
    /// ```
    fn camera() -> ();

    /// Draws through the camera again after `gfx.screen`, shake included, and drops any earlier transform. With `player` it
    /// uses that player's camera, and selects it as `camera.select` does.
    ///
    /// With `area` it draws only in that box of the screen, until the next `gfx.screen`, `gfx.camera` or `gfx.pop`. That is how
    /// to split the screen. It works in `post_draw` too.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::jump(320 + clock::ticks(), 240);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::screen();
    ///     gfx::circle(500, 160, 70, colors::gold); // The sun is far away, so it stays put.
    ///     gfx::camera();
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 200, 40, 280, colors::lime); }
    /// }
    /// ```
    fn camera(player: int) -> ();

    /// Draws through the camera again after `gfx.screen`, shake included, and drops any earlier transform. With `player` it
    /// uses that player's camera, and selects it as `camera.select` does.
    ///
    /// With `area` it draws only in that box of the screen, until the next `gfx.screen`, `gfx.camera` or `gfx.pop`. That is how
    /// to split the screen. It works in `post_draw` too.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     camera::jump(320 + clock::ticks(), 240);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::screen();
    ///     gfx::circle(500, 160, 70, colors::gold); // The sun is far away, so it stays put.
    ///     gfx::camera();
    ///     for x in range(0, 3000, 150) { gfx::rect(x, 200, 40, 280, colors::lime); }
    /// }
    /// ```
    fn camera(player: int, area: Map) -> ();

    /// Lets you draw in any order, and have it sorted. What you draw after this call has the depth `z`, and the next `gfx.pop`
    /// lays everything down from the lowest `z` to the highest.
    ///
    /// Ties keep their order. What you drew before the first `gfx.depth` stays below.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     gfx::text("Move in front of the pillar, and behind it", 20, 20, 24, colors::black);
    ///     gfx::push();
    ///     gfx::depth(300); // Whatever stands lower on the screen is nearer.
    ///     gfx::rect(300, 120, 80, 180, colors::gray);
    ///     gfx::depth(mouse.y + 40);
    ///     gfx::circle(mouse.x, mouse.y, 40, colors::maroon);
    ///     gfx::pop();
    /// }
    /// ```
    fn depth(z: float) -> ();

    /// Sends what you draw next to a new layer, until the matching `gfx.pop` lays that over what is below. Use it to fade
    /// several things as one. It is also a `gfx.push`, and keeps the camera and the transform.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `clear` | A colour to start from |
    /// | `mode`, `opacity` | How it is laid down. The mode is that of `gfx.mode` unless given |
    /// | `shader`, `uniforms` | The shader that it is laid down through, and that shader's settings |
    /// | `name` | It is not laid down, but is the image `"@name"` for the rest of the frame |
    /// | `size` | With `name`: a pair, or one number. It has that many pixels, and coordinates of its own |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect(0, 220, 640, 40, colors::black);
    ///     // The two circles fade as one, with no darker part where they overlap.
    ///     gfx::layer(#{ opacity: 0.5 + 0.3 * sin(clock::seconds() * 2) });
    ///     gfx::circle(270, 240, 90, colors::blue);
    ///     gfx::circle(370, 240, 90, colors::blue);
    ///     gfx::pop();
    /// }
    /// ```
    fn layer() -> ();

    /// Sends what you draw next to a new layer, until the matching `gfx.pop` lays that over what is below. Use it to fade
    /// several things as one. It is also a `gfx.push`, and keeps the camera and the transform.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `clear` | A colour to start from |
    /// | `mode`, `opacity` | How it is laid down. The mode is that of `gfx.mode` unless given |
    /// | `shader`, `uniforms` | The shader that it is laid down through, and that shader's settings |
    /// | `name` | It is not laid down, but is the image `"@name"` for the rest of the frame |
    /// | `size` | With `name`: a pair, or one number. It has that many pixels, and coordinates of its own |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::rect(0, 220, 640, 40, colors::black);
    ///     // The two circles fade as one, with no darker part where they overlap.
    ///     gfx::layer(#{ opacity: 0.5 + 0.3 * sin(clock::seconds() * 2) });
    ///     gfx::circle(270, 240, 90, colors::blue);
    ///     gfx::circle(370, 240, 90, colors::blue);
    ///     gfx::pop();
    /// }
    /// ```
    fn layer(options: Map) -> ();

    /// Draws a light that fades to nothing at the distance `r`. Any `obstacles` cast shadows: they are boxes or tile layers, as
    /// for `collide.move`.
    ///
    /// It always adds its colour, whatever `gfx.mode` is. To light a scene, draw it in a dark layer that multiplies, as
    /// Lights explains.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const WALL = #{ x: 280, y: 220, w: 60, h: 60 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::layer(#{ clear: 0x181830, mode: "multiply" });
    ///     gfx::light(input::mouse().x, input::mouse().y, 350, colors::gold, [WALL]);
    ///     gfx::pop();
    ///     gfx::rect(WALL.x, WALL.y, WALL.w, WALL.h, colors::gray);
    /// }
    /// ```
    fn light(x: float, y: float, r: float, color: int) -> ();

    /// Draws a light that fades to nothing at the distance `r`. Any `obstacles` cast shadows: they are boxes or tile layers, as
    /// for `collide.move`.
    ///
    /// It always adds its colour, whatever `gfx.mode` is. To light a scene, draw it in a dark layer that multiplies, as
    /// Lights explains.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const WALL = #{ x: 280, y: 220, w: 60, h: 60 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::layer(#{ clear: 0x181830, mode: "multiply" });
    ///     gfx::light(input::mouse().x, input::mouse().y, 350, colors::gold, [WALL]);
    ///     gfx::pop();
    ///     gfx::rect(WALL.x, WALL.y, WALL.w, WALL.h, colors::gray);
    /// }
    /// ```
    fn light(x: float, y: float, r: float, color: int, obstacles: ?) -> ();

    /// Sends what you draw next through a shader, until the next `gfx.pop` or a call with no path. `uniforms` are the shader's
    /// settings, by name.
    ///
    /// `path` is a file in the dialect of LÖVE's pixel shaders, or one of those built in: `"blur"`, `"bloom"`, `"crt"`,
    /// `"vignette"`, `"wave"`, `"dissolve"` and `"palette"`. Shaders lists their uniforms.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::shader("dissolve", #{ amount: clock::seconds() / 3.0 % 1, edge: colors::orange });
    ///     gfx::circle(200, 240, 100, colors::darkblue);
    ///     gfx::shader();
    ///     gfx::circle(440, 240, 100, colors::darkblue);
    /// }
    /// ```
    fn shader() -> ();

    /// Sends what you draw next through a shader, until the next `gfx.pop` or a call with no path. `uniforms` are the shader's
    /// settings, by name.
    ///
    /// `path` is a file in the dialect of LÖVE's pixel shaders, or one of those built in: `"blur"`, `"bloom"`, `"crt"`,
    /// `"vignette"`, `"wave"`, `"dissolve"` and `"palette"`. Shaders lists their uniforms.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::shader("dissolve", #{ amount: clock::seconds() / 3.0 % 1, edge: colors::orange });
    ///     gfx::circle(200, 240, 100, colors::darkblue);
    ///     gfx::shader();
    ///     gfx::circle(440, 240, 100, colors::darkblue);
    /// }
    /// ```
    fn shader(path: String) -> ();

    /// Sends what you draw next through a shader, until the next `gfx.pop` or a call with no path. `uniforms` are the shader's
    /// settings, by name.
    ///
    /// `path` is a file in the dialect of LÖVE's pixel shaders, or one of those built in: `"blur"`, `"bloom"`, `"crt"`,
    /// `"vignette"`, `"wave"`, `"dissolve"` and `"palette"`. Shaders lists their uniforms.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::shader("dissolve", #{ amount: clock::seconds() / 3.0 % 1, edge: colors::orange });
    ///     gfx::circle(200, 240, 100, colors::darkblue);
    ///     gfx::shader();
    ///     gfx::circle(440, 240, 100, colors::darkblue);
    /// }
    /// ```
    fn shader(path: String, uniforms: Map) -> ();

    /// Draws the particles of one `group`, or with no argument those that have no group. The oldest are drawn first.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const SMOKE = #{
    ///     group: "smoke", count: 1, life: 2, speed: 120, angle: -1.4, spread: 0.5,
    ///     sizes: [20, 70], colors: [colors::gray, colors::alpha(colors::gray, 0)],
    /// };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     fx::emit(320, 330, SMOKE);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::particles("smoke"); // First, so that it is behind the chimney.
    ///     gfx::rect(290, 310, 60, 170, colors::maroon);
    /// }
    /// ```
    fn particles() -> ();

    /// Draws the particles of one `group`, or with no argument those that have no group. The oldest are drawn first.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const SMOKE = #{
    ///     group: "smoke", count: 1, life: 2, speed: 120, angle: -1.4, spread: 0.5,
    ///     sizes: [20, 70], colors: [colors::gray, colors::alpha(colors::gray, 0)],
    /// };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     fx::emit(320, 330, SMOKE);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::particles("smoke"); // First, so that it is behind the chimney.
    ///     gfx::rect(290, 310, 60, 170, colors::maroon);
    /// }
    /// ```
    fn particles(group: String) -> ();

    /// Draws the outline of every shape and joint in a space. Use it to see what is going on before the game has pictures.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const HOOK = #{ id: "hook", kind: "static", x: 320, y: 80, r: 8 };
    /// const WEIGHT = #{ id: "weight", x: 540, y: 120, w: 60, h: 60 };
    /// const ROPE = #{ id: "rope", kind: "rope", a: "hook", b: "weight" };
    ///
    /// fn init() {
    ///     #{ space: #{ gravity: 900, bodies: [HOOK, WEIGHT], joints: [ROPE] } }
    /// }
    ///
    /// fn tick(world) { #{ space: physics::step(world.space) } }
    /// fn draw(world) { gfx::physics(world.space); }
    /// ```
    fn physics(space: Map) -> ();

    /// Draws a whole map, given its path. Given a layer instead, it draws that layer, with any changes that `tiles.set` has
    /// made.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `x`, `y` | Where its top-left corner goes |
    /// | `layer` | With a path: the name of the one layer or group to draw |
    /// | `level` | With a path: which level of an LDtk project, as for `assets.map` |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::map("assets/level.tmx"); }
    /// ```
    fn map(map: ?) -> ();

    /// Draws a whole map, given its path. Given a layer instead, it draws that layer, with any changes that `tiles.set` has
    /// made.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `x`, `y` | Where its top-left corner goes |
    /// | `layer` | With a path: the name of the one layer or group to draw |
    /// | `level` | With a path: which level of an LDtk project, as for `assets.map` |
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::map("assets/level.tmx"); }
    /// ```
    fn map(map: ?, options: Map) -> ();
}

module grid {
    /// Makes a grid with `fill` in every cell. If that is a table, each cell gets its own copy, unless it is a class or another
    /// top-level table with functions.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{ sea: grid::make(8, 6, colors::skyblue) } }
    ///
    /// fn tick(world) {
    ///     let blue = rgb(0, rand::int(90, 200), 255);
    ///     #{ sea: grid::set(world.sea, rand::int(0, 7), rand::int(0, 5), blue) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::scale(80);
    ///     gfx::pixels(world.sea, 0, 0);
    /// }
    /// ```
    fn make(width: int, height: int, fill: ?) -> Map;

    /// Makes a grid from a list of strings, one for each row, with one character in each cell. The strings must all be the same
    /// length.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// const ISLAND = grid::parse([
    ///     "wwwwwwww",
    ///     "wwssswww",
    ///     "wsggssww",
    ///     "wsgggssw",
    ///     "wwssssww",
    ///     "wwwwwwww",
    /// ]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::scale(80);
    ///     gfx::pixels(ISLAND, 0, 0, #{ w: colors::blue, s: colors::beige, g: colors::lime });
    /// }
    /// ```
    fn parse(rows: Array) -> Map;

    /// What the cell at `x`, `y` holds. Outside the grid, it gives nothing.
    ///
    /// ```rhai
    /// const BOARD = grid::parse(["XO.", ".XO", "O.X"]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for y in 0..=2 {
    ///         for x in 0..=2 {
    ///             gfx::text(grid::get(BOARD, x, y), 200 + x * 100, 90 + y * 100, 80, colors::darkblue);
    ///         }
    ///     }
    /// }
    /// ```
    fn get(g: Map, x: int, y: int) -> ?;

    /// Gives a new grid, with one cell changed. Keep that in the world.
    ///
    /// ```rhai
    /// const config = #{ pixel_art: true };
    ///
    /// fn init() { #{ paper: grid::make(16, 12, false) } }
    ///
    /// fn tick(world) {
    ///     let x = floor(clamp(input::mouse().x / 40.0, 0, 15)).to_int();
    ///     let y = floor(clamp(input::mouse().y / 40.0, 0, 11)).to_int();
    ///     if input::down("mouse_left") {
    ///         world.paper = grid::set(world.paper, x, y, colors::violet);
    ///     }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Paint with the mouse", 20, 20, 24, colors::black);
    ///     gfx::scale(40);
    ///     gfx::pixels(world.paper, 0, 0);
    /// }
    /// ```
    fn set(g: Map, x: int, y: int, value: ?) -> Map;

    /// Whether the grid has a cell at `x`, `y`. Ask before you step off its edge.
    ///
    /// ```rhai
    /// const BOARD = grid::make(6, 4, 0);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let x = floor(input::mouse().x / 80.0).to_int();
    ///     let y = floor(input::mouse().y / 80.0).to_int();
    ///     gfx::rect(0, 0, BOARD.width * 80, BOARD.height * 80, colors::beige);
    ///     let color = if grid::inside(BOARD, x, y) { colors::lime } else { colors::red };
    ///     gfx::rect(x * 80, y * 80, 80, 80, color);
    /// }
    /// ```
    fn inside(g: Map, x: int, y: int) -> bool;

    /// The places next to a cell: above, right, below and left, leaving out any that are outside the grid. With the option
    /// `diagonal`, it adds the four corners.
    ///
    /// ```rhai
    /// const BOARD = grid::make(8, 6, 0);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let x = floor(clamp(input::mouse().x / 80.0, 0, 7)).to_int();
    ///     let y = floor(clamp(input::mouse().y / 80.0, 0, 5)).to_int();
    ///     gfx::rect(x * 80, y * 80, 76, 76, colors::blue);
    ///     for place in grid::neighbors(BOARD, x, y) {
    ///         gfx::rect(place.x * 80, place.y * 80, 76, 76, colors::skyblue);
    ///     }
    /// }
    /// ```
    fn neighbors(g: Map, x: int, y: int) -> Array;

    /// The places next to a cell: above, right, below and left, leaving out any that are outside the grid. With the option
    /// `diagonal`, it adds the four corners.
    ///
    /// ```rhai
    /// const BOARD = grid::make(8, 6, 0);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let x = floor(clamp(input::mouse().x / 80.0, 0, 7)).to_int();
    ///     let y = floor(clamp(input::mouse().y / 80.0, 0, 5)).to_int();
    ///     gfx::rect(x * 80, y * 80, 76, 76, colors::blue);
    ///     for place in grid::neighbors(BOARD, x, y) {
    ///         gfx::rect(place.x * 80, place.y * 80, 76, 76, colors::skyblue);
    ///     }
    /// }
    /// ```
    fn neighbors(g: Map, x: int, y: int, options: Map) -> Array;

    /// Finds a shortest way from one cell to another, round the walls. It gives the places after `from`, up to and including
    /// `to`, or nothing if there is no way.
    ///
    /// It also works on a tile layer. There it takes points, avoids solid tiles, and gives the tiles' centres.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `walls` | A list of the cell values that block the way. Unless given, they are `"#"`, `true` and 1 |
    /// | `diagonal` | Allows diagonal steps, though none that cuts a wall's corner |
    ///
    /// ```rhai
    /// const MAZE = grid::parse([".#......", ".#.####.", ".#.#....", ".#.#.###", ".#.#....", "...####."]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for y in 0..=5 {
    ///         for x in 0..=7 {
    ///             if grid::get(MAZE, x, y) == "#" { gfx::rect(x * 80, y * 80, 80, 80, colors::gray); }
    ///         }
    ///     }
    ///     for place in grid::path(MAZE, #{ x: 0, y: 0 }, #{ x: 7, y: 5 }) {
    ///         gfx::circle(place.x * 80 + 40, place.y * 80 + 40, 12, colors::orange);
    ///     }
    /// }
    /// ```
    fn path(g: Map, from: ?, to: ?) -> ?;

    /// Finds a shortest way from one cell to another, round the walls. It gives the places after `from`, up to and including
    /// `to`, or nothing if there is no way.
    ///
    /// It also works on a tile layer. There it takes points, avoids solid tiles, and gives the tiles' centres.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `walls` | A list of the cell values that block the way. Unless given, they are `"#"`, `true` and 1 |
    /// | `diagonal` | Allows diagonal steps, though none that cuts a wall's corner |
    ///
    /// ```rhai
    /// const MAZE = grid::parse([".#......", ".#.####.", ".#.#....", ".#.#.###", ".#.#....", "...####."]);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for y in 0..=5 {
    ///         for x in 0..=7 {
    ///             if grid::get(MAZE, x, y) == "#" { gfx::rect(x * 80, y * 80, 80, 80, colors::gray); }
    ///         }
    ///     }
    ///     for place in grid::path(MAZE, #{ x: 0, y: 0 }, #{ x: 7, y: 5 }) {
    ///         gfx::circle(place.x * 80 + 40, place.y * 80 + 40, 12, colors::orange);
    ///     }
    /// }
    /// ```
    fn path(g: Map, from: ?, to: ?, options: Map) -> ?;
}

module input {
    /// Whether a key or button is being held. Use it for what goes on, such as walking. Even the quickest tap is down for one
    /// step.
    ///
    /// ```rhai
    /// fn init() { #{ x: 320 } }
    ///
    /// fn tick(world) {
    ///     if input::down("left") { world.x -= 4; }
    ///     if input::down("right") { world.x += 4; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Left or Right", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn down(name: String) -> bool;

    /// Whether a key or button is being held. Use it for what goes on, such as walking. Even the quickest tap is down for one
    /// step.
    ///
    /// ```rhai
    /// fn init() { #{ x: 320 } }
    ///
    /// fn tick(world) {
    ///     if input::down("left") { world.x -= 4; }
    ///     if input::down("right") { world.x += 4; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Hold Left or Right", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::maroon);
    /// }
    /// ```
    fn down(name: String, player: int) -> bool;

    /// Whether a key or button went down in this very step. It is true once for each press, so use it for a jump or a shot.
    ///
    /// ```rhai
    /// fn init() { #{ is_on: false } }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") { world.is_on = !world.is_on; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Space switches the lamp", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, if world.is_on { colors::gold } else { colors::darkgray });
    /// }
    /// ```
    fn pressed(name: String) -> bool;

    /// Whether a key or button went down in this very step. It is true once for each press, so use it for a jump or a shot.
    ///
    /// ```rhai
    /// fn init() { #{ is_on: false } }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") { world.is_on = !world.is_on; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Space switches the lamp", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, if world.is_on { colors::gold } else { colors::darkgray });
    /// }
    /// ```
    fn pressed(name: String, player: int) -> bool;

    /// Whether a key or button came up in this very step.
    ///
    /// ```rhai
    /// fn init() { #{ power: 0, shot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::released("space") { return #{ power: 0, shot: world.power }; }
    ///     if input::down("space") { world.power += 4; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Hold Space, and let go. Last shot: ${world.shot}`, 20, 20, 24, colors::black);
    ///     gfx::rect(20, 220, 10 + world.power, 40, colors::orange);
    /// }
    /// ```
    fn released(name: String) -> bool;

    /// Whether a key or button came up in this very step.
    ///
    /// ```rhai
    /// fn init() { #{ power: 0, shot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::released("space") { return #{ power: 0, shot: world.power }; }
    ///     if input::down("space") { world.power += 4; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Hold Space, and let go. Last shot: ${world.shot}`, 20, 20, 24, colors::black);
    ///     gfx::rect(20, 220, 10 + world.power, 40, colors::orange);
    /// }
    /// ```
    fn released(name: String, player: int) -> bool;

    /// True when a key goes down, and then again and again while it is held, as in a menu or a text box. The repeats start
    /// after `delay` seconds, 0.4 unless given, and come every `interval`, 0.1 unless given. They go on while the clock is
    /// paused.
    ///
    /// ```rhai
    /// fn init() { #{ slot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::repeated("right") { world.slot = (world.slot + 1) % 8; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap Right, and then hold it", 20, 20, 24, colors::black);
    ///     for slot in 0..=7 { gfx::rect_outline(slot * 80, 200, 76, 76, colors::gray, 2); }
    ///     gfx::rect(world.slot * 80, 200, 76, 76, colors::blue);
    /// }
    /// ```
    fn repeated(name: String) -> bool;

    /// True when a key goes down, and then again and again while it is held, as in a menu or a text box. The repeats start
    /// after `delay` seconds, 0.4 unless given, and come every `interval`, 0.1 unless given. They go on while the clock is
    /// paused.
    ///
    /// ```rhai
    /// fn init() { #{ slot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::repeated("right") { world.slot = (world.slot + 1) % 8; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap Right, and then hold it", 20, 20, 24, colors::black);
    ///     for slot in 0..=7 { gfx::rect_outline(slot * 80, 200, 76, 76, colors::gray, 2); }
    ///     gfx::rect(world.slot * 80, 200, 76, 76, colors::blue);
    /// }
    /// ```
    fn repeated(name: String, delay: float) -> bool;

    /// True when a key goes down, and then again and again while it is held, as in a menu or a text box. The repeats start
    /// after `delay` seconds, 0.4 unless given, and come every `interval`, 0.1 unless given. They go on while the clock is
    /// paused.
    ///
    /// ```rhai
    /// fn init() { #{ slot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::repeated("right") { world.slot = (world.slot + 1) % 8; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap Right, and then hold it", 20, 20, 24, colors::black);
    ///     for slot in 0..=7 { gfx::rect_outline(slot * 80, 200, 76, 76, colors::gray, 2); }
    ///     gfx::rect(world.slot * 80, 200, 76, 76, colors::blue);
    /// }
    /// ```
    fn repeated(name: String, delay: float, interval: float) -> bool;

    /// True when a key goes down, and then again and again while it is held, as in a menu or a text box. The repeats start
    /// after `delay` seconds, 0.4 unless given, and come every `interval`, 0.1 unless given. They go on while the clock is
    /// paused.
    ///
    /// ```rhai
    /// fn init() { #{ slot: 0 } }
    ///
    /// fn tick(world) {
    ///     if input::repeated("right") { world.slot = (world.slot + 1) % 8; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap Right, and then hold it", 20, 20, 24, colors::black);
    ///     for slot in 0..=7 { gfx::rect_outline(slot * 80, 200, 76, 76, colors::gray, 2); }
    ///     gfx::rect(world.slot * 80, 200, 76, 76, colors::blue);
    /// }
    /// ```
    fn repeated(name: String, delay: float, interval: float, player: int) -> bool;

    /// The name of a key or button that went down in this step, on any device. It gives nothing if none did.
    ///
    /// ```rhai
    /// fn init() { #{ name: "Press a key, click, or use a pad" } }
    /// fn tick(world) { #{ name: input::last_pressed() ?? world.name } }
    /// fn draw(world) { gfx::text(world.name, 20, 200, 36, colors::blue); }
    /// ```
    fn last_pressed() -> ?;

    /// The name of a key or button that went down in this step, on any device. It gives nothing if none did.
    ///
    /// ```rhai
    /// fn init() { #{ name: "Press a key, click, or use a pad" } }
    /// fn tick(world) { #{ name: input::last_pressed() ?? world.name } }
    /// fn draw(world) { gfx::text(world.name, 20, 200, 36, colors::blue); }
    /// ```
    fn last_pressed(player: int) -> ?;

    /// Gives one of `config.actions` other keys or buttons, in place of those that it had.
    ///
    /// The change rewinds and replays, and outlasts `app.restart`. To keep it for the next run, save it yourself.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ glow: ["space"] } };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "j" { input::bind("glow", ["j", "mouse_left"]); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Space glows. Press J, and a click does instead", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, if input::down("glow") { colors::gold } else { colors::darkgray });
    /// }
    /// ```
    fn bind(action: String, inputs: ?) -> ();

    /// Gives one of `config.actions` other keys or buttons, in place of those that it had.
    ///
    /// The change rewinds and replays, and outlasts `app.restart`. To keep it for the next run, save it yourself.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ glow: ["space"] } };
    ///
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "j" { input::bind("glow", ["j", "mouse_left"]); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Space glows. Press J, and a click does instead", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 80, if input::down("glow") { colors::gold } else { colors::darkgray });
    /// }
    /// ```
    fn bind(action: String, inputs: ?, player: int) -> ();

    /// The names of the keys and buttons that an action has now.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ jump: ["space", "w", "pad_a"] } };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let y = 20;
    ///     for name in input::bindings("jump") {
    ///         gfx::text(`Jump with ${name}`, 20, y, 32, colors::black);
    ///         y += 50;
    ///     }
    /// }
    /// ```
    fn bindings(action: String) -> Array;

    /// The names of the keys and buttons that an action has now.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ jump: ["space", "w", "pad_a"] } };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let y = 20;
    ///     for name in input::bindings("jump") {
    ///         gfx::text(`Jump with ${name}`, 20, y, 32, colors::black);
    ///         y += 50;
    ///     }
    /// }
    /// ```
    fn bindings(action: String, player: int) -> Array;

    /// What is printed on a key in this player's layout, or on a button of their pad, for showing in a hint. For an action, it
    /// is the label of its first input on the device in use. It differs between machines, so only drawing may ask.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ open: ["e", "pad_x"] } };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Press ${input::label("open")} to open the door`, 20, 20, 24, colors::black);
    ///     gfx::rect(270, 140, 100, 200, if input::down("open") { colors::black } else { colors::brown });
    /// }
    /// ```
    fn label(name: String) -> String;

    /// What is printed on a key in this player's layout, or on a button of their pad, for showing in a hint. For an action, it
    /// is the label of its first input on the device in use. It differs between machines, so only drawing may ask.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ actions: #{ open: ["e", "pad_x"] } };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Press ${input::label("open")} to open the door`, 20, 20, 24, colors::black);
    ///     gfx::rect(270, 140, 100, 200, if input::down("open") { colors::black } else { colors::brown });
    /// }
    /// ```
    fn label(name: String, player: int) -> String;

    /// A direction, made from the four inputs that you name. It is never longer than 1, so going diagonally is no faster. A
    /// pad's stick gives anything in between.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world, dt) {
    ///     let direction = input::vector("left", "right", "up", "down");
    ///     world.pos += direction * 200 * dt;
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Move with the arrow keys", 20, 20, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 30, colors::maroon);
    /// }
    /// ```
    fn vector(left: String, right: String, up: String, down: String) -> vec2;

    /// A direction, made from the four inputs that you name. It is never longer than 1, so going diagonally is no faster. A
    /// pad's stick gives anything in between.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world, dt) {
    ///     let direction = input::vector("left", "right", "up", "down");
    ///     world.pos += direction * 200 * dt;
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Move with the arrow keys", 20, 20, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 30, colors::maroon);
    /// }
    /// ```
    fn vector(left: String, right: String, up: String, down: String, player: int) -> vec2;

    /// How far a pad's stick or trigger is pushed, from -1 to 1. It is 0 within the dead zone of 0.2, so that a stick at rest
    /// does not drift, and rises evenly from there.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let tilt = vec2(input::axis("pad_left_x"), input::axis("pad_left_y"));
    ///     gfx::text("Push a pad's left stick", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 130, colors::lightgray);
    ///     gfx::circle(320 + tilt.x * 90, 240 + tilt.y * 90, 40, colors::darkgray);
    /// }
    /// ```
    fn axis(name: String) -> float;

    /// How far a pad's stick or trigger is pushed, from -1 to 1. It is 0 within the dead zone of 0.2, so that a stick at rest
    /// does not drift, and rises evenly from there.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let tilt = vec2(input::axis("pad_left_x"), input::axis("pad_left_y"));
    ///     gfx::text("Push a pad's left stick", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 130, colors::lightgray);
    ///     gfx::circle(320 + tilt.x * 90, 240 + tilt.y * 90, 40, colors::darkgray);
    /// }
    /// ```
    fn axis(name: String, player: int) -> float;

    /// Where the pointer is on the screen, in logical pixels. If several players have one, it is the one that moved last. With
    /// a camera, `camera.to_world` turns it into a place in the world.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     gfx::line(mouse.x, 0, mouse.x, 480, colors::gray);
    ///     gfx::line(0, mouse.y, 640, mouse.y, colors::gray);
    ///     gfx::circle_outline(mouse.x, mouse.y, 30, colors::red, 4);
    /// }
    /// ```
    fn mouse() -> vec2;

    /// Where the pointer is on the screen, in logical pixels. If several players have one, it is the one that moved last. With
    /// a camera, `camera.to_world` turns it into a place in the world.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     gfx::line(mouse.x, 0, mouse.x, 480, colors::gray);
    ///     gfx::line(0, mouse.y, 640, mouse.y, colors::gray);
    ///     gfx::circle_outline(mouse.x, mouse.y, 30, colors::red, 4);
    /// }
    /// ```
    fn mouse(player: int) -> vec2;

    /// The fingers that are on the screen, oldest first, each as `{id, x, y}` in logical pixels. The first to land is also the
    /// mouse.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Touch the screen with several fingers", 20, 20, 24, colors::black);
    ///     for finger in input::touches() {
    ///         gfx::circle(finger.x, finger.y, 60, colors::skyblue);
    ///     }
    /// }
    /// ```
    fn touches() -> Array;

    /// The fingers that are on the screen, oldest first, each as `{id, x, y}` in logical pixels. The first to land is also the
    /// mouse.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Touch the screen with several fingers", 20, 20, 24, colors::black);
    ///     for finger in input::touches() {
    ///         gfx::circle(finger.x, finger.y, 60, colors::skyblue);
    ///     }
    /// }
    /// ```
    fn touches(player: int) -> Array;

    /// The fingers that landed in this step, each as `{id, x, y}` at the place where it landed.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     for finger in input::touches_pressed() {
    ///         fx::emit(finger.x, finger.y, #{ count: 40, speed: [50, 200], colors: [colors::blue] });
    ///     }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap the screen to splash", 20, 20, 24, colors::black);
    ///     gfx::particles();
    /// }
    /// ```
    fn touches_pressed() -> Array;

    /// The fingers that landed in this step, each as `{id, x, y}` at the place where it landed.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     for finger in input::touches_pressed() {
    ///         fx::emit(finger.x, finger.y, #{ count: 40, speed: [50, 200], colors: [colors::blue] });
    ///     }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Tap the screen to splash", 20, 20, 24, colors::black);
    ///     gfx::particles();
    /// }
    /// ```
    fn touches_pressed(player: int) -> Array;

    /// The fingers that lifted in this step, each as `{id, x, y}` at the place where it was last.
    ///
    /// ```rhai
    /// fn init() { #{ x: 320, y: 240 } }
    ///
    /// fn tick(world) {
    ///     let lifted = input::touches_released();
    ///     if lifted.len() == 0 { return world; }
    ///     #{ x: lifted[0].x, y: lifted[0].y }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Drag a finger. The ball goes where you let go", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, world.y, 30, colors::maroon);
    /// }
    /// ```
    fn touches_released() -> Array;

    /// The fingers that lifted in this step, each as `{id, x, y}` at the place where it was last.
    ///
    /// ```rhai
    /// fn init() { #{ x: 320, y: 240 } }
    ///
    /// fn tick(world) {
    ///     let lifted = input::touches_released();
    ///     if lifted.len() == 0 { return world; }
    ///     #{ x: lifted[0].x, y: lifted[0].y }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Drag a finger. The ball goes where you let go", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, world.y, 30, colors::maroon);
    /// }
    /// ```
    fn touches_released(player: int) -> Array;

    /// How many notches the mouse's wheel turned in this step. Away from the player is positive.
    ///
    /// ```rhai
    /// fn init() { #{ size: 60 } }
    /// fn tick(world) {
    ///     #{ size: clamp(world.size + input::wheel() * 10, 10, 200) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Turn the mouse's wheel", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 260, world.size, colors::lime);
    /// }
    /// ```
    fn wheel() -> float;

    /// How many notches the mouse's wheel turned in this step. Away from the player is positive.
    ///
    /// ```rhai
    /// fn init() { #{ size: 60 } }
    /// fn tick(world) {
    ///     #{ size: clamp(world.size + input::wheel() * 10, 10, 200) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Turn the mouse's wheel", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 260, world.size, colors::lime);
    /// }
    /// ```
    fn wheel(player: int) -> float;

    /// Shakes that player's pad, or every pad. `strength` is from 0 to 1, and it lasts at most 10 seconds. It replaces any
    /// rumble before it, so a strength of 0 stops one.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("pad_a") { input::rumble(0.8, 0.3); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Press A on a pad, and feel it shake", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn rumble(strength: float, seconds: float) -> ();

    /// Shakes that player's pad, or every pad. `strength` is from 0 to 1, and it lasts at most 10 seconds. It replaces any
    /// rumble before it, so a strength of 0 stops one.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("pad_a") { input::rumble(0.8, 0.3); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Press A on a pad, and feel it shake", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn rumble(strength: float, seconds: float, player: int) -> ();
}

module list {
    /// Boils a list down to one value, such as a sum. The total begins as `start`, and for each item in turn it becomes
    /// `combine(total, item)`.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let sum = list::fold([10, 25, 7], 0, |total, n| total + n);
    ///     gfx::text(`10 + 25 + 7 = ${sum}`, 60, 200, 64, colors::blue);
    /// }
    /// ```
    fn fold(items: Array, start: ?, combine: FnPtr) -> ?;

    /// A list of the whole numbers from `first` to `last`, both included, going up by `step` or by 1. With one argument, it
    /// goes from 1 to that.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for n in list::range(10, 50, 10) {
    ///         gfx::circle(n * 11, 240, n, colors::skyblue);
    ///         gfx::text(n, n * 11, 320, 24, colors::black, #{ align: "center" });
    ///     }
    /// }
    /// ```
    fn range(first: int) -> Array;

    /// A list of the whole numbers from `first` to `last`, both included, going up by `step` or by 1. With one argument, it
    /// goes from 1 to that.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for n in list::range(10, 50, 10) {
    ///         gfx::circle(n * 11, 240, n, colors::skyblue);
    ///         gfx::text(n, n * 11, 320, 24, colors::black, #{ align: "center" });
    ///     }
    /// }
    /// ```
    fn range(first: int, last: int) -> Array;

    /// A list of the whole numbers from `first` to `last`, both included, going up by `step` or by 1. With one argument, it
    /// goes from 1 to that.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for n in list::range(10, 50, 10) {
    ///         gfx::circle(n * 11, 240, n, colors::skyblue);
    ///         gfx::text(n, n * 11, 320, 24, colors::black, #{ align: "center" });
    ///     }
    /// }
    /// ```
    fn range(first: int, last: int, step: int) -> Array;

    /// A new list, with `item` added at the end.
    ///
    /// ```rhai
    /// fn init() { #{ dots: [] } }
    ///
    /// fn tick(world) {
    ///     if !input::pressed("mouse_left") { return world; }
    ///     #{ dots: list::appended(world.dots, input::mouse()) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Click to add a dot", 20, 20, 24, colors::black);
    ///     for dot in world.dots { gfx::circle(dot.x, dot.y, 20, colors::violet); }
    /// }
    /// ```
    fn appended(items: Array, item: ?) -> Array;

    /// A new list, without the item at `index`. The items after it move up.
    ///
    /// ```rhai
    /// fn init() { #{ queue: [100, 200, 300, 400, 500] } }
    ///
    /// fn on_key(world) {
    ///     if world.queue.len() == 0 { return world; }
    ///     #{ queue: list::removed(world.queue, 0) }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key removes the first", 20, 20, 24, colors::black);
    ///     for x in world.queue { gfx::circle(x, 240, 30, colors::orange); }
    /// }
    /// ```
    fn removed(items: Array, index: int) -> Array;

    /// A new list, in rising order of what `key(item)` gives, which is a number or a string. Items that tie keep their order.
    /// For the highest first, give minus the number.
    ///
    /// ```rhai
    /// const SCORES = [#{ name: "Ada", points: 120 }, #{ name: "Bo", points: 450 }];
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let y = 40;
    ///     for row in list::sorted_by(SCORES, |it| -it.points) {
    ///         gfx::rect(100, y, row.points, 40, colors::gold);
    ///         gfx::text(row.name, 20, y, 32, colors::black);
    ///         y += 60;
    ///     }
    /// }
    /// ```
    fn sorted_by(items: Array, key: FnPtr) -> Array;
}

module noise {
    /// A number from -1 to 1 that changes smoothly as `x`, `y` and `z` do. Its hills are about 1 wide, so divide a position by
    /// the width that you want. `y` and `z` are 0 unless given, and the options may follow any coordinate.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | A whole number, 0 unless given. Each gives other hills |
    /// | `octaves` | How many layers of ever finer detail there are, from 1 to 16 |
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::skyblue);
    ///     for x in range(0, 640, 4) {
    ///         let top = 280 - 150 * noise::at(x / 200.0 + clock::seconds() / 2.0, #{ octaves: 3 });
    ///         gfx::rect(x, top, 4, 480 - top, colors::darkgreen);
    ///     }
    /// }
    /// ```
    fn at(x: float) -> float;

    /// A number from -1 to 1 that changes smoothly as `x`, `y` and `z` do. Its hills are about 1 wide, so divide a position by
    /// the width that you want. `y` and `z` are 0 unless given, and the options may follow any coordinate.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | A whole number, 0 unless given. Each gives other hills |
    /// | `octaves` | How many layers of ever finer detail there are, from 1 to 16 |
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::skyblue);
    ///     for x in range(0, 640, 4) {
    ///         let top = 280 - 150 * noise::at(x / 200.0 + clock::seconds() / 2.0, #{ octaves: 3 });
    ///         gfx::rect(x, top, 4, 480 - top, colors::darkgreen);
    ///     }
    /// }
    /// ```
    fn at(x: float, y: ?) -> float;

    /// A number from -1 to 1 that changes smoothly as `x`, `y` and `z` do. Its hills are about 1 wide, so divide a position by
    /// the width that you want. `y` and `z` are 0 unless given, and the options may follow any coordinate.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | A whole number, 0 unless given. Each gives other hills |
    /// | `octaves` | How many layers of ever finer detail there are, from 1 to 16 |
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::skyblue);
    ///     for x in range(0, 640, 4) {
    ///         let top = 280 - 150 * noise::at(x / 200.0 + clock::seconds() / 2.0, #{ octaves: 3 });
    ///         gfx::rect(x, top, 4, 480 - top, colors::darkgreen);
    ///     }
    /// }
    /// ```
    fn at(x: float, y: ?, z: ?) -> float;

    /// A number from -1 to 1 that changes smoothly as `x`, `y` and `z` do. Its hills are about 1 wide, so divide a position by
    /// the width that you want. `y` and `z` are 0 unless given, and the options may follow any coordinate.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | A whole number, 0 unless given. Each gives other hills |
    /// | `octaves` | How many layers of ever finer detail there are, from 1 to 16 |
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::skyblue);
    ///     for x in range(0, 640, 4) {
    ///         let top = 280 - 150 * noise::at(x / 200.0 + clock::seconds() / 2.0, #{ octaves: 3 });
    ///         gfx::rect(x, top, 4, 480 - top, colors::darkgreen);
    ///     }
    /// }
    /// ```
    fn at(x: float, y: ?, z: ?, options: Map) -> float;
}

module physics {
    /// Gives the space as it is one step later, with its bodies in the same order. Keep that in the world, and step it again in
    /// the next `tick`.
    ///
    /// A step is `clock.dt()` long. The same space always gives the same next one, so you can step a copy to look ahead. The
    /// new space also says what met:
    ///
    /// | Field | Lists |
    /// | --- | --- |
    /// | `touching` | `{a, b}` for each pair of bodies that touch |
    /// | `contacts` | `{a, b, x, y, normal, impulse}` for each pair that began to touch |
    /// | `separations` | `{a, b}` for each pair that ceased to |
    ///
    /// ```rhai
    /// const RAMP = #{ id: "ramp", kind: "static", x: 320, y: 380, w: 600, h: 20, angle: 0.15 };
    /// const BALL = #{ id: "ball", x: 120, y: 60, r: 30, bounce: 0.7 };
    ///
    /// fn init() { #{ space: #{ gravity: 900, bodies: [RAMP, BALL] } } }
    /// fn tick(world) { #{ space: physics::step(world.space) } }
    /// fn draw(world) { gfx::physics(world.space); }
    /// ```
    fn step(space: Map) -> Map;

    /// Gives a body a kick. The result is a new body, whose velocity has changed by `impulse` divided by its mass, so put that
    /// in the space in place of the old one. A kick at a `point` of the space away from its centre also spins it.
    ///
    /// ```rhai
    /// const FLOOR = #{ id: "floor", kind: "static", x: 320, y: 420, w: 640, h: 20 };
    /// const CRATE = #{ id: "crate", x: 320, y: 380, w: 60, h: 60 };
    ///
    /// fn init() { #{ space: #{ gravity: 900, bodies: [FLOOR, CRATE] } } }
    /// fn tick(world) { #{ space: physics::step(world.space) } }
    ///
    /// fn on_key(world) {
    ///     let crate = world.space.bodies[1];
    ///     let kick = vec2(0, -600) * physics::mass(crate);
    ///     world.space.bodies[1] = physics::impulse(crate, kick, vec2(crate.x + 5, crate.y));
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key kicks the crate", 20, 20, 24, colors::black);
    ///     gfx::physics(world.space);
    /// }
    /// ```
    fn impulse(body: Map, impulse: vec2) -> Map;

    /// Gives a body a kick. The result is a new body, whose velocity has changed by `impulse` divided by its mass, so put that
    /// in the space in place of the old one. A kick at a `point` of the space away from its centre also spins it.
    ///
    /// ```rhai
    /// const FLOOR = #{ id: "floor", kind: "static", x: 320, y: 420, w: 640, h: 20 };
    /// const CRATE = #{ id: "crate", x: 320, y: 380, w: 60, h: 60 };
    ///
    /// fn init() { #{ space: #{ gravity: 900, bodies: [FLOOR, CRATE] } } }
    /// fn tick(world) { #{ space: physics::step(world.space) } }
    ///
    /// fn on_key(world) {
    ///     let crate = world.space.bodies[1];
    ///     let kick = vec2(0, -600) * physics::mass(crate);
    ///     world.space.bodies[1] = physics::impulse(crate, kick, vec2(crate.x + 5, crate.y));
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key kicks the crate", 20, 20, 24, colors::black);
    ///     gfx::physics(world.space);
    /// }
    /// ```
    fn impulse(body: Map, impulse: vec2, point: vec2) -> Map;

    /// How heavy a body is: its area in square pixels, times its `density`.
    ///
    /// ```rhai
    /// const WOOD = #{ id: "wood", x: 200, y: 240, w: 100, h: 100 };
    /// const IRON = #{ id: "iron", x: 440, y: 240, w: 100, h: 100, density: 8 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::physics(#{ bodies: [WOOD, IRON] });
    ///     gfx::text(physics::mass(WOOD), 200, 310, 24, colors::black, #{ align: "center" });
    ///     gfx::text(physics::mass(IRON), 440, 310, 24, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn mass(body: Map) -> float;

    /// The first body on the line between two points, as `{id, x, y, normal, distance}`, or nothing if the way is clear. The
    /// ray passes through sensors, and through a body that it starts in.
    ///
    /// ```rhai
    /// const SPACE = #{ bodies: [#{ id: "moon", x: 340, y: 240, r: 70 }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let hit = physics::raycast(SPACE, vec2(40, 240), input::mouse());
    ///     let tip = hit ?? input::mouse();
    ///     gfx::physics(SPACE);
    ///     gfx::line(40, 240, tip.x, tip.y, colors::red, 4);
    ///     if hit != () { gfx::text(`You hit the ${hit.id}`, 20, 20, 24, colors::black); }
    /// }
    /// ```
    fn raycast(space: Map, from: vec2, to: vec2) -> ?;

    /// Slides a shape or a body along the line between two points, and finds the first thing that would stop it. It gives `{id,
    /// x, y, normal, distance, center}`, or nothing if the way is clear. They touch at `x`, `y`, when the shape is at `center`.
    ///
    /// It passes through sensors, the body that has its own `id`, and anything that it only slides along or moves away from.
    ///
    /// ```rhai
    /// const SPACE = #{ bodies: [#{ id: "roof", x: 320, y: 360, w: 400, h: 20, angle: 0.3 }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let x = input::mouse().x;
    ///     let hit = physics::shapecast(SPACE, #{ r: 30 }, vec2(x, 100), vec2(x, 480));
    ///     gfx::text("Where would the ball land?", 20, 20, 24, colors::black);
    ///     gfx::physics(SPACE);
    ///     gfx::circle(x, 100, 30, colors::blue);
    ///     if hit != () { gfx::circle_outline(hit.center.x, hit.center.y, 30, colors::blue, 2); }
    /// }
    /// ```
    fn shapecast(space: Map, shape: Map, from: vec2, to: vec2) -> ?;

    /// The ids of the bodies that overlap a box, or that hold a point. They come in the order of the space's bodies.
    ///
    /// ```rhai
    /// const CRATE = #{ id: "crate", x: 200, y: 240, w: 140, h: 140, angle: 0.4 };
    /// const BALL = #{ id: "ball", x: 440, y: 240, r: 80 };
    /// const SPACE = #{ bodies: [CRATE, BALL] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::physics(SPACE);
    ///     for id in physics::query(SPACE, input::mouse()) {
    ///         gfx::text(`The mouse is over the ${id}`, 20, 20, 24, colors::black);
    ///     }
    /// }
    /// ```
    fn query(space: Map, area: ?) -> Array;

    /// Makes a static body from one of a map's objects, with the same `id`, place, rotation and shape. So
    /// you can draw a level's walls and slopes in its editor.
    ///
    /// The body has the object's `name` and `class`, and each of its properties, as fields. So a property such as `kind` or
    /// `bounce` takes effect.
    ///
    /// ```rhai
    /// fn init() {
    ///     let slope = physics::from_object(assets::map("hill.tmj").objects[0]);
    ///     let ball = #{ id: "ball", x: 120, y: 60, r: 30 };
    ///     #{ space: #{ gravity: 900, bodies: [slope, ball] } }
    /// }
    ///
    /// fn tick(world) { #{ space: physics::step(world.space) } }
    /// fn draw(world) { gfx::physics(world.space); }
    /// ```
    fn from_object(object: Map) -> Map;
}

module players {
    /// The players who have joined, in rising order. It is empty in `init`, since nobody has joined yet. A game without `config.players` always has player 1.
    ///
    /// ```rhai
    /// const config = #{ players: 2, keyboards: [#{ hop: "a" }, #{ hop: "l" }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("A hops. L joins a second player, and hops too", 20, 20, 24, colors::black);
    ///     for player in players::list() {
    ///         let y = if input::down("hop", player) { 200 } else { 300 };
    ///         gfx::circle(player * 210, y, 40, colors::blue);
    ///     }
    /// }
    /// ```
    fn list() -> Array;

    /// The name that a player gave, or one such as `"Player 2"` if they gave none.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for player in players::list() {
    ///         gfx::circle(player * 128, 240, 40, colors::orange);
    ///         gfx::text(players::name(player), player * 128 - 40, 160, 24, colors::black);
    ///     }
    /// }
    /// ```
    fn name(player: int) -> String;

    /// The players who are at this machine, with its first player first. Offline, that is everyone. It differs between
    /// machines, so only drawing may ask.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for player in players::list() { gfx::circle(player * 128, 240, 40, colors::blue); }
    ///     for player in players::here() {
    ///         gfx::text("You", player * 128, 160, 24, colors::black, #{ align: "center" });
    ///     }
    /// }
    /// ```
    fn here() -> Array;

    /// How many seconds a message takes to reach a player and come back. It gives nothing for a player who is at this machine.
    /// It differs between machines, so only drawing may ask.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const config = #{ players: 4 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for player in players::list() {
    ///         let ping = players::ping(player);
    ///         let delay = if ping != () { `${floor(ping * 1000).to_int()} ms away` } else { "here" };
    ///         gfx::text(`${players::name(player)} is ${delay}`, 20, player * 40, 24, colors::black);
    ///     }
    /// }
    /// ```
    fn ping(player: int) -> ?;
}

module rand {
    /// A random number from 0 up to, but not including, 1.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ mix: rand::float() } }
    /// fn on_key(world) { #{ mix: rand::float() } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key mixes another colour", 20, 20, 24, colors::black);
    ///     gfx::circle(320, 240, 120, colors::mix(colors::gold, colors::violet, world.mix));
    /// }
    /// ```
    fn float() -> float;

    /// A random number from `lo` up to `hi`, with a fraction.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ x: 320, y: 240 } }
    /// fn on_key(world) { #{ x: rand::range(40, 600), y: rand::range(80, 440) } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key moves the coin", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, world.y, 20, colors::gold);
    /// }
    /// ```
    fn range(lo: float, hi: float) -> float;

    /// A random whole number from `lo` to `hi`, both included.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ roll: rand::int(1, 6) } }
    /// fn on_key(world) { #{ roll: rand::int(1, 6) } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key rolls the die", 20, 20, 24, colors::black);
    ///     gfx::rect(240, 160, 160, 160, colors::maroon, #{ radius: 24 });
    ///     gfx::text(world.roll, 320, 180, 100, colors::white, #{ align: "center" });
    /// }
    /// ```
    fn int(lo: int, hi: int) -> int;

    /// True by chance. `p` says how likely that is, from 0 for never to 1 for always, so 0.25 is one time in four.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ prize: "Any key opens a chest" } }
    ///
    /// fn on_key(world) {
    ///     if rand::chance(0.25) { return #{ prize: "A diamond!" }; }
    ///     #{ prize: "Only cobwebs. Try another" }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::text(world.prize, 20, 200, 40, colors::brown); }
    /// ```
    fn chance(p: float) -> bool;

    /// One item of a list, chosen at random.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// const MOVES = ["Rock", "Paper", "Scissors"];
    ///
    /// fn init() { #{ move: "Press any key" } }
    /// fn on_key(world) { #{ move: rand::pick(MOVES) } }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(world.move, 320, 200, 60, colors::blue, #{ align: "center" });
    /// }
    /// ```
    fn pick(items: Array) -> ?;

    /// A new list, with the same items in a random order.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ cards: ["A", "K", "Q", "J"] } }
    /// fn on_key(world) { #{ cards: rand::shuffled(world.cards) } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key shuffles", 20, 20, 24, colors::black);
    ///     let x = 70;
    ///     for card in world.cards {
    ///         gfx::rect_outline(x, 160, 110, 160, colors::black, 3, #{ radius: 12 });
    ///         gfx::text(card, x + 15, 170, 48, colors::red);
    ///         x += 130;
    ///     }
    /// }
    /// ```
    fn shuffled(items: Array) -> Array;

    /// Starts the random numbers again from the seed `n`. What follows is then the same every time, as a daily puzzle needs.
    ///
    /// Not at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::clear(colors::black);
    ///     rand::seed(7); // Without this, the stars would be elsewhere in every step.
    ///     for i in 1..=100 {
    ///         gfx::circle(rand::range(0, 640), rand::range(0, 480), rand::range(1, 4), colors::white);
    ///     }
    /// }
    /// ```
    fn seed(n: int) -> ();
}

module save {
    /// Keeps `value` under `name`, in place of what was there. Saving nothing, which is `nil` in Lua and `()` in Rhai, removes
    /// the name.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("mouse_left") { save::write("flag", input::mouse()); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     let flag = save::read("flag", vec2(320, 240));
    ///     gfx::text("Click, and the flag will be there next time", 20, 20, 24, colors::black);
    ///     gfx::line(flag.x, flag.y, flag.x, flag.y - 80, colors::black, 4);
    ///     gfx::rect(flag.x, flag.y - 80, 50, 30, colors::red);
    /// }
    /// ```
    fn write(name: String, value: ?) -> ();

    /// Keeps `value` under `name`, in place of what was there. Saving nothing, which is `nil` in Lua and `()` in Rhai, removes
    /// the name.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("mouse_left") { save::write("flag", input::mouse()); }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     let flag = save::read("flag", vec2(320, 240));
    ///     gfx::text("Click, and the flag will be there next time", 20, 20, 24, colors::black);
    ///     gfx::line(flag.x, flag.y, flag.x, flag.y - 80, colors::black, 4);
    ///     gfx::rect(flag.x, flag.y - 80, 50, 30, colors::red);
    /// }
    /// ```
    fn write(name: String, value: ?, player: int) -> ();

    /// The value that was last saved under `name`. If there is none, it gives a copy of `default`. So it does if the save holds
    /// a function or a class that the game no longer has.
    ///
    /// ```rhai
    /// fn init() {
    ///     let visits = save::read("visits", 0) + 1;
    ///     save::write("visits", visits);
    ///     #{ visits: visits }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Restart the game. This is visit ${world.visits}`, 20, 20, 24, colors::black);
    /// }
    /// ```
    fn read(name: String) -> ?;

    /// The value that was last saved under `name`. If there is none, it gives a copy of `default`. So it does if the save holds
    /// a function or a class that the game no longer has.
    ///
    /// ```rhai
    /// fn init() {
    ///     let visits = save::read("visits", 0) + 1;
    ///     save::write("visits", visits);
    ///     #{ visits: visits }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Restart the game. This is visit ${world.visits}`, 20, 20, 24, colors::black);
    /// }
    /// ```
    fn read(name: String, default_: ?) -> ?;

    /// The value that was last saved under `name`. If there is none, it gives a copy of `default`. So it does if the save holds
    /// a function or a class that the game no longer has.
    ///
    /// ```rhai
    /// fn init() {
    ///     let visits = save::read("visits", 0) + 1;
    ///     save::write("visits", visits);
    ///     #{ visits: visits }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(`Restart the game. This is visit ${world.visits}`, 20, 20, 24, colors::black);
    /// }
    /// ```
    fn read(name: String, default_: ?, player: int) -> ?;
}

module scene {
    /// Leaves the top scene, if there is one, and enters this one. Its `enter` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // title.rhai
    /// fn on_key(world) {
    ///     scene::replace("play", (), #{ fade: 0.5 });
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press any key", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // play.rhai
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "title" as title;
    /// import "play" as play;
    ///
    /// fn init() {
    ///     scene::replace("title");
    ///     #{}
    /// }
    /// ```
    fn replace(scene: ?) -> ();

    /// Leaves the top scene, if there is one, and enters this one. Its `enter` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // title.rhai
    /// fn on_key(world) {
    ///     scene::replace("play", (), #{ fade: 0.5 });
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press any key", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // play.rhai
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "title" as title;
    /// import "play" as play;
    ///
    /// fn init() {
    ///     scene::replace("title");
    ///     #{}
    /// }
    /// ```
    fn replace(scene: ?, data: ?) -> ();

    /// Leaves the top scene, if there is one, and enters this one. Its `enter` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // title.rhai
    /// fn on_key(world) {
    ///     scene::replace("play", (), #{ fade: 0.5 });
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press any key", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // play.rhai
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "title" as title;
    /// import "play" as play;
    ///
    /// fn init() {
    ///     scene::replace("title");
    ///     #{}
    /// }
    /// ```
    fn replace(scene: ?, data: ?, options: Map) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. The one below is still drawn, and waits until
    /// `scene.pop`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // sign.rhai
    /// fn draw(world) { gfx::text("Beware of the dog", 140, 200, 40, colors::red); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "sign" as sign;
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") && scene::current() == () { scene::push("sign"); }
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press Space to read the sign", 20, 20, 24, colors::black); }
    /// ```
    fn push(scene: ?) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. The one below is still drawn, and waits until
    /// `scene.pop`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // sign.rhai
    /// fn draw(world) { gfx::text("Beware of the dog", 140, 200, 40, colors::red); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "sign" as sign;
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") && scene::current() == () { scene::push("sign"); }
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press Space to read the sign", 20, 20, 24, colors::black); }
    /// ```
    fn push(scene: ?, data: ?) -> ();

    /// Covers the top scene with this one, as a dialogue or a map does. The one below is still drawn, and waits until
    /// `scene.pop`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // sign.rhai
    /// fn draw(world) { gfx::text("Beware of the dog", 140, 200, 40, colors::red); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "sign" as sign;
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     if input::pressed("space") && scene::current() == () { scene::push("sign"); }
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Press Space to read the sign", 20, 20, 24, colors::black); }
    /// ```
    fn push(scene: ?, data: ?, options: Map) -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // help.rhai
    /// fn on_key(world) {
    ///     scene::pop();
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Any key closes this help", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "help" as help;
    ///
    /// fn init() {
    ///     scene::push("help");
    ///     #{}
    /// }
    ///
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    fn pop() -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // help.rhai
    /// fn on_key(world) {
    ///     scene::pop();
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Any key closes this help", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "help" as help;
    ///
    /// fn init() {
    ///     scene::push("help");
    ///     #{}
    /// }
    ///
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    fn pop(data: ?) -> ();

    /// Leaves the top scene. The one under it goes on, and its `resume` gets `data`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// // help.rhai
    /// fn on_key(world) {
    ///     scene::pop();
    ///     world
    /// }
    ///
    /// fn draw(world) { gfx::text("Any key closes this help", 20, 20, 24, colors::black); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "help" as help;
    ///
    /// fn init() {
    ///     scene::push("help");
    ///     #{}
    /// }
    ///
    /// fn draw(world) { gfx::circle(320, 240, 60, colors::lime); }
    /// ```
    fn pop(data: ?, options: Map) -> ();

    /// The name of the top scene, or nothing if there is none. It is `"play"` for a module or a global of that name, and
    /// `"main.lua:play"` for a local table.
    ///
    /// ```rhai
    /// // cave.rhai
    /// fn draw(world) { gfx::pie(320, 400, 200, PI(), 2 * PI(), colors::darkgray); }
    /// ```
    ///
    /// ```rhai
    /// // main.rhai
    /// import "cave" as cave;
    ///
    /// fn init() {
    ///     scene::replace("cave");
    ///     #{}
    /// }
    ///
    /// fn draw(world) { gfx::text(`You are in the ${scene::current()}`, 20, 20, 24, colors::black); }
    /// ```
    fn current() -> ?;
}

module sequence {
    /// Starts a sequence, and gives an id. With the option `looping`, it starts again each time that it ends.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sequence::start([
    ///         #{ tween: ["x"], to: 500, seconds: 0.8, ease: "quad_out" },
    ///         #{ set: ["words"], to: "Nobody here" },
    ///         #{ wait: 1 },
    ///         #{ set: ["words"], to: "" },
    ///         #{ tween: ["x"], to: 100, seconds: 2 },
    ///     ], #{ looping: true });
    ///     #{ x: 100, words: "" }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(world.x, 260, 30, colors::blue);
    ///     gfx::text(world.words, world.x, 190, 24, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn start(steps: Array) -> int;

    /// Starts a sequence, and gives an id. With the option `looping`, it starts again each time that it ends.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sequence::start([
    ///         #{ tween: ["x"], to: 500, seconds: 0.8, ease: "quad_out" },
    ///         #{ set: ["words"], to: "Nobody here" },
    ///         #{ wait: 1 },
    ///         #{ set: ["words"], to: "" },
    ///         #{ tween: ["x"], to: 100, seconds: 2 },
    ///     ], #{ looping: true });
    ///     #{ x: 100, words: "" }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::circle(world.x, 260, 30, colors::blue);
    ///     gfx::text(world.words, world.x, 190, 24, colors::black, #{ align: "center" });
    /// }
    /// ```
    fn start(steps: Array, options: Map) -> int;

    /// Stops a sequence where it is. If it has already ended, nothing happens.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const PACE = [
    ///     #{ tween: ["x"], to: 540, seconds: 1 },
    ///     #{ tween: ["x"], to: 100, seconds: 1 },
    /// ];
    ///
    /// fn init() {
    ///     #{ x: 100, patrol: sequence::start(PACE, #{ looping: true }) }
    /// }
    ///
    /// fn on_key(world) {
    ///     sequence::cancel(world.patrol);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key halts the guard", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::blue);
    /// }
    /// ```
    fn cancel(id: int) -> ();

    /// Stops every sequence where it is.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn sway(key, seconds) {
    ///     let out = #{ tween: [key], to: 400, seconds: seconds };
    ///     sequence::start([out, out + #{ to: 100 }], #{ looping: true });
    /// }
    ///
    /// fn init() {
    ///     sway("x", 1);
    ///     sway("y", 0.7);
    ///     #{ x: 100, y: 100 }
    /// }
    ///
    /// fn on_key(world) {
    ///     sequence::cancel_all();
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key stops both sequences", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, world.y, 30, colors::violet);
    /// }
    /// ```
    fn cancel_all() -> ();

    /// Whether a sequence has yet to end. Use it to hold back the player's controls during a cutscene.
    ///
    /// ```rhai
    /// const ARRIVE = [#{ wait: 0.5 }, #{ tween: ["y"], to: 300, seconds: 2, ease: "quad_out" }];
    ///
    /// fn init() { #{ y: 100, landing: sequence::start(ARRIVE) } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let is_landing = sequence::running(world.landing);
    ///     gfx::text(if is_landing { "Landing..." } else { "We have landed" }, 20, 20, 24, colors::black);
    ///     gfx::ellipse(320, world.y, 80, 24, colors::violet);
    ///     gfx::rect(0, 324, 640, 156, colors::gray);
    /// }
    /// ```
    fn running(id: int) -> bool;

    /// Skips to a sequence's end in this step, as a Skip button should. Each call and `set` still happens, each tween ends on
    /// its value, and nothing waits.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const INTRO = [
    ///     #{ tween: ["x"], to: 540, seconds: 10 },
    ///     #{ set: ["words"], to: "Home at last" },
    /// ];
    ///
    /// fn init() {
    ///     #{ x: 40, words: "Any key skips", intro: sequence::start(INTRO) }
    /// }
    ///
    /// fn on_key(world) {
    ///     sequence::finish(world.intro);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(world.words, 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, 30, colors::orange);
    /// }
    /// ```
    fn finish(id: int) -> ();
}

module sim {
    /// Starts a game for a test to play, and gives it. `path` is from the test file's folder, and the game may be in either
    /// language.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | The seed of its random numbers, which is 0 unless given |
    /// | `world` | A world to start from, in place of what `init` returns |
    /// | `scene` | The name of a scene to enter instead, before `world` is put in |
    /// | `saves` | A map of the values that it finds saved |
    /// | `players` | How many players join in step 1 |
    /// | `lag` | A delay in milliseconds. Each player then has a simulated machine |
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("a test can start in the middle of a game", || {
    ///     let game = sim::load("main.rhai", #{ world: #{ x: 500, score: 1 } });
    ///     game.input("press space");
    ///     game.step();
    ///     expect::eq(game.world().score, 2);
    /// });
    /// ```
    fn load(path: String) -> Map;

    /// Starts a game for a test to play, and gives it. `path` is from the test file's folder, and the game may be in either
    /// language.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `seed` | The seed of its random numbers, which is 0 unless given |
    /// | `world` | A world to start from, in place of what `init` returns |
    /// | `scene` | The name of a scene to enter instead, before `world` is put in |
    /// | `saves` | A map of the values that it finds saved |
    /// | `players` | How many players join in step 1 |
    /// | `lag` | A delay in milliseconds. Each player then has a simulated machine |
    ///
    /// Only in a test file.
    ///
    /// ```rhai
    /// test("a test can start in the middle of a game", || {
    ///     let game = sim::load("main.rhai", #{ world: #{ x: 500, score: 1 } });
    ///     game.input("press space");
    ///     game.step();
    ///     expect::eq(game.world().score, 2);
    /// });
    /// ```
    fn load(path: String, options: Map) -> Map;
}

module sound {
    /// Plays a sound effect, and gives its id. `sound` is the path of a file, or a recipe, such as a map whose `preset` is
    /// `"coin"`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `volume` | How loud it is, from 0 to 4 |
    /// | `pitch` | 2 is an octave up, and twice as fast |
    /// | `pan` | From -1 for the left speaker to 1 for the right |
    /// | `at` | The point in the world that it comes from |
    /// | `lowpass` | Dulls what is above so many Hz |
    /// | `looping` | Plays it again and again, until `sound.stop` |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "c" { sound::play(#{ preset: "coin" }); }
    ///     if key == "x" { sound::play(#{ preset: "explosion" }, #{ volume: 0.5 }); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("C for a coin, and X for an explosion", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn play(sound: ?) -> int;

    /// Plays a sound effect, and gives its id. `sound` is the path of a file, or a recipe, such as a map whose `preset` is
    /// `"coin"`.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `volume` | How loud it is, from 0 to 4 |
    /// | `pitch` | 2 is an octave up, and twice as fast |
    /// | `pan` | From -1 for the left speaker to 1 for the right |
    /// | `at` | The point in the world that it comes from |
    /// | `lowpass` | Dulls what is above so many Hz |
    /// | `looping` | Plays it again and again, until `sound.stop` |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "c" { sound::play(#{ preset: "coin" }); }
    ///     if key == "x" { sound::play(#{ preset: "explosion" }, #{ volume: 0.5 }); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("C for a coin, and X for an explosion", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn play(sound: ?, options: Map) -> int;

    /// The same recipe with every field filled in. Use it to see what a `preset` and a `seed` chose, and so to start a recipe
    /// of your own.
    ///
    /// ```rhai
    /// fn init() { #{ seed: 1 } }
    ///
    /// fn on_key(world) {
    ///     sound::play(#{ preset: "laser", seed: world.seed + 1 });
    ///     #{ seed: world.seed + 1 }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let laser = sound::recipe(#{ preset: "laser", seed: world.seed });
    ///     gfx::text("Any key tries another laser", 20, 20, 24, colors::black);
    ///     gfx::text(`${laser.wave} at ${floor(laser.hz).to_int()} Hz`, 20, 60, 24, colors::black);
    /// }
    /// ```
    fn recipe(recipe: ?) -> Map;

    /// Changes a sound while it plays. The options are those of `sound.play`, and any that you leave out stay as they are.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const ENGINE = #{ wave: "saw", hz: 80, hold: 1, release: 0, volume: 0.3 };
    ///
    /// fn init() { #{ engine: sound::play(ENGINE, #{ looping: true }) } }
    ///
    /// fn tick(world) {
    ///     sound::set(world.engine, #{ pitch: 1 + input::mouse().x / 320.0 });
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Move the mouse right to rev the engine", 20, 20, 24, colors::black);
    ///     gfx::rect(0, 220, input::mouse().x, 40, colors::red);
    /// }
    /// ```
    fn set(id: int, options: Map) -> ();

    /// Stops a sound, by the id that starting it gave.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const ALARM = #{ wave: "sine", hz: 700, vibrato: 3, hold: 1, release: 0, volume: 0.3 };
    ///
    /// fn init() { #{ alarm: sound::play(ALARM, #{ looping: true }) } }
    ///
    /// fn on_key(world) {
    ///     sound::stop(world.alarm);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key silences the alarm", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn stop(id: int) -> ();

    /// Plays a file or a song, round and round, in place of any other music. If that music is already playing it just goes on,
    /// at the new `volume` if you give one.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `volume` | How loud it is, from 0 to 4 |
    /// | `fade` | The seconds in which it takes over from the music before it |
    /// | `tempo` | A file's beats a minute, for `sound.beat`. For a song, it replaces the song's own |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const DAY = #{ tempo: 140, tracks: ["o5 l8 c e g e f a g4"] };
    /// const NIGHT = #{ tempo: 80, tracks: ["o3 l4 a >c e c"] };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     sound::music(if input::down("space") { NIGHT } else { DAY }, #{ fade: 1 });
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::clear(if input::down("space") { colors::darkblue } else { colors::skyblue });
    ///     gfx::text("Hold Space for the night's tune", 20, 20, 24, colors::white);
    /// }
    /// ```
    fn music(music: ?) -> ();

    /// Plays a file or a song, round and round, in place of any other music. If that music is already playing it just goes on,
    /// at the new `volume` if you give one.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `volume` | How loud it is, from 0 to 4 |
    /// | `fade` | The seconds in which it takes over from the music before it |
    /// | `tempo` | A file's beats a minute, for `sound.beat`. For a song, it replaces the song's own |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const DAY = #{ tempo: 140, tracks: ["o5 l8 c e g e f a g4"] };
    /// const NIGHT = #{ tempo: 80, tracks: ["o3 l4 a >c e c"] };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     sound::music(if input::down("space") { NIGHT } else { DAY }, #{ fade: 1 });
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::clear(if input::down("space") { colors::darkblue } else { colors::skyblue });
    ///     gfx::text("Hold Space for the night's tune", 20, 20, 24, colors::white);
    /// }
    /// ```
    fn music(music: ?, options: Map) -> ();

    /// How many beats there have been since the music began, with a fraction. It is counted by steps, so it rewinds. It is 0
    /// unless a song is playing, or a file that was given the option `tempo`.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::music(#{ tempo: 100, tracks: ["o3 l4 c g e g"] });
    ///     #{}
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let since_the_beat = sound::beat() % 1;
    ///     gfx::circle(320, 240, 140 - 80 * since_the_beat, colors::violet);
    /// }
    /// ```
    fn beat() -> float;

    /// With true, holds the music where it is. With false, lets it go on from there.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::music(#{ tracks: ["l8 c d e f g a b >c"] });
    ///     #{ is_held: false }
    /// }
    ///
    /// fn on_key(world) {
    ///     sound::pause_music(!world.is_held);
    ///     #{ is_held: !world.is_held }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key holds the music, or lets it go on", 20, 20, 24, colors::black);
    ///     gfx::circle(40 + sound::beat() % 4 * 140, 240, 30, colors::violet);
    /// }
    /// ```
    fn pause_music(on: bool) -> ();

    /// Stops the music: at once, or fading out over `fade` seconds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::music(#{ tracks: ["l8 c e g e"] });
    ///     #{}
    /// }
    ///
    /// fn on_key(world) {
    ///     sound::stop_music(2);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key fades the music out", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn stop_music() -> ();

    /// Stops the music: at once, or fading out over `fade` seconds.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::music(#{ tracks: ["l8 c e g e"] });
    ///     #{}
    /// }
    ///
    /// fn on_key(world) {
    ///     sound::stop_music(2);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key fades the music out", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn stop_music(fade: float) -> ();

    /// Plays a beep, and gives its id. `hz` is its pitch: 440 is the note A, and twice as much is an octave higher.
    ///
    /// `wave` is `"square"` unless you give `"sine"`, `"triangle"`, `"saw"` or `"noise"`. The options are those of
    /// `sound.play`, but a tone does not loop.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "a" { sound::tone(262, 0.3); }
    ///     if key == "s" { sound::tone(330, 0.3, "triangle"); }
    ///     if key == "d" { sound::tone(392, 0.3, "sine"); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Play notes with A, S and D", 20, 20, 24, colors::black);
    ///     gfx::rect(130, 140, 120, 240, if input::down("a") { colors::red } else { colors::lightgray });
    ///     gfx::rect(260, 140, 120, 240, if input::down("s") { colors::lime } else { colors::lightgray });
    ///     gfx::rect(390, 140, 120, 240, if input::down("d") { colors::blue } else { colors::lightgray });
    /// }
    /// ```
    fn tone(hz: float, seconds: float) -> int;

    /// Plays a beep, and gives its id. `hz` is its pitch: 440 is the note A, and twice as much is an octave higher.
    ///
    /// `wave` is `"square"` unless you give `"sine"`, `"triangle"`, `"saw"` or `"noise"`. The options are those of
    /// `sound.play`, but a tone does not loop.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "a" { sound::tone(262, 0.3); }
    ///     if key == "s" { sound::tone(330, 0.3, "triangle"); }
    ///     if key == "d" { sound::tone(392, 0.3, "sine"); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Play notes with A, S and D", 20, 20, 24, colors::black);
    ///     gfx::rect(130, 140, 120, 240, if input::down("a") { colors::red } else { colors::lightgray });
    ///     gfx::rect(260, 140, 120, 240, if input::down("s") { colors::lime } else { colors::lightgray });
    ///     gfx::rect(390, 140, 120, 240, if input::down("d") { colors::blue } else { colors::lightgray });
    /// }
    /// ```
    fn tone(hz: float, seconds: float, wave: String) -> int;

    /// Plays a beep, and gives its id. `hz` is its pitch: 440 is the note A, and twice as much is an octave higher.
    ///
    /// `wave` is `"square"` unless you give `"sine"`, `"triangle"`, `"saw"` or `"noise"`. The options are those of
    /// `sound.play`, but a tone does not loop.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn on_key(world, key) {
    ///     if key == "a" { sound::tone(262, 0.3); }
    ///     if key == "s" { sound::tone(330, 0.3, "triangle"); }
    ///     if key == "d" { sound::tone(392, 0.3, "sine"); }
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Play notes with A, S and D", 20, 20, 24, colors::black);
    ///     gfx::rect(130, 140, 120, 240, if input::down("a") { colors::red } else { colors::lightgray });
    ///     gfx::rect(260, 140, 120, 240, if input::down("s") { colors::lime } else { colors::lightgray });
    ///     gfx::rect(390, 140, 120, 240, if input::down("d") { colors::blue } else { colors::lightgray });
    /// }
    /// ```
    fn tone(hz: float, seconds: float, wave: String, options: Map) -> int;

    /// Sets the volume of everything. With a `bus`, it sets that of only the `"music"` or only the `"effects"`. The two volumes
    /// multiply.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     sound::music(#{ tracks: ["l8 c e g e"] });
    ///     sound::volume(clamp(input::mouse().x / 640.0, 0, 1), "music");
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Move the mouse right to turn it up", 20, 20, 24, colors::black);
    ///     gfx::rect(0, 220, input::mouse().x, 40, colors::lime);
    /// }
    /// ```
    fn volume(volume: float) -> ();

    /// Sets the volume of everything. With a `bus`, it sets that of only the `"music"` or only the `"effects"`. The two volumes
    /// multiply.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     sound::music(#{ tracks: ["l8 c e g e"] });
    ///     sound::volume(clamp(input::mouse().x / 640.0, 0, 1), "music");
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Move the mouse right to turn it up", 20, 20, 24, colors::black);
    ///     gfx::rect(0, 220, input::mouse().x, 40, colors::lime);
    /// }
    /// ```
    fn volume(volume: float, bus: String) -> ();

    /// Makes sound muffled or echoing, as under water or in a cave. `bus` is `"music"`, `"effects"` or `"all"`. It replaces
    /// that bus's whole filter, so what you leave out is off.
    ///
    /// | Field | Meaning |
    /// | --- | --- |
    /// | `lowpass` | Dulls what is above so many Hz |
    /// | `echo` | How loud each echo is against the one before, from 0 to 1 |
    /// | `echo_time` | The seconds between echoes |
    /// | `reverb` | How much of a large room is added, from 0 to 1 |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::filter("effects", #{ echo: 0.5, reverb: 0.6 });
    ///     #{}
    /// }
    ///
    /// fn on_key(world) {
    ///     sound::play(#{ preset: "blip" });
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("You are in a cave. Press any key", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn filter(bus: String) -> ();

    /// Makes sound muffled or echoing, as under water or in a cave. `bus` is `"music"`, `"effects"` or `"all"`. It replaces
    /// that bus's whole filter, so what you leave out is off.
    ///
    /// | Field | Meaning |
    /// | --- | --- |
    /// | `lowpass` | Dulls what is above so many Hz |
    /// | `echo` | How loud each echo is against the one before, from 0 to 1 |
    /// | `echo_time` | The seconds between echoes |
    /// | `reverb` | How much of a large room is added, from 0 to 1 |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     sound::filter("effects", #{ echo: 0.5, reverb: 0.6 });
    ///     #{}
    /// }
    ///
    /// fn on_key(world) {
    ///     sound::play(#{ preset: "blip" });
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("You are in a cave. Press any key", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn filter(bus: String, filter: Map) -> ();
}

module systems {
    /// Runs `f` in every step, from the next one on, with `data` as its third argument. It gives an id, for `systems.detach`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn wind(world, dt, speed) { #{ x: (world.x + speed * dt) % 640 } }
    ///
    /// fn init() { #{ x: 100 } }
    ///
    /// fn on_key(world) {
    ///     systems::attach(wind, 60);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Each key adds more wind", 20, 20, 24, colors::black);
    ///     gfx::ellipse(world.x, 200, 80, 30, colors::skyblue);
    /// }
    /// ```
    fn attach(f: ?) -> int;

    /// Runs `f` in every step, from the next one on, with `data` as its third argument. It gives an id, for `systems.detach`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn wind(world, dt, speed) { #{ x: (world.x + speed * dt) % 640 } }
    ///
    /// fn init() { #{ x: 100 } }
    ///
    /// fn on_key(world) {
    ///     systems::attach(wind, 60);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Each key adds more wind", 20, 20, 24, colors::black);
    ///     gfx::ellipse(world.x, 200, 80, 30, colors::skyblue);
    /// }
    /// ```
    fn attach(f: ?, data: ?) -> int;

    /// Stops a system at once. A system may detach itself.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn leak(world, dt) { world.water -= 30 * dt; world }
    ///
    /// fn init() { #{ water: 300, leak: systems::attach(leak) } }
    ///
    /// fn on_key(world) {
    ///     systems::detach(world.leak);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key plugs the leak", 20, 20, 24, colors::black);
    ///     gfx::rect(240, 400, 160, -max(world.water, 0), colors::skyblue);
    ///     gfx::rect_outline(240, 100, 160, 300, colors::darkgray, 4);
    /// }
    /// ```
    fn detach(id: int) -> ();
}

module tiles {
    /// The number of the tile at a point, or 0 where there is none.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ground = assets::map("assets/level.tmx").layers.ground;
    ///     gfx::map(ground);
    ///     gfx::text(`Under the mouse: ${tiles::at(ground, input::mouse())}`, 10, 10, 14, colors::black);
    /// }
    /// ```
    fn at(layer: Map, point: vec2) -> int;

    /// The centre of the cell that a point is in. Use it to snap things to the grid.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ground = assets::map("assets/level.tmx").layers.ground;
    ///     let cell = tiles::center(ground, input::mouse());
    ///     gfx::map(ground);
    ///     gfx::rect_outline(cell.x - 8, cell.y - 8, 16, 16, colors::red, 2);
    /// }
    /// ```
    fn center(layer: Map, point: vec2) -> vec2;

    /// Gives a new layer, with `tile` at a point, or at each of a list of points. The tile 0 clears a cell. Keep the new layer
    /// in the world, and draw that.
    ///
    /// Without `tile`, each point is `{x, y, tile}`, as `tiles.find` gives them. One call for many points is much faster than
    /// one for each.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{ ground: assets::map("assets/level.tmx").layers.ground } }
    ///
    /// fn tick(world) {
    ///     if !input::down("mouse_left") { return world; }
    ///     #{ ground: tiles::set(world.ground, input::mouse(), 16) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::map(world.ground);
    ///     gfx::text("Click to build", 10, 10, 14, colors::black);
    /// }
    /// ```
    fn set(layer: Map, points: ?) -> Map;

    /// Gives a new layer, with `tile` at a point, or at each of a list of points. The tile 0 clears a cell. Keep the new layer
    /// in the world, and draw that.
    ///
    /// Without `tile`, each point is `{x, y, tile}`, as `tiles.find` gives them. One call for many points is much faster than
    /// one for each.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{ ground: assets::map("assets/level.tmx").layers.ground } }
    ///
    /// fn tick(world) {
    ///     if !input::down("mouse_left") { return world; }
    ///     #{ ground: tiles::set(world.ground, input::mouse(), 16) }
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::map(world.ground);
    ///     gfx::text("Click to build", 10, 10, 14, colors::black);
    /// }
    /// ```
    fn set(layer: Map, points: ?, tile: int) -> Map;

    /// The tiles that overlap a box, or with no box all the tiles of the layer. Each is a box with its number: `{x, y, w, h,
    /// tile}`.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let coins = assets::map("assets/level.tmx").layers.coins;
    ///     let net = #{ x: input::mouse().x, y: input::mouse().y, w: 30, h: 30 };
    ///     for coin in tiles::find(coins, net) {
    ///         gfx::rect(coin.x, coin.y, coin.w, coin.h, colors::red);
    ///     }
    ///     gfx::map(coins);
    ///     gfx::rect_outline(net.x, net.y, net.w, net.h, colors::black);
    /// }
    /// ```
    fn find(layer: Map) -> Array;

    /// The tiles that overlap a box, or with no box all the tiles of the layer. Each is a box with its number: `{x, y, w, h,
    /// tile}`.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let coins = assets::map("assets/level.tmx").layers.coins;
    ///     let net = #{ x: input::mouse().x, y: input::mouse().y, w: 30, h: 30 };
    ///     for coin in tiles::find(coins, net) {
    ///         gfx::rect(coin.x, coin.y, coin.w, coin.h, colors::red);
    ///     }
    ///     gfx::map(coins);
    ///     gfx::rect_outline(net.x, net.y, net.w, net.h, colors::black);
    /// }
    /// ```
    fn find(layer: Map, box: Map) -> Array;

    /// The custom properties that a tile was given in the editor, and its `class`. With them, your code need not know the
    /// tiles' numbers. Without `tile`, it gives the layer's own properties.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ground = assets::map("assets/level.tmx").layers.ground;
    ///     gfx::map(ground);
    ///     for found in tiles::find(ground) {
    ///         if tiles::properties(ground, found.tile).get("one_way") == true {
    ///             gfx::text("↑", found.x + 3, found.y + 6, 14, colors::blue);
    ///         }
    ///     }
    /// }
    /// ```
    fn properties(layer: Map) -> Map;

    /// The custom properties that a tile was given in the editor, and its `class`. With them, your code need not know the
    /// tiles' numbers. Without `tile`, it gives the layer's own properties.
    ///
    /// ```rhai
    /// const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xa9def0 };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let ground = assets::map("assets/level.tmx").layers.ground;
    ///     gfx::map(ground);
    ///     for found in tiles::find(ground) {
    ///         if tiles::properties(ground, found.tile).get("one_way") == true {
    ///             gfx::text("↑", found.x + 3, found.y + 6, 14, colors::blue);
    ///         }
    ///     }
    /// }
    /// ```
    fn properties(layer: Map, tile: int) -> Map;
}

module timer {
    /// Calls `f` once, after so many seconds. It gives an id, for `timer.cancel` and `timer.remaining`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn hatch(world) { world.is_hatched = true; world }
    ///
    /// fn init() {
    ///     timer::after(1, hatch);
    ///     #{ is_hatched: false }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(if world.is_hatched { "Cheep!" } else { "Wait..." }, 20, 20, 24, colors::black);
    ///     gfx::ellipse(320, 240, 70, 90, if world.is_hatched { colors::gold } else { colors::beige });
    /// }
    /// ```
    fn after(seconds: float, f: ?) -> int;

    /// Calls `f` once, after so many seconds. It gives an id, for `timer.cancel` and `timer.remaining`.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn hatch(world) { world.is_hatched = true; world }
    ///
    /// fn init() {
    ///     timer::after(1, hatch);
    ///     #{ is_hatched: false }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text(if world.is_hatched { "Cheep!" } else { "Wait..." }, 20, 20, 24, colors::black);
    ///     gfx::ellipse(320, 240, 70, 90, if world.is_hatched { colors::gold } else { colors::beige });
    /// }
    /// ```
    fn after(seconds: float, f: ?, data: ?) -> int;

    /// Calls `f` again and again, with so many seconds between, and gives an id. It does not drift: it fires several times in
    /// one step if it must. With 0 seconds, it fires once in each step.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn grow(world) { world.rings = world.rings % 8 + 1; world }
    ///
    /// fn init() {
    ///     timer::every(0.25, grow);
    ///     #{ rings: 1 }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for ring in 1..=world.rings { gfx::circle_outline(320, 240, ring * 25, colors::blue, 6); }
    /// }
    /// ```
    fn every(seconds: float, f: ?) -> int;

    /// Calls `f` again and again, with so many seconds between, and gives an id. It does not drift: it fires several times in
    /// one step if it must. With 0 seconds, it fires once in each step.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn grow(world) { world.rings = world.rings % 8 + 1; world }
    ///
    /// fn init() {
    ///     timer::every(0.25, grow);
    ///     #{ rings: 1 }
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     for ring in 1..=world.rings { gfx::circle_outline(320, 240, ring * 25, colors::blue, 6); }
    /// }
    /// ```
    fn every(seconds: float, f: ?, data: ?) -> int;

    /// Stops a timer, by the id that starting it gave. If it has already ended, nothing happens.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn explode(world) { world.news = "Boom!"; world }
    ///
    /// fn init() {
    ///     #{ bomb: timer::after(3, explode), news: "Quick, press a key!" }
    /// }
    ///
    /// fn on_key(world) {
    ///     timer::cancel(world.bomb);
    ///     world.news = "The timer is off";
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) { gfx::text(world.news, 20, 200, 48, colors::maroon); }
    /// ```
    fn cancel(id: int) -> ();

    /// Stops every timer.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     timer::every(0.1, |world| { world.red += 5; world });
    ///     timer::every(0.3, |world| { world.blue += 10; world });
    ///     #{ red: 0, blue: 0 }
    /// }
    ///
    /// fn on_key(world) {
    ///     timer::cancel_all();
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key stops both", 20, 20, 24, colors::black);
    ///     gfx::rect(20, 160, world.red, 50, colors::red);
    ///     gfx::rect(20, 240, world.blue, 50, colors::blue);
    /// }
    /// ```
    fn cancel_all() -> ();

    /// How many seconds are left until a timer fires. It gives nothing if the timer has ended.
    ///
    /// ```rhai
    /// fn ring(world) { world.news = "Time is up"; world }
    ///
    /// fn init() { #{ alarm: timer::after(5, ring), news: "Hurry!" } }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let left = timer::remaining(world.alarm);
    ///     gfx::text(world.news, 20, 20, 24, colors::black);
    ///     if left != () { gfx::rect(20, 220, left * 120, 40, colors::orange); }
    /// }
    /// ```
    fn remaining(id: int) -> ?;
}

module tween {
    /// Slides a number, a `vec2` or a map of them to `value`, and ends exactly there. It replaces any tween on the same path,
    /// and gives an id.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `ease` | The name of an easing curve, such as `"quad_out"` |
    /// | `delay` | Seconds to wait before it starts |
    /// | `done`, `data` | A function to call at the end, as for a timer, and what that is given |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world) {
    ///     if input::pressed("mouse_left") {
    ///         tween::to(["pos"], input::mouse(), 0.6, #{ ease: "back_out" });
    ///     }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Click anywhere", 20, 20, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 30, colors::maroon);
    /// }
    /// ```
    fn to(path: Array, value: ?, seconds: float) -> int;

    /// Slides a number, a `vec2` or a map of them to `value`, and ends exactly there. It replaces any tween on the same path,
    /// and gives an id.
    ///
    /// | Option | Meaning |
    /// | --- | --- |
    /// | `ease` | The name of an easing curve, such as `"quad_out"` |
    /// | `delay` | Seconds to wait before it starts |
    /// | `done`, `data` | A function to call at the end, as for a timer, and what that is given |
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(320, 240) } }
    ///
    /// fn tick(world) {
    ///     if input::pressed("mouse_left") {
    ///         tween::to(["pos"], input::mouse(), 0.6, #{ ease: "back_out" });
    ///     }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("Click anywhere", 20, 20, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 30, colors::maroon);
    /// }
    /// ```
    fn to(path: Array, value: ?, seconds: float, options: Map) -> int;

    /// Stops a tween, and leaves its value where it has got to. If it has already ended, nothing happens.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() { #{ x: 20, slide: tween::to(["x"], 620, 4) } }
    ///
    /// fn on_key(world) {
    ///     tween::cancel(world.slide);
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Press a key to stop on the green", 20, 20, 24, colors::black);
    ///     gfx::rect(420, 200, 80, 80, colors::lime);
    ///     gfx::circle(world.x, 240, 20, colors::maroon);
    /// }
    /// ```
    fn cancel(id: int) -> ();

    /// Stops every tween where it is.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn init() {
    ///     tween::to(["x"], 540, 5);
    ///     tween::to(["size"], 100, 5);
    ///     #{ x: 40, size: 10 }
    /// }
    ///
    /// fn on_key(world) {
    ///     tween::cancel_all();
    ///     world
    /// }
    ///
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("Any key stops it moving and growing", 20, 20, 24, colors::black);
    ///     gfx::circle(world.x, 240, world.size, colors::skyblue);
    /// }
    /// ```
    fn cancel_all() -> ();
}

module ui {
    /// Lets the player use a menu in this step. If they used an item, it gives that item's `id` and its new `value`: as two
    /// results in Lua, and as a map in Rhai. Otherwise it gives nothing. With `player`, it listens only to them.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn menu(world) {
    ///     let slider = #{ id: "size", slider: "Size", value: world.size, min: 10, max: 150 };
    ///     #{ id: "options", y: 20, items: [slider] }
    /// }
    ///
    /// fn init() { #{ size: 50 } }
    ///
    /// fn tick(world) {
    ///     let used = ui::update(menu(world));
    ///     if used != () && used.id == "size" { world.size = used.value; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 300, world.size, colors::orange);
    ///     ui::draw(menu(world));
    /// }
    /// ```
    fn update(menu: Map) -> ?;

    /// Lets the player use a menu in this step. If they used an item, it gives that item's `id` and its new `value`: as two
    /// results in Lua, and as a map in Rhai. Otherwise it gives nothing. With `player`, it listens only to them.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// fn menu(world) {
    ///     let slider = #{ id: "size", slider: "Size", value: world.size, min: 10, max: 150 };
    ///     #{ id: "options", y: 20, items: [slider] }
    /// }
    ///
    /// fn init() { #{ size: 50 } }
    ///
    /// fn tick(world) {
    ///     let used = ui::update(menu(world));
    ///     if used != () && used.id == "size" { world.size = used.value; }
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::circle(320, 300, world.size, colors::orange);
    ///     ui::draw(menu(world));
    /// }
    /// ```
    fn update(menu: Map, player: int) -> ?;

    /// Draws a menu on the screen, wherever the camera is.
    ///
    /// Only in `draw` and `post_draw`.
    ///
    /// ```rhai
    /// const MENU = #{ id: "title", title: "Moon", items: [#{ button: "Play" }, #{ button: "Help" }] };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     ui::update(MENU);
    ///     world
    /// }
    ///
    /// fn draw(world) { ui::draw(MENU); }
    /// ```
    fn draw(menu: Map) -> ();

    /// The width and height of a menu's panel.
    ///
    /// ```rhai
    /// const MENU = #{ id: "corner", items: [#{ button: "Map" }, #{ button: "Bag" }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     // Knowing its size, we can put it in the bottom right corner.
    ///     let corner = gfx::size() - ui::size(MENU) - vec2(20, 20);
    ///     ui::draw(MENU + #{ x: corner.x, y: corner.y });
    /// }
    /// ```
    fn size(menu: Map) -> vec2;

    /// Where an item is on the screen, as a box. With no `id`, it is the whole panel. Use it to decorate a menu, or to draw its
    /// items in your own way. `value` picks among buttons that share an `id`.
    ///
    /// ```rhai
    /// const MENU = #{ id: "title", items: [#{ button: "Play" }, #{ button: "Shop" }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     ui::draw(MENU);
    ///     let shop = ui::box(MENU, "Shop");
    ///     gfx::text("← Sale!", shop.x + shop.w + 30, shop.y, 28, colors::red);
    /// }
    /// ```
    fn box(menu: Map) -> Map;

    /// Where an item is on the screen, as a box. With no `id`, it is the whole panel. Use it to decorate a menu, or to draw its
    /// items in your own way. `value` picks among buttons that share an `id`.
    ///
    /// ```rhai
    /// const MENU = #{ id: "title", items: [#{ button: "Play" }, #{ button: "Shop" }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     ui::draw(MENU);
    ///     let shop = ui::box(MENU, "Shop");
    ///     gfx::text("← Sale!", shop.x + shop.w + 30, shop.y, 28, colors::red);
    /// }
    /// ```
    fn box(menu: Map, id: ?) -> Map;

    /// Where an item is on the screen, as a box. With no `id`, it is the whole panel. Use it to decorate a menu, or to draw its
    /// items in your own way. `value` picks among buttons that share an `id`.
    ///
    /// ```rhai
    /// const MENU = #{ id: "title", items: [#{ button: "Play" }, #{ button: "Shop" }] };
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     ui::draw(MENU);
    ///     let shop = ui::box(MENU, "Shop");
    ///     gfx::text("← Sale!", shop.x + shop.w + 30, shop.y, 28, colors::red);
    /// }
    /// ```
    fn box(menu: Map, id: ?, value: ?) -> Map;

    /// The `id` of the item that has the focus, which is the one that Enter would use. With it comes a button's `value`, in the
    /// form that `ui.update` gives. It gives nothing if no item can have the focus.
    ///
    /// ```rhai
    /// const MENU = #{ id: "heroes", items: [#{ button: "Knight" }, #{ button: "Wizard" }] };
    ///
    /// fn init() { #{} }
    ///
    /// fn tick(world) {
    ///     ui::update(MENU);
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     ui::draw(MENU);
    ///     let id = ui::focused(MENU).id;
    ///     gfx::text(`Play as the ${id}?`, 20, 20, 24, colors::black);
    /// }
    /// ```
    fn focused(menu: Map) -> ?;

    /// Moves the focus to an item, and scrolls to it. Without this, a menu opens where it was left.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const MENU = #{ id: "sure", title: "Erase it?", items: [#{ button: "Yes" }, #{ button: "No" }] };
    ///
    /// fn init() {
    ///     ui::focus(MENU, "No"); // Start on the safe answer.
    ///     #{}
    /// }
    ///
    /// fn tick(world) {
    ///     ui::update(MENU);
    ///     world
    /// }
    ///
    /// fn draw(world) { ui::draw(MENU); }
    /// ```
    fn focus(menu: Map, id: ?) -> ();

    /// Moves the focus to an item, and scrolls to it. Without this, a menu opens where it was left.
    ///
    /// Not while drawing, or at the top level.
    ///
    /// ```rhai
    /// const MENU = #{ id: "sure", title: "Erase it?", items: [#{ button: "Yes" }, #{ button: "No" }] };
    ///
    /// fn init() {
    ///     ui::focus(MENU, "No"); // Start on the safe answer.
    ///     #{}
    /// }
    ///
    /// fn tick(world) {
    ///     ui::update(MENU);
    ///     world
    /// }
    ///
    /// fn draw(world) { ui::draw(MENU); }
    /// ```
    fn focus(menu: Map, id: ?, value: ?) -> ();
}

module vec {
    /// How long a vector is. The length of a velocity is its speed.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let mouse = input::mouse();
    ///     gfx::text("Move the mouse", 20, 20, 24, colors::black);
    ///     gfx::line(0, 0, mouse.x, mouse.y, colors::blue, 4);
    ///     gfx::text(floor(vec::length(mouse)).to_int(), mouse.x + 10, mouse.y, 32, colors::black);
    /// }
    /// ```
    fn length(v: vec2) -> float;

    /// How far it is from one point to another, in a straight line.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let is_near = vec::distance(input::mouse(), vec2(320, 240)) < 100;
    ///     gfx::circle(320, 240, 100, if is_near { colors::red } else { colors::lightgray });
    ///     gfx::text("Move the mouse into the circle", 20, 20, 24, colors::black);
    /// }
    /// ```
    fn distance(a: vec2, b: vec2) -> float;

    /// A vector in the same direction, with a length of 1. Multiply it by a speed to move that way at that speed. Zero stays
    /// zero.
    ///
    /// ```rhai
    /// fn init() { #{ pos: vec2(100, 400) } }
    ///
    /// fn tick(world, dt) {
    ///     let direction = vec::normalize(input::mouse() - world.pos);
    ///     world.pos += direction * 100 * dt;
    ///     world
    /// }
    ///
    /// fn draw(world) {
    ///     gfx::text("It chases the mouse", 20, 20, 24, colors::black);
    ///     gfx::circle(world.pos.x, world.pos.y, 20, colors::maroon);
    /// }
    /// ```
    fn normalize(v: vec2) -> vec2;

    /// The dot product, `a.x * b.x + a.y * b.y`. It is above 0 when two vectors point roughly the same way, and below 0 when
    /// they point apart.
    ///
    /// ```rhai
    /// const GUARD = vec2(320, 240);
    /// const FACING = vec2(1, 0);
    ///
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let is_in_front = vec::dot(FACING, input::mouse() - GUARD) > 0;
    ///     gfx::text(if is_in_front { "I see you!" } else { "Who is there?" }, 20, 20, 24, colors::black);
    ///     gfx::circle(GUARD.x, GUARD.y, 40, colors::blue);
    ///     gfx::circle(GUARD.x + 28, GUARD.y - 8, 8, colors::white);
    /// }
    /// ```
    fn dot(a: vec2, b: vec2) -> float;

    /// The direction in which a vector points, in radians. 0 is to the right, and it grows clockwise.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     gfx::text("The cannon aims at the mouse", 20, 20, 24, colors::black);
    ///     gfx::translate(320, 240);
    ///     gfx::rotate(vec::angle(input::mouse() - vec2(320, 240)));
    ///     gfx::rect(0, -12, 90, 24, colors::darkgray);
    ///     gfx::circle(0, 0, 36, colors::maroon);
    /// }
    /// ```
    fn angle(v: vec2) -> float;

    /// The vector turned clockwise by `angle`, in radians.
    ///
    /// ```rhai
    /// fn init() { #{} }
    /// fn tick(world) { world }
    ///
    /// fn draw(world) {
    ///     let moon = vec2(320, 240) + vec::rotate(vec2(150, 0), clock::seconds());
    ///     gfx::circle(320, 240, 50, colors::blue);
    ///     gfx::circle(moon.x, moon.y, 16, colors::gray);
    /// }
    /// ```
    fn rotate(v: vec2, angle: float) -> vec2;
}
