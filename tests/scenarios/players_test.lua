-- The party takes four. Its first keyboard has jump (w) and left (a), and its second jump (up), left (j) and fire.
local both = require("both")

local function json(value)
  if type(value) == "string" then return `"{value}"` end
  if type(value) ~= "table" then return tostring(value) end
  if #value > 0 then return `[{table.concat(list.map(value, function(item) return json(item) end), ",")}]` end
  local fields = {}
  for name, field in value do
    table.insert(fields, `"{name}":{json(field)}`)
  end
  return "{" .. table.concat(fields, ",") .. "}"
end

-- Runs a step with these events and API calls. Gives what the calls gave, and what was logged in the step.
local function step(game, events, calls)
  local logged = #game:world().log
  for _, event in events do
    game:input(event)
  end
  if calls then game:input("message " .. json({ calls = calls })) end
  game:step(1)
  return game:world().results, { unpack(game:world().log, logged + 1) }
end

local function log(game, events) return (select(2, step(game, events))) end

local function ask(game, events, calls) return (step(game, events, calls)) end

local function party(games, options)
  local game = games.load("party", options)
  step(game, { "join 2", "join 3" })
  return game
end

local function draws(game, calls, answer)
  game:input("message " .. json({ draw = calls }))
  expect.fails(function() game:step(1) end, `drew {answer}.`)
end

both("player 1 joins by themselves, and all in step 1 join once, in rising order", function(games)
  local game = games.load("party")
  expect.eq(game:world().log, { "init of 0" })
  local events = { "join 3", "player 3 down q", "join 1 Ada", "join 2 Grace Hopper # a comment" }
  expect.eq(log(game, events), { "join Ada 0 of 1", "join Grace Hopper 0 of 2", "join Player 3 0 of 3", "key q 3" })
  expect.eq(log(games.load("party"), {}), { "join Player 1 0 of 1" })
end)

both("handlers run in the order of the events, and see who has joined so far", function(games)
  local game = party(games)
  local events = { "player 2 text hi", "leave 2", "down w", "join 4", "join 2 Bo", "player 2 down pad3_a" }
  expect.eq(log(game, events), {
    "text hi 2",
    "leave Player 2 0 of 2",
    "key w 1",
    "action jump 1",
    "join Player 4 0 of 3",
    "join Bo 0 of 4",
    "action jump 2",
  })
  step(game, { 'player 3 message {"calls": []}' })
  expect.eq(game:world().sender, 3)
end)

both("joining twice only names, and the absent and the surplus do nothing", function(games)
  local game = party(games)
  local results, logged = step(
    game,
    { "join 2 Bo", "join 2", "leave 4", "player 4 down w", "join 5", "player 5 down w" },
    { { "players.list" }, { "players.name", 2 }, { "input.down", "w" }, { "input.down", "w", 4 } }
  )
  expect.eq({ results, logged }, { { { 1, 2, 3 }, "Bo", false, false }, {} })
end)

both("the others play on when player 1 leaves", function(games)
  local game = party(games)
  expect.eq(log(game, { "leave 1", "down w", "player 2 down w" }), { "leave Player 1 0 of 2", "key w 2", "action jump 2" })
  expect.eq(log(game, {}), {})
end)

both("a key is down for anyone until the last lets go, or leaves", function(games)
  local game = party(games)
  local calls = { { "input.down", "jump" }, { "input.down", "jump", 1 }, { "input.down", "jump", 2 } }
  expect.eq(ask(game, { "down w", "player 2 down w" }, calls), { true, true, true })
  expect.eq(ask(game, { "up w" }, calls), { true, false, true })
  local released = { { "input.released", "jump", 2 }, { "input.pressed", "jump" }, unpack(calls) }
  expect.eq(ask(game, { "leave 2" }, released), { true, false, false, false, false })
  expect.eq(ask(game, { "join 2" }, released), { false, false, false, false, false })
end)

