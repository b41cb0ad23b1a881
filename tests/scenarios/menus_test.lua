local both = require("both")

local function open(games, items, more)
  local menu = with({ id = "m", items = items }, more or {})
  local game = games.load("form", { world = { menu = menu, used = {} } })
  game:step()
  return game
end

-- Each event has a step of its own. A bare name is a press. Gives what was used meanwhile.
local function give(game, ...)
  local before = #game:world().used
  for _, event in { ... } do
    game:input(event:find(" ") and event or "press " .. event)
    game:step()
  end
  return { unpack(game:world().used, before + 1) }
end

local function focus_after(game, ...)
  give(game, ...)
  return game:world().focus
end

-- A point in an item's box, as an event's numbers.
local function on(game, id, across, down)
  local box = game:world().boxes[id]
  return `{box.x + box.w * (across or 0.5)} {box.y + box.h * (down or 0.5)}`
end

local function buttons(count)
  return list.map(list.range(count), function(number) return { id = "b" .. number, button = "Button " .. number } end)
end

local SETTINGS = {
  { id = "play", button = "Play" },
  { label = "Words are passed over" },
  { id = "off", button = "So is this", disabled = true },
  { id = "lives", slider = "Lives", value = 3, min = 1, max = 9 },
  { id = "hard", toggle = "Hard", value = false },
  { id = "pace", choice = "Pace", value = "Slow", options = { "Slow", "Usual", "Fast" } },
}

both("keys, a pad and a stick do the same, while the clock is paused", function(games)
  local devices = { { "down", "right", "enter" }, { "s", "d", "space" }, { "pad_down", "pad_right", "pad_a" } }
  for _, keys in devices do
    local down, right, choose = unpack(keys)
    local game = open(games, SETTINGS)
    expect.eq(give(game, choose, down, right, down, choose, down, right, right, right), {
      { "play", true }, { "lives", 4 }, { "hard", true }, { "pace", "Usual" }, { "pace", "Fast" }, { "pace", "Slow" },
    }, down)
    expect.eq(focus_after(game, down), "play", "it goes round")
  end
  expect.eq(focus_after(open(games, SETTINGS), "axis pad_left_y 1"), "lives")
end)

both("it looks the same in both languages, on the screen whatever the transform", function(games)
  local game = open(games, SETTINGS, { title = "Settings", x = 40, y = 30 })
  give(game, "down")
  expect.frame(game, "settings")
  local panel = game:world().boxes.panel
  expect.eq({ panel.x, panel.y, vec2(panel.w, panel.h) }, { 40, 30, game:world().size })
end)

both("a menu keeps its size in a corner of the screen", function(games)
  local whole = open(games, SETTINGS):world().boxes.panel
  local corner = { x = 640 - whole.w, y = 480 - whole.h }
  local panel = open(games, SETTINGS, corner):world().boxes.panel
  expect.eq({ panel.w, panel.h }, { whole.w, whole.h })
end)

both("presses in one step count in order", function(games)
  local game = open(games, SETTINGS)
  for _, key in { "down", "right", "right" } do game:input("press " .. key) end
  game:step()
  expect.eq(game:world().used, { { "lives", 5 } })
end)

both("a held key repeats and stops at the end, unless it was held before the menu opened", function(games)
  local game = open(games, buttons(6))
  give(game, "down down")
  game:step(120)
  expect.eq(game:world().focus, "b6")
  give(game, "up down", 'message {"is_closed": true}', "down up", 'message {"is_closed": false}')
  game:step(60)
  expect.eq(game:world().focus, "b6", "and it opens where it was left")
end)

both("a slider's steps are exact, and reach both ends", function(games)
  local game = open(games, { { id = "v", slider = "", value = 0.2 } })
  expect.eq(give(game, "right", "left", "left", "left", "left"), { { "v", 0.3 }, { "v", 0.2 }, { "v", 0.1 }, { "v", 0 } })
  game = open(games, { { id = "v", slider = "", value = 7, min = 0, max = 10, step = 3 } })
  expect.eq(give(game, "right", "right", "right", "left"), { { "v", 9 }, { "v", 10 }, { "v", 9 } })
end)

