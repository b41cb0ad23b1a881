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
---@field width? integer The width that your code draws for, called the logical width. The window can be any size: the picture keeps its shape, and stays sharp. Default: 640.
---@field height? integer The height that your code draws for. Default: 480.
---@field background? color The colour that each frame starts as. Default: `colors.raywhite`.
---@field fps? integer The most frames to draw in a second. 0 is no cap and no vsync. Default: the display's rate, else 60.
---@field tick_rate? number Steps a second. `dt` is exactly `1 / tick_rate`. Default: 60.
---@field step? string `"variable"` runs one step for each frame, with that frame's own length as `dt`, at most 0.25. Default: `"fixed"`.
---@field max_steps_per_frame? integer The most steps that a late frame runs to catch up, times the clock's scale. Time beyond that is dropped and counted. Default: 5.
---@field smooth? boolean Smooths movement between steps: `draw` gets `blend(previous, world, alpha)`, so positions trail by up to a step. Default: false.
---@field pixel_art? boolean Keeps sprites crisp. Positions are rounded down, images are not filtered, and the zoom is a whole number unless the screen is dense. Default: false.
---@field low_res? boolean Draws at the logical size and enlarges that, so shapes and text are pixelated too. Default: false.
---@field scale? number The first window's size, as a multiple of the logical size. Default: 1.
---@field fullscreen? boolean Start in fullscreen. Default: false.
---@field show_metrics? boolean Start with the F3 overlay on. Default: false.
---@field icon? string The path of an image for the window's icon. Default: gamehost's.
---@field files? any[] Patterns of files for `pack` to add, such as `"levels/*.txt"`, or after a `!` to leave out. Default: none.
---@field actions? table Your own names for lists of inputs, such as `jump` for Space and a pad's A. An action hides a key of the same name. Default: none.
---@field players? integer How many can play together, up to 8. Default: none.
---@field relay? string The URL of the relay that its rooms are on. Default: none.
---@field keyboards? any[] Maps like `actions`, with which several players share a keyboard. Each adds to `actions` for its player. Default: none.
---@field theme? table How menus look and sound. Default: ours.
---@field pause_menu? boolean|any[] Escape, Start or a corner button opens ours. A list is further items, for `on_menu`. Default: false.
---@field touch? boolean|any[] The on-screen pad. `false` is none, `true` shows it even if the game reads the mouse, and a list is your own. Default: made from the game's actions and keys.
config = {}

--- Makes the first world. It runs at the start, and again after `app.restart(data)`, which is where `data` comes from.
--- Every game needs one.
---
--- ```lua
--- function init()
---   return { name = "Ada", lives = 3 }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(world.name, 20, 20, 24, colors.black)
---   for life = 1, world.lives do
---     gfx.circle(life * 50, 100, 20, colors.red)
---   end
--- end
--- ```
---@type fun(data): any
init = nil

--- Moves the game on by one step: it gets the world, and returns the next one. `dt` is the length of a step in seconds, so
--- a speed times `dt` is how far to move. A game needs one, unless it has scenes.
---
--- ```lua
--- function init() return { x = 0 } end
---
--- function tick(world, dt)
---   -- 200 pixels a second, and back to the left at the edge.
---   return with(world, { x = (world.x + 200 * dt) % 640 })
--- end
---
--- function draw(world) gfx.circle(world.x, 240, 30, colors.maroon) end
--- ```
---@type fun(world, dt): any
tick = nil

--- Draws the world, once for every frame. It cannot change anything. A game needs one, unless it has scenes.
---
--- A frame can fall between two steps. `alpha`, from 0 up to 1, says how far it is towards the next, and `previous` is the
--- world before the last step. Most games need neither: see Smoothing.
---
--- ```lua
--- function init() return { sun = vec2(480, 120) } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(colors.skyblue)
---   gfx.circle(world.sun.x, world.sun.y, 50, colors.gold)
---   gfx.rect(0, 360, 640, 120, colors.lime)
--- end
--- ```
---@type fun(world, alpha, previous): any
draw = nil

--- Runs once for each press of a key on the keyboard, in the order pressed, with the key's name. Holding
--- a key down does not repeat it.
---
--- ```lua
--- function init() return { last = "Press a key" } end
--- function on_key(world, key) return with(world, { last = key }) end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(world.last, 320, 190, 80, colors.blue, { align = "center" })
--- end
--- ```
---@type fun(world, key, player): any
on_key = nil

--- Runs when one of `config.actions` goes down, whichever of its keys or buttons was used.
---
--- ```lua
--- config = { actions = { grow = { "space", "mouse_left", "pad_a" } } }
---
--- function init() return { size = 30 } end
---
--- function on_action(world, name)
---   if name == "grow" then return with(world, { size = world.size + 10 }) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press Space, or click", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, world.size, colors.orange)
--- end
--- ```
---@type fun(world, name, player): any
on_action = nil

--- Runs when the player types, with the text that they typed. Unlike `on_key`, it follows their keyboard's layout, so it
--- has capitals and accents.
---
--- ```lua
--- function init() return { name = "" } end
--- function on_text(world, text) return with(world, { name = world.name .. text }) end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Type your name", 20, 20, 24, colors.black)
---   gfx.text(world.name .. "_", 20, 190, 80, colors.blue)
--- end
--- ```
---@type fun(world, text, player): any
on_text = nil

--- Runs when the program, page or driver around the game sends it a message. Messages come in order with the other input.
--- `app.send` goes the other way.
---
--- To try it, put the line `30 message {"coins": 5}` in an input file.
---
--- ```lua
--- function init() return { coins = 0 } end
---
--- function on_message(world, message)
---   return with(world, { coins = world.coins + message.coins })
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Coins sent from outside: " .. world.coins, 20, 20, 24, colors.black)
--- end
--- ```
---@type fun(world, message, player): any
on_message = nil

--- Runs when the player uses one of your own items in the pause menu, with that item's `id`
--- and its new `value`. List the items in `config.pause_menu`.
---
--- ```lua
--- config = { pause_menu = { { id = "big", toggle = "Big ball" } } }
---
--- function init() return { big = false } end
---
--- function on_menu(world, id, value)
---   if id == "big" then return with(world, { big = value }) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press Escape", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, world.big and 120 or 30, colors.blue)
--- end
--- ```
---@type fun(world, id, value, player): any
on_menu = nil

--- Runs when a player arrives, in a game with `config.players`. It comes in order with the other input. Player 1 joins in
--- step 1, and everyone joins again after a restart.
---
--- ```lua
--- config = { players = 2, keyboards = { { wave = "a" }, { wave = "l" } } }
---
--- function init() return { news = "" } end
---
--- function on_join(world, player)
---   return with(world, { news = players.name(player) .. " is here" })
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press L to join as the second player", 20, 20, 24, colors.black)
---   gfx.text(world.news, 20, 60, 24, colors.black)
--- end
--- ```
---@type fun(world, player): any
on_join = nil

--- Runs when a player goes, in a game with `config.players`. You can still read their name and their saves.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return { news = "Join with a second pad, and then unplug it" } end
---
--- function on_leave(world, player)
---   return with(world, { news = players.name(player) .. " has left" })
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text(world.news, 20, 20, 24, colors.black) end
--- ```
---@type fun(world, player): any
on_leave = nil

--- Runs after you edit the game while it is playing, once the new code is in place. The world is kept across an edit, so
--- this is where to bring it up to date.
---
--- ```lua
--- function init() return { edits = 0 } end
--- function on_reload(world) return with(world, { edits = world.edits + 1 }) end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Change this text. Edits: " .. world.edits, 20, 20, 24, colors.black)
--- end
--- ```
---@type fun(world): any
on_reload = nil

--- Runs just before the game ends normally, as when its window is closed. It is the last chance to save.
---
--- ```lua
--- function init() return { presses = save.read("presses", 0) } end
--- function on_key(world) return with(world, { presses = world.presses + 1 }) end
--- function on_quit(world) save.write("presses", world.presses) end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Keys pressed, in all runs: " .. world.presses, 20, 20, 24, colors.black)
--- end
--- ```
---@type fun(world): any
on_quit = nil

--- Is asked after `init` and after each step. If it returns true, the run ends, with exit status 0.
---
--- ```lua
--- function init() return { fuse = 600 } end
--- function tick(world) return with(world, { fuse = world.fuse - 2 }) end
--- function stop_when(world) return world.fuse <= 0 end
---
--- function draw(world)
---   gfx.text("The game ends when the fuse is gone", 20, 20, 24, colors.black)
---   gfx.rect(20, 230, world.fuse, 20, colors.orange)
--- end
--- ```
---@type fun(world): boolean
stop_when = nil

--- Is asked after `init` and after each step, to catch a world that should never happen. If it returns false or a string,
--- that is a script error, with the string as its message. `gamehost playtest`
--- hunts for input that makes it fail.
---
--- ```lua
--- function init() return { coins = 3 } end
--- function on_key(world) return with(world, { coins = world.coins - 1 }) end
---
--- function check_world(world)
---   if world.coins < 0 then return "the player spent a coin that they did not have" end
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key spends a coin. Try to spend four", 20, 20, 24, colors.black)
---   for coin = 1, world.coins do gfx.circle(coin * 160, 240, 50, colors.gold) end
--- end
--- ```
---@type fun(world): any
check_world = nil

--- Runs after `draw`, for an effect on the whole picture. The screen has been cleared, and what `draw` made is the image
--- `"@frame"`, so draw that.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(colors.darkblue)
---   gfx.text("GAME OVER", 320, 200, 72, colors.gold, { align = "center" })
--- end
---
--- function post_draw(world)
---   gfx.shader("crt")
---   gfx.sprite("@frame", 0, 0)
--- end
--- ```
---@type fun(world, seconds): any
post_draw = nil

--- Makes a vector from its two parts.
---
--- ```lua
--- local SPEED = vec2(120, 60)
---
--- function init() return { pos = vec2(40, 40) } end
--- function tick(world, dt) return with(world, { pos = world.pos + SPEED * dt }) end
--- function draw(world)
---   gfx.circle(world.pos.x % 640, world.pos.y % 480, 30, colors.maroon)
--- end
--- ```
---@param x number
---@param y number
---@return vec2
---@nodiscard
function vec2(x, y) end

--- A value part of the way from `a` to `b`. It is `a` when `t` is 0, `b` when `t` is 1, and halfway at 0.5. Below 0 or
--- above 1, it goes on beyond them.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for step = 0, 10 do
---     local at = lerp(vec2(60, 400), input.mouse(), step / 10)
---     gfx.circle(at.x, at.y, lerp(24, 4, step / 10), colors.violet)
---   end
--- end
--- ```
---@param a number|point
---@param b number|point
---@param t number
---@return any
---@nodiscard
function lerp(a, b, t) end

--- Keeps a number between two limits: it gives `lo` if `v` is below that, `hi` if `v` is above that, and otherwise `v`. In
--- Rhai the result is an integer if all three are.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("The ball follows the mouse, but stays on its track", 20, 20, 24, colors.black)
---   gfx.line(200, 240, 440, 240, colors.lightgray, 8)
---   gfx.circle(clamp(input.mouse().x, 200, 440), 240, 24, colors.maroon)
--- end
--- ```
---@param v number
---@param lo number
---@param hi number
---@return number
---@nodiscard
function clamp(v, lo, hi) end

--- Makes a colour from its red, green and blue, each from 0 to 255. `a` is its opacity, also up to 255, and it is opaque
--- without that.
---
--- Each part is rounded, and kept in range. A part written as a fraction, such as 0.5, is an error.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for x = 0, 15 do
---     for y = 0, 11 do
---       gfx.rect(x * 40, y * 40, 38, 38, rgb(x * 17, y * 23, 160))
---     end
---   end
--- end
--- ```
---@param r number
---@param g number
---@param b number
---@param a? number
---@return color
---@nodiscard
function rgb(r, g, b, a) end

--- A copy of `t` in which the fields of `changes` have their new values, and the rest are as they were. A field that is nil
--- in the braces is removed, as by an assignment.
---
--- Lua only.
---
--- ```lua
--- function init() return { size = 30, color = colors.orange } end
--- function on_key(world) return with(world, { size = world.size + 10 }) end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press any key", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, world.size, world.color)
--- end
--- ```
---@param t table|any[]|point
---@param changes table
---@return any
---@nodiscard
function with(t, changes) end

--- A copy of `t` that lacks the field `key`.
---
--- Lua only.
---
--- ```lua
--- function init() return { hat = colors.violet } end
--- function on_key(world) return without(world, "hat") end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key takes off the hat", 20, 20, 24, colors.black)
---   gfx.circle(320, 260, 60, colors.gold)
---   if world.hat then gfx.rect(270, 130, 100, 90, world.hat) end
--- end
--- ```
---@param t table
---@param key any
---@return any
---@nodiscard
function without(t, key) end

--- A copy of `t` with one value changed deep inside it. `path` lists the keys that lead there, such as `{"enemies", 3,
--- "hp"}`. If `value` is a function, it is given the old value and returns the new one.
---
--- Lua only.
---
--- ```lua
--- function init() return { boss = { name = "Ogre", hp = 10 } } end
---
--- function on_key(world)
---   return with_in(world, { "boss", "hp" }, math.max(world.boss.hp - 1, 0))
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key hits the " .. world.boss.name, 20, 20, 24, colors.black)
---   gfx.rect(20, 70, world.boss.hp * 50, 40, colors.red)
--- end
--- ```
---@param t table|any[]
---@param path any[]
---@param value any
---@return any
---@nodiscard
function with_in(t, path, value) end

--- A copy that you can assign to, as in ordinary Lua. It is writable all the way down, or only `depth` levels down if you
--- give that.
---
--- A table that was in two places is still one table in the copy, and cycles stay cycles. Closures are copied with what
--- they captured. Classes and top-level constants inside it are not copied.
---
--- Lua only.
---
--- ```lua
--- function init()
---   return { drops = { { x = 200, y = 0 }, { x = 320, y = 150 }, { x = 440, y = 60 } } }
--- end
---
--- function tick(world)
---   world = thaw(world)
---   for _, drop in ipairs(world.drops) do drop.y = (drop.y + 4) % 480 end
---   return world
--- end
---
--- function draw(world)
---   for _, drop in ipairs(world.drops) do gfx.circle(drop.x, drop.y, 12, colors.blue) end
--- end
--- ```
---@param t table|any[]
---@param depth? number
---@return any
---@nodiscard
function thaw(t, depth) end

--- A copy of `world` in which every field named `x`, `y` or `pos` is part of the way from its value in `previous`. `alpha`
--- says how far, from 0 to 1.
---
--- The items of a list are paired by their `id` where they have one. Otherwise they are paired by their place, as long as
--- the list's length is unchanged. A map whose `id` changed is not blended.
---
--- ```lua
--- config = { tick_rate = 4 }
---
--- function init() return { x = 40 } end
--- function tick(world) return with(world, { x = (world.x + 35) % 640 }) end
---
--- function draw(world, alpha, previous)
---   gfx.text("Four steps a second. The green ball is blended", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 180, 30, colors.red)
---   gfx.circle(blend(previous, world, alpha).x, 300, 30, colors.lime)
--- end
--- ```
---@param previous any
---@param world any
---@param alpha number
---@return any
---@nodiscard
function blend(previous, world, alpha) end

--- Declares a test, with a name that says what should be true. The test passes unless `body` raises an error. Each test
--- runs in a fresh copy of its file.
---
--- Only in a test file.
---
--- ```lua
--- test("a game starts with no points", function()
---   local game = sim.load("main.lua")
---   expect.eq(game:world().score, 0)
--- end)
--- ```
---@param name string
---@param body function
function test(name, body) end

---@class gamehost.app
app = {}

--- Starts the game again after this step, by calling `init(data)`.
---
--- The clock goes back to how it began. Scenes, menus, timers, systems, tweens, sequences, the camera and effects are all
--- cleared. `rand` goes on from where it was, and what `input.bind` did stays.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init(level) return { level = level or 1, x = 0 } end
--- function tick(world) return with(world, { x = world.x + world.level }) end
---
--- function on_key(world)
---   app.restart(world.level + 1)
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Level " .. world.level .. ". Any key for the next", 20, 20, 24, colors.black)
---   gfx.circle(world.x % 640, 240, 30, colors.maroon)
--- end
--- ```
---@param data? any
function app.restart(data) end

--- Ends the run after this step.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "q" then app.quit() end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text("Press Q to quit", 20, 20, 24, colors.black) end
--- ```
function app.quit() end

--- Sends plain data to the program, page or driver around the game, such as a score for a web site to show. It
--- is sent once, when the step first succeeds, and not again after a rewind. The handler `on_message` hears what comes
--- back.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return { score = 0 } end
---
--- function on_key(world)
---   app.send({ score = world.score + 10 })
---   return with(world, { score = world.score + 10 })
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press a key. Last score sent: " .. world.score, 20, 20, 24, colors.black)
--- end
--- ```
---@param message any
function app.send(message) end