both("each player has their own stick, pointer, wheel and fingers", function(games)
  local game = party(games)
  local function each(...)
    local calls = { { ... }, { ... }, { ... } }
    table.insert(calls[1], 2)
    table.insert(calls[2], 3)
    return calls
  end
  local sticks = { "player 2 axis pad5_left_x -1", "player 3 axis pad1_left_x 0.1" }
  expect.eq(ask(game, sticks, each("input.axis", "pad_left_x")), { -1, 0, -1 })
  local ways = each("input.vector", "left", "d", "w", "s")
  expect.eq(ask(game, { "player 3 down d" }, ways), { vec2(-1, 0), vec2(1, 0), vec2(0, 0) })
  local pointers = { "player 3 mouse 3 3", "player 2 mouse 2 2" }
  expect.eq(ask(game, pointers, each("input.mouse")), { vec2(2, 2), vec2(3, 3), vec2(2, 2) })
  expect.eq(ask(game, { "player 2 wheel 1", "player 3 wheel 2" }, each("input.wheel")), { 1, 2, 3 })
  local finger = { { id = 7, x = 1, y = 2 } }
  expect.eq(ask(game, { "player 3 touch 7 1 2" }, each("input.touches")), { {}, finger, finger })
  expect.eq(ask(game, { "player 2 down pad5_b" }, each("input.last_pressed")), { "pad_b", "pad_b" })
  expect.eq(ask(game, {}, each("input.repeated", "pad_b", 0, 0)), { true, false, true })
end)

both("a keyboard's map adds to the actions of the player who uses it", function(games)
  local game = party(games)
  local events = { "player 2 keyboard 2", "player 2 press w", "player 2 press jump", "press enter", "press jump" }
  expect.eq(log(game, events), { "key w 2", "key up 2", "action jump 2", "key enter 1", "key w 1", "action jump 1" })
  local calls = { { "input.bindings", "jump", 1 }, { "input.bindings", "jump", 2 }, { "input.down", "fire", 1 } }
  expect.eq(ask(game, {}, calls), { { "w", "pad_a" }, { "up", "pad_a" }, false })
end)

both("a player's bindings are their own, until they leave or all are bound", function(games)
  local game = party(games)
  local calls = { { "input.bindings", "jump", 1 }, { "input.bindings", "jump", 2 }, { "input.bindings", "jump", 3 } }
  step(game, {}, { { "input.bind", "jump", "x", 2 }, { "input.bind", "jump", "y", 3 } })
  expect.eq(log(game, { "press x", "player 2 press x" }), { "key x 1", "key x 2", "action jump 2" })
  expect.eq(ask(game, { "leave 3", "join 3" }, calls), { { "w", "pad_a" }, { "x" }, { "w", "pad_a" } })
  expect.eq(ask(game, {}, { { "input.bind", "jump", "z" }, unpack(calls) }), { { "z" }, { "z" }, { "z" } })
end)

both("after a restart everyone joins again, with their name, saves and keys", function(games)
  local game = party(games)
  step(game, { "join 3 Cy", 'player 3 saves {"best": 7}', "player 3 down w" }, { { "app.restart" } })
  expect.eq(game:world().log, { "init of 0" })
  local results, logged = step(game, {}, { { "input.down", "jump", 3 } })
  expect.eq({ results, logged }, { { true }, { "join Player 1 0 of 1", "join Player 2 0 of 2", "join Cy 7 of 3" } })
  step(game, { "leave 1", "restart", "join 4" })
  expect.eq(log(game, {}), { "join Player 2 0 of 1", "join Cy 7 of 2", "join Player 4 0 of 3" })
end)

both("a player with saves of their own never touches the host's", function(games)
  local game = party(games, { saves = { best = 1 } })
  expect.eq(log(game, { "join 4", "join 2", 'player 4 saves {"best": 4}' }), { "join Player 4 4 of 4" })
  step(game, {}, { { "save.write", "best", 40, 4 }, { "save.write", "other", 2, 2 } })
  expect.eq({ game:saved("best"), game:saved("best", 4), game:saved("other") }, { 1, 40, 2 })
  expect.eq(log(game, { "leave 4" }), { "leave Player 4 40 of 3" })
  expect.eq(ask(game, {}, { { "save.write", "best", 41, 4 }, { "save.read", "best", "none", 4 } }), { "none" })
  expect.eq(log(game, { "join 4" }), { "join Player 4 1 of 4" })
end)