both("the mouse focuses by moving, and chooses on its release", function(games)
  local game = open(games, SETTINGS)
  expect.eq(focus_after(game, "mouse " .. on(game, "hard")), "hard")
  expect.eq(focus_after(game, "up"), "lives", "a pointer at rest takes nothing back")
  expect.eq(give(game, "down mouse_left"), {})
  expect.eq(give(game, "up mouse_left"), { { "hard", true } })
  expect.eq(give(game, "down mouse_left", "mouse " .. on(game, "play"), "up mouse_left"), {}, "it slid off")
  expect.eq(give(game, "mouse " .. on(game, "off"), "mouse_left"), {})
  expect.eq(give(game, "mouse " .. on(game, "lives", 0.95), "down mouse_left", "mouse 0 0", "up mouse_left"), { { "lives", 9 }, { "lives", 1 } })
end)

both("any finger can tap, however quickly", function(games)
  local game = open(games, SETTINGS)
  give(game, "touch 1 2 2")
  game:input("touch 2 " .. on(game, "pace", 0.95))
  expect.eq(give(game, "lift 2"), { { "pace", "Usual" } })
  expect.eq(give(game, "touch 3 " .. on(game, "pace", 0.62), "lift 3"), { { "pace", "Slow" } })
end)

both("a long menu scrolls by keys, the wheel, a drag and its bar", function(games)
  local game = open(games, buttons(50))
  local function top() return game:world().boxes.b1.y end
  local start, panel = top(), game:world().boxes.panel
  expect.truthy(panel.y >= 0 and panel.y + panel.h <= 480)
  give(game, "end")
  expect.truthy(collide.contains(panel, game:world().boxes.b50))
  give(game, "home", "page_down")
  expect.frame(game, "long")
  give(game, "home", "wheel -2")
  expect.eq(top(), start - 120)
  expect.eq(give(game, "touch 1 320 400", "touch 1 320 350", "touch 1 320 300", "touch 1 320 300"), {})
  expect.eq(top(), start - 220)
  expect.eq(give(game, "lift 1"), {}, "a drag chooses nothing")
  game:step(200)
  expect.truthy(top() < start - 240, "it glides on")
  give(game, `mouse {panel.x + panel.w - 5} {panel.y + panel.h - 5}`, "mouse_left")
  expect.truthy(collide.contains(panel, game:world().boxes.b50))
end)

both("keys scroll through long text before they go round", function(games)
  local game = open(games, { { id = "top", button = "Top" }, { label = string.rep("line\n", 40) }, { id = "end", button = "End" } })
  expect.eq(focus_after(game, "down", "down", "down"), "top")
  for _ = 1, 7 do give(game, "down") end
  expect.eq(game:world().focus, "end")
end)

both("the focus goes by direction in rows and grids", function(games)
  local game = open(games, { { grid = 3, items = buttons(5) }, { row = { { button = "A" }, { button = "B" } } } })
  local path = list.map({ "right", "right", "down", "left", "down", "right", "right", "down" }, function(key) return focus_after(game, key) end)
  expect.eq(path, { "b2", "b3", "b5", "b4", "A", "B", "A", "b1" })
end)

both("the focus stays with its item when others come and go", function(games)
  local game = open(games, buttons(3))
  give(game, "down")
  local menu = '{"id": "m", "items": [{"button": "New"}, {"button": "Newer"}, {"id": "b2", "button": "2"}]}'
  expect.eq(focus_after(game, `message \{"menu": {menu}}`), "b2")
end)

both("Escape and B give `back`, if the menu has one", function(games)
  expect.eq(give(open(games, SETTINGS), "escape"), {})
  expect.eq(give(open(games, SETTINGS, { back = "out" }), "escape", "pad_b"), { { "out", true }, { "out", true } })
end)