--- Sets the most frames that are drawn in a second. The game's speed does not change. 0 is no cap and no vsync.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   if input.pressed("space") then app.set_fps(15) end
---   if input.released("space") then app.set_fps(60) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Space for 15 frames a second", 20, 20, 24, colors.black)
---   gfx.circle(clock.ticks() * 4 % 640, 240, 30, colors.blue)
--- end
--- ```
---@param fps number
function app.set_fps(fps) end

--- Makes the game fill the screen, or go back to a window.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "f" then app.set_fullscreen(true) end
---   if key == "w" then app.set_fullscreen(false) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("F fills the screen, and W is a window", 20, 20, 24, colors.black)
---   gfx.circle(320, 260, 160, colors.skyblue)
--- end
--- ```
---@param on boolean
function app.set_fullscreen(on) end

--- Shows or hides the mouse's pointer. Hide it when you draw one of your own.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   app.show_cursor(false)
---   return {}
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local mouse = input.mouse()
---   gfx.circle_outline(mouse.x, mouse.y, 30, colors.red, 4)
---   gfx.circle(mouse.x, mouse.y, 4, colors.red)
--- end
--- ```
---@param on boolean
function app.show_cursor(on) end

--- Opens the built-in pause menu, as the Options button of a title screen might. Online, it
--- opens for whoever pressed something in this step.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { pause_menu = true }
---
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "o" then app.pause_menu() end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text("Press O for the options", 20, 20, 24, colors.black) end
--- ```
function app.pause_menu() end

--- Opens an online room for this game as it is now, which friends can join. `app.room()` then has the link
--- to send them. In a browser, it needs a relay in `config.relay`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "h" then app.host() end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local room = app.room()
---   gfx.text("Press H to host", 20, 20, 24, colors.black)
---   if room then gfx.text(room.link or room.error or room.status, 20, 60, 16, colors.blue) end
--- end
--- ```
function app.host() end

--- Joins somebody's room, by its link or its code. The room's world takes the place of this one once it arrives.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return { code = "" } end
--- function on_text(world, text) return { code = world.code .. text } end
---
--- function on_key(world, key)
---   if key == "enter" and world.code ~= "" then app.join(world.code) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local room = app.room()
---   gfx.text("Type a room's code, then Enter: " .. world.code, 20, 20, 24, colors.black)
---   if room then gfx.text(room.error or room.status, 20, 60, 16, colors.blue) end
--- end
--- ```
---@param link string
function app.join(link) end

--- Takes a player's machine out of its room.
---
--- With no `player`, it is the player whose input is being handled. If there is none, it is whoever pressed something in
--- this step, or else everyone.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
---
--- function on_key(world, key, player)
---   if key == "h" then app.host() end
---   if key == "l" then app.leave(player) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("H opens a room, and L leaves it", 20, 20, 24, colors.black)
---   if app.room() then gfx.circle(320, 240, 40, colors.lime) end
--- end
--- ```
---@param player? number
function app.leave(player) end

--- How this machine's room is doing, as a map of `status`, `code`, `link` and `error`. It gives nothing offline.
---
--- The status is `"connecting"`, `"waiting"`, `"playing"`, `"watching"`, `"paused"`, `"reconnecting"` or `"failed"`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "h" then app.host() end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local room = app.room()
---   gfx.text(room and room.status or "Offline. H hosts", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 40, room and colors.lime or colors.gray)
--- end
--- ```
---@return any
function app.room() end

---@class gamehost.assets
assets = {}

--- An image's width and height in pixels. For an Aseprite sheet, it is the size of one frame.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local size = assets.image_size("assets/tiles.png")
---   -- Taking off half of its size centres it.
---   gfx.sprite("assets/tiles.png", 320 - size.x / 2, 240 - size.y / 2)
---   gfx.rect_outline(320 - size.x / 2, 240 - size.y / 2, size.x, size.y, colors.red)
--- end
--- ```
---@param path string
---@return vec2
function assets.image_size(path) end

--- How many seconds one loop of an Aseprite animation takes. With no `tag`, that is the whole sheet. For a tag with a
--- Repeat, it is the seconds until it ends.
---
--- ```lua
--- config = { pixel_art = true }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local length = assets.anim_length("assets/hero.json", "idle")
---   local time = clock.seconds() % length
---   gfx.sprite("assets/hero.json", 220, 120, { anim = "idle", time = time, scale = 8 })
---   gfx.rect_outline(220, 300, 200, 16, colors.blue)
---   gfx.rect(220, 300, 200 * time / length, 16, colors.blue)
--- end
--- ```
---@param path string
---@param tag? string
---@return number
function assets.anim_length(path, tag) end

--- The slices of an Aseprite sheet, by name. A slice is a box that the artist has marked on the sprite, such as where it
--- can be hit. Each is `{x, y, w, h}` in one `frame`, which is 0 unless given.
---
--- A slice may also have a `pivot`, and the `center` box of nine patches. Both are measured from its own top-left.
---
--- ```lua
--- config = { pixel_art = true }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local head = assets.slices("fox.json").head
---   gfx.scale(20)
---   gfx.sprite("fox.json", 0, 0)
---   gfx.rect_outline(head.x, head.y, head.w, head.h, colors.blue, 0.25)
--- end
--- ```
---@param path string
---@param frame? number
---@return table
function assets.slices(path, frame) end

--- What a JSON file holds, as lists and maps. A field that is `null` is left out. In a list, `null` is `()` in Rhai and a
--- gap in Lua.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, planet in ipairs(assets.json("planets.json")) do
---     gfx.circle(planet.x, 220, planet.size, planet.color)
---     gfx.text(planet.name, planet.x, 320, 24, colors.black, { align = "center" })
---   end
--- end
--- ```
---@param path string
---@return any
function assets.json(path) end

--- The rows of a spreadsheet that was saved as CSV. Each row is a map, by the names in the first row.
---
--- A column whose cells are all numbers gives numbers, one of all `true` and `false` gives those, and any other gives text.
--- An empty cell is left out. Tables has the rules.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local y = 40
---   for _, monster in ipairs(assets.csv("monsters.csv")) do
---     gfx.text(monster.name, 20, y, 32, colors.black)
---     gfx.rect(140, y, monster.hp * 10, 36, colors.red)
---     y = y + 60
---   end
--- end
--- ```
---@param path string
---@return any[]
function assets.csv(path) end

--- All that is in a text file, as one string. Every line ends with `\n`, whichever system wrote it.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local story = assets.text("story.txt")
---   gfx.text(story, 20, 180, 28, colors.darkblue, { reveal = clock.seconds() * 30 })
--- end
--- ```
---@param path string
---@return string
function assets.text(path) end

--- Reads a map, and gives `{width, height, tile_width, tile_height, layers, objects, properties}`. `layers` has each layer
--- by its name. `objects` is a list of `{id, name, class, x, y, w, h, properties}`, each from its top-left.
---
--- An object may also have `points`, `shape`, `rotation`, `pivot`, `visible` and `text`, and the map may have a
--- `background`.
---
--- `level` chooses one level of an LDtk project, by its name or by its index in `levels`. It is the
--- first unless given.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local level = assets.map("assets/level.tmx")
---   gfx.map(level.layers.ground)
---   for _, object in ipairs(level.objects) do
---     gfx.rect(object.x, object.y, object.w, object.h, colors.maroon)
---     gfx.text(object.name, object.x, object.y - 16, 12, colors.black)
---   end
--- end
--- ```
---@param path string
---@param level? string|number
---@return table
function assets.map(path, level) end

---@class gamehost.camera
camera = {}

--- Makes the `camera` calls after it act on one player's own camera, until this handler ends. That camera starts as a copy
--- of the common one. With no `player`, they act on the common one again.
---
--- ```lua
--- config = { players = 2 }
---
--- function init() return { x = 320 } end
---
--- function tick(world)
---   camera.select(1) -- Online, only player 1's screen would follow.
---   camera.follow(world.x, 240, 0.3)
---   return { x = world.x + 2 }
--- end
---
--- function draw(world)
---   for x = 0, 3000, 150 do gfx.rect(x, 270, 40, 210, colors.lime) end
---   gfx.circle(world.x, 240, 30, colors.maroon)
--- end
--- ```
---@param player? number
function camera.select(player) end

--- Makes the camera head for a point, at the end of each step. `lag` makes it trail softly behind: it covers about two
--- thirds of the way in that many seconds.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return { pos = vec2(320, 240) } end
---
--- function tick(world)
---   local pos = world.pos + input.vector("left", "right", "up", "down") * 5
---   camera.follow(pos.x, pos.y, 0.3)
---   return { pos = pos }
--- end
---
--- function draw(world)
---   for x = -900, 1500, 150 do gfx.circle(x, 340, 40, colors.lime) end
---   gfx.text("Walk with the arrow keys", 180, 100, 24, colors.black)
---   gfx.circle(world.pos.x, world.pos.y, 20, colors.maroon)
--- end
--- ```
---@param x number
---@param y number
---@param lag? number
function camera.follow(x, y, lag) end

--- Puts the middle of the view at a point at once, and stops following.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   camera.jump(camera.position().x == 320 and 2000 or 320, 240)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("The kitchen. Press a key", 320, 220, 32, colors.maroon, { align = "center" })
---   gfx.text("The garden, far away", 2000, 220, 32, colors.lime, { align = "center" })
--- end
--- ```
---@param x number
---@param y number
function camera.jump(x, y) end

--- Keeps the view inside a box, so that the player never sees past the edge of the level. If the box is smaller than the
--- view, the view is centred on it. With no arguments, there are no bounds.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   camera.bounds(0, 0, 1000, 480)
---   return { x = 500 }
--- end
---
--- function tick(world)
---   camera.follow(world.x, 240)
---   return { x = 500 + 450 * math.sin(clock.seconds()) }
--- end
---
--- function draw(world)
---   gfx.rect_outline(0, 0, 1000, 480, colors.brown, 20)
---   for x = 100, 900, 100 do gfx.circle(x, 340, 20, colors.lime) end
---   gfx.circle(world.x, 240, 30, colors.maroon)
--- end
--- ```
---@param x? number
---@param y? number
---@param w? number
---@param h? number
function camera.bounds(x, y, w, h) end

--- Magnifies the view: 2 is twice as large, and 0.5 shows twice as far. It changes at once, or over `seconds`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   if input.pressed("space") then camera.zoom(4, 0.5) end
---   if input.released("space") then camera.zoom(1, 0.5) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Space to look closer", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 40, colors.gold)
---   gfx.text("Well done", 320, 235, 8, colors.black, { align = "center" })
--- end
--- ```
---@param zoom number
---@param seconds? number
function camera.zoom(zoom, seconds) end

--- Shakes the view by up to so many pixels, dying away over `seconds`. It does not cut a stronger shake short, and takes
--- nothing from `rand`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   camera.shake(20, 0.6)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key starts an earthquake", 20, 20, 24, colors.black)
---   for x = 50, 500, 150 do gfx.rect(x, 200, 80, 300, colors.gray) end
--- end
--- ```
---@param pixels number
---@param seconds number
function camera.shake(pixels, seconds) end

--- The point of the world that is at the middle of the view, leaving out any shake.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   camera.jump(320 + clock.ticks() * 2, 240)
---   return world
--- end
---
--- function draw(world)
---   -- The hills keep up with half of the camera's movement, so they look far away.
---   local shift = camera.position().x / 2
---   for x = -200, 3000, 400 do gfx.circle(x + shift, 480, 260, colors.skyblue) end
---   for x = 0, 6000, 150 do gfx.rect(x, 320, 30, 160, colors.darkgreen) end
--- end
--- ```
---@return vec2
---@nodiscard
function camera.position() end

--- Which point of the world is at a point of the screen. Use it to find what the mouse is over. Give the point as `x, y`,
--- or as one `vec2`.
---
--- ```lua
--- function init()
---   camera.jump(1000, 1000)
---   camera.zoom(2)
---   return {}
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local at = camera.to_world(input.mouse())
---   gfx.rect(950, 950, 100, 100, colors.skyblue)
---   gfx.circle(at.x, at.y, 6, colors.maroon)
---   gfx.text("x = " .. math.floor(at.x), at.x + 10, at.y, 12, colors.black)
--- end
--- ```
---@param x number|point
---@param y? number
---@return vec2
---@nodiscard
function camera.to_world(x, y) end

--- Where a point of the world is on the screen. Give the point as `x, y`, or as one `vec2`.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   camera.zoom(2 + math.sin(clock.seconds()))
---   return world
--- end
---
--- function draw(world)
---   gfx.circle(370, 240, 20, colors.lime)
---   local top = camera.to_screen(370, 220)
---   gfx.screen() -- The label follows the slime, but is not zoomed with it.
---   gfx.text("Slime", top.x, top.y - 30, 24, colors.black, { align = "center" })
--- end
--- ```
---@param x number|point
---@param y? number
---@return vec2
---@nodiscard
function camera.to_screen(x, y) end

---@class gamehost.clock
clock = {}

--- How many steps there have been. It is 0 in `init`, and 1 in the first `tick`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Step " .. clock.ticks(), 20, 20, 24, colors.black)
---   -- On for 30 steps, and off for 30.
---   if clock.ticks() % 60 < 30 then gfx.circle(320, 240, 60, colors.orange) end
--- end
--- ```
---@return integer
---@nodiscard
function clock.ticks() end

--- How many seconds of game time have gone by. Give it to a sine to make something sway.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Seconds: " .. math.floor(clock.seconds()), 20, 20, 24, colors.black)
---   gfx.circle(320 + 200 * math.sin(clock.seconds() * 2), 240, 30, colors.maroon)
--- end
--- ```
---@return number
---@nodiscard
function clock.seconds() end

--- The length of one step, in seconds. It is the `dt` that `tick` gets, for code that was not handed that.
---
--- ```lua
--- local function moved(x, speed) return x + speed * clock.dt() end
---
--- function init() return { hare = 0, tortoise = 0 } end
---
--- function tick(world)
---   return { hare = moved(world.hare, 150), tortoise = moved(world.tortoise, 40) }
--- end
---
--- function draw(world)
---   gfx.circle(world.hare % 640, 180, 30, colors.beige)
---   gfx.circle(world.tortoise % 640, 300, 30, colors.lime)
--- end
--- ```
---@return number
---@nodiscard
function clock.dt() end

--- How many steps there are in a second of game time. It starts as `config.tick_rate`.
---
--- ```lua
--- config = { tick_rate = 5 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(math.floor(clock.rate()) .. " steps a second", 20, 20, 24, colors.black)
---   gfx.circle(clock.ticks() * 20 % 640, 240, 30, colors.blue)
--- end
--- ```
---@return number
---@nodiscard
function clock.rate() end

--- Changes how many steps there are in a second, and so changes `dt`. `clock.seconds` does not jump.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return { x = 0 } end
--- function tick(world, dt) return { x = (world.x + 100 * dt) % 640 } end
---
--- function on_key(world)
---   clock.set_rate(clock.rate() == 60 and 5 or 60)
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Any key: the same speed, in bigger steps", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, 30, colors.blue)
--- end
--- ```
---@param hz number
function clock.set_rate(hz) end

--- How many seconds of game time go by in a real second. It is 1 until `clock.set_scale` changes it.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   clock.set_scale(clock.scale() % 4 + 1)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key changes gear: " .. math.floor(clock.scale()), 20, 20, 24, colors.black)
---   gfx.circle(clock.ticks() * 2 % 640, 240, 30, colors.red)
--- end
--- ```
---@return number
---@nodiscard
function clock.scale() end

--- Slow motion or fast forward: 0.5 is half speed, and 2 is double. There are fewer or more steps in a real second, and
--- `dt` stays the same.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   clock.set_scale(input.down("space") and 0.25 or 1)
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Space for slow motion", 20, 20, 24, colors.black)
---   gfx.circle(clock.ticks() * 6 % 640, 240, 30, colors.red)
--- end
--- ```
---@param scale number
function clock.set_scale(scale) end

--- Puts `clock.ticks` and `clock.seconds` back to 0. Timers and effects keep the time that they had left.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   clock.reset()
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key starts the stopwatch again", 20, 20, 24, colors.black)
---   gfx.circle(320, 260, 150, colors.lightgray)
---   gfx.pie(320, 260, 150, 0, clock.seconds(), colors.blue)
--- end
--- ```
function clock.reset() end