both("a selected camera lasts for the handler, and goes with its player", function(games)
  local game = party(games)
  step(game, {}, { { "camera.jump", 5, 5 }, { "camera.select", 2 }, { "camera.follow", 100, 200 } })
  local calls = { { "camera.position" }, { "camera.select", 2 }, { "camera.position" } }
  expect.eq(ask(game, {}, calls), { vec2(5, 5), vec2(100, 200) })
  expect.eq(ask(game, { "leave 2" }, calls), { vec2(5, 5), vec2(5, 5) })
end)

both("a frame starts with the first player's camera, and a box fits one to the bounds", function(games)
  local game = party(games)
  step(game, {}, {
    { "camera.bounds", 0, 0, 200, 48 },
    { "camera.select", 1 },
    { "camera.follow", 100, 24 },
    { "camera.select", 2 },
    { "camera.follow", 0, 24 },
  })
  local left, right = { x = 0, y = 0, w = 32, h = 48 }, { x = 32, y = 0, w = 32, h = 48 }
  draws(game, { { "camera.position" } }, "100 24")
  draws(game, { { "gfx.camera", 2 }, { "camera.position" } }, "32 24")
  draws(game, { { "gfx.camera", 2, right }, { "camera.to_screen", 0, 0 } }, "32 0")
  game:input("message " .. json({
    draw = {
      { "gfx.camera", 1, left },
      { "gfx.clear", colors.skyblue },
      { "gfx.rect", 96, 20, 100, 8, colors.red },
      { "gfx.camera", 2, right },
      { "gfx.rect", -50, 4, 58, 8, colors.green },
      { "gfx.screen" },
      { "gfx.rect", 0, 44, 64, 4, colors.black },
    },
  }))
  game:step(1)
  expect.frame(game, "split")
end)

both("only drawing may ask what differs between machines", function(games)
  local game = party(games)
  draws(game, { { "players.ping", 2 }, { "players.here" } }, "1 2 3")
  game:input("player 2 down pad2_x")
  draws(game, { { "input.label", "jump", 2 } }, "A")
  game:input("player 3 keyboard 2")
  draws(game, { { "input.label", "jump", 3 } }, "Up")
  for _, call in { { "players.here" }, { "players.ping", 1 }, { "input.label", "jump", 1 } } do
    expect.fails(function() step(party(games), {}, { call }) end, "differs between machines")
  end
end)

both("a seek brings back who was there", function(games)
  local game = party(games)
  step(game, { "leave 2" })
  step(game, { "join 4" })
  game:seek(1)
  expect.eq(ask(game, {}, { { "players.list" } }), { { 1, 2, 3 } })
end)

both("a wrong player or event says what to write", function(games)
  expect.fails(function() step(party(games), {}, { { "input.down", "w", 0 } }) end, "a player from 1 to 8")
  local tone = { "sound.tone", 440, 1, "sine", { player = 9 } }
  expect.fails(function() step(party(games), {}, { tone }) end, "a player from 1 to 8")
  local game = party(games)
  for event, message in
    {
      ["join 9"] = "a player from 1 to 8",
      ["join"] = "cannot read the event",
      ["player 2"] = "cannot read the event",
      ["player 2 restart"] = "not one player's event",
      ["player 2 player 3 down a"] = "cannot read the event",
      ["player 2 leave 3"] = "not one player's event",
      ["player 2 saves [1]"] = "cannot read the event",
      ['player 2 saves {"' .. string.rep("a", 300) .. '": 1}'] = "over the limit",
    }
  do
    expect.fails(function() game:input(event) end, message)
  end
end)

both("in a game without `config.players`, everyone's input is the one input", function(games)
  local game = games.puppet({ { 1, "input.down", "jump" } })
  for _, event in { "join 2", "player 2 down w", "leave 1", 'saves {"best": 1}' } do
    game:input(event)
  end
  game:step(1)
  expect.eq({ game:world().results, game:world().log }, { { true }, { "1 key w", "1 action jump" } })
  expect.eq(game:saved("best"), nil)
end)