local function field(games, value)
  return open(games, { { id = "name", field = "Name", value = value, max_length = 8, submit = "done" }, { id = "ok", button = "OK" } })
end

local function text(game) return game:world().menu.items[1].value end

both("a field types at its caret, by whole characters", function(games)
  local game = field(games, "")
  give(game, "s", "text sa", 'text "e\u{301}"', "left", "text Ж", "home", "delete", "end")
  expect.eq({ text(game), game:world().focus }, { "aЖe\u{301}", "name" })
  expect.frame(game, "field")
  give(game, "backspace")
  for _, event in { "text x", "press backspace", "text y" } do game:input(event) end
  game:step()
  expect.eq(give(game, "enter"), { { "done", "aЖy" } })
end)

both("a field that has the focus takes Enter, Home and the arrows before any typing", function(games)
  expect.eq(give(field(games, "Ada"), "enter"), { { "done", "Ada" } })
  expect.eq(give(field(games, "Ada"), "left", "text X"), { { "name", "AdXa" } })
  expect.eq(give(field(games, "Ada"), "home", "text X"), { { "name", "XAda" } })
  local row = open(games, { { row = { { id = "name", field = "", value = "Ada" }, { id = "ok", button = "OK" } } } })
  expect.eq(focus_after(row, "right"), "ok")
end)

both("the focus stays with a button that shares its id, when another comes before it", function(games)
  local game = open(games, { { id = "use", button = "Sword", value = "sword" }, { id = "use", button = "Potion", value = "potion" } })
  give(game, "down", [[message {"menu": {"id": "m", "items": [{"id": "use", "button": "Coin", "value": "coin"}, ]]
    .. [[{"id": "use", "button": "Sword", "value": "sword"}, {"id": "use", "button": "Potion", "value": "potion"}]}}]])
  expect.eq(give(game, "enter"), { { "use", "potion" } })
  expect.truthy(game:world().focused_box.y > game:world().boxes.use.y + game:world().boxes.use.h * 2)
end)

both("a slider with one value stays at it", function(games)
  local game = open(games, { { id = "level", slider = "Level", value = 1, min = 1, max = 1 } })
  expect.eq(give(game, "right", "left", "mouse " .. on(game, "level", 0.9), "mouse_left"), {})
end)

both("a field takes what fits of a paste, and Escape undoes the edit", function(games)
  local game = field(games, "A")
  give(game, 'text "b\\r\\nc\\u0007defghijk\\n"')
  expect.eq(text(game), "Ab cdefg")
  expect.eq(give(game, "escape"), { { "name", "A" } })
end)

both("a click places the caret, and a pad can spell", function(games)
  local game = field(games, "mm")
  local box = game:world().boxes.name
  give(game, `mouse {box.x + box.w - 208} {box.y + 9}`, "mouse_left", "text a", "enter")
  expect.eq(text(game), "amm")
  game = field(games, "")
  give(game, "pad_a", "pad_up", "pad_up", "pad_right", "pad_down", "pad_right", "pad_x")
  expect.eq(text(game), "Bz")
end)

local BINDINGS = { { id = "jump", binding = "Jump", action = "jump" }, { id = "fire", binding = "Fire", action = "fire" } }

both("a binding replaces the first input on that device, for that player alone", function(games)
  local game = open(games, BINDINGS)
  give(game, "enter")
  expect.frame(game, "listening")
  expect.eq(give(game, "j"), { { "jump", { "j", "pad_a" } } })
  give(game, "pad_a", "pad_y", "join 2", "player 2 press enter", "press k", "player 2 press l")
  expect.eq(game:world().bindings, { { "j", "pad_y" }, { "x", "z" }, { "l", "pad_a" } })
end)