--- Stops the clock, or starts it again. From the next step, `clock.seconds`, timers, systems, the camera and effects all
--- hold still. `tick` and the input handlers still run, so that they can end the pause.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   clock.set_paused(input.down("space"))
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Space to stop time", 20, 20, 24, colors.black)
---   gfx.circle(320 + 200 * math.sin(clock.seconds() * 2), 240, 30, colors.maroon)
--- end
--- ```
---@param on boolean
function clock.set_paused(on) end

--- Whether the clock is paused. `tick` runs either way, so ask this before you move anything.
---
--- ```lua
--- function init() return { x = 0 } end
---
--- function on_key(world)
---   clock.set_paused(not clock.paused())
---   return world
--- end
---
--- function tick(world)
---   if clock.paused() then return world end
---   return { x = (world.x + 3) % 640 }
--- end
---
--- function draw(world)
---   gfx.text(clock.paused() and "Paused" or "Any key pauses", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, 30, colors.maroon)
--- end
--- ```
---@return boolean
---@nodiscard
function clock.paused() end

---@class gamehost.collide
collide = {}

--- Whether two boxes overlap.
---
--- ```lua
--- local LAVA = { x = 220, y = 180, w = 200, h = 120 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local hero = { x = input.mouse().x, y = input.mouse().y, w = 60, h = 60 }
---   local is_hit = collide.overlaps(hero, LAVA)
---   gfx.rect(LAVA.x, LAVA.y, LAVA.w, LAVA.h, colors.orange)
---   gfx.rect(hero.x, hero.y, hero.w, hero.h, is_hit and colors.red or colors.blue)
--- end
--- ```
---@param a box
---@param b box
---@return boolean
---@nodiscard
function collide.overlaps(a, b) end

--- Whether a point is in a box. The box's top and left edges count as inside, and the other two do not.
---
--- ```lua
--- local BUTTON = { x = 220, y = 180, w = 200, h = 80 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local color = collide.contains(BUTTON, input.mouse()) and colors.lime or colors.gray
---   gfx.rect(BUTTON.x, BUTTON.y, BUTTON.w, BUTTON.h, color)
---   gfx.text("Point here", 320, 205, 24, colors.white, { align = "center" })
--- end
--- ```
---@param box box
---@param point point
---@return boolean
---@nodiscard
function collide.contains(box, point) end

--- Whether a circle, with that centre and a radius of `r`, overlaps a box.
---
--- ```lua
--- local BRICK = { x = 220, y = 210, w = 200, h = 60 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local ball = input.mouse()
---   local is_hit = collide.circle_box(ball, 40, BRICK)
---   gfx.rect(BRICK.x, BRICK.y, BRICK.w, BRICK.h, is_hit and colors.red or colors.gray)
---   gfx.circle(ball.x, ball.y, 40, colors.blue)
--- end
--- ```
---@param center point
---@param r number
---@param box box
---@return boolean
---@nodiscard
function collide.circle_box(center, r, box) end

--- Whether two circles overlap. Give each as its centre and then its radius.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local ship = input.mouse()
---   local is_hit = collide.circles(ship, 30, vec2(320, 240), 90)
---   gfx.circle(320, 240, 90, is_hit and colors.red or colors.gray)
---   gfx.circle(ship.x, ship.y, 30, colors.blue)
--- end
--- ```
---@param a point
---@param ra number
---@param b point
---@param rb number
---@return boolean
---@nodiscard
function collide.circles(a, ra, b, rb) end

--- Finds every overlap in a crowd at once, far faster than a loop inside a loop. The items are boxes, or circles written as
--- `{x, y, r}`.
---
--- It gives one flat list of indices, two for each overlap: `i1, j1, i2, j2` and so on, in rising order. `i` is an index in
--- `items`. `j` is one in `others`, or with only one list it is a later index in `items`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local balls = { { x = input.mouse().x, y = input.mouse().y, r = 70 } }
---   for x = 80, 560, 80 do table.insert(balls, { x = x, y = 240, r = 30 }) end
---   for _, ball in ipairs(balls) do gfx.circle(ball.x, ball.y, ball.r, colors.skyblue) end
---
---   local hits = collide.pairs(balls)
---   for at = 1, #hits, 2 do
---     local a, b = balls[hits[at]], balls[hits[at + 1]]
---     gfx.line(a.x, a.y, b.x, b.y, colors.red, 6)
---   end
--- end
--- ```
---@param items any[]
---@param others? any[]
---@return any[]
---@nodiscard
function collide.pairs(items, others) end

--- Moves a box by `delta`, but not through obstacles: it slides along what it hits. It gives `{x, y, floor, ceiling, left,
--- right}`, which is where the box ends up, and which of its sides were stopped.
---
--- ```lua
--- local WALL = { x = 300, y = 140, w = 60, h = 240 }
---
--- function init() return { x = 160, y = 100, w = 40, h = 40 } end
---
--- function tick(world)
---   local moved = collide.move(world, input.vector("left", "right", "up", "down") * 4, { WALL })
---   return with(world, { x = moved.x, y = moved.y })
--- end
---
--- function draw(world)
---   gfx.text("Walk into the wall with the arrow keys", 20, 20, 24, colors.black)
---   gfx.rect(WALL.x, WALL.y, WALL.w, WALL.h, colors.gray)
---   gfx.rect(world.x, world.y, world.w, world.h, colors.maroon)
--- end
--- ```
---@param box box
---@param delta point
---@param obstacles any[]|table
---@return table
---@nodiscard
function collide.move(box, delta, obstacles) end

--- The first obstacle on the line between two points, as for a laser or a line of sight. It gives `{x, y, normal,
--- distance}`, where `normal` points straight out of the side that was hit, or nothing if the way is clear. A ray that
--- starts inside an obstacle hits it at distance 0.
---
--- ```lua
--- local WALL = { x = 300, y = 160, w = 40, h = 160 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local hit = collide.raycast(vec2(40, 240), input.mouse(), { WALL })
---   local tip = hit or input.mouse()
---   gfx.rect(WALL.x, WALL.y, WALL.w, WALL.h, colors.gray)
---   gfx.line(40, 240, tip.x, tip.y, colors.red, 4)
--- end
--- ```
---@param from point
---@param to point
---@param obstacles any[]|table
---@return any
---@nodiscard
function collide.raycast(from, to, obstacles) end

--- All that can be seen from a point, up to `r` away, as the corners of a polygon in clockwise order. It is the area that
--- `gfx.light` lights. From inside an obstacle, the list is empty.
---
--- ```lua
--- local WALL = { x = 280, y = 220, w = 60, h = 60 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local seen = collide.visible(input.mouse(), 250, { WALL })
---   if #seen > 0 then gfx.polygon(seen, colors.gold) end
---   gfx.rect(WALL.x, WALL.y, WALL.w, WALL.h, colors.darkgray)
--- end
--- ```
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

--- The same colour, made see-through. `amount` is its opacity, from 0 for invisible to 1 for solid.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.rect(0, 225, 640, 30, colors.black)
---   for i = 1, 5 do
---     gfx.circle(i * 110 - 10, 240, 50, colors.alpha(colors.orange, i / 5))
---   end
--- end
--- ```
---@param color color
---@param amount number
---@return color
---@nodiscard
function colors.alpha(color, amount) end

--- A colour between two others. It is `a` when `t` is 0, and `b` when `t` is 1.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 7 do
---     gfx.rect(i * 80, 160, 80, 160, colors.mix(colors.gold, colors.violet, i / 7))
---   end
--- end
--- ```
---@param a color
---@param b color
---@param t number
---@return color
---@nodiscard
function colors.mix(a, b, t) end

---@class gamehost.ease
ease = {}

--- A steady pace, from start to end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.linear(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.linear(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.linear(t) end

--- A sine curve, a little slow at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.sine_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.sine_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.sine_in(t) end

--- A sine curve, a little slow at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.sine_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.sine_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.sine_out(t) end

--- A sine curve, a little slow at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.sine_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.sine_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.sine_in_out(t) end

--- A square curve, slow at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quad_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quad_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quad_in(t) end

--- A square curve, slow at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quad_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quad_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quad_out(t) end

--- A square curve, slow at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quad_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quad_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quad_in_out(t) end

--- A cubic curve, slower than `quad` at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.cubic_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.cubic_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.cubic_in(t) end

--- A cubic curve, slower than `quad` at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.cubic_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.cubic_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.cubic_out(t) end

--- A cubic curve, slower than `quad` at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.cubic_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.cubic_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.cubic_in_out(t) end

--- A fourth-power curve, slower than `cubic` at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quart_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quart_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quart_in(t) end

--- A fourth-power curve, slower than `cubic` at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quart_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quart_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quart_out(t) end

--- A fourth-power curve, slower than `cubic` at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quart_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quart_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quart_in_out(t) end

--- A fifth-power curve, slower than `quart` at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quint_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quint_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quint_in(t) end

--- A fifth-power curve, slower than `quart` at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quint_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quint_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quint_out(t) end

--- A fifth-power curve, slower than `quart` at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.quint_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.quint_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.quint_in_out(t) end

--- An exponential curve, almost still at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.expo_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.expo_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.expo_in(t) end

--- An exponential curve, almost still at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.expo_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.expo_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.expo_out(t) end

--- An exponential curve, almost still at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.expo_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.expo_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.expo_in_out(t) end

--- An arc of a circle, slow at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.circ_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.circ_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.circ_in(t) end

--- An arc of a circle, slow at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.circ_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.circ_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.circ_out(t) end

--- An arc of a circle, slow at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.circ_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.circ_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.circ_in_out(t) end

--- Overshoots a little at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.back_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.back_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.back_in(t) end

--- Overshoots a little at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.back_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.back_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.back_out(t) end

--- Overshoots a little at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.back_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.back_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.back_in_out(t) end

--- Wobbles like a spring at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.elastic_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.elastic_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.elastic_in(t) end

--- Wobbles like a spring at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.elastic_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.elastic_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.elastic_out(t) end

--- Wobbles like a spring at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.elastic_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.elastic_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.elastic_in_out(t) end

--- Bounces like a ball at the start.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.bounce_in(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.bounce_in(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.bounce_in(t) end

--- Bounces like a ball at the end.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.bounce_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.bounce_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.bounce_out(t) end

--- Bounces like a ball at both ends.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 100 do
---     gfx.circle(60 + i * 4, lerp(360, 120, ease.bounce_in_out(i / 100)), 3, colors.gray)
---   end
---   local t = clock.seconds() % 2 / 1.5
---   gfx.circle(560, lerp(360, 120, ease.bounce_in_out(t)), 24, colors.maroon)
--- end
--- ```
---@param t number
---@return number
---@nodiscard
function ease.bounce_in_out(t) end

---@class gamehost.expect
expect = {}

--- Fails the test unless two values are equal. Lists and maps are compared all the way down, and a failure shows the first
--- difference.
---
--- Only in a test file.
---
--- ```lua
--- test("the first world", function()
---   local game = sim.load("main.lua")
---   expect.eq(game:world(), { x = 0, score = 0 })
--- end)
--- ```
---@param actual any
---@param expected any
---@param note? string
function expect.eq(actual, expected, note) end

--- Fails the test if two numbers or points are further apart than `tolerance`, which is 0.000001 unless given. Use it for
--- numbers with fractions, which are seldom exact.
---
--- Only in a test file.
---
--- ```lua
--- test("the ball rolls about 17 pixels in ten steps", function()
---   local game = sim.load("main.lua")
---   game:step(10)
---   expect.near(game:world().x, 17, 0.5)
--- end)
--- ```
---@param actual number|point
---@param expected number|point
---@param tolerance? number
---@param note? string
function expect.near(actual, expected, tolerance, note) end

--- Fails the test if the value is false or nothing.
---
--- Only in a test file.
---
--- ```lua
--- test("the ball gets past the middle", function()
---   local game = sim.load("main.lua")
---   game:step(240)
---   expect.truthy(game:world().x > 320, "it is too slow")
--- end)
--- ```
---@param value any
---@param note? string
function expect.truthy(value, note) end

--- Fails the test unless the game looks as it did when you last approved it. It compares the frame with the picture
--- `snapshots/<this file's name>/<name>.png`. To make that picture, run `gamehost test --update`, or press Update snapshots
--- in the playground.
---
--- It forgives a change in how edges are smoothed, but not a shape that has moved by a pixel, or another colour.
---
--- Only in a test file.
---
--- ```lua
--- test("the game looks right after a second", function()
---   local game = sim.load("main.lua")
---   game:step(60)
---   expect.frame(game, "rolling")
--- end)
--- ```
---@param game game
---@param name string
function expect.frame(game, name) end

--- Fails the test unless `body` raises an error. If you give `text`, the error's message must hold that too. It gives the
--- message.
---
--- Only in a test file.
---
--- ```lua
--- test("a key that does not exist is refused", function()
---   local game = sim.load("main.lua")
---   expect.fails(function() game:input("press spcae") end, "spcae")
--- end)
--- ```
---@param body function
---@param text? string
---@return string
function expect.fails(body, text) end

---@class gamehost.fx
fx = {}

--- Covers the screen with a colour, which fades away over `seconds`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   fx.flash(colors.red, 0.8)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text("Press any key. Ouch!", 20, 20, 24, colors.black) end
--- ```
---@param color color
---@param seconds number
function fx.flash(color, seconds) end

--- Fades the screen towards a colour over `seconds`, and leaves it so. `amount` is how far: 1 hides everything, and 0
--- brings it all back.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world, key)
---   fx.fade_to(colors.darkblue, key == "space" and 0.8 or 0, 1)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Space for dusk, and another key for dawn", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 80, colors.gold)
--- end
--- ```
---@param color color
---@param amount number
---@param seconds number
function fx.fade_to(color, amount, seconds) end

--- Shows one colour as another from now on, in shapes, text and sprites. To end that, swap the colour for itself.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world)
---   fx.swap(colors.lime, colors.orange)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key brings the autumn", 20, 20, 24, colors.black)
---   gfx.rect(305, 260, 30, 140, colors.brown)
---   gfx.circle(320, 220, 90, colors.lime)
--- end
--- ```
---@param from color
---@param to color
function fx.swap(from, to) end

--- Shows each colour of a list as the next one, then as the one after, round and round. It makes still water or lights seem
--- to move.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local LIGHTS = { colors.red, colors.gold, colors.lime, colors.blue }
---
--- function init()
---   fx.cycle(LIGHTS, 5)
---   return {}
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 0, 11 do gfx.circle(45 + i * 50, 240, 20, LIGHTS[i % 4 + 1]) end
--- end
--- ```
---@param colors any[]
---@param steps_per_second number
function fx.cycle(colors, steps_per_second) end

--- Ends every flash, fade, swap and cycle, and removes all particles.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   fx.fade_to(colors.gray, 0.8, 0)
---   return {}
--- end
---
--- function on_key(world)
---   fx.clear()
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key clears the fog", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 80, colors.gold)
--- end
--- ```
function fx.clear() end

--- Lets out a burst of particles at a point. They show only if `draw` calls `gfx.particles`.
---
--- Any number among the options may be a list of two, the lowest and the highest. Each particle then gets its own number
--- between them.
---
--- | Option | Unless given | Meaning |
--- | --- | --- | --- |
--- | `count` | 10 | How many |
--- | `life` | 1 | The seconds that each lasts |
--- | `speed` | 50 | Pixels a second, at first |
--- | `angle`, `spread` | 0, and a whole turn or with an `angle` 0 | The direction, and the width of the fan round it |
--- | `gravity` | 0 | Pixels a second squared: downwards, or a `vec2` |
--- | `drag` | 0 | Slows it. After `1 / drag` seconds, about a third of the speed is left |
--- | `spin` | 0 | A sprite's turning, in radians a second |
--- | `sizes` | 4, or 1 for a sprite | What it goes through in its life: a dot's widths, or a sprite's scales |
--- | `colors` | White, fading out | What it goes through in its life |
--- | `sprite` | A dot, or a square in pixel art | An image, a layer, or an Aseprite sheet, which plays |
--- | `mode` | That in force | As for `gfx.mode` |
--- | `group` | None | A name, to draw these apart from the rest |
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { background = colors.black }
---
--- function init() return {} end
---
--- function on_key(world)
---   fx.emit(320, 200, {
---     count = 150, speed = { 40, 300 }, gravity = 200,
---     sizes = { 10, 2 }, colors = { colors.yellow, colors.red },
---   })
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key sets off a firework", 20, 20, 24, colors.white)
---   gfx.particles()
--- end
--- ```
---@param x number
---@param y number
---@param options? table
function fx.emit(x, y, options) end

---@class gamehost.gfx
gfx = {}

--- Fills the whole screen with a colour, or only the box of `gfx.clip` if there is one. Each frame already starts cleared
--- to `config.background`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(input.down("space") and colors.darkblue or colors.skyblue)
---   gfx.text("Hold Space for night", 20, 20, 24, colors.white)
--- end
--- ```
---@param color color
function gfx.clear(color) end

--- Draws a filled rectangle, `w` wide and `h` high, with its top-left corner at `x`, `y`. A negative size reaches left or
--- up. The option `radius` rounds its corners.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.rect(80, 160, 200, 140, colors.blue)
---   gfx.rect(360, 160, 200, 140, colors.orange, { radius = 30 })
--- end
--- ```
---@param x number
---@param y number
---@param w number
---@param h number
---@param color color
---@param options? table
function gfx.rect(x, y, w, h, color, options) end

--- Draws the edge of a rectangle, from its top-left corner. The option `radius` rounds its corners.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.rect_outline(80, 160, 200, 140, colors.blue)
---   gfx.rect_outline(360, 160, 200, 140, colors.orange, 10, { radius = 30 })
--- end
--- ```
---@param x number
---@param y number
---@param w number
---@param h number
---@param color color
---@param thickness? number
---@param options? table
function gfx.rect_outline(x, y, w, h, color, thickness, options) end

--- Draws a filled circle, with its centre at `x`, `y` and a radius of `r`. A radius of 0 or less draws nothing.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.circle(320, 240, 150, colors.red)
---   gfx.circle(320, 240, 100, colors.white)
---   gfx.circle(320, 240, 50, colors.red)
--- end
--- ```
---@param x number
---@param y number
---@param r number
---@param color color
function gfx.circle(x, y, r, color) end

--- Draws the edge of a circle, from its centre.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for ring = 1, 5 do
---     gfx.circle_outline(320, 240, ring * 40, colors.blue, ring * 2)
---   end
--- end
--- ```
---@param x number
---@param y number
---@param r number
---@param color color
---@param thickness? number
function gfx.circle_outline(x, y, r, color, thickness) end

--- Draws a filled oval from its centre. It reaches `rx` to each side, and `ry` up and down.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.ellipse(320, 350, 110, 20, colors.lightgray)
---   gfx.ellipse(320, 230, 90, 120, colors.beige)
--- end
--- ```
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color color
function gfx.ellipse(x, y, rx, ry, color) end

--- Draws the edge of an oval, from its centre.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.circle(320, 270, 70, colors.orange)
---   gfx.ellipse_outline(320, 160, 80, 22, colors.gold, 8)
--- end
--- ```
---@param x number
---@param y number
---@param rx number
---@param ry number
---@param color color
---@param thickness? number
function gfx.ellipse_outline(x, y, rx, ry, color, thickness) end

--- Draws a slice of a circle, from the angle `from` to the angle `to`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local mouth = 0.5 + 0.3 * math.sin(clock.seconds() * 8)
---   gfx.pie(320, 240, 120, mouth, 2 * math.pi - mouth, colors.gold)
--- end
--- ```
---@param x number
---@param y number
---@param r number
---@param from number
---@param to number
---@param color color
function gfx.pie(x, y, r, from, to, color) end

--- Draws a part of a circle's edge, from the angle `from` to the angle `to`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.circle(320, 240, 130, colors.gold)
---   gfx.circle(275, 200, 14, colors.black)
---   gfx.circle(365, 200, 14, colors.black)
---   gfx.arc(320, 240, 85, 0.4, math.pi - 0.4, colors.black, 12)
--- end
--- ```
---@param x number
---@param y number
---@param r number
---@param from number
---@param to number
---@param color color
---@param thickness? number
function gfx.arc(x, y, r, from, to, color, thickness) end

--- Draws a straight line from one point to another. Its ends are square.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local mouse = input.mouse()
---   for x = 0, 640, 80 do
---     gfx.line(x, 480, mouse.x, mouse.y, colors.violet, 3)
---   end
--- end
--- ```
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color color
---@param thickness? number
function gfx.line(x1, y1, x2, y2, color, thickness) end

--- Draws a filled shape with straight sides, through its corners in order. It may have dents, or cross itself.
---
--- `points` is a list of `vec2`, of `x, y` pairs, or of plain numbers: x1, y1, x2, y2 and so on.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.polygon({ vec2(320, 100), vec2(420, 360), vec2(320, 300), vec2(220, 360) }, colors.blue)
--- end
--- ```
---@param points any[]
---@param color color
function gfx.polygon(points, color) end

--- Draws the edge of a polygon, whose points are as for `gfx.polygon`. If it crosses itself, the edge is centred on its
--- points.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- local HOUSE = { 220, 360, 220, 220, 320, 120, 420, 220, 420, 360 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world) gfx.polygon_outline(HOUSE, colors.maroon, 8) end
--- ```
---@param points any[]
---@param color color
---@param thickness? number
function gfx.polygon_outline(points, color, thickness) end

--- Draws one line through a list of points, and does not close it. Its joins are whole, so a see-through line has no darker
--- corners.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local points = {}
---   for x = 20, 620, 10 do
---     table.insert(points, vec2(x, 240 + 80 * math.sin(x / 50 + clock.seconds())))
---   end
---   gfx.polyline(points, colors.blue, 6)
--- end
--- ```
---@param points any[]
---@param color color
---@param thickness? number
function gfx.polyline(points, color, thickness) end

--- Draws a box that fades from one colour to another. `direction` is `"down"` unless you give `"right"`, or `"radial"`,
--- which goes from its middle out to the ellipse that fits it.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.gradient(0, 0, 640, 480, colors.darkblue, colors.orange)
---   gfx.gradient(220, 260, 200, 200, colors.yellow, colors.alpha(colors.yellow, 0), "radial")
--- end
--- ```
---@param x number
---@param y number
---@param w number
---@param h number
---@param from color
---@param to color
---@param direction? string
function gfx.gradient(x, y, w, h, from, to, direction) end

--- Draws triangles, one from each three vertices, with a colour or a part of an image at each corner. Their edges are not
--- smoothed.
---
--- A vertex is a map or a list of `x`, `y`, `color`, `u` and `v`. Its colour is white unless given. `u` and `v` say which
--- point of `image` it shows, each from 0 to 1.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.mesh({
---     { x = 320, y = 80, color = colors.red },
---     { x = 520, y = 400, color = colors.green },
---     { x = 120, y = 400, color = colors.blue },
---   })
--- end
--- ```
---@param vertices any[]
---@param image? string
function gfx.mesh(vertices, image) end

--- Draws text, or a number, with its top-left corner at `x`, `y`. For several colours in one text, give a list of spans:
--- strings, and maps of `text` and `color`.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `font` | The path of a TTF, OTF or BMFont file, or a list of them: each character comes from the first that has it |
--- | `align` | `"left"`, `"center"` or `"right"`: which part of each line is at `x` |
--- | `wrap` | A width at which lines break. They are then aligned between `x` and `x + wrap` |
--- | `reveal` | How many characters are shown. Each stays where it will be in the whole text |
--- | `outline` | A colour, or a map of `color` and `thickness`, which is a sixteenth of the size unless given |
--- | `shadow` | A colour, or a map of `color` and `offset`, a number or a pair, with the same default |
--- | `spacing` | Pixels to add between letters, or a pair: between letters, and between lines |
--- | `smooth` | `false` draws each pixel wholly or not at all, as a pixel font needs |
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Score: 120", 20, 20, 24, colors.black)
---   gfx.text("YOU WIN", 320, 180, 80, colors.gold, { align = "center", outline = colors.black })
---   gfx.text("Bit by bit...", 20, 400, 32, colors.blue, { reveal = clock.seconds() * 8 })
--- end
--- ```
---@param text string|number|any[]
---@param x number
---@param y number
---@param size number
---@param color color
---@param options? table
function gfx.text(text, x, y, size, color, options) end

--- The width and height that `gfx.text` would fill, given the same text, size and options. It draws nothing, so it works in
--- any handler.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local words = "The box always fits"
---   local size = gfx.text_size(words, 40)
---   gfx.rect(90, 190, size.x + 20, size.y + 20, colors.gold, { radius = 10 })
---   gfx.text(words, 100, 200, 40, colors.black)
--- end
--- ```
---@param text string|number|any[]
---@param size number
---@param options? table
---@return vec2
---@nodiscard
function gfx.text_size(text, size, options) end

--- Draws an image, or one frame of it, with its top-left corner at `x`, `y`.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `src` | The part to draw: a list of x, y, w, h |
--- | `frame`, `frame_size` | One cell of a grid, counted along its rows from 0, and the cells' size: a pair, or one number. An Aseprite sheet needs only `frame`, which counts within `anim` if that is given |
--- | `origin` | The pair, in source pixels, that lands on `x, y` and that scaling and rotation go round |
--- | `scale` | How many times larger to draw it: a number or a pair |
--- | `rotation` | How far to turn it clockwise, in radians |
--- | `tint` | A colour to multiply by. Its opacity fades the sprite |
--- | `flip_x`, `flip_y` | Mirrors it in place |
--- | `anim`, `time` | An Aseprite tag, or the whole sheet if none, and the seconds since it began |
--- | `once` | Ends instead of looping, as a tag with a Repeat does. A ping-pong goes there and back |
--- | `flash` | A colour that takes the place of the sprite's own, as far as it is opaque |
--- | `outline` | A colour, or a map of `color` and `thickness`, which is 1 source pixel unless given |
--- | `size` | A number or a pair to stretch it to, before `origin` and `scale` |
--- | `border` | With `size`, the edges that keep their thickness, as in a nine-slice panel: a number, a pair, or a list of left, top, right and bottom |
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { pixel_art = true }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.sprite("assets/hero.json", 80, 160, { scale = 8 })
---   gfx.sprite("assets/hero.json", 360, 160, { scale = 8, anim = "run", time = clock.seconds() })
--- end
--- ```
---@param path string
---@param x number
---@param y number
---@param options? table
function gfx.sprite(path, x, y, options) end

--- Draws the same image many times in one call, once at each item's `x` and `y`. It takes the options of `gfx.sprite`.
---
--- An item's own `frame`, `rotation`, `scale`, `tint`, `flip_x` and `flip_y` take the place of the options'. Its other
--- fields are ignored.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { pixel_art = true }
---
--- local FOXES = {
---   { x = 60, y = 200 },
---   { x = 250, y = 200, tint = colors.skyblue },
---   { x = 440, y = 200, flip_x = true },
--- }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world) gfx.sprites("assets/hero.json", FOXES, { scale = 6 }) end
--- ```
---@param path string
---@param items any[]
---@param options? table
function gfx.sprites(path, items, options) end

--- Draws a grid as an image, with one pixel for each cell. To enlarge it, use `gfx.scale`, and
--- `config.pixel_art` to keep it sharp.
---
--- Each cell is a colour, or a key of `palette`. A cell that is `false`, or that is no key of the palette, is transparent.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { pixel_art = true }
---
--- local HEART = grid.parse({ ".r.r.", "rprrr", "rrrrr", ".rrr.", "..r.." })
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.scale(40)
---   gfx.pixels(HEART, 5, 3, { r = colors.red, p = colors.pink })
--- end
--- ```
---@param grid table
---@param x number
---@param y number
---@param palette? table|any[]
function gfx.pixels(grid, x, y, palette) end

--- The width and height of the view, in the logical pixels that your code draws in. It does not change with the window's
--- size.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local size = gfx.size()
---   gfx.rect_outline(0, 0, size.x, size.y, colors.blue, 20)
---   gfx.circle(size.x / 2, size.y / 2, 40, colors.orange)
--- end
--- ```
---@return vec2
---@nodiscard
function gfx.size() end

--- Remembers how things are being drawn, so that `gfx.pop` can go back to that. It keeps the transform (what
--- `gfx.translate`, `gfx.rotate` and `gfx.scale` have done), the clip, the mode and the shader.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i = 1, 3 do
---     gfx.push()
---     gfx.translate(i * 160, 240)
---     gfx.rotate(clock.seconds() * i)
---     gfx.rect(-40, -40, 80, 80, colors.violet)
---     gfx.pop()
---   end
--- end
--- ```
function gfx.push() end

--- Goes back to drawing as it was at the matching `gfx.push`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.push()
---   gfx.rotate(0.4)
---   gfx.text("Tilted", 240, 40, 60, colors.maroon)
---   gfx.pop()
---   gfx.text("Straight again", 120, 320, 60, colors.blue)
--- end
--- ```
function gfx.pop() end

--- Moves the origin, which is the point 0, 0. All that you draw afterwards is moved by `x` and `y`.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.translate(input.mouse().x, input.mouse().y)
---   -- The face is drawn round 0, 0, which is now at the mouse.
---   gfx.circle(0, 0, 60, colors.gold)
---   gfx.circle(-20, -10, 8, colors.black)
---   gfx.circle(20, -10, 8, colors.black)
--- end
--- ```
---@param x number
---@param y number
function gfx.translate(x, y) end

--- Turns all that you draw afterwards clockwise about the origin. To spin something in place, first `gfx.translate` to its
--- centre.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.translate(320, 240)
---   gfx.rotate(clock.seconds())
---   gfx.rect(-150, -15, 300, 30, colors.brown)
---   gfx.rect(-15, -150, 30, 300, colors.brown)
--- end
--- ```
---@param angle number
function gfx.rotate(angle) end

--- Stretches all that you draw afterwards, away from the origin: `sx` times across, and `sy` times down. `sy` is the same
--- as `sx` unless given.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.translate(320, 240)
---   gfx.scale(3 + math.sin(clock.seconds() * 3))
---   gfx.text("Boo!", 0, -20, 32, colors.violet, { align = "center" })
--- end
--- ```
---@param sx number
---@param sy? number
function gfx.scale(sx, sy) end

--- Hides whatever you draw afterwards outside this box. If there is a clip already, only what is inside both shows. A
--- rotated box clips to the upright one round it.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Search with the mouse", 20, 20, 24, colors.black)
---   gfx.clip(input.mouse().x - 100, input.mouse().y - 100, 200, 200)
---   gfx.clear(colors.darkblue)
---   gfx.circle(320, 240, 80, colors.gold)
--- end
--- ```
---@param x number
---@param y number
---@param w number
---@param h number
function gfx.clip(x, y, w, h) end

--- Chooses how new colours combine with what is under them. `"alpha"` paints over it, as usual. `"add"` brightens it, as
--- light does, and `"multiply"` darkens it.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(colors.black)
---   gfx.mode("add")
---   gfx.circle(320, 180, 110, 0xff0000)
---   gfx.circle(260, 290, 110, 0x00ff00)
---   gfx.circle(380, 290, 110, 0x0000ff)
--- end
--- ```
---@param mode string
function gfx.mode(mode) end

--- Makes what you draw afterwards stay put on the screen, as a score should. It drops the camera, and any earlier
--- transform.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   camera.jump(320 + clock.ticks(), 240)
---   return world
--- end
---
--- function draw(world)
---   for x = 0, 3000, 150 do gfx.rect(x, 200, 40, 280, colors.lime) end
---   gfx.screen()
---   gfx.text("The trees go by, but this stays", 20, 20, 24, colors.black)
--- end
--- ```
function gfx.screen() end

--- Draws through the camera again after `gfx.screen`, shake included, and drops any earlier transform. With `player` it
--- uses that player's camera, and selects it as `camera.select` does.
---
--- With `area` it draws only in that box of the screen, until the next `gfx.screen`, `gfx.camera` or `gfx.pop`. That is how
--- to split the screen. It works in `post_draw` too.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   camera.jump(320 + clock.ticks(), 240)
---   return world
--- end
---
--- function draw(world)
---   gfx.screen()
---   gfx.circle(500, 160, 70, colors.gold) -- The sun is far away, so it stays put.
---   gfx.camera()
---   for x = 0, 3000, 150 do gfx.rect(x, 200, 40, 280, colors.lime) end
--- end
--- ```
---@param player? number
---@param area? box
function gfx.camera(player, area) end

--- Lets you draw in any order, and have it sorted. What you draw after this call has the depth `z`, and the next `gfx.pop`
--- lays everything down from the lowest `z` to the highest.
---
--- Ties keep their order. What you drew before the first `gfx.depth` stays below.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local mouse = input.mouse()
---   gfx.text("Move in front of the pillar, and behind it", 20, 20, 24, colors.black)
---   gfx.push()
---   gfx.depth(300) -- Whatever stands lower on the screen is nearer.
---   gfx.rect(300, 120, 80, 180, colors.gray)
---   gfx.depth(mouse.y + 40)
---   gfx.circle(mouse.x, mouse.y, 40, colors.maroon)
---   gfx.pop()
--- end
--- ```
---@param z number
function gfx.depth(z) end

--- Sends what you draw next to a new layer, until the matching `gfx.pop` lays that over what is below. Use it to fade
--- several things as one. It is also a `gfx.push`, and keeps the camera and the transform.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `clear` | A colour to start from |
--- | `mode`, `opacity` | How it is laid down. The mode is that of `gfx.mode` unless given |
--- | `shader`, `uniforms` | The shader that it is laid down through, and that shader's settings |
--- | `name` | It is not laid down, but is the image `"@name"` for the rest of the frame |
--- | `size` | With `name`: a pair, or one number. It has that many pixels, and coordinates of its own |
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.rect(0, 220, 640, 40, colors.black)
---   -- The two circles fade as one, with no darker part where they overlap.
---   gfx.layer({ opacity = 0.5 + 0.3 * math.sin(clock.seconds() * 2) })
---   gfx.circle(270, 240, 90, colors.blue)
---   gfx.circle(370, 240, 90, colors.blue)
---   gfx.pop()
--- end
--- ```
---@param options? table
function gfx.layer(options) end

--- Draws a light that fades to nothing at the distance `r`. Any `obstacles` cast shadows: they are boxes or tile layers, as
--- for `collide.move`.
---
--- It always adds its colour, whatever `gfx.mode` is. To light a scene, draw it in a dark layer that multiplies, as
--- Lights explains.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- local WALL = { x = 280, y = 220, w = 60, h = 60 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.layer({ clear = 0x181830, mode = "multiply" })
---   gfx.light(input.mouse().x, input.mouse().y, 350, colors.gold, { WALL })
---   gfx.pop()
---   gfx.rect(WALL.x, WALL.y, WALL.w, WALL.h, colors.gray)
--- end
--- ```
---@param x number
---@param y number
---@param r number
---@param color color
---@param obstacles? any[]|table
function gfx.light(x, y, r, color, obstacles) end

--- Sends what you draw next through a shader, until the next `gfx.pop` or a call with no path. `uniforms` are the shader's
--- settings, by name.
---
--- `path` is a file in the dialect of LÖVE's pixel shaders, or one of those built in: `"blur"`, `"bloom"`, `"crt"`,
--- `"vignette"`, `"wave"`, `"dissolve"` and `"palette"`. Shaders lists their uniforms.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.shader("dissolve", { amount = clock.seconds() / 3 % 1, edge = colors.orange })
---   gfx.circle(200, 240, 100, colors.darkblue)
---   gfx.shader()
---   gfx.circle(440, 240, 100, colors.darkblue)
--- end
--- ```
---@param path? string
---@param uniforms? table
function gfx.shader(path, uniforms) end

--- Draws the particles of one `group`, or with no argument those that have no group. The oldest are drawn first.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- local SMOKE = {
---   group = "smoke", count = 1, life = 2, speed = 120, angle = -1.4, spread = 0.5,
---   sizes = { 20, 70 }, colors = { colors.gray, colors.alpha(colors.gray, 0) },
--- }
---
--- function init() return {} end
---
--- function tick(world)
---   fx.emit(320, 330, SMOKE)
---   return world
--- end
---
--- function draw(world)
---   gfx.particles("smoke") -- First, so that it is behind the chimney.
---   gfx.rect(290, 310, 60, 170, colors.maroon)
--- end
--- ```
---@param group? string
function gfx.particles(group) end

--- Draws the outline of every shape and joint in a space. Use it to see what is going on before the game has pictures.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- local HOOK = { id = "hook", kind = "static", x = 320, y = 80, r = 8 }
--- local WEIGHT = { id = "weight", x = 540, y = 120, w = 60, h = 60 }
--- local ROPE = { id = "rope", kind = "rope", a = "hook", b = "weight" }
---
--- function init()
---   return { space = { gravity = 900, bodies = { HOOK, WEIGHT }, joints = { ROPE } } }
--- end
---
--- function tick(world) return { space = physics.step(world.space) } end
--- function draw(world) gfx.physics(world.space) end
--- ```
---@param space table
function gfx.physics(space) end

--- Draws a whole map, given its path. Given a layer instead, it draws that layer, with any changes that `tiles.set` has
--- made.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `x`, `y` | Where its top-left corner goes |
--- | `layer` | With a path: the name of the one layer or group to draw |
--- | `level` | With a path: which level of an LDtk project, as for `assets.map` |
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world) gfx.map("assets/level.tmx") end
--- ```
---@param map string|table
---@param options? table
function gfx.map(map, options) end

---@class gamehost.grid
grid = {}

--- Makes a grid with `fill` in every cell. If that is a table, each cell gets its own copy, unless it is a class or another
--- top-level table with functions.
---
--- ```lua
--- config = { pixel_art = true }
---
--- function init() return { sea = grid.make(8, 6, colors.skyblue) } end
---
--- function tick(world)
---   local blue = rgb(0, rand.int(90, 200), 255)
---   return { sea = grid.set(world.sea, rand.int(0, 7), rand.int(0, 5), blue) }
--- end
---
--- function draw(world)
---   gfx.scale(80)
---   gfx.pixels(world.sea, 0, 0)
--- end
--- ```
---@param width number
---@param height number
---@param fill any
---@return table
---@nodiscard
function grid.make(width, height, fill) end

--- Makes a grid from a list of strings, one for each row, with one character in each cell. The strings must all be the same
--- length.
---
--- ```lua
--- config = { pixel_art = true }
---
--- local ISLAND = grid.parse({
---   "wwwwwwww",
---   "wwssswww",
---   "wsggssww",
---   "wsgggssw",
---   "wwssssww",
---   "wwwwwwww",
--- })
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.scale(80)
---   gfx.pixels(ISLAND, 0, 0, { w = colors.blue, s = colors.beige, g = colors.lime })
--- end
--- ```
---@param rows any[]
---@return table
---@nodiscard
function grid.parse(rows) end

--- What the cell at `x`, `y` holds. Outside the grid, it gives nothing.
---
--- ```lua
--- local BOARD = grid.parse({ "XO.", ".XO", "O.X" })
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for y = 0, 2 do
---     for x = 0, 2 do
---       gfx.text(grid.get(BOARD, x, y), 200 + x * 100, 90 + y * 100, 80, colors.darkblue)
---     end
---   end
--- end
--- ```
---@param g table
---@param x number
---@param y number
---@return any
---@nodiscard
function grid.get(g, x, y) end

--- Gives a new grid, with one cell changed. Keep that in the world.
---
--- ```lua
--- config = { pixel_art = true }
---
--- function init() return { paper = grid.make(16, 12, false) } end
---
--- function tick(world)
---   local x = math.floor(clamp(input.mouse().x / 40, 0, 15))
---   local y = math.floor(clamp(input.mouse().y / 40, 0, 11))
---   if input.down("mouse_left") then
---     return with(world, { paper = grid.set(world.paper, x, y, colors.violet) })
---   end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Paint with the mouse", 20, 20, 24, colors.black)
---   gfx.scale(40)
---   gfx.pixels(world.paper, 0, 0)
--- end
--- ```
---@param g table
---@param x number
---@param y number
---@param value any
---@return table
---@nodiscard
function grid.set(g, x, y, value) end

--- Whether the grid has a cell at `x`, `y`. Ask before you step off its edge.
---
--- ```lua
--- local BOARD = grid.make(6, 4, 0)
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local x = math.floor(input.mouse().x / 80)
---   local y = math.floor(input.mouse().y / 80)
---   gfx.rect(0, 0, BOARD.width * 80, BOARD.height * 80, colors.beige)
---   local color = grid.inside(BOARD, x, y) and colors.lime or colors.red
---   gfx.rect(x * 80, y * 80, 80, 80, color)
--- end
--- ```
---@param g table
---@param x number
---@param y number
---@return boolean
---@nodiscard
function grid.inside(g, x, y) end

--- The places next to a cell: above, right, below and left, leaving out any that are outside the grid. With the option
--- `diagonal`, it adds the four corners.
---
--- ```lua
--- local BOARD = grid.make(8, 6, 0)
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local x = math.floor(clamp(input.mouse().x / 80, 0, 7))
---   local y = math.floor(clamp(input.mouse().y / 80, 0, 5))
---   gfx.rect(x * 80, y * 80, 76, 76, colors.blue)
---   for _, place in ipairs(grid.neighbors(BOARD, x, y)) do
---     gfx.rect(place.x * 80, place.y * 80, 76, 76, colors.skyblue)
---   end
--- end
--- ```
---@param g table
---@param x number
---@param y number
---@param options? table
---@return any[]
---@nodiscard
function grid.neighbors(g, x, y, options) end

--- Finds a shortest way from one cell to another, round the walls. It gives the places after `from`, up to and including
--- `to`, or nothing if there is no way.
---
--- It also works on a tile layer. There it takes points, avoids solid tiles, and gives the tiles' centres.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `walls` | A list of the cell values that block the way. Unless given, they are `"#"`, `true` and 1 |
--- | `diagonal` | Allows diagonal steps, though none that cuts a wall's corner |
---
--- ```lua
--- local MAZE = grid.parse({ ".#......", ".#.####.", ".#.#....", ".#.#.###", ".#.#....", "...####." })
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for y = 0, 5 do
---     for x = 0, 7 do
---       if grid.get(MAZE, x, y) == "#" then gfx.rect(x * 80, y * 80, 80, 80, colors.gray) end
---     end
---   end
---   for _, place in ipairs(grid.path(MAZE, { x = 0, y = 0 }, { x = 7, y = 5 })) do
---     gfx.circle(place.x * 80 + 40, place.y * 80 + 40, 12, colors.orange)
---   end
--- end
--- ```
---@param g table
---@param from table|point
---@param to table|point
---@param options? table
---@return any
---@nodiscard
function grid.path(g, from, to, options) end

---@class gamehost.input
input = {}

--- Whether a key or button is being held. Use it for what goes on, such as walking. Even the quickest tap is down for one
--- step.
---
--- ```lua
--- function init() return { x = 320 } end
---
--- function tick(world)
---   if input.down("left") then return with(world, { x = world.x - 4 }) end
---   if input.down("right") then return with(world, { x = world.x + 4 }) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Left or Right", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, 30, colors.maroon)
--- end
--- ```
---@param name input_name
---@param player? number
---@return boolean
function input.down(name, player) end

--- Whether a key or button went down in this very step. It is true once for each press, so use it for a jump or a shot.
---
--- ```lua
--- function init() return { is_on = false } end
---
--- function tick(world)
---   if input.pressed("space") then return with(world, { is_on = not world.is_on }) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Space switches the lamp", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 80, world.is_on and colors.gold or colors.darkgray)
--- end
--- ```
---@param name input_name
---@param player? number
---@return boolean
function input.pressed(name, player) end

--- Whether a key or button came up in this very step.
---
--- ```lua
--- function init() return { power = 0, shot = 0 } end
---
--- function tick(world)
---   if input.released("space") then return { power = 0, shot = world.power } end
---   if input.down("space") then return with(world, { power = world.power + 4 }) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Hold Space, and let go. Last shot: " .. world.shot, 20, 20, 24, colors.black)
---   gfx.rect(20, 220, 10 + world.power, 40, colors.orange)
--- end
--- ```
---@param name input_name
---@param player? number
---@return boolean
function input.released(name, player) end

--- True when a key goes down, and then again and again while it is held, as in a menu or a text box. The repeats start
--- after `delay` seconds, 0.4 unless given, and come every `interval`, 0.1 unless given. They go on while the clock is
--- paused.
---
--- ```lua
--- function init() return { slot = 0 } end
---
--- function tick(world)
---   if input.repeated("right") then return with(world, { slot = (world.slot + 1) % 8 }) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Tap Right, and then hold it", 20, 20, 24, colors.black)
---   for slot = 0, 7 do gfx.rect_outline(slot * 80, 200, 76, 76, colors.gray, 2) end
---   gfx.rect(world.slot * 80, 200, 76, 76, colors.blue)
--- end
--- ```
---@param name input_name
---@param delay? number
---@param interval? number
---@param player? number
---@return boolean
function input.repeated(name, delay, interval, player) end

--- The name of a key or button that went down in this step, on any device. It gives nothing if none did.
---
--- ```lua
--- function init() return { name = "Press a key, click, or use a pad" } end
--- function tick(world) return { name = input.last_pressed() or world.name } end
--- function draw(world) gfx.text(world.name, 20, 200, 36, colors.blue) end
--- ```
---@param player? number
---@return any
---@nodiscard
function input.last_pressed(player) end

--- Gives one of `config.actions` other keys or buttons, in place of those that it had.
---
--- The change rewinds and replays, and outlasts `app.restart`. To keep it for the next run, save it yourself.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- config = { actions = { glow = { "space" } } }
---
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "j" then input.bind("glow", { "j", "mouse_left" }) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Space glows. Press J, and a click does instead", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 80, input.down("glow") and colors.gold or colors.darkgray)
--- end
--- ```
---@param action input_name
---@param inputs string|any[]
---@param player? number
function input.bind(action, inputs, player) end

--- The names of the keys and buttons that an action has now.
---
--- ```lua
--- config = { actions = { jump = { "space", "w", "pad_a" } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local y = 20
---   for _, name in ipairs(input.bindings("jump")) do
---     gfx.text("Jump with " .. name, 20, y, 32, colors.black)
---     y = y + 50
---   end
--- end
--- ```
---@param action input_name
---@param player? number
---@return any[]
---@nodiscard
function input.bindings(action, player) end

--- What is printed on a key in this player's layout, or on a button of their pad, for showing in a hint. For an action, it
--- is the label of its first input on the device in use. It differs between machines, so only drawing may ask.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { actions = { open = { "e", "pad_x" } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press " .. input.label("open") .. " to open the door", 20, 20, 24, colors.black)
---   gfx.rect(270, 140, 100, 200, input.down("open") and colors.black or colors.brown)
--- end
--- ```
---@param name input_name
---@param player? number
---@return string
function input.label(name, player) end

--- A direction, made from the four inputs that you name. It is never longer than 1, so going diagonally is no faster. A
--- pad's stick gives anything in between.
---
--- ```lua
--- function init() return { pos = vec2(320, 240) } end
---
--- function tick(world, dt)
---   local direction = input.vector("left", "right", "up", "down")
---   return with(world, { pos = world.pos + direction * 200 * dt })
--- end
---
--- function draw(world)
---   gfx.text("Move with the arrow keys", 20, 20, 24, colors.black)
---   gfx.circle(world.pos.x, world.pos.y, 30, colors.maroon)
--- end
--- ```
---@param left input_name
---@param right input_name
---@param up input_name
---@param down input_name
---@param player? number
---@return vec2
---@nodiscard
function input.vector(left, right, up, down, player) end

--- How far a pad's stick or trigger is pushed, from -1 to 1. It is 0 within the dead zone of 0.2, so that a stick at rest
--- does not drift, and rises evenly from there.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local tilt = vec2(input.axis("pad_left_x"), input.axis("pad_left_y"))
---   gfx.text("Push a pad's left stick", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 130, colors.lightgray)
---   gfx.circle(320 + tilt.x * 90, 240 + tilt.y * 90, 40, colors.darkgray)
--- end
--- ```
---@param name axis_name
---@param player? number
---@return number
function input.axis(name, player) end

--- Where the pointer is on the screen, in logical pixels. If several players have one, it is the one that moved last. With
--- a camera, `camera.to_world` turns it into a place in the world.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local mouse = input.mouse()
---   gfx.line(mouse.x, 0, mouse.x, 480, colors.gray)
---   gfx.line(0, mouse.y, 640, mouse.y, colors.gray)
---   gfx.circle_outline(mouse.x, mouse.y, 30, colors.red, 4)
--- end
--- ```
---@param player? number
---@return vec2
---@nodiscard
function input.mouse(player) end

--- The fingers that are on the screen, oldest first, each as `{id, x, y}` in logical pixels. The first to land is also the
--- mouse.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Touch the screen with several fingers", 20, 20, 24, colors.black)
---   for _, finger in ipairs(input.touches()) do
---     gfx.circle(finger.x, finger.y, 60, colors.skyblue)
---   end
--- end
--- ```
---@param player? number
---@return any[]
---@nodiscard
function input.touches(player) end

--- The fingers that landed in this step, each as `{id, x, y}` at the place where it landed.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   for _, finger in ipairs(input.touches_pressed()) do
---     fx.emit(finger.x, finger.y, { count = 40, speed = { 50, 200 }, colors = { colors.blue } })
---   end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Tap the screen to splash", 20, 20, 24, colors.black)
---   gfx.particles()
--- end
--- ```
---@param player? number
---@return any[]
---@nodiscard
function input.touches_pressed(player) end

--- The fingers that lifted in this step, each as `{id, x, y}` at the place where it was last.
---
--- ```lua
--- function init() return { x = 320, y = 240 } end
---
--- function tick(world)
---   local lifted = input.touches_released()
---   if #lifted == 0 then return world end
---   return { x = lifted[1].x, y = lifted[1].y }
--- end
---
--- function draw(world)
---   gfx.text("Drag a finger. The ball goes where you let go", 20, 20, 24, colors.black)
---   gfx.circle(world.x, world.y, 30, colors.maroon)
--- end
--- ```
---@param player? number
---@return any[]
---@nodiscard
function input.touches_released(player) end

--- How many notches the mouse's wheel turned in this step. Away from the player is positive.
---
--- ```lua
--- function init() return { size = 60 } end
--- function tick(world)
---   return { size = clamp(world.size + input.wheel() * 10, 10, 200) }
--- end
---
--- function draw(world)
---   gfx.text("Turn the mouse's wheel", 20, 20, 24, colors.black)
---   gfx.circle(320, 260, world.size, colors.lime)
--- end
--- ```
---@param player? number
---@return number
---@nodiscard
function input.wheel(player) end

--- Shakes that player's pad, or every pad. `strength` is from 0 to 1, and it lasts at most 10 seconds. It replaces any
--- rumble before it, so a strength of 0 stops one.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   if input.pressed("pad_a") then input.rumble(0.8, 0.3) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Press A on a pad, and feel it shake", 20, 20, 24, colors.black)
--- end
--- ```
---@param strength number
---@param seconds number
---@param player? number
function input.rumble(strength, seconds, player) end

---@class gamehost.list
list = {}

--- A new list, of what `change(item, index)` gives for each item. A nil is left out.
---
--- Lua only.
---
--- ```lua
--- function init() return { xs = { 0, 100, 200 } } end
---
--- function tick(world)
---   return { xs = list.map(world.xs, function(x) return (x + 2) % 640 end) }
--- end
---
--- function draw(world)
---   for _, x in ipairs(world.xs) do gfx.circle(x, 240, 30, colors.blue) end
--- end
--- ```
---@param items any[]
---@param change function
---@return any[]
function list.map(items, change) end

--- A new list, of only the items for which `keep(item, index)` is true.
---
--- Lua only.
---
--- ```lua
--- function init() return { coins = { 100, 200, 300, 400, 500 } } end
---
--- function tick(world)
---   local function is_missed(x) return vec.distance(vec2(x, 200), input.mouse()) > 30 end
---   return { coins = list.filter(world.coins, is_missed) }
--- end
---
--- function draw(world)
---   gfx.text("Collect the coins with the mouse", 20, 20, 24, colors.black)
---   for _, x in ipairs(world.coins) do gfx.circle(x, 200, 30, colors.gold) end
--- end
--- ```
---@param items any[]
---@param keep function
---@return any[]
function list.filter(items, keep) end

--- The first item for which `matches(item, index)` is true, and its index as a second result. It gives nothing if there is
--- none.
---
--- Lua only.
---
--- ```lua
--- local CATS = { { name = "Miso", x = 200, y = 240 }, { name = "Tofu", x = 420, y = 220 } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, cat in ipairs(CATS) do gfx.circle(cat.x, cat.y, 60, colors.orange) end
---   local found = list.find(CATS, function(cat) return vec.distance(cat, input.mouse()) < 60 end)
---   gfx.text(found and found.name or "Point at a cat", 20, 20, 24, colors.black)
--- end
--- ```
---@param items any[]
---@param matches function
---@return any
function list.find(items, matches) end

--- A new list, with the items of `items` and then those of `more`.
---
--- Lua only.
---
--- ```lua
--- local WARM = { colors.red, colors.orange, colors.gold }
--- local COOL = { colors.lime, colors.blue, colors.violet }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for i, color in ipairs(list.joined(WARM, COOL)) do
---     gfx.arc(320, 400, 300 - i * 25, math.pi, 2 * math.pi, color, 25)
---   end
--- end
--- ```
---@param items any[]
---@param more any[]
---@return any[]
---@nodiscard
function list.joined(items, more) end

--- Boils a list down to one value, such as a sum. The total begins as `start`, and for each item in turn it becomes
--- `combine(total, item)`.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local sum = list.fold({ 10, 25, 7 }, 0, function(total, n) return total + n end)
---   gfx.text("10 + 25 + 7 = " .. sum, 60, 200, 64, colors.blue)
--- end
--- ```
---@param items any[]
---@param start any
---@param combine function
---@return any
function list.fold(items, start, combine) end

--- A list of the whole numbers from `first` to `last`, both included, going up by `step` or by 1. With one argument, it
--- goes from 1 to that.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, n in ipairs(list.range(10, 50, 10)) do
---     gfx.circle(n * 11, 240, n, colors.skyblue)
---     gfx.text(n, n * 11, 320, 24, colors.black, { align = "center" })
---   end
--- end
--- ```
---@param first number
---@param last? number
---@param step? number
---@return any[]
---@nodiscard
function list.range(first, last, step) end

--- A new list, with `item` added at the end.
---
--- ```lua
--- function init() return { dots = {} } end
---
--- function tick(world)
---   if not input.pressed("mouse_left") then return world end
---   return { dots = list.appended(world.dots, input.mouse()) }
--- end
---
--- function draw(world)
---   gfx.text("Click to add a dot", 20, 20, 24, colors.black)
---   for _, dot in ipairs(world.dots) do gfx.circle(dot.x, dot.y, 20, colors.violet) end
--- end
--- ```
---@param items any[]
---@param item any
---@return any[]
---@nodiscard
function list.appended(items, item) end

--- A new list, without the item at `index`. The items after it move up.
---
--- ```lua
--- function init() return { queue = { 100, 200, 300, 400, 500 } } end
---
--- function on_key(world)
---   if #world.queue == 0 then return world end
---   return { queue = list.removed(world.queue, 1) }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key removes the first", 20, 20, 24, colors.black)
---   for _, x in ipairs(world.queue) do gfx.circle(x, 240, 30, colors.orange) end
--- end
--- ```
---@param items any[]
---@param index number
---@return any[]
---@nodiscard
function list.removed(items, index) end

--- A new list, in rising order of what `key(item)` gives, which is a number or a string. Items that tie keep their order.
--- For the highest first, give minus the number.
---
--- ```lua
--- local SCORES = { { name = "Ada", points = 120 }, { name = "Bo", points = 450 } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local y = 40
---   for _, row in ipairs(list.sorted_by(SCORES, function(it) return -it.points end)) do
---     gfx.rect(100, y, row.points, 40, colors.gold)
---     gfx.text(row.name, 20, y, 32, colors.black)
---     y = y + 60
---   end
--- end
--- ```
---@param items any[]
---@param key function
---@return any[]
function list.sorted_by(items, key) end

---@class gamehost.noise
noise = {}

--- A number from -1 to 1 that changes smoothly as `x`, `y` and `z` do. Its hills are about 1 wide, so divide a position by
--- the width that you want. `y` and `z` are 0 unless given, and the options may follow any coordinate.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `seed` | A whole number, 0 unless given. Each gives other hills |
--- | `octaves` | How many layers of ever finer detail there are, from 1 to 16 |
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(colors.skyblue)
---   for x = 0, 636, 4 do
---     local top = 280 - 150 * noise.at(x / 200 + clock.seconds() / 2, { octaves = 3 })
---     gfx.rect(x, top, 4, 480 - top, colors.darkgreen)
---   end
--- end
--- ```
---@param x number
---@param y? number|table
---@param z? number|table
---@param options? table
---@return number
---@nodiscard
function noise.at(x, y, z, options) end

---@class gamehost.physics
physics = {}

--- Gives the space as it is one step later, with its bodies in the same order. Keep that in the world, and step it again in
--- the next `tick`.
---
--- A step is `clock.dt()` long. The same space always gives the same next one, so you can step a copy to look ahead. The
--- new space also says what met:
---
--- | Field | Lists |
--- | --- | --- |
--- | `touching` | `{a, b}` for each pair of bodies that touch |
--- | `contacts` | `{a, b, x, y, normal, impulse}` for each pair that began to touch |
--- | `separations` | `{a, b}` for each pair that ceased to |
---
--- ```lua
--- local RAMP = { id = "ramp", kind = "static", x = 320, y = 380, w = 600, h = 20, angle = 0.15 }
--- local BALL = { id = "ball", x = 120, y = 60, r = 30, bounce = 0.7 }
---
--- function init() return { space = { gravity = 900, bodies = { RAMP, BALL } } } end
--- function tick(world) return { space = physics.step(world.space) } end
--- function draw(world) gfx.physics(world.space) end
--- ```
---@param space table
---@return table
---@nodiscard
function physics.step(space) end

--- Gives a body a kick. The result is a new body, whose velocity has changed by `impulse` divided by its mass, so put that
--- in the space in place of the old one. A kick at a `point` of the space away from its centre also spins it.
---
--- ```lua
--- local FLOOR = { id = "floor", kind = "static", x = 320, y = 420, w = 640, h = 20 }
--- local CRATE = { id = "crate", x = 320, y = 380, w = 60, h = 60 }
---
--- function init() return { space = { gravity = 900, bodies = { FLOOR, CRATE } } } end
--- function tick(world) return { space = physics.step(world.space) } end
---
--- function on_key(world)
---   local crate = world.space.bodies[2]
---   local kick = vec2(0, -600) * physics.mass(crate)
---   local kicked = physics.impulse(crate, kick, vec2(crate.x + 5, crate.y))
---   return with_in(world, { "space", "bodies", 2 }, kicked)
--- end
---
--- function draw(world)
---   gfx.text("Any key kicks the crate", 20, 20, 24, colors.black)
---   gfx.physics(world.space)
--- end
--- ```
---@param body table
---@param impulse point
---@param point? point
---@return table
---@nodiscard
function physics.impulse(body, impulse, point) end

--- How heavy a body is: its area in square pixels, times its `density`.
---
--- ```lua
--- local WOOD = { id = "wood", x = 200, y = 240, w = 100, h = 100 }
--- local IRON = { id = "iron", x = 440, y = 240, w = 100, h = 100, density = 8 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.physics({ bodies = { WOOD, IRON } })
---   gfx.text(physics.mass(WOOD), 200, 310, 24, colors.black, { align = "center" })
---   gfx.text(physics.mass(IRON), 440, 310, 24, colors.black, { align = "center" })
--- end
--- ```
---@param body table
---@return number
---@nodiscard
function physics.mass(body) end

--- The first body on the line between two points, as `{id, x, y, normal, distance}`, or nothing if the way is clear. The
--- ray passes through sensors, and through a body that it starts in.
---
--- ```lua
--- local SPACE = { bodies = { { id = "moon", x = 340, y = 240, r = 70 } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local hit = physics.raycast(SPACE, vec2(40, 240), input.mouse())
---   local tip = hit or input.mouse()
---   gfx.physics(SPACE)
---   gfx.line(40, 240, tip.x, tip.y, colors.red, 4)
---   if hit then gfx.text("You hit the " .. hit.id, 20, 20, 24, colors.black) end
--- end
--- ```
---@param space table
---@param from point
---@param to point
---@return any
---@nodiscard
function physics.raycast(space, from, to) end

--- Slides a shape or a body along the line between two points, and finds the first thing that would stop it. It gives `{id,
--- x, y, normal, distance, center}`, or nothing if the way is clear. They touch at `x`, `y`, when the shape is at `center`.
---
--- It passes through sensors, the body that has its own `id`, and anything that it only slides along or moves away from.
---
--- ```lua
--- local SPACE = { bodies = { { id = "roof", x = 320, y = 360, w = 400, h = 20, angle = 0.3 } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local x = input.mouse().x
---   local hit = physics.shapecast(SPACE, { r = 30 }, vec2(x, 100), vec2(x, 480))
---   gfx.text("Where would the ball land?", 20, 20, 24, colors.black)
---   gfx.physics(SPACE)
---   gfx.circle(x, 100, 30, colors.blue)
---   if hit then gfx.circle_outline(hit.center.x, hit.center.y, 30, colors.blue, 2) end
--- end
--- ```
---@param space table
---@param shape table
---@param from point
---@param to point
---@return any
---@nodiscard
function physics.shapecast(space, shape, from, to) end

--- The ids of the bodies that overlap a box, or that hold a point. They come in the order of the space's bodies.
---
--- ```lua
--- local CRATE = { id = "crate", x = 200, y = 240, w = 140, h = 140, angle = 0.4 }
--- local BALL = { id = "ball", x = 440, y = 240, r = 80 }
--- local SPACE = { bodies = { CRATE, BALL } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.physics(SPACE)
---   for _, id in ipairs(physics.query(SPACE, input.mouse())) do
---     gfx.text("The mouse is over the " .. id, 20, 20, 24, colors.black)
---   end
--- end
--- ```
---@param space table
---@param area box|point
---@return any[]
---@nodiscard
function physics.query(space, area) end

--- Makes a static body from one of a map's objects, with the same `id`, place, rotation and shape. So
--- you can draw a level's walls and slopes in its editor.
---
--- The body has the object's `name` and `class`, and each of its properties, as fields. So a property such as `kind` or
--- `bounce` takes effect.
---
--- ```lua
--- function init()
---   local slope = physics.from_object(assets.map("hill.tmj").objects[1])
---   local ball = { id = "ball", x = 120, y = 60, r = 30 }
---   return { space = { gravity = 900, bodies = { slope, ball } } }
--- end
---
--- function tick(world) return { space = physics.step(world.space) } end
--- function draw(world) gfx.physics(world.space) end
--- ```
---@param object table
---@return table
---@nodiscard
function physics.from_object(object) end

---@class gamehost.players
players = {}

--- The players who have joined, in rising order. It is empty in `init`, since nobody has joined yet. A game without `config.players` always has player 1.
---
--- ```lua
--- config = { players = 2, keyboards = { { hop = "a" }, { hop = "l" } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("A hops. L joins a second player, and hops too", 20, 20, 24, colors.black)
---   for _, player in ipairs(players.list()) do
---     local y = input.down("hop", player) and 200 or 300
---     gfx.circle(player * 210, y, 40, colors.blue)
---   end
--- end
--- ```
---@return any[]
---@nodiscard
function players.list() end

--- The name that a player gave, or one such as `"Player 2"` if they gave none.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, player in ipairs(players.list()) do
---     gfx.circle(player * 128, 240, 40, colors.orange)
---     gfx.text(players.name(player), player * 128 - 40, 160, 24, colors.black)
---   end
--- end
--- ```
---@param player number
---@return string
---@nodiscard
function players.name(player) end

--- The players who are at this machine, with its first player first. Offline, that is everyone. It differs between
--- machines, so only drawing may ask.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, player in ipairs(players.list()) do gfx.circle(player * 128, 240, 40, colors.blue) end
---   for _, player in ipairs(players.here()) do
---     gfx.text("You", player * 128, 160, 24, colors.black, { align = "center" })
---   end
--- end
--- ```
---@return any[]
function players.here() end

--- How many seconds a message takes to reach a player and come back. It gives nothing for a player who is at this machine.
--- It differs between machines, so only drawing may ask.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- config = { players = 4 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   for _, player in ipairs(players.list()) do
---     local ping = players.ping(player)
---     local delay = ping and math.floor(ping * 1000) .. " ms away" or "here"
---     gfx.text(players.name(player) .. " is " .. delay, 20, player * 40, 24, colors.black)
---   end
--- end
--- ```
---@param player number
---@return any
function players.ping(player) end

---@class gamehost.rand
rand = {}

--- A random number from 0 up to, but not including, 1.
---
--- Not at the top level.
---
--- ```lua
--- function init() return { mix = rand.float() } end
--- function on_key(world) return { mix = rand.float() } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key mixes another colour", 20, 20, 24, colors.black)
---   gfx.circle(320, 240, 120, colors.mix(colors.gold, colors.violet, world.mix))
--- end
--- ```
---@return number
function rand.float() end

--- A random number from `lo` up to `hi`, with a fraction.
---
--- Not at the top level.
---
--- ```lua
--- function init() return { x = 320, y = 240 } end
--- function on_key(world) return { x = rand.range(40, 600), y = rand.range(80, 440) } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key moves the coin", 20, 20, 24, colors.black)
---   gfx.circle(world.x, world.y, 20, colors.gold)
--- end
--- ```
---@param lo number
---@param hi number
---@return number
function rand.range(lo, hi) end

--- A random whole number from `lo` to `hi`, both included.
---
--- Not at the top level.
---
--- ```lua
--- function init() return { roll = rand.int(1, 6) } end
--- function on_key(world) return { roll = rand.int(1, 6) } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key rolls the die", 20, 20, 24, colors.black)
---   gfx.rect(240, 160, 160, 160, colors.maroon, { radius = 24 })
---   gfx.text(world.roll, 320, 180, 100, colors.white, { align = "center" })
--- end
--- ```
---@param lo number
---@param hi number
---@return integer
function rand.int(lo, hi) end

--- True by chance. `p` says how likely that is, from 0 for never to 1 for always, so 0.25 is one time in four.
---
--- Not at the top level.
---
--- ```lua
--- function init() return { prize = "Any key opens a chest" } end
---
--- function on_key(world)
---   if rand.chance(0.25) then return { prize = "A diamond!" } end
---   return { prize = "Only cobwebs. Try another" }
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text(world.prize, 20, 200, 40, colors.brown) end
--- ```
---@param p number
---@return boolean
function rand.chance(p) end

--- One item of a list, chosen at random.
---
--- Not at the top level.
---
--- ```lua
--- local MOVES = { "Rock", "Paper", "Scissors" }
---
--- function init() return { move = "Press any key" } end
--- function on_key(world) return { move = rand.pick(MOVES) } end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(world.move, 320, 200, 60, colors.blue, { align = "center" })
--- end
--- ```
---@param items any[]
---@return any
function rand.pick(items) end

--- A new list, with the same items in a random order.
---
--- Not at the top level.
---
--- ```lua
--- function init() return { cards = { "A", "K", "Q", "J" } } end
--- function on_key(world) return { cards = rand.shuffled(world.cards) } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key shuffles", 20, 20, 24, colors.black)
---   local x = 70
---   for _, card in ipairs(world.cards) do
---     gfx.rect_outline(x, 160, 110, 160, colors.black, 3, { radius = 12 })
---     gfx.text(card, x + 15, 170, 48, colors.red)
---     x = x + 130
---   end
--- end
--- ```
---@param items any[]
---@return any[]
function rand.shuffled(items) end

--- Starts the random numbers again from the seed `n`. What follows is then the same every time, as a daily puzzle needs.
---
--- Not at the top level.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.clear(colors.black)
---   rand.seed(7) -- Without this, the stars would be elsewhere in every step.
---   for _ = 1, 100 do
---     gfx.circle(rand.range(0, 640), rand.range(0, 480), rand.range(1, 4), colors.white)
---   end
--- end
--- ```
---@param n number
function rand.seed(n) end

---@class gamehost.save
save = {}

--- Keeps `value` under `name`, in place of what was there. Saving nothing, which is `nil` in Lua and `()` in Rhai, removes
--- the name.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   if input.pressed("mouse_left") then save.write("flag", input.mouse()) end
---   return world
--- end
---
--- function draw(world)
---   local flag = save.read("flag", vec2(320, 240))
---   gfx.text("Click, and the flag will be there next time", 20, 20, 24, colors.black)
---   gfx.line(flag.x, flag.y, flag.x, flag.y - 80, colors.black, 4)
---   gfx.rect(flag.x, flag.y - 80, 50, 30, colors.red)
--- end
--- ```
---@param name string
---@param value any
---@param player? number
function save.write(name, value, player) end

--- The value that was last saved under `name`. If there is none, it gives a copy of `default`. So it does if the save holds
--- a function or a class that the game no longer has.
---
--- ```lua
--- function init()
---   local visits = save.read("visits", 0) + 1
---   save.write("visits", visits)
---   return { visits = visits }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Restart the game. This is visit " .. world.visits, 20, 20, 24, colors.black)
--- end
--- ```
---@param name string
---@param default? any
---@param player? number
---@return any
function save.read(name, default, player) end

---@class gamehost.scene
scene = {}

--- Leaves the top scene, if there is one, and enters this one. Its `enter` gets `data`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local title, play = {}, {}
---
--- function init()
---   scene.replace(title)
---   return {}
--- end
---
--- function title.on_key(world)
---   scene.replace(play, nil, { fade = 0.5 })
---   return world
--- end
---
--- function title.draw(world) gfx.text("Press any key", 20, 20, 24, colors.black) end
--- function play.draw(world) gfx.circle(320, 240, 60, colors.lime) end
--- ```
---@param scene string|table
---@param data? any
---@param options? table
function scene.replace(scene, data, options) end

--- Covers the top scene with this one, as a dialogue or a map does. The one below is still drawn, and waits until
--- `scene.pop`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local sign = {}
---
--- function sign.draw(world) gfx.text("Beware of the dog", 140, 200, 40, colors.red) end
---
--- function init() return {} end
---
--- function tick(world)
---   if input.pressed("space") and not scene.current() then scene.push(sign) end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Press Space to read the sign", 20, 20, 24, colors.black)
--- end
--- ```
---@param scene string|table
---@param data? any
---@param options? table
function scene.push(scene, data, options) end

--- Leaves the top scene. The one under it goes on, and its `resume` gets `data`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local help = {}
---
--- function help.on_key(world)
---   scene.pop()
---   return world
--- end
---
--- function help.draw(world) gfx.text("Any key closes this help", 20, 20, 24, colors.black) end
---
--- function init()
---   scene.push(help)
---   return {}
--- end
---
--- function draw(world) gfx.circle(320, 240, 60, colors.lime) end
--- ```
---@param data? any
---@param options? table
function scene.pop(data, options) end

--- The name of the top scene, or nothing if there is none. It is `"play"` for a module or a global of that name, and
--- `"main.lua:play"` for a local table.
---
--- ```lua
--- cave = {}
---
--- function cave.draw(world) gfx.pie(320, 400, 200, math.pi, 2 * math.pi, colors.darkgray) end
---
--- function init()
---   scene.replace(cave)
---   return {}
--- end
---
--- function draw(world)
---   gfx.text("You are in the " .. scene.current(), 20, 20, 24, colors.black)
--- end
--- ```
---@return any
---@nodiscard
function scene.current() end

---@class gamehost.sequence
sequence = {}

--- Starts a sequence, and gives an id. With the option `looping`, it starts again each time that it ends.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   sequence.start({
---     { tween = { "x" }, to = 500, seconds = 0.8, ease = "quad_out" },
---     { set = { "words" }, to = "Nobody here" },
---     { wait = 1 },
---     { set = { "words" }, to = "" },
---     { tween = { "x" }, to = 100, seconds = 2 },
---   }, { looping = true })
---   return { x = 100, words = "" }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.circle(world.x, 260, 30, colors.blue)
---   gfx.text(world.words, world.x, 190, 24, colors.black, { align = "center" })
--- end
--- ```
---@param steps any[]
---@param options? table
---@return integer
function sequence.start(steps, options) end

--- Stops a sequence where it is. If it has already ended, nothing happens.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local PACE = {
---   { tween = { "x" }, to = 540, seconds = 1 },
---   { tween = { "x" }, to = 100, seconds = 1 },
--- }
---
--- function init()
---   return { x = 100, patrol = sequence.start(PACE, { looping = true }) }
--- end
---
--- function on_key(world)
---   sequence.cancel(world.patrol)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key halts the guard", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, 30, colors.blue)
--- end
--- ```
---@param id number
function sequence.cancel(id) end

--- Stops every sequence where it is.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function sway(key, seconds)
---   local out = { tween = { key }, to = 400, seconds = seconds }
---   sequence.start({ out, with(out, { to = 100 }) }, { looping = true })
--- end
---
--- function init()
---   sway("x", 1)
---   sway("y", 0.7)
---   return { x = 100, y = 100 }
--- end
---
--- function on_key(world)
---   sequence.cancel_all()
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key stops both sequences", 20, 20, 24, colors.black)
---   gfx.circle(world.x, world.y, 30, colors.violet)
--- end
--- ```
function sequence.cancel_all() end

--- Whether a sequence has yet to end. Use it to hold back the player's controls during a cutscene.
---
--- ```lua
--- local ARRIVE = { { wait = 0.5 }, { tween = { "y" }, to = 300, seconds = 2, ease = "quad_out" } }
---
--- function init() return { y = 100, landing = sequence.start(ARRIVE) } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local is_landing = sequence.running(world.landing)
---   gfx.text(is_landing and "Landing..." or "We have landed", 20, 20, 24, colors.black)
---   gfx.ellipse(320, world.y, 80, 24, colors.violet)
---   gfx.rect(0, 324, 640, 156, colors.gray)
--- end
--- ```
---@param id number
---@return boolean
---@nodiscard
function sequence.running(id) end

--- Skips to a sequence's end in this step, as a Skip button should. Each call and `set` still happens, each tween ends on
--- its value, and nothing waits.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local INTRO = {
---   { tween = { "x" }, to = 540, seconds = 10 },
---   { set = { "words" }, to = "Home at last" },
--- }
---
--- function init()
---   return { x = 40, words = "Any key skips", intro = sequence.start(INTRO) }
--- end
---
--- function on_key(world)
---   sequence.finish(world.intro)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(world.words, 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, 30, colors.orange)
--- end
--- ```
---@param id number
function sequence.finish(id) end

---@class gamehost.sim
sim = {}

--- Starts a game for a test to play, and gives it. `path` is from the test file's folder, and the game may be in either
--- language.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `seed` | The seed of its random numbers, which is 0 unless given |
--- | `world` | A world to start from, in place of what `init` returns |
--- | `scene` | The name of a scene to enter instead, before `world` is put in |
--- | `saves` | A map of the values that it finds saved |
--- | `players` | How many players join in step 1 |
--- | `lag` | A delay in milliseconds. Each player then has a simulated machine |
---
--- Only in a test file.
---
--- ```lua
--- test("a test can start in the middle of a game", function()
---   local game = sim.load("main.lua", { world = { x = 500, score = 1 } })
---   game:input("press space")
---   game:step()
---   expect.eq(game:world().score, 2)
--- end)
--- ```
---@param path string
---@param options? table
---@return game
function sim.load(path, options) end

---@class gamehost.sound
sound = {}

--- Plays a sound effect, and gives its id. `sound` is the path of a file, or a recipe, such as a map whose `preset` is
--- `"coin"`.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `volume` | How loud it is, from 0 to 4 |
--- | `pitch` | 2 is an octave up, and twice as fast |
--- | `pan` | From -1 for the left speaker to 1 for the right |
--- | `at` | The point in the world that it comes from |
--- | `lowpass` | Dulls what is above so many Hz |
--- | `looping` | Plays it again and again, until `sound.stop` |
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "c" then sound.play({ preset = "coin" }) end
---   if key == "x" then sound.play({ preset = "explosion" }, { volume = 0.5 }) end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("C for a coin, and X for an explosion", 20, 20, 24, colors.black)
--- end
--- ```
---@param sound string|table|any[]
---@param options? table
---@return integer
function sound.play(sound, options) end

--- The same recipe with every field filled in. Use it to see what a `preset` and a `seed` chose, and so to start a recipe
--- of your own.
---
--- ```lua
--- function init() return { seed = 1 } end
---
--- function on_key(world)
---   sound.play({ preset = "laser", seed = world.seed + 1 })
---   return { seed = world.seed + 1 }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local laser = sound.recipe({ preset = "laser", seed = world.seed })
---   gfx.text("Any key tries another laser", 20, 20, 24, colors.black)
---   gfx.text(laser.wave .. " at " .. math.floor(laser.hz) .. " Hz", 20, 60, 24, colors.black)
--- end
--- ```
---@param recipe table|any[]
---@return table
---@nodiscard
function sound.recipe(recipe) end

--- Changes a sound while it plays. The options are those of `sound.play`, and any that you leave out stay as they are.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local ENGINE = { wave = "saw", hz = 80, hold = 1, release = 0, volume = 0.3 }
---
--- function init() return { engine = sound.play(ENGINE, { looping = true }) } end
---
--- function tick(world)
---   sound.set(world.engine, { pitch = 1 + input.mouse().x / 320 })
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Move the mouse right to rev the engine", 20, 20, 24, colors.black)
---   gfx.rect(0, 220, input.mouse().x, 40, colors.red)
--- end
--- ```
---@param id number
---@param options table
function sound.set(id, options) end

--- Stops a sound, by the id that starting it gave.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local ALARM = { wave = "sine", hz = 700, vibrato = 3, hold = 1, release = 0, volume = 0.3 }
---
--- function init() return { alarm = sound.play(ALARM, { looping = true }) } end
---
--- function on_key(world)
---   sound.stop(world.alarm)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key silences the alarm", 20, 20, 24, colors.black)
--- end
--- ```
---@param id number
function sound.stop(id) end

--- Plays a file or a song, round and round, in place of any other music. If that music is already playing it just goes on,
--- at the new `volume` if you give one.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `volume` | How loud it is, from 0 to 4 |
--- | `fade` | The seconds in which it takes over from the music before it |
--- | `tempo` | A file's beats a minute, for `sound.beat`. For a song, it replaces the song's own |
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local DAY = { tempo = 140, tracks = { "o5 l8 c e g e f a g4" } }
--- local NIGHT = { tempo = 80, tracks = { "o3 l4 a >c e c" } }
---
--- function init() return {} end
---
--- function tick(world)
---   sound.music(input.down("space") and NIGHT or DAY, { fade = 1 })
---   return world
--- end
---
--- function draw(world)
---   gfx.clear(input.down("space") and colors.darkblue or colors.skyblue)
---   gfx.text("Hold Space for the night's tune", 20, 20, 24, colors.white)
--- end
--- ```
---@param music string|table
---@param options? table
function sound.music(music, options) end

--- How many beats there have been since the music began, with a fraction. It is counted by steps, so it rewinds. It is 0
--- unless a song is playing, or a file that was given the option `tempo`.
---
--- ```lua
--- function init()
---   sound.music({ tempo = 100, tracks = { "o3 l4 c g e g" } })
---   return {}
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local since_the_beat = sound.beat() % 1
---   gfx.circle(320, 240, 140 - 80 * since_the_beat, colors.violet)
--- end
--- ```
---@return number
---@nodiscard
function sound.beat() end

--- With true, holds the music where it is. With false, lets it go on from there.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   sound.music({ tracks = { "l8 c d e f g a b >c" } })
---   return { is_held = false }
--- end
---
--- function on_key(world)
---   sound.pause_music(not world.is_held)
---   return { is_held = not world.is_held }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key holds the music, or lets it go on", 20, 20, 24, colors.black)
---   gfx.circle(40 + sound.beat() % 4 * 140, 240, 30, colors.violet)
--- end
--- ```
---@param on boolean
function sound.pause_music(on) end

--- Stops the music: at once, or fading out over `fade` seconds.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   sound.music({ tracks = { "l8 c e g e" } })
---   return {}
--- end
---
--- function on_key(world)
---   sound.stop_music(2)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key fades the music out", 20, 20, 24, colors.black)
--- end
--- ```
---@param fade? number
function sound.stop_music(fade) end

--- Plays a beep, and gives its id. `hz` is its pitch: 440 is the note A, and twice as much is an octave higher.
---
--- `wave` is `"square"` unless you give `"sine"`, `"triangle"`, `"saw"` or `"noise"`. The options are those of
--- `sound.play`, but a tone does not loop.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function on_key(world, key)
---   if key == "a" then sound.tone(262, 0.3) end
---   if key == "s" then sound.tone(330, 0.3, "triangle") end
---   if key == "d" then sound.tone(392, 0.3, "sine") end
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Play notes with A, S and D", 20, 20, 24, colors.black)
---   gfx.rect(130, 140, 120, 240, input.down("a") and colors.red or colors.lightgray)
---   gfx.rect(260, 140, 120, 240, input.down("s") and colors.lime or colors.lightgray)
---   gfx.rect(390, 140, 120, 240, input.down("d") and colors.blue or colors.lightgray)
--- end
--- ```
---@param hz number
---@param seconds number
---@param wave? string
---@param options? table
---@return integer
function sound.tone(hz, seconds, wave, options) end

--- Sets the volume of everything. With a `bus`, it sets that of only the `"music"` or only the `"effects"`. The two volumes
--- multiply.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return {} end
---
--- function tick(world)
---   sound.music({ tracks = { "l8 c e g e" } })
---   sound.volume(clamp(input.mouse().x / 640, 0, 1), "music")
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Move the mouse right to turn it up", 20, 20, 24, colors.black)
---   gfx.rect(0, 220, input.mouse().x, 40, colors.lime)
--- end
--- ```
---@param volume number
---@param bus? string
function sound.volume(volume, bus) end

--- Makes sound muffled or echoing, as under water or in a cave. `bus` is `"music"`, `"effects"` or `"all"`. It replaces
--- that bus's whole filter, so what you leave out is off.
---
--- | Field | Meaning |
--- | --- | --- |
--- | `lowpass` | Dulls what is above so many Hz |
--- | `echo` | How loud each echo is against the one before, from 0 to 1 |
--- | `echo_time` | The seconds between echoes |
--- | `reverb` | How much of a large room is added, from 0 to 1 |
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   sound.filter("effects", { echo = 0.5, reverb = 0.6 })
---   return {}
--- end
---
--- function on_key(world)
---   sound.play({ preset = "blip" })
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("You are in a cave. Press any key", 20, 20, 24, colors.black)
--- end
--- ```
---@param bus string
---@param filter? table
function sound.filter(bus, filter) end

---@class gamehost.systems
systems = {}

--- Runs `f` in every step, from the next one on, with `data` as its third argument. It gives an id, for `systems.detach`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function wind(world, dt, speed) return { x = (world.x + speed * dt) % 640 } end
---
--- function init() return { x = 100 } end
---
--- function on_key(world)
---   systems.attach(wind, 60)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Each key adds more wind", 20, 20, 24, colors.black)
---   gfx.ellipse(world.x, 200, 80, 30, colors.skyblue)
--- end
--- ```
---@param f function|string
---@param data? any
---@return integer
function systems.attach(f, data) end

--- Stops a system at once. A system may detach itself.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function leak(world, dt) return with(world, { water = world.water - 30 * dt }) end
---
--- function init() return { water = 300, leak = systems.attach(leak) } end
---
--- function on_key(world)
---   systems.detach(world.leak)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key plugs the leak", 20, 20, 24, colors.black)
---   gfx.rect(240, 400, 160, -math.max(world.water, 0), colors.skyblue)
---   gfx.rect_outline(240, 100, 160, 300, colors.darkgray, 4)
--- end
--- ```
---@param id number
function systems.detach(id) end

---@class gamehost.tiles
tiles = {}

--- The number of the tile at a point, or 0 where there is none.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local ground = assets.map("assets/level.tmx").layers.ground
---   gfx.map(ground)
---   gfx.text("Under the mouse: " .. tiles.at(ground, input.mouse()), 10, 10, 14, colors.black)
--- end
--- ```
---@param layer table
---@param point point
---@return integer
---@nodiscard
function tiles.at(layer, point) end

--- The centre of the cell that a point is in. Use it to snap things to the grid.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local ground = assets.map("assets/level.tmx").layers.ground
---   local cell = tiles.center(ground, input.mouse())
---   gfx.map(ground)
---   gfx.rect_outline(cell.x - 8, cell.y - 8, 16, 16, colors.red, 2)
--- end
--- ```
---@param layer table
---@param point point
---@return vec2
---@nodiscard
function tiles.center(layer, point) end

--- Gives a new layer, with `tile` at a point, or at each of a list of points. The tile 0 clears a cell. Keep the new layer
--- in the world, and draw that.
---
--- Without `tile`, each point is `{x, y, tile}`, as `tiles.find` gives them. One call for many points is much faster than
--- one for each.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return { ground = assets.map("assets/level.tmx").layers.ground } end
---
--- function tick(world)
---   if not input.down("mouse_left") then return world end
---   return { ground = tiles.set(world.ground, input.mouse(), 16) }
--- end
---
--- function draw(world)
---   gfx.map(world.ground)
---   gfx.text("Click to build", 10, 10, 14, colors.black)
--- end
--- ```
---@param layer table
---@param points point|any[]
---@param tile? number
---@return table
---@nodiscard
function tiles.set(layer, points, tile) end

--- The tiles that overlap a box, or with no box all the tiles of the layer. Each is a box with its number: `{x, y, w, h,
--- tile}`.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local coins = assets.map("assets/level.tmx").layers.coins
---   local net = { x = input.mouse().x, y = input.mouse().y, w = 30, h = 30 }
---   for _, coin in ipairs(tiles.find(coins, net)) do
---     gfx.rect(coin.x, coin.y, coin.w, coin.h, colors.red)
---   end
---   gfx.map(coins)
---   gfx.rect_outline(net.x, net.y, net.w, net.h, colors.black)
--- end
--- ```
---@param layer table
---@param box? box
---@return any[]
---@nodiscard
function tiles.find(layer, box) end

--- The custom properties that a tile was given in the editor, and its `class`. With them, your code need not know the
--- tiles' numbers. Without `tile`, it gives the layer's own properties.
---
--- ```lua
--- config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xa9def0 }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local ground = assets.map("assets/level.tmx").layers.ground
---   gfx.map(ground)
---   for _, found in ipairs(tiles.find(ground)) do
---     if tiles.properties(ground, found.tile).one_way then
---       gfx.text("↑", found.x + 3, found.y + 6, 14, colors.blue)
---     end
---   end
--- end
--- ```
---@param layer table
---@param tile? number
---@return table
---@nodiscard
function tiles.properties(layer, tile) end

---@class gamehost.timer
timer = {}

--- Calls `f` once, after so many seconds. It gives an id, for `timer.cancel` and `timer.remaining`.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function hatch(world) return with(world, { is_hatched = true }) end
---
--- function init()
---   timer.after(1, hatch)
---   return { is_hatched = false }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text(world.is_hatched and "Cheep!" or "Wait...", 20, 20, 24, colors.black)
---   gfx.ellipse(320, 240, 70, 90, world.is_hatched and colors.gold or colors.beige)
--- end
--- ```
---@param seconds number
---@param f function|string
---@param data? any
---@return integer
function timer.after(seconds, f, data) end

--- Calls `f` again and again, with so many seconds between, and gives an id. It does not drift: it fires several times in
--- one step if it must. With 0 seconds, it fires once in each step.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function grow(world) return with(world, { rings = world.rings % 8 + 1 }) end
---
--- function init()
---   timer.every(0.25, grow)
---   return { rings = 1 }
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   for ring = 1, world.rings do gfx.circle_outline(320, 240, ring * 25, colors.blue, 6) end
--- end
--- ```
---@param seconds number
---@param f function|string
---@param data? any
---@return integer
function timer.every(seconds, f, data) end

--- Stops a timer, by the id that starting it gave. If it has already ended, nothing happens.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function explode(world) return with(world, { news = "Boom!" }) end
---
--- function init()
---   return { bomb = timer.after(3, explode), news = "Quick, press a key!" }
--- end
---
--- function on_key(world)
---   timer.cancel(world.bomb)
---   return with(world, { news = "The timer is off" })
--- end
---
--- function tick(world) return world end
---
--- function draw(world) gfx.text(world.news, 20, 200, 48, colors.maroon) end
--- ```
---@param id number
function timer.cancel(id) end

--- Stops every timer.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   timer.every(0.1, function(world) return with(world, { red = world.red + 5 }) end)
---   timer.every(0.3, function(world) return with(world, { blue = world.blue + 10 }) end)
---   return { red = 0, blue = 0 }
--- end
---
--- function on_key(world)
---   timer.cancel_all()
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key stops both", 20, 20, 24, colors.black)
---   gfx.rect(20, 160, world.red, 50, colors.red)
---   gfx.rect(20, 240, world.blue, 50, colors.blue)
--- end
--- ```
function timer.cancel_all() end

--- How many seconds are left until a timer fires. It gives nothing if the timer has ended.
---
--- ```lua
--- local function ring(world) return with(world, { news = "Time is up" }) end
---
--- function init() return { alarm = timer.after(5, ring), news = "Hurry!" } end
---
--- function tick(world) return world end
---
--- function draw(world)
---   local left = timer.remaining(world.alarm)
---   gfx.text(world.news, 20, 20, 24, colors.black)
---   if left then gfx.rect(20, 220, left * 120, 40, colors.orange) end
--- end
--- ```
---@param id number
---@return any
---@nodiscard
function timer.remaining(id) end

---@class gamehost.tween
tween = {}

--- Slides a number, a `vec2` or a map of them to `value`, and ends exactly there. It replaces any tween on the same path,
--- and gives an id.
---
--- | Option | Meaning |
--- | --- | --- |
--- | `ease` | The name of an easing curve, such as `"quad_out"` |
--- | `delay` | Seconds to wait before it starts |
--- | `done`, `data` | A function to call at the end, as for a timer, and what that is given |
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return { pos = vec2(320, 240) } end
---
--- function tick(world)
---   if input.pressed("mouse_left") then
---     tween.to({ "pos" }, input.mouse(), 0.6, { ease = "back_out" })
---   end
---   return world
--- end
---
--- function draw(world)
---   gfx.text("Click anywhere", 20, 20, 24, colors.black)
---   gfx.circle(world.pos.x, world.pos.y, 30, colors.maroon)
--- end
--- ```
---@param path any[]
---@param value number|point|table
---@param seconds number
---@param options? table
---@return integer
function tween.to(path, value, seconds, options) end

--- Stops a tween, and leaves its value where it has got to. If it has already ended, nothing happens.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init() return { x = 20, slide = tween.to({ "x" }, 620, 4) } end
---
--- function on_key(world)
---   tween.cancel(world.slide)
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Press a key to stop on the green", 20, 20, 24, colors.black)
---   gfx.rect(420, 200, 80, 80, colors.lime)
---   gfx.circle(world.x, 240, 20, colors.maroon)
--- end
--- ```
---@param id number
function tween.cancel(id) end

--- Stops every tween where it is.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- function init()
---   tween.to({ "x" }, 540, 5)
---   tween.to({ "size" }, 100, 5)
---   return { x = 40, size = 10 }
--- end
---
--- function on_key(world)
---   tween.cancel_all()
---   return world
--- end
---
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("Any key stops it moving and growing", 20, 20, 24, colors.black)
---   gfx.circle(world.x, 240, world.size, colors.skyblue)
--- end
--- ```
function tween.cancel_all() end

---@class gamehost.ui
ui = {}

--- Lets the player use a menu in this step. If they used an item, it gives that item's `id` and its new `value`: as two
--- results in Lua, and as a map in Rhai. Otherwise it gives nothing. With `player`, it listens only to them.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local function menu(world)
---   local slider = { id = "size", slider = "Size", value = world.size, min = 10, max = 150 }
---   return { id = "options", y = 20, items = { slider } }
--- end
---
--- function init() return { size = 50 } end
---
--- function tick(world)
---   local id, value = ui.update(menu(world))
---   if id == "size" then return with(world, { size = value }) end
---   return world
--- end
---
--- function draw(world)
---   gfx.circle(320, 300, world.size, colors.orange)
---   ui.draw(menu(world))
--- end
--- ```
---@param menu table
---@param player? number
---@return any id
---@return any value
function ui.update(menu, player) end

--- Draws a menu on the screen, wherever the camera is.
---
--- Only in `draw` and `post_draw`.
---
--- ```lua
--- local MENU = { id = "title", title = "Moon", items = { { button = "Play" }, { button = "Help" } } }
---
--- function init() return {} end
---
--- function tick(world)
---   ui.update(MENU)
---   return world
--- end
---
--- function draw(world) ui.draw(MENU) end
--- ```
---@param menu table
function ui.draw(menu) end

--- The width and height of a menu's panel.
---
--- ```lua
--- local MENU = { id = "corner", items = { { button = "Map" }, { button = "Bag" } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   -- Knowing its size, we can put it in the bottom right corner.
---   local corner = gfx.size() - ui.size(MENU) - vec2(20, 20)
---   ui.draw(with(MENU, { x = corner.x, y = corner.y }))
--- end
--- ```
---@param menu table
---@return vec2
---@nodiscard
function ui.size(menu) end

--- Where an item is on the screen, as a box. With no `id`, it is the whole panel. Use it to decorate a menu, or to draw its
--- items in your own way. `value` picks among buttons that share an `id`.
---
--- ```lua
--- local MENU = { id = "title", items = { { button = "Play" }, { button = "Shop" } } }
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   ui.draw(MENU)
---   local shop = ui.box(MENU, "Shop")
---   gfx.text("← Sale!", shop.x + shop.w + 30, shop.y, 28, colors.red)
--- end
--- ```
---@param menu table
---@param id? string|number
---@param value? any
---@return box
---@nodiscard
function ui.box(menu, id, value) end

--- The `id` of the item that has the focus, which is the one that Enter would use. With it comes a button's `value`, in the
--- form that `ui.update` gives. It gives nothing if no item can have the focus.
---
--- ```lua
--- local MENU = { id = "heroes", items = { { button = "Knight" }, { button = "Wizard" } } }
---
--- function init() return {} end
---
--- function tick(world)
---   ui.update(MENU)
---   return world
--- end
---
--- function draw(world)
---   ui.draw(MENU)
---   local id = ui.focused(MENU)
---   gfx.text("Play as the " .. id .. "?", 20, 20, 24, colors.black)
--- end
--- ```
---@param menu table
---@return any id
---@return any value
---@nodiscard
function ui.focused(menu) end

--- Moves the focus to an item, and scrolls to it. Without this, a menu opens where it was left.
---
--- Not while drawing, or at the top level.
---
--- ```lua
--- local MENU = { id = "sure", title = "Erase it?", items = { { button = "Yes" }, { button = "No" } } }
---
--- function init()
---   ui.focus(MENU, "No") -- Start on the safe answer.
---   return {}
--- end
---
--- function tick(world)
---   ui.update(MENU)
---   return world
--- end
---
--- function draw(world) ui.draw(MENU) end
--- ```
---@param menu table
---@param id string|number
---@param value? any
function ui.focus(menu, id, value) end

---@class gamehost.vec
vec = {}

--- How long a vector is. The length of a velocity is its speed.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local mouse = input.mouse()
---   gfx.text("Move the mouse", 20, 20, 24, colors.black)
---   gfx.line(0, 0, mouse.x, mouse.y, colors.blue, 4)
---   gfx.text(math.floor(vec.length(mouse)), mouse.x + 10, mouse.y, 32, colors.black)
--- end
--- ```
---@param v point
---@return number
---@nodiscard
function vec.length(v) end

--- How far it is from one point to another, in a straight line.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local is_near = vec.distance(input.mouse(), vec2(320, 240)) < 100
---   gfx.circle(320, 240, 100, is_near and colors.red or colors.lightgray)
---   gfx.text("Move the mouse into the circle", 20, 20, 24, colors.black)
--- end
--- ```
---@param a point
---@param b point
---@return number
---@nodiscard
function vec.distance(a, b) end

--- A vector in the same direction, with a length of 1. Multiply it by a speed to move that way at that speed. Zero stays
--- zero.
---
--- ```lua
--- function init() return { pos = vec2(100, 400) } end
---
--- function tick(world, dt)
---   local direction = vec.normalize(input.mouse() - world.pos)
---   return with(world, { pos = world.pos + direction * 100 * dt })
--- end
---
--- function draw(world)
---   gfx.text("It chases the mouse", 20, 20, 24, colors.black)
---   gfx.circle(world.pos.x, world.pos.y, 20, colors.maroon)
--- end
--- ```
---@param v point
---@return vec2
---@nodiscard
function vec.normalize(v) end

--- The dot product, `a.x * b.x + a.y * b.y`. It is above 0 when two vectors point roughly the same way, and below 0 when
--- they point apart.
---
--- ```lua
--- local GUARD = vec2(320, 240)
--- local FACING = vec2(1, 0)
---
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local is_in_front = vec.dot(FACING, input.mouse() - GUARD) > 0
---   gfx.text(is_in_front and "I see you!" or "Who is there?", 20, 20, 24, colors.black)
---   gfx.circle(GUARD.x, GUARD.y, 40, colors.blue)
---   gfx.circle(GUARD.x + 28, GUARD.y - 8, 8, colors.white)
--- end
--- ```
---@param a point
---@param b point
---@return number
---@nodiscard
function vec.dot(a, b) end

--- The direction in which a vector points, in radians. 0 is to the right, and it grows clockwise.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   gfx.text("The cannon aims at the mouse", 20, 20, 24, colors.black)
---   gfx.translate(320, 240)
---   gfx.rotate(vec.angle(input.mouse() - vec2(320, 240)))
---   gfx.rect(0, -12, 90, 24, colors.darkgray)
---   gfx.circle(0, 0, 36, colors.maroon)
--- end
--- ```
---@param v point
---@return number
---@nodiscard
function vec.angle(v) end

--- The vector turned clockwise by `angle`, in radians.
---
--- ```lua
--- function init() return {} end
--- function tick(world) return world end
---
--- function draw(world)
---   local moon = vec2(320, 240) + vec.rotate(vec2(150, 0), clock.seconds())
---   gfx.circle(320, 240, 50, colors.blue)
---   gfx.circle(moon.x, moon.y, 16, colors.gray)
--- end
--- ```
---@param v point
---@param angle number
---@return vec2
---@nodiscard
function vec.rotate(v, angle) end

---A game under test.
---@class game
local game = {}

--- Gives the next step an event, such as `"press space"`, `"join 2"` or `"player 2 down left"`. They are written as in an
--- input file.
---
--- Only in a test file.
---
--- ```lua
--- test("only Space scores", function()
---   local game = sim.load("main.lua")
---   game:input("press enter")
---   game:input("press space")
---   game:step()
---   expect.eq(game:world().score, 1)
--- end)
--- ```
---@param event string
function game:input(event) end

--- Runs one step, or `ticks` of them, and then `draw`. Each step is checked for hidden
--- state, as by `--verify`.
---
--- Only in a test file.
---
--- ```lua
--- test("the ball rolls 100 pixels in a second", function()
---   local game = sim.load("main.lua")
---   game:step(60)
---   expect.near(game:world().x, 100)
--- end)
--- ```
---@param ticks? number
function game:step(ticks) end

--- A copy of the game's world as it is now.
---
--- Cycles and shared tables are kept, and a constant is a plain copy. Code is described by fields that start with `@`:
---
--- | In the world | In the copy |
--- | --- | --- |
--- | An instance of a class | It has its class's name in `"@class"` |
--- | A function or a class | A map with its name in `"@code"` |
--- | A closure | A map of what it captured, with its function in `"@closure"` |
---
--- Only in a test file.
---
--- ```lua
--- test("the ball moves right", function()
---   local game = sim.load("main.lua")
---   local before = game:world()
---   game:step()
---   expect.truthy(game:world().x > before.x)
--- end)
--- ```
---@return any
function game:world() end

--- How many steps the game has run since it started.
---
--- Only in a test file.
---
--- ```lua
--- test("steps add up", function()
---   local game = sim.load("main.lua")
---   game:step(10)
---   game:step(5)
---   expect.eq(game:tick(), 15)
--- end)
--- ```
---@return integer
function game:tick() end

--- The name of the top scene, as `scene.current` gives it, or nothing if there is none.
---
--- Only in a test file.
---
--- ```lua
--- -- story.lua
--- title = {}
---
--- function title.draw(world) gfx.text("Once upon a time", 20, 20, 24, colors.black) end
---
--- function init()
---   scene.replace(title)
---   return {}
--- end
--- ```
---
--- ```lua
--- -- main_test.lua
--- test("the story opens on its title", function()
---   expect.eq(sim.load("story.lua"):scene(), "title")
--- end)
--- ```
---@return any
function game:scene() end

--- Goes back or forward in time, to just after that step. The game gets the same input as you gave it before.
---
--- Only in a test file.
---
--- ```lua
--- test("going back takes the point away", function()
---   local game = sim.load("main.lua")
---   game:step(10)
---   game:input("press space")
---   game:step(10)
---   game:seek(5)
---   expect.eq(game:world().score, 0)
---   game:seek(20)
---   expect.eq(game:world().score, 1)
--- end)
--- ```
---@param tick number
function game:seek(tick) end

--- Plays a recording from its start to its end, with its input. The recording's own checks of the world are ignored, so it
--- still plays after you have mended the bug that it shows.
---
--- `gamehost run --record FILE`, F9 and a crash all write recordings.
---
--- Only in a test file.
---
--- ```lua
--- test("the recorded game scores a point", function()
---   local game = sim.load("main.lua")
---   game:replay("point.replay")
---   expect.eq(game:world().score, 1)
--- end)
--- ```
---@param path string
function game:replay(path) end

--- A list of every sound and piece of music that the game has started so far. A file is listed by its path, and a tone as
--- `"tone 440"`. A recipe or a song has a name.
---
--- Only in a test file.
---
--- ```lua
--- test("a point sounds like a coin", function()
---   local game = sim.load("main.lua")
---   game:input("press space")
---   game:step()
---   expect.eq(game:sounds(), { "coin" })
--- end)
--- ```
---@return any[]
function game:sounds() end

--- A list of all that the game has sent with `app.send` so far.
---
--- Only in a test file.
---
--- ```lua
--- test("the page hears of a point", function()
---   local game = sim.load("main.lua")
---   game:input("press space")
---   game:step()
---   expect.eq(game:messages(), { "scored" })
--- end)
--- ```
---@return any[]
function game:messages() end

--- What the game has saved under `name`: for the host, or on that player's machine. A test never touches your real saves.
---
--- Only in a test file.
---
--- ```lua
--- test("the score is saved", function()
---   local game = sim.load("main.lua")
---   game:input("press space")
---   game:step()
---   expect.eq(game:saved("score"), 1)
--- end)
--- ```
---@param name string
---@param player? number
---@return any
function game:saved(name, player) end

--- Whether the game has ended, by `stop_when` or `app.quit`.
---
--- Only in a test file.
---
--- ```lua
--- test("three points end the game", function()
---   local game = sim.load("main.lua")
---   for _ = 1, 3 do
---     expect.eq(game:stopped(), false)
---     game:input("press space")
---     game:step()
---   end
---   expect.truthy(game:stopped())
--- end)
--- ```
---@return boolean
function game:stopped() end
