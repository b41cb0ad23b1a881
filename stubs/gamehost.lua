---@meta
-- Generated from gamehost's description of its API. Do not edit.

---An immutable vector, in single precision.
---@class vec2
---@field x number
---@field y number
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(number|vec2): vec2
---@operator div(number|vec2): vec2
---@operator idiv(number|vec2): vec2
---@operator unm: vec2

---@alias point vec2|{ x: number, y: number }
---@alias box { x: number, y: number, w: number, h: number }
---A number such as `0xRRGGBB`, or "#rgb", "#rrggbb" or "#rrggbbaa".
---@alias color integer|string

bit32 = {}
bit = {}
---@type any
buffer = {}
---@return any
function loadstring(...) end
---@return any
function typeof(...) end
---@return any
function unpack(...) end
---@return any
function table.clear(...) end
---@return any
function table.clone(...) end
---@return any
function table.create(...) end
---@return any
function table.find(...) end
---@return any
function table.freeze(...) end
---@return any
function table.isfrozen(...) end
---@return any
function table.maxn(...) end
---@return any
function math.atan2(...) end
---@return any
function math.clamp(...) end
---@return any
function math.cosh(...) end
---@return any
function math.frexp(...) end
---@return any
function math.ldexp(...) end
---@return any
function math.lerp(...) end
---@return any
function math.log10(...) end
---@return any
function math.map(...) end
---@return any
function math.noise(...) end
---@return any
function math.pow(...) end
---@return any
function math.round(...) end
---@return any
function math.sign(...) end
---@return any
function math.sinh(...) end
---@return any
function math.tanh(...) end
---@return any
function string.split(...) end
---@return any
function bit32.arshift(...) end
---@return any
function bit32.band(...) end
---@return any
function bit32.bnot(...) end
---@return any
function bit32.bor(...) end
---@return any
function bit32.btest(...) end
---@return any
function bit32.bxor(...) end
---@return any
function bit32.byteswap(...) end
---@return any
function bit32.countlz(...) end
---@return any
function bit32.countrz(...) end
---@return any
function bit32.extract(...) end
---@return any
function bit32.lrotate(...) end
---@return any
function bit32.lshift(...) end
---@return any
function bit32.replace(...) end
---@return any
function bit32.rrotate(...) end
---@return any
function bit32.rshift(...) end
---@return any
function bit.arshift(...) end
---@return any
function bit.band(...) end
---@return any
function bit.bnot(...) end
---@return any
function bit.bor(...) end
---@return any
function bit.bswap(...) end
---@return any
function bit.bxor(...) end
---@return any
function bit.lshift(...) end
---@return any
function bit.rol(...) end
---@return any
function bit.ror(...) end
---@return any
function bit.rshift(...) end
---@return any
function bit.tobit(...) end
---@return any
function bit.tohex(...) end

---@alias input_name string
---| "a"
---| "b"
---| "c"
---| "d"
---| "e"
---| "f"
---| "g"
---| "h"
---| "i"
---| "j"
---| "k"
---| "l"
---| "m"
---| "n"
---| "o"
---| "p"
---| "q"
---| "r"
---| "s"
---| "t"
---| "u"
---| "v"
---| "w"
---| "x"
---| "y"
---| "z"
---| "1"
---| "2"
---| "3"
---| "4"
---| "5"
---| "6"
---| "7"
---| "8"
---| "9"
---| "0"
---| "enter"
---| "escape"
---| "backspace"
---| "tab"
---| "space"
---| "minus"
---| "equals"
---| "left_bracket"
---| "right_bracket"
---| "backslash"
---| "semicolon"
---| "apostrophe"
---| "grave"
---| "comma"
---| "period"
---| "slash"
---| "caps_lock"
---| "f1"
---| "f2"
---| "f3"
---| "f4"
---| "f5"
---| "f6"
---| "f7"
---| "f8"
---| "f9"
---| "f10"
---| "f11"
---| "f12"
---| "print_screen"
---| "scroll_lock"
---| "pause"
---| "insert"
---| "home"
---| "page_up"
---| "delete"
---| "end"
---| "page_down"
---| "right"
---| "left"
---| "down"
---| "up"
---| "num_lock"
---| "keypad_divide"
---| "keypad_multiply"
---| "keypad_minus"
---| "keypad_plus"
---| "keypad_enter"
---| "keypad_1"
---| "keypad_2"
---| "keypad_3"
---| "keypad_4"
---| "keypad_5"
---| "keypad_6"
---| "keypad_7"
---| "keypad_8"
---| "keypad_9"
---| "keypad_0"
---| "keypad_period"
---| "iso_backslash"
---| "menu"
---| "left_ctrl"
---| "left_shift"
---| "left_alt"
---| "left_super"
---| "right_ctrl"
---| "right_shift"
---| "right_alt"
---| "right_super"
---| "mouse_left"
---| "mouse_middle"
---| "mouse_right"
---| "mouse_back"
---| "mouse_forward"
---| "pad_a"
---| "pad_b"
---| "pad_x"
---| "pad_y"
---| "pad_back"
---| "pad_guide"
---| "pad_start"
---| "pad_left_thumb"
---| "pad_right_thumb"
---| "pad_left_shoulder"
---| "pad_right_shoulder"
---| "pad_up"
---| "pad_down"
---| "pad_left"
---| "pad_right"
---| "pad_stick_right"
---| "pad_stick_left"
---| "pad_stick_down"
---| "pad_stick_up"
---| "pad_right_stick_right"
---| "pad_right_stick_left"
---| "pad_right_stick_down"
---| "pad_right_stick_up"
---| "pad_left_trigger"
---| "pad_right_trigger"
---| "any"

---@alias axis_name string
---| "pad_left_x"
---| "pad_left_y"
---| "pad_right_x"
---| "pad_right_y"
---| "pad_left_trigger"
---| "pad_right_trigger"