both("a binding can be cancelled, by a key, a pad or a finger", function(games)
  for _, way in { { "escape" }, { "pad_start" }, { "touch 1 5 5", "lift 1" } } do
    local game = open(games, BINDINGS, { back = "out" })
    expect.eq(give(game, "enter", unpack(way)), {})
    expect.eq({ focus_after(game, "down"), game:world().bindings[1] }, { "fire", { "space", "pad_a" } })
  end
end)

both("a clash offers a swap", function(games)
  local game = open(games, BINDINGS)
  expect.eq(give(game, "enter", "z"), {})
  expect.frame(game, "clash")
  expect.eq(give(game, "right", "enter"), {}, "cancelled")
  give(game, "enter", "z", "enter")
  expect.eq({ game:world().bindings[1], game:world().bindings[2] }, { { "z", "pad_a" }, { "x", "space" } })
end)

both("a menu for one player ignores the others", function(games)
  local game = open(games, SETTINGS)
  expect.eq(give(game, "join 2", 'message {"player": 2}', "enter", "player 2 press enter"), { { "play", true } })
end)

both("focus and typing rewind, and are the same on every machine", function(games)
  local menu = { id = "m", items = { { id = "a", button = "A" }, { id = "name", field = "", value = "" } } }
  for _, lag in { false, 120 } do
    local game = games.load("form", { world = { menu = menu, used = {} }, players = 2, lag = lag or nil })
    give(game, "player 2 press down", "player 2 text ab", "text no", "player 2 press left", "player 2 text c")
    game:step(30)
    local last = game:world()
    expect.eq(last.menu.items[2].value, "acb")
    if not lag then
      game:seek(2)
      game:seek(35)
      expect.eq(game:world(), last)
    end
  end
end)

both("a theme sets the look and the sounds", function(games)
  local theme = { panel = "#f4ecd8", accent = "#4060c0", size = 16, radius = 0, sounds = { move = false, choose = "data/beep.wav" } }
  local items = list.joined(SETTINGS, { { image = "data/halves.png", height = 24 }, { button = "Icon", image = "data/halves.png", detail = 7 } })
  local game = open(games, items, { title = "Light", theme = theme })
  give(game, "enter", "down")
  expect.eq(game:sounds(), { "data/beep.wav" })
  expect.frame(game, "themed")
  game = open(games, SETTINGS, { back = "out" })
  give(game, "enter", "down", "escape")
  expect.eq(game:sounds(), { "menu choose", "menu move", "menu back" })
end)

both("a wrong item is an error that says which", function(games)
  local wrong = {
    ["did you mean `button`"] = { buton = "Play" },
    ['unknown field of a toggle "vaule"'] = { toggle = "A", vaule = true },
    ["a slider needs `value`"] = { slider = "A" },
    ["`max` must be above"] = { slider = "A", value = 3, min = 3 },
    ["expected one of the `options`"] = { choice = "A", value = 2, options = { "x", "y" } },
    ['the 2nd item: unknown action "jmup"'] = { binding = "A", action = "jmup" },
    ['the 2nd item: another item has the id "First"'] = { button = "First" },
    ["`options` are empty"] = { choice = "A", options = {} },
    ["a row needs `items`"] = { row = true },
  }
  for message, item in wrong do
    expect.fails(function() open(games, { { button = "First" }, item }) end, message)
  end
end)

both("two ids clash only if they are written alike", function(games)
  for _, id in { 0, 7, -7 } do
    local items = { { id = id, button = "A" }, { id = tostring(id), button = "B" } }
    expect.fails(function() open(games, items) end, `another item has the id "{id}"`)
  end
  local unlike = list.map({ 0, "", "-0", "00", "+0", "0.0" }, function(id) return { id = id, button = "A" } end)
  expect.eq(give(open(games, { { column = unlike } }), "down", "down", "enter"), { { "-0", true } })
end)

test("a menu that holds itself is refused", function()
  local row = { row = true }
  row.items = { row, row }
  local game = sim.load("games/form.lua", { world = { menu = { id = "m", items = { row } }, used = {} } })
  expect.fails(function() game:step() end, "over the limit of 16")
end)