---@class config
---@field title? string The window's title. Default: the file's or folder's name.
---@field id? string Names the folder for saves. Without one they are kept beside the game, and `pack` refuses a game that saves. Default: none.
---@field width? integer Logical width. The window resizes, keeps the aspect, and stays sharp. Default: 640.
---@field height? integer Logical height. Default: 480.
---@field background? color What each frame starts as. Default: `colors.raywhite`.
---@field fps? integer Frame cap. 0 is no cap and no vsync. Default: the display's rate, else 60.
---@field tick_rate? number Steps a second. `dt` is exactly `1 / tick_rate`. Default: 60.
---@field step? string `"variable"` is one step a frame, with the frame's own `dt`, at most 0.25. Default: `"fixed"`.
---@field max_steps_per_frame? integer Times the clock's scale. Time beyond it is dropped and counted. Default: 5.
---@field smooth? boolean `draw` gets `blend(previous, world, alpha)`, so positions trail by up to a step. Default: false.
---@field pixel_art? boolean Positions floored, nearest filter, and whole-number zoom unless the screen is dense. Default: false.
---@field low_res? boolean Draws at the logical size and enlarges that, so shapes and text are pixelated too. Default: false.
---@field scale? number The first window's size, as a multiple of the logical size. Default: 1.
---@field fullscreen? boolean Start in fullscreen. Default: false.
---@field show_metrics? boolean Start with the F3 overlay on. Default: false.
---@field icon? string The path of an image for the window's icon. Default: gamehost's.
---@field files? any[] Patterns of files for `pack` to add, such as `"levels/*.txt"`, or after a `!` to leave out. Default: none.
---@field actions? table Names for lists of inputs. An action hides a key of the same name. Default: none.
---@field players? integer How many can [play together](players.md), up to 8. Default: none.
---@field relay? string The URL of the [relay](online.md) that its rooms are on. Default: none.
---@field keyboards? any[] Maps like `actions`, with which several players share a keyboard. Each adds to `actions` for its player. Default: none.
---@field theme? table How [menus](menus.md#themes) look and sound. Default: ours.
---@field pause_menu? boolean|any[] Escape, Start or a corner button opens [ours](menus.md#the-pause-menu). A list is further items, for `on_menu`. Default: false.
---@field touch? boolean|any[] The [on-screen pad](touch.md). `false` is none, `true` shows it even if the game reads the mouse, and a list is your own. Default: made from the game's actions and keys.
config = {}

---At the start, and after `app.restart(data)`. Required.
---@type fun(data): any
init = nil

---Every step. Required, unless the game has [scenes](scenes.md).
---@type fun(world, dt): any
tick = nil

---Every frame. `alpha` in [0, 1) is the unspent part of a step, and `previous` is the world before the last
---step. Required, unless the game has scenes.
---@type fun(world, alpha, previous): any
draw = nil

---Once for each keyboard press, in order, and never for key repeat. This and the next four get `player` in a
---game with `config.players`.
---@type fun(world, key, player): any
on_key = nil

---When an action of `config.actions` goes down, on any device.
---@type fun(world, name, player): any
on_action = nil

---For typed text, in the user's layout.
---@type fun(world, text, player): any
on_text = nil

---For a message from the program, page or driver around the game, in order with the other input.
---@type fun(world, message, player): any
on_message = nil

---With `config.pause_menu`: when one of the game's own items in it is used.
---@type fun(world, id, value, player): any
on_menu = nil

---With `config.players`: when a player arrives, in order with the other input. Player 1 joins in step 1, and
---everyone joins again after a restart.
---@type fun(world, player): any
on_join = nil

---When a player goes. Their name and saves can still be read.
---@type fun(world, player): any
on_leave = nil

---After a hot reload.
---@type fun(world): any
on_reload = nil

---Before a normal exit. It may save.
---@type fun(world): any
on_quit = nil

---After `init` and each step. True ends the run, with exit status 0.
---@type fun(world): boolean
stop_when = nil

---After `init` and each step. Returning false or a string is a script error.
---@type fun(world): any
check_world = nil

---After `draw`, on a cleared screen, with the finished frame as the image `"@frame"`.
---@type fun(world, seconds): any
post_draw = nil

---Makes a vector.
---@param x number
---@param y number
---@return vec2
---@nodiscard
function vec2(x, y) end

---`a` at `t` = 0, `b` at 1, and in proportion between and beyond.
---@param a number|point
---@param b number|point
---@param t number
---@return any
---@nodiscard
function lerp(a, b, t) end

---`v` kept between `lo` and `hi`. In Rhai it is an integer if all three are.
---@param v number
---@param lo number
---@param hi number
---@return number
---@nodiscard
function clamp(v, lo, hi) end

---A colour from parts in 0..255. They are rounded, and kept in range. A part written as a fraction, such as
---0.5, is an error.
---@param r number
---@param g number
---@param b number
---@param a? number
---@return color
---@nodiscard
function rgb(r, g, b, a) end

---A copy of `t` with the fields of `changes`. A field that is nil in the braces is removed, as by an
---assignment.
---@param t table|any[]|point
---@param changes table
---@return any
---@nodiscard
function with(t, changes) end

---A copy of `t` without `key`.
---@param t table
---@param key any
---@return any
---@nodiscard
function without(t, key) end

---A copy of `t` with `value` at a path such as `{"enemies", 3, "hp"}`. If `value` is a function, it is given
---the old value and returns the new.
---@param t table|any[]
---@param path any[]
---@param value any
---@return any
---@nodiscard
function with_in(t, path, value) end

---A writable copy, for ordinary imperative code: all the way down, or `depth` levels. Shared tables stay
---shared, cycles stay cycles, and closures are copied with what they captured. Classes and top-level
---constants inside it stay themselves.
---@param t table|any[]
---@param depth? number
---@return any
---@nodiscard
function thaw(t, depth) end

---`world` with every field named `x`, `y` or `pos` interpolated. List items pair up by `id` where they have
---one, else by place while the length is unchanged. A map whose `id` changed is not blended.
---@param previous any
---@param world any
---@param alpha number
---@return any
---@nodiscard
function blend(previous, world, alpha) end

---Declares a test. Each runs in a fresh copy of its file. Only in a test file.
---@param name string
---@param body function
function test(name, body) end

---@class gamehost.app
app = {}

---After this step: puts the clock back as it began, clears scenes, menus, timers, systems, tweens, sequences,
---camera and effects, and calls `init(data)`. `rand` goes on, and so do bindings. Not while drawing, or at
---the top level.
---@param data? any
function app.restart(data) end

---Ends the run after this step. Not while drawing, or at the top level.
function app.quit() end

---Sends plain data to the program, page or driver around the game: once, when the step first succeeds. Not
---while drawing, or at the top level.
---@param message any
function app.send(message) end

---Caps the frame rate. 0 is no cap and no vsync. Not while drawing, or at the top level.
---@param fps number
function app.set_fps(fps) end

---Fills the screen, or goes back to a window. Not while drawing, or at the top level.
---@param on boolean
function app.set_fullscreen(on) end

---Shows or hides the pointer. Not while drawing, or at the top level.
---@param on boolean
function app.show_cursor(on) end

---Opens the [pause menu](menus.md#the-pause-menu), as a title's Options button might. Online it opens for
---whoever pressed something in this step. Not while drawing, or at the top level.
function app.pause_menu() end

---Opens a [room](online.md) for this game as it is now. `app.room()` then has its link. Not while drawing, or
---at the top level.
function app.host() end

---Joins a room by its link or its code. The room's world takes the place of this one once it arrives. Not
---while drawing, or at the top level.
---@param link string
function app.join(link) end

---Takes a player's machine out of its room. With no `player`, it is the one whose input is being handled, or
---else whoever pressed something in this step, or else everyone. Not while drawing, or at the top level.
---@param player? number
function app.leave(player) end

---Nothing offline, or this machine's `status`, `code`, `link` and `error`. The status is `"connecting"`,
---`"waiting"`, `"playing"`, `"watching"`, `"paused"`, `"reconnecting"` or `"failed"`. Only in `draw` and
---`post_draw`.
---@return any
function app.room() end

---@class gamehost.assets
assets = {}

---An image's width and height, or one frame's for an Aseprite sheet.
---@param path string
---@return vec2
function assets.image_size(path) end

---The seconds that one loop of an Aseprite tag takes, or of the whole sheet. For a tag with a Repeat, the
---seconds until it ends.
---@param path string
---@param tag? string
---@return number
function assets.anim_length(path, tag) end

---An Aseprite sheet's slices by name, as boxes `{x, y, w, h}` in one frame, by default 0. A slice may also
---have a `pivot` and the `center` box of nine patches, both from its own top-left.
---@param path string
---@param frame? number
---@return table
function assets.slices(path, frame) end

---A JSON file as plain data, without the fields that are `null`. In a list, `null` is `()` in Rhai and a gap
---in Lua.
---@param path string
---@return any
function assets.json(path) end

---A spreadsheet's CSV file as a list of maps, by the names in its header. A column whose cells are all
---numbers, or all `true` and `false`, gives those, and any other gives text. An empty cell is left out.
---[Tables](assets.md#tables-from-a-spreadsheet) has the rules.
---@param path string
---@return any[]
function assets.csv(path) end

---A text file's contents, with `\n` for every line end.
---@param path string
---@return string
function assets.text(path) end

---A map as `{width, height, tile_width, tile_height, layers, objects, properties}`, with layers by name, and
---objects as `{id, name, class, x, y, w, h, properties}` from their top-left. An object may also have
---`points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map a `background`. `level` is the
---name of [one in an LDtk project](assets.md#ldtk), or its index in `levels`; it is the first unless given.
---@param path string
---@param level? string|number
---@return table
function assets.map(path, level) end

---@class gamehost.camera
camera = {}

---Until this handler ends, `camera` calls act on that player's own camera, which starts as a copy of the
---common one. With no player they act on the common one.
---@param player? number
function camera.select(player) end

---Heads for a point at the end of each step. It covers about two thirds of the way in `lag` seconds. Not
---while drawing, or at the top level.
---@param x number
---@param y number
---@param lag? number
function camera.follow(x, y, lag) end

---Goes there at once, and stops following. Not while drawing, or at the top level.
---@param x number
---@param y number
function camera.jump(x, y) end

---Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds. Not while
---drawing, or at the top level.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
function camera.bounds(x, y, w, h) end

---Magnifies, at once or over `seconds`. Not while drawing, or at the top level.
---@param zoom number
---@param seconds? number
function camera.zoom(zoom, seconds) end

---A shake that dies away. It takes nothing from `rand`, and does not cut a stronger one short. Not while
---drawing, or at the top level.
---@param pixels number
---@param seconds number
function camera.shake(pixels, seconds) end

---The world point at the middle of the view, shake aside.
---@return vec2
---@nodiscard
function camera.position() end

---The world point at a point of the screen, given as `x, y` or as one `vec2`.
---@param x number|point
---@param y? number
---@return vec2
---@nodiscard
function camera.to_world(x, y) end

---Where a world point is on the screen.
---@param x number|point
---@param y? number
---@return vec2
---@nodiscard
function camera.to_screen(x, y) end

---@class gamehost.clock
clock = {}

---Steps so far: 0 in `init`, 1 in the first `tick`.
---@return integer
---@nodiscard
function clock.ticks() end

---Game time so far.
---@return number
---@nodiscard
function clock.seconds() end

---The length of a step.
---@return number
---@nodiscard
function clock.dt() end

---Steps in a second of game time.
---@return number
---@nodiscard
function clock.rate() end

---Changes the rate, and so `dt`. `seconds` does not jump. Not while drawing, or at the top level.
---@param hz number
function clock.set_rate(hz) end

---Seconds of game time in a real second.
---@return number
---@nodiscard
function clock.scale() end

---Slow motion or fast forward: fewer or more steps in a real second, with the same `dt`. Not while drawing,
---or at the top level.
---@param scale number
function clock.set_scale(scale) end

---Zeroes `ticks` and `seconds`. Timers and effects keep their remaining time. Not while drawing, or at the
---top level.
function clock.reset() end

---From the next step, `seconds`, timers, systems, camera and effects hold. `tick` and the input handlers
---still run. Not while drawing, or at the top level.
---@param on boolean
function clock.set_paused(on) end

---Whether the clock is paused.
---@return boolean
---@nodiscard
function clock.paused() end

---@class gamehost.collide
collide = {}

---Whether two boxes overlap.
---@param a box
---@param b box
---@return boolean
---@nodiscard
function collide.overlaps(a, b) end

---Whether the point is in the box, which includes its top and left edges only.
---@param box box
---@param point point
---@return boolean
---@nodiscard
function collide.contains(box, point) end

---Whether a circle overlaps a box.
---@param center point
---@param r number
---@param box box
---@return boolean
---@nodiscard
function collide.circle_box(center, r, box) end

---Whether two circles overlap.
---@param a point
---@param ra number
---@param b point
---@param rb number
---@return boolean
---@nodiscard
function collide.circles(a, ra, b, rb) end

---The boxes, or circles `{x, y, r}`, that overlap: a flat list of indices `i1, j1, i2, j2` and so on, in
---rising order. `j` is one of `others`, or with one list an item after `i`.
---@param items any[]
---@param others? any[]
---@return any[]
---@nodiscard
function collide.pairs(items, others) end

---Moves a box by `delta`, sliding along what it hits, and gives `{x, y, floor, ceiling, left, right}`: where
---it ends, and which sides were stopped.
---@param box box
---@param delta point
---@param obstacles any[]|table
---@return table
---@nodiscard
function collide.move(box, delta, obstacles) end

---The first hit between two points as `{x, y, normal, distance}`, or nothing; a ray that starts inside an
---obstacle hits it at distance 0.
---@param from point
---@param to point
---@param obstacles any[]|table
---@return any
---@nodiscard
function collide.raycast(from, to, obstacles) end

---What can be seen from a point, up to `r` away, as the corners of a polygon in clockwise order. It is what
---`gfx.light` lights, and is empty from inside an obstacle.
---@param point point
---@param r number
---@param obstacles any[]|table
---@return any[]
---@nodiscard
function collide.visible(point, r, obstacles) end

---@class gamehost.colors
colors = {}
colors.lightgray = 0xC8C8C8
colors.gray = 0x828282
colors.darkgray = 0x505050
colors.yellow = 0xFDF900
colors.gold = 0xFFCB00
colors.orange = 0xFFA100
colors.pink = 0xFF6DC2
colors.red = 0xE62937
colors.maroon = 0xBE2137
colors.green = 0x00E430
colors.lime = 0x009E2F
colors.darkgreen = 0x00752C
colors.skyblue = 0x66BFFF
colors.blue = 0x0079F1
colors.darkblue = 0x0052AC
colors.purple = 0xC87AFF
colors.violet = 0x873CBE
colors.darkpurple = 0x701F7E
colors.beige = 0xD3B083
colors.brown = 0x7F6A4F
colors.darkbrown = 0x4C3F2F
colors.white = 0xFFFFFF
colors.black = 0x000000
colors.blank = 0xFF000000
colors.magenta = 0xFF00FF
colors.raywhite = 0xF5F5F5

---The colour with its opacity set to `amount`, in 0..1.
---@param color color
---@param amount number
---@return color
---@nodiscard
function colors.alpha(color, amount) end

---`a` at `t` = 0 and `b` at 1.
---@param a color
---@param b color
---@param t number
---@return color
---@nodiscard
function colors.mix(a, b, t) end

---@class gamehost.ease
ease = {}

---A steady pace.
---@param t number
---@return number
---@nodiscard
function ease.linear(t) end

---A sine curve, a little slow at the start.
---@param t number
---@return number
---@nodiscard
function ease.sine_in(t) end

---A sine curve, a little slow at the end.
---@param t number
---@return number
---@nodiscard
function ease.sine_out(t) end

---A sine curve, a little slow at both ends.
---@param t number
---@return number
---@nodiscard
function ease.sine_in_out(t) end

---A square curve, slow at the start.
---@param t number
---@return number
---@nodiscard
function ease.quad_in(t) end

---A square curve, slow at the end.
---@param t number
---@return number
---@nodiscard
function ease.quad_out(t) end

---A square curve, slow at both ends.
---@param t number
---@return number
---@nodiscard
function ease.quad_in_out(t) end

---A cubic curve, slower than `quad` at the start.
---@param t number
---@return number
---@nodiscard
function ease.cubic_in(t) end

---A cubic curve, slower than `quad` at the end.
---@param t number
---@return number
---@nodiscard
function ease.cubic_out(t) end

---A cubic curve, slower than `quad` at both ends.
---@param t number
---@return number
---@nodiscard
function ease.cubic_in_out(t) end

---A fourth-power curve, slower than `cubic` at the start.
---@param t number
---@return number
---@nodiscard
function ease.quart_in(t) end

---A fourth-power curve, slower than `cubic` at the end.
---@param t number
---@return number
---@nodiscard
function ease.quart_out(t) end

---A fourth-power curve, slower than `cubic` at both ends.
---@param t number
---@return number
---@nodiscard
function ease.quart_in_out(t) end

---A fifth-power curve, slower than `quart` at the start.
---@param t number
---@return number
---@nodiscard
function ease.quint_in(t) end

---A fifth-power curve, slower than `quart` at the end.
---@param t number
---@return number
---@nodiscard
function ease.quint_out(t) end

---A fifth-power curve, slower than `quart` at both ends.
---@param t number
---@return number
---@nodiscard
function ease.quint_in_out(t) end

---An exponential curve, almost still at the start.
---@param t number
---@return number
---@nodiscard
function ease.expo_in(t) end

---An exponential curve, almost still at the end.
---@param t number
---@return number
---@nodiscard
function ease.expo_out(t) end

---An exponential curve, almost still at both ends.
---@param t number
---@return number
---@nodiscard
function ease.expo_in_out(t) end

---An arc of a circle, slow at the start.
---@param t number
---@return number
---@nodiscard
function ease.circ_in(t) end

---An arc of a circle, slow at the end.
---@param t number
---@return number
---@nodiscard
function ease.circ_out(t) end

---An arc of a circle, slow at both ends.
---@param t number
---@return number
---@nodiscard
function ease.circ_in_out(t) end

---Overshoots a little at the start.
---@param t number
---@return number
---@nodiscard
function ease.back_in(t) end

---Overshoots a little at the end.
---@param t number
---@return number
---@nodiscard
function ease.back_out(t) end

---Overshoots a little at both ends.
---@param t number
---@return number
---@nodiscard
function ease.back_in_out(t) end

---Wobbles like a spring at the start.
---@param t number
---@return number
---@nodiscard
function ease.elastic_in(t) end

---Wobbles like a spring at the end.
---@param t number
---@return number
---@nodiscard
function ease.elastic_out(t) end

---Wobbles like a spring at both ends.
---@param t number
---@return number
---@nodiscard
function ease.elastic_in_out(t) end

---Bounces like a ball at the start.
---@param t number
---@return number
---@nodiscard
function ease.bounce_in(t) end

---Bounces like a ball at the end.
---@param t number
---@return number
---@nodiscard
function ease.bounce_out(t) end

---Bounces like a ball at both ends.
---@param t number
---@return number
---@nodiscard
function ease.bounce_in_out(t) end

---@class gamehost.expect
expect = {}

---Fails unless they are equal all the way down, and shows the first difference. Only in a test file.
---@param actual any
---@param expected any
---@param note? string
function expect.eq(actual, expected, note) end

---Fails if they are further apart than `tolerance`, which is 0.000001 by default. Only in a test file.
---@param actual number|point
---@param expected number|point
---@param tolerance? number
---@param note? string
function expect.near(actual, expected, tolerance, note) end

---Fails if it is false or nothing. Only in a test file.
---@param value any
---@param note? string
function expect.truthy(value, note) end

---Compares the frame with `snapshots/<this file's name>/<name>.png`. It forgives a change in how edges are
---smoothed, but not a shape moved by a pixel, or another colour. Only in a test file.
---@param game game
---@param name string
function expect.frame(game, name) end

---Fails unless `body` raises an error, one that holds `text` if that is given. Gives the error's message.
---Only in a test file.
---@param body function
---@param text? string
---@return string
function expect.fails(body, text) end

---@class gamehost.fx
fx = {}

---Covers the screen with a colour that fades away. Not while drawing, or at the top level.
---@param color color
---@param seconds number
function fx.flash(color, seconds) end

---Fades the screen until `amount` of it, in 0..1, is that colour, and stays there. Not while drawing, or at
---the top level.
---@param color color
---@param amount number
---@param seconds number
function fx.fade_to(color, amount, seconds) end

---Shows one colour as another, in shapes, text and sprites. Swapping it for itself ends that. Not while
---drawing, or at the top level.
---@param from color
---@param to color
function fx.swap(from, to) end

---Shows each of the colours as the next, then the one after, round and round. Not while drawing, or at the
---top level.
---@param colors any[]
---@param steps_per_second number
function fx.cycle(colors, steps_per_second) end

---Ends every flash, fade, swap and cycle, and removes the particles. Not while drawing, or at the top level.
function fx.clear() end

---Lets out a burst of particles. Not while drawing, or at the top level.
---@param x number
---@param y number
---@param options? table
function fx.emit(x, y, options) end

---@class gamehost.gfx
gfx = {}

---Fills the screen, or the clip if there is one. Each frame starts cleared to `config.background`. Only in
---`draw` and `post_draw`.
---@param color color
function gfx.clear(color) end

---A filled rectangle from its top-left. A negative size reaches left or up. The option `radius` rounds its
---corners. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color color
---@param options? table
function gfx.rect(x, y, w, h, color, options) end

---The edge of a rectangle. The option `radius` rounds its corners. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color color
---@param thickness? number
---@param options? table
function gfx.rect_outline(x, y, w, h, color, thickness, options) end

---A filled circle from its centre. A radius of 0 or less draws nothing. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param r number
---@param color color
function gfx.circle(x, y, r, color) end

---The edge of a circle. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param r number
---@param color color
---@param thickness? number
function gfx.circle_outline(x, y, r, color, thickness) end

---A filled ellipse from its centre. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color color
function gfx.ellipse(x, y, rx, ry, color) end

---The edge of an ellipse. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color color
---@param thickness? number
function gfx.ellipse_outline(x, y, rx, ry, color, thickness) end

---The slice of a circle between two angles. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param r number
---@param from number
---@param to number
---@param color color
function gfx.pie(x, y, r, from, to, color) end

---The edge of a circle between two angles. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param r number
---@param from number
---@param to number
---@param color color
---@param thickness? number
function gfx.arc(x, y, r, from, to, color, thickness) end

---A straight line with square ends. Only in `draw` and `post_draw`.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color color
---@param thickness? number
function gfx.line(x1, y1, x2, y2, color, thickness) end

---A filled polygon, which may be concave or cross itself. `points` is a list of `vec2`, of `x, y` pairs, or
---of plain numbers: x1, y1, x2, y2 and so on. Only in `draw` and `post_draw`.
---@param points any[]
---@param color color
function gfx.polygon(points, color) end

---The edge of a polygon. If that crosses itself, the edge is centred on its points. Only in `draw` and
---`post_draw`.
---@param points any[]
---@param color color
---@param thickness? number
function gfx.polygon_outline(points, color, thickness) end

---A line through points, with whole joins: a translucent one has no darker corners. Only in `draw` and
---`post_draw`.
---@param points any[]
---@param color color
---@param thickness? number
function gfx.polyline(points, color, thickness) end

---A box that goes from one colour to another: `"down"` unless given, `"right"`, or `"radial"`, from its
---middle to the ellipse that fits it. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param w number
---@param h number
---@param from color
---@param to color
---@param direction? string
function gfx.gradient(x, y, w, h, from, to, direction) end

---Triangles, from three vertices each, whose edges are not smoothed. A vertex is a map or a list of `x`, `y`,
---`color`, `u` and `v`. Its colour is white unless given, and `u` and `v` go from 0 to 1 over the image. Only
---in `draw` and `post_draw`.
---@param vertices any[]
---@param image? string
function gfx.mesh(vertices, image) end

---Draws text, or a number, from its top-left. Only in `draw` and `post_draw`.
---@param text string|number|any[]
---@param x number
---@param y number
---@param size number
---@param color color
---@param options? table
function gfx.text(text, x, y, size, color, options) end

---The width and height that `gfx.text` would fill. It works in any handler.
---@param text string|number|any[]
---@param size number
---@param options? table
---@return vec2
---@nodiscard
function gfx.text_size(text, size, options) end

---Draws an image from its top-left. Only in `draw` and `post_draw`.
---@param path string
---@param x number
---@param y number
---@param options? table
function gfx.sprite(path, x, y, options) end

---Draws a sprite at each item's `x` and `y`. An item's own `frame`, `rotation`, `scale`, `tint`, `flip_x` and
---`flip_y` take the place of the options', and its other fields are ignored. Only in `draw` and `post_draw`.
---@param path string
---@param items any[]
---@param options? table
function gfx.sprites(path, items, options) end

---Draws a grid as an image, a cell to a pixel. Cells are colours, or keys of `palette`. One that is `false`,
---or no key, is transparent. Only in `draw` and `post_draw`.
---@param grid table
---@param x number
---@param y number
---@param palette? table|any[]
function gfx.pixels(grid, x, y, palette) end

---The view's logical size.
---@return vec2
---@nodiscard
function gfx.size() end

---Saves the transform, the clip, the mode and the shader. Only in `draw` and `post_draw`.
function gfx.push() end

---Goes back to what the matching `gfx.push` saved. Only in `draw` and `post_draw`.
function gfx.pop() end

---Moves the origin. Only in `draw` and `post_draw`.
---@param x number
---@param y number
function gfx.translate(x, y) end

---Turns clockwise about the origin. Only in `draw` and `post_draw`.
---@param angle number
function gfx.rotate(angle) end

---Stretches from the origin. `sy` is `sx` unless given. Only in `draw` and `post_draw`.
---@param sx number
---@param sy? number
function gfx.scale(sx, sy) end

---Draws only inside this box, and inside any clip already set. A rotated box clips to the upright one round
---it. Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param w number
---@param h number
function gfx.clip(x, y, w, h) end

---How colours combine: `"alpha"` paints over, `"add"` brightens and `"multiply"` darkens. Only in `draw` and
---`post_draw`.
---@param mode string
function gfx.mode(mode) end

---Draws in screen coordinates, with no camera and no earlier transform, as for a score. Only in `draw` and
---`post_draw`.
function gfx.screen() end

---Draws through the frame's camera again, or a player's, shake included, with no earlier transform. With
---`area` it draws only in that box of the screen, until `gfx.screen`, `gfx.camera` or `gfx.pop`. It also
---selects that camera, and works in `post_draw` too. Only in `draw` and `post_draw`.
---@param player? number
---@param area? box
function gfx.camera(player, area) end

---Puts later drawing in order of `z`, lowest first, at the next `gfx.pop`. Ties keep their order, and what
---came before the first `gfx.depth` stays below. Only in `draw` and `post_draw`.
---@param z number
function gfx.depth(z) end

---A `gfx.push` that also sends drawing to a new layer, with the camera and the transform kept. The matching
---`gfx.pop` lays it over what is below. Only in `draw` and `post_draw`.
---@param options? table
function gfx.layer(options) end

---A light that fades out at `r`, with the shadows of any obstacles that `collide.move` takes. It adds its
---colour whatever `gfx.mode` is, so draw it in a dark layer that multiplies. See [Lights](drawing.md#lights).
---Only in `draw` and `post_draw`.
---@param x number
---@param y number
---@param r number
---@param color color
---@param obstacles? any[]|table
function gfx.light(x, y, r, color, obstacles) end

---Sends later drawing through a shader, until the next `gfx.pop` or a call with no path. Only in `draw` and
---`post_draw`.
---@param path? string
---@param uniforms? table
function gfx.shader(path, uniforms) end

---Draws the particles of a group, or those that have none, oldest first. Only in `draw` and `post_draw`.
---@param group? string
function gfx.particles(group) end

---Draws the outline of every shape and joint. Only in `draw` and `post_draw`.
---@param space table
function gfx.physics(space) end

---Draws a map from its path, or one layer with its changes; the options are `x`, `y` and, with a path,
---`layer`: the name of the one layer or group to draw, and `level`, as for `assets.map`. Only in `draw` and
---`post_draw`.
---@param map string|table
---@param options? table
function gfx.map(map, options) end

---@class gamehost.grid
grid = {}

---A grid with `fill` in every cell. If that is a table, each has its own copy, unless it is a class or
---another top-level table with functions.
---@param width number
---@param height number
---@param fill any
---@return table
---@nodiscard
function grid.make(width, height, fill) end

---A grid from a list of strings of one length, with a character in each cell.
---@param rows any[]
---@return table
---@nodiscard
function grid.parse(rows) end

---What a cell holds, or nothing outside the grid.
---@param g table
---@param x number
---@param y number
---@return any
---@nodiscard
function grid.get(g, x, y) end

---A new grid with one cell changed.
---@param g table
---@param x number
---@param y number
---@param value any
---@return table
---@nodiscard
function grid.set(g, x, y, value) end

---Whether the grid has that cell.
---@param g table
---@param x number
---@param y number
---@return boolean
---@nodiscard
function grid.inside(g, x, y) end

---The places above, right of, below and left of a cell, without those outside the grid. The option `diagonal`
---adds its corners.
---@param g table
---@param x number
---@param y number
---@param options? table
---@return any[]
---@nodiscard
function grid.neighbors(g, x, y, options) end

---A shortest path, as the places after `from` up to `to`, or nothing if there is none. The options are
---`walls`, a list of cell values (by default `"#"`, `true` and 1), and `diagonal`, which cuts no corners. On
---a tile layer it takes points, avoids solid tiles and gives the tiles' centres.
---@param g table
---@param from table|point
---@param to table|point
---@param options? table
---@return any
---@nodiscard
function grid.path(g, from, to, options) end

---@class gamehost.input
input = {}

---Whether it is held. The quickest tap is down for one step.
---@param name input_name
---@param player? number
---@return boolean
function input.down(name, player) end

---Whether it went down in this step.
---@param name input_name
---@param player? number
---@return boolean
function input.pressed(name, player) end

---Whether it came up in this step.
---@param name input_name
---@param player? number
---@return boolean
function input.released(name, player) end

---True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds, as
---menus need. It goes on while the clock is paused.
---@param name input_name
---@param delay? number
---@param interval? number
---@param player? number
---@return boolean
function input.repeated(name, delay, interval, player) end

---The name of a key or button that went down in this step, on any device, or nothing.
---@param player? number
---@return any
---@nodiscard
function input.last_pressed(player) end

---Gives one of `config.actions` other inputs. It rewinds and replays, and outlasts `app.restart`; save it
---yourself to keep it. Not while drawing, or at the top level.
---@param action input_name
---@param inputs string|any[]
---@param player? number
function input.bind(action, inputs, player) end

---The names of an action's inputs.
---@param action input_name
---@param player? number
---@return any[]
---@nodiscard
function input.bindings(action, player) end

---What is printed on that key in the player's layout, or on their pad. For an action, its first input on the
---device in use. It differs between machines, so only drawing may ask. Only in `draw` and `post_draw`.
---@param name input_name
---@param player? number
---@return string
function input.label(name, player) end

---A direction from four inputs, never longer than 1. A stick gives anything between.
---@param left input_name
---@param right input_name
---@param up input_name
---@param down input_name
---@param player? number
---@return vec2
---@nodiscard
function input.vector(left, right, up, down, player) end

---A pad's axis, from -1 to 1. It is 0 within the dead zone of 0.2, and rises evenly from there.
---@param name axis_name
---@param player? number
---@return number
function input.axis(name, player) end

---The pointer, in logical pixels. Of several, it is the one that moved last.
---@param player? number
---@return vec2
---@nodiscard
function input.mouse(player) end

---The fingers on the screen, oldest first, as `{id, x, y}` in logical pixels. The first to land is also the
---mouse.
---@param player? number
---@return any[]
---@nodiscard
function input.touches(player) end

---Those that landed in this step, each where it landed.
---@param player? number
---@return any[]
---@nodiscard
function input.touches_pressed(player) end

---Those that lifted in this step, each where it was last.
---@param player? number
---@return any[]
---@nodiscard
function input.touches_released(player) end

---Notches turned in this step; away from the user is positive.
---@param player? number
---@return number
---@nodiscard
function input.wheel(player) end

---Shakes that player's pad, or every pad, at a strength from 0 to 1 and for at most 10 seconds. It replaces
---any rumble before it, so 0 stops one. Not while drawing, or at the top level.
---@param strength number
---@param seconds number
---@param player? number
function input.rumble(strength, seconds, player) end

---@class gamehost.list
list = {}

---What `change(item, index)` gives for each item. A nil is left out.
---@param items any[]
---@param change function
---@return any[]
function list.map(items, change) end

---The items for which `keep(item, index)` is true.
---@param items any[]
---@param keep function
---@return any[]
function list.filter(items, keep) end

---The first item for which `matches(item, index)` is true, and its index.
---@param items any[]
---@param matches function
---@return any
function list.find(items, matches) end

---One list after another.
---@param items any[]
---@param more any[]
---@return any[]
---@nodiscard
function list.joined(items, more) end

---Runs `total = combine(total, item)` over the items, from `start`.
---@param items any[]
---@param start any
---@param combine function
---@return any
function list.fold(items, start, combine) end

---Whole numbers from `first` to `last`, both included. With one argument, from 1 to it.
---@param first number
---@param last? number
---@param step? number
---@return any[]
---@nodiscard
function list.range(first, last, step) end

---With `item` added at the end.
---@param items any[]
---@param item any
---@return any[]
---@nodiscard
function list.appended(items, item) end

---Without the item at `index`.
---@param items any[]
---@param index number
---@return any[]
---@nodiscard
function list.removed(items, index) end

---In rising order of `key(item)`, a number or a string. Ties keep their order.
---@param items any[]
---@param key function
---@return any[]
function list.sorted_by(items, key) end

---@class gamehost.noise
noise = {}

---Smooth noise from -1 to 1, with hills about 1 wide. `y` and `z` are 0 unless given, and the options may
---follow any coordinate: a whole `seed`, which is 0 unless given, and from 1 to 16 `octaves` of ever finer
---detail.
---@param x number
---@param y? number|table
---@param z? number|table
---@param options? table
---@return number
---@nodiscard
function noise.at(x, y, z, options) end

---@class gamehost.physics
physics = {}

---The space one `clock.dt()` later, with its bodies in the same order. Its `touching` lists `{a, b}` for the
---pairs that touch, `contacts` lists `{a, b, x, y, normal, impulse}` for those that began to, and
---`separations` lists `{a, b}` for those that ceased. The same space always gives the same next one, so you
---can look ahead.
---@param space table
---@return table
---@nodiscard
function physics.step(space) end

---A new body, whose velocity has changed by `impulse` over its mass. Away from its centre, at `point` in the
---space, that also spins it.
---@param body table
---@param impulse point
---@param point? point
---@return table
---@nodiscard
function physics.impulse(body, impulse, point) end

---Its area in square pixels, times its `density`.
---@param body table
---@return number
---@nodiscard
function physics.mass(body) end

---The first hit between two points as `{id, x, y, normal, distance}`, or nothing. It passes through sensors,
---and through a body that it starts in.
---@param space table
---@param from point
---@param to point
---@return any
---@nodiscard
function physics.raycast(space, from, to) end

---The first thing that would stop a shape or a body on its way between two points, as `{id, x, y, normal,
---distance, center}`, or nothing. They touch at `x`, `y`, with the shape at `center`. It passes through
---sensors, the body with its own `id`, and what it only slides along or leaves.
---@param space table
---@param shape table
---@param from point
---@param to point
---@return any
---@nodiscard
function physics.shapecast(space, shape, from, to) end

---The ids of the bodies that overlap a box or hold a point, in their order.
---@param space table
---@param area box|point
---@return any[]
---@nodiscard
function physics.query(space, area) end

---A static body with the `id`, place, rotation and shape of one of a map's objects. It has the object's
---`name`, `class` and each of its properties as fields, so a property such as `kind` or `bounce` counts.
---@param object table
---@return table
---@nodiscard
function physics.from_object(object) end

---@class gamehost.players
players = {}

---Those who have joined, in rising order. It is empty in `init`.
---@return any[]
---@nodiscard
function players.list() end

---The name that they gave, or one such as `"Player 2"`.
---@param player number
---@return string
---@nodiscard
function players.name(player) end

---The players at this machine, its first player first. Only drawing may ask. Only in `draw` and `post_draw`.
---@return any[]
function players.here() end

---The round trip to a player in seconds, or nothing for one who is here. Only drawing may ask. Only in `draw`
---and `post_draw`.
---@param player number
---@return any
function players.ping(player) end

---@class gamehost.rand
rand = {}

---From 0 up to, but not including, 1. Not at the top level.
---@return number
function rand.float() end

---From `lo` up to `hi`. Not at the top level.
---@param lo number
---@param hi number
---@return number
function rand.range(lo, hi) end

---From `lo` to `hi`, both included. Not at the top level.
---@param lo number
---@param hi number
---@return integer
function rand.int(lo, hi) end

---True with probability `p`, in 0..1. Not at the top level.
---@param p number
---@return boolean
function rand.chance(p) end

---One of the items. Not at the top level.
---@param items any[]
---@return any
function rand.pick(items) end

---The items in a random order. Not at the top level.
---@param items any[]
---@return any[]
function rand.shuffled(items) end

---Starts the stream again from `n`. Not at the top level.
---@param n number
function rand.seed(n) end

---@class gamehost.save
save = {}

---Saves `value` under `name`; saving nothing (`nil`, or `()` in Rhai) removes the name. Not while drawing, or
---at the top level.
---@param name string
---@param value any
---@param player? number
function save.write(name, value, player) end

---The value last saved under `name`, or a copy of `default` if there is none, or if it names code that the
---game no longer has.
---@param name string
---@param default? any
---@param player? number
---@return any
function save.read(name, default, player) end

---@class gamehost.scene
scene = {}

---Leaves the top scene, if there is one, and enters this one with `data`. Not while drawing, or at the top
---level.
---@param scene string|table
---@param data? any
---@param options? table
function scene.replace(scene, data, options) end

---Covers the top scene with this one, as a dialogue or a map does. Not while drawing, or at the top level.
---@param scene string|table
---@param data? any
---@param options? table
function scene.push(scene, data, options) end

---Leaves the top scene. The one under it goes on, and its `resume` gets `data`. Not while drawing, or at the
---top level.
---@param data? any
---@param options? table
function scene.pop(data, options) end

---The name of the top scene, or nothing: `"play"` for a module or a global, and `"main.lua:play"` for a local
---table.
---@return any
---@nodiscard
function scene.current() end

---@class gamehost.sequence
sequence = {}

---Starts one, and gives an id. With the option `looping` it starts again at its end. Not while drawing, or at
---the top level.
---@param steps any[]
---@param options? table
---@return integer
function sequence.start(steps, options) end

---Stops it where it is. An id that has ended is fine. Not while drawing, or at the top level.
---@param id number
function sequence.cancel(id) end

---Stops every sequence where it is. Not while drawing, or at the top level.
function sequence.cancel_all() end

---Whether it has yet to end.
---@param id number
---@return boolean
---@nodiscard
function sequence.running(id) end

---Skips to its end in this step: each call and `set` still happens, each tween ends on its value, and nothing
---waits. Not while drawing, or at the top level.
---@param id number
function sequence.finish(id) end

---@class gamehost.sim
sim = {}

---Starts a game in either language, from a path beside the test file. Options: `seed` (0), `world` (replaces
---what `init` returns), `scene` (the name of one to enter instead, before `world` is put in), `saves` (a map
---of saved values), `players` (how many join in step 1) and `lag` (in milliseconds: each then has [a
---simulated machine](testing.md#several-players)). Only in a test file.
---@param path string
---@param options? table
---@return game
function sim.load(path, options) end

---@class gamehost.sound
sound = {}

---Plays a file or a recipe, such as a map whose `preset` is `"coin"`, and gives its id; the options are
---`volume`, `pitch` (2 is an octave up and twice as fast), `pan` (-1 left to 1 right), `at` (a point in the
---world), `lowpass` (in Hz) and `looping`. Not while drawing, or at the top level.
---@param sound string|table|any[]
---@param options? table
---@return integer
function sound.play(sound, options) end

---The same recipe with every field filled in, such as those that a `preset` and a `seed` choose.
---@param recipe table|any[]
---@return table
---@nodiscard
function sound.recipe(recipe) end

---Changes the given options of a sound that is playing. Not while drawing, or at the top level.
---@param id number
---@param options table
function sound.set(id, options) end

---Stops a sound. Not while drawing, or at the top level.
---@param id number
function sound.stop(id) end

---Loops a file or a song at `volume`, cross-fading from the last over `fade` seconds; if it is already
---playing it goes on, at the new `volume` if one is given. `tempo` gives a file's beats a minute, or replaces
---a song's. Not while drawing, or at the top level.
---@param music string|table
---@param options? table
function sound.music(music, options) end

---Beats since the music began, with a fraction, counted by steps. It is 0 unless a song is playing, or a file
---with the option `tempo`.
---@return number
---@nodiscard
function sound.beat() end

---Holds the music where it is, or lets it go on. Not while drawing, or at the top level.
---@param on boolean
function sound.pause_music(on) end

---Stops the music, at once or over `fade` seconds. Not while drawing, or at the top level.
---@param fade? number
function sound.stop_music(fade) end

---Beeps with a `"square"` (the default), `"sine"`, `"triangle"`, `"saw"` or `"noise"` wave, and gives an id.
---The options are those of `sound.play`, but a tone does not loop. Not while drawing, or at the top level.
---@param hz number
---@param seconds number
---@param wave? string
---@param options? table
---@return integer
function sound.tone(hz, seconds, wave, options) end

---Sets the volume of everything, or of the bus `"music"` or `"effects"`. The two multiply. Not while drawing,
---or at the top level.
---@param volume number
---@param bus? string
function sound.volume(volume, bus) end

---Replaces the filter of the bus `"music"`, `"effects"` or `"all"`: `lowpass` in Hz, `echo` and `reverb` from
---0 to 1, and `echo_time` in seconds. What is left out is off. Not while drawing, or at the top level.
---@param bus string
---@param filter? table
function sound.filter(bus, filter) end

---@class gamehost.systems
systems = {}

---Runs it in every step from the next. Gives an id. Not while drawing, or at the top level.
---@param f function|string
---@param data? any
---@return integer
function systems.attach(f, data) end

---Stops it at once, also from inside itself. Not while drawing, or at the top level.
---@param id number
function systems.detach(id) end

---@class gamehost.tiles
tiles = {}

---The tile at a point, or 0 where there is none.
---@param layer table
---@param point point
---@return integer
---@nodiscard
function tiles.at(layer, point) end

---The centre of the cell at a point.
---@param layer table
---@param point point
---@return vec2
---@nodiscard
function tiles.center(layer, point) end

---A new layer with that tile at a point, or at each of a list of points; 0 clears it. Without `tile`, each
---point is `{x, y, tile}`, as `tiles.find` gives. One call for many is much faster than one for each.
---@param layer table
---@param points point|any[]
---@param tile? number
---@return table
---@nodiscard
function tiles.set(layer, points, tile) end

---The tiles that overlap a box, or all of the layer's, as boxes `{x, y, w, h, tile}`.
---@param layer table
---@param box? box
---@return any[]
---@nodiscard
function tiles.find(layer, box) end

---A tile's custom properties and its `class`, or without `tile` the layer's own properties.
---@param layer table
---@param tile? number
---@return table
---@nodiscard
function tiles.properties(layer, tile) end

---@class gamehost.timer
timer = {}

---Fires once. Gives an id. Not while drawing, or at the top level.
---@param seconds number
---@param f function|string
---@param data? any
---@return integer
function timer.after(seconds, f, data) end

---Fires again and again, without drift: several times a step if need be, and once a step for 0. Gives an id.
---Not while drawing, or at the top level.
---@param seconds number
---@param f function|string
---@param data? any
---@return integer
function timer.every(seconds, f, data) end

---Stops a timer. An id that has ended is fine. Not while drawing, or at the top level.
---@param id number
function timer.cancel(id) end

---Stops every timer. Not while drawing, or at the top level.
function timer.cancel_all() end

---Seconds until it fires, or nothing if it has ended.
---@param id number
---@return any
---@nodiscard
function timer.remaining(id) end

---@class gamehost.tween
tween = {}

---Moves a number, a `vec2` or a map of them, ends exactly on `value`, and gives an id. It replaces a tween on
---the same path. Options: `ease` (a curve's name, such as `"quad_out"`), `delay`, and `done`, a function as
---for a timer, with its `data`. Not while drawing, or at the top level.
---@param path any[]
---@param value number|point|table
---@param seconds number
---@param options? table
---@return integer
function tween.to(path, value, seconds, options) end

---Stops it where it is. An id that has ended is fine. Not while drawing, or at the top level.
---@param id number
function tween.cancel(id) end

---Stops every tween where it is. Not while drawing, or at the top level.
function tween.cancel_all() end

---@class gamehost.ui
ui = {}

---Takes this step's input, from that player or from anyone. If an item was used, it gives the item's `id` and
---its new `value`: as two results in Lua, and as a map in Rhai. Otherwise it gives nothing. Not while
---drawing, or at the top level.
---@param menu table
---@param player? number
---@return any id
---@return any value
function ui.update(menu, player) end

---Draws it on the screen, whatever the camera. Only in `draw` and `post_draw`.
---@param menu table
function ui.draw(menu) end

---The width and height of its panel.
---@param menu table
---@return vec2
---@nodiscard
function ui.size(menu) end

---Where an item is on the screen, or with no `id` the panel. With it, a game can draw items in its own way.
---`value` picks among buttons that share an `id`.
---@param menu table
---@param id? string|number
---@param value? any
---@return box
---@nodiscard
function ui.box(menu, id, value) end

---The `id` of the item that has the focus, and a button's `value`, as `ui.update` gives them. Nothing if no
---item can have it.
---@param menu table
---@return any id
---@return any value
---@nodiscard
function ui.focused(menu) end

---Gives an item the focus, and scrolls to it. A menu otherwise opens where it was left. Not while drawing, or
---at the top level.
---@param menu table
---@param id string|number
---@param value? any
function ui.focus(menu, id, value) end

---@class gamehost.vec
vec = {}

---Its length.
---@param v point
---@return number
---@nodiscard
function vec.length(v) end

---The distance between two points.
---@param a point
---@param b point
---@return number
---@nodiscard
function vec.distance(a, b) end

---The same direction with length 1. Zero stays zero.
---@param v point
---@return vec2
---@nodiscard
function vec.normalize(v) end

---The dot product.
---@param a point
---@param b point
---@return number
---@nodiscard
function vec.dot(a, b) end

---Its direction in radians: 0 is right, and it grows clockwise.
---@param v point
---@return number
---@nodiscard
function vec.angle(v) end

---Turned clockwise by `angle`.
---@param v point
---@param angle number
---@return vec2
---@nodiscard
function vec.rotate(v, angle) end

---A game under test.
---@class game
local game = {}

---Gives the next step an event such as `"press space"`, `"join 2"` or `"player 2 down left"`, as in an input
---file. Only in a test file.
---@param event string
function game:input(event) end

---Runs one step or `ticks` of them, each checked as by `--verify`, and then `draw`. Only in a test file.
---@param ticks? number
function game:step(ticks) end

---A copy of the world. An instance has its class's name in the field `"@class"`, and a function or class is a
---map with its name in `"@code"`. A closure is a map of what it captured, with its function in `"@closure"`.
---Cycles and shared tables are kept, and a constant is a plain copy. Only in a test file.
---@return any
function game:world() end

---Steps since the start of the run. Only in a test file.
---@return integer
function game:tick() end

---The name of the top scene, as `scene.current` gives it. Only in a test file.
---@return any
function game:scene() end

---Goes back or forward in time, on the input given so far. Only in a test file.
---@param tick number
function game:seek(tick) end

---Plays a recording's start and input to its end. Its checks of the world are ignored, so it outlives a fix.
---Only in a test file.
---@param path string
function game:replay(path) end

---The path of each sound and piece of music started so far. A tone is `"tone 440"`, and a recipe or a song
---has [a name](sound.md#testing). Only in a test file.
---@return any[]
function game:sounds() end

---What the game has sent with `app.send` so far. Only in a test file.
---@return any[]
function game:messages() end

---What the game has saved as `name`, for the host or on a player's machine. Only in a test file.
---@param name string
---@param player? number
---@return any
function game:saved(name, player) end

---Whether `stop_when` or `app.quit` has ended it. Only in a test file.
---@return boolean
function game:stopped() end
