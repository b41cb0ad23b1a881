local CENTER = vec2(400, 332)

local function give(game, ...)
  for _, event in { ... } do
    game:input(event)
  end
  game:step()
end

local function body(game, id)
  return (list.find(game:world().space.bodies, function(each) return each.id == id end))
end

local function scores(game)
  return list.map(game:world().rivals, function(rival) return rival.score end)
end

local function phase(game)
  return game:scene():match("%.(.*)")
end

local function until_phase(game, name)
  for _ = 1, 600 do
    if phase(game) == name then return end
    game:step(5)
  end
  error(`the game never came to "{name}"`)
end

local function push_stick(game, player, way)
  game:input(`player {player} axis pad_left_x {clamp(way.x, -1, 1)}`)
  game:input(`player {player} axis pad_left_y {clamp(way.y, -1, 1)}`)
end

-- Everyone walks into the ring, and waits for the first round to begin.
local function fight(names, options)
  local game = sim.load("main.lua", options)
  for player, name in names do
    game:input(`join {player} {name}`)
  end
  game:step()
  while phase(game) == "lobby" do
    for player in names do
      local fighter = body(game, player)
      push_stick(game, player, (CENTER - vec2(fighter.x, fighter.y)) / 120)
    end
    game:step(5)
  end
  for player in names do
    push_stick(game, player, vec2(0, 0))
  end
  until_phase(game, "fight")
  return game
end

-- Ada starts on the left and Bo on the right. This leaves them face to face, a dash apart.
local function duel()
  local game = fight({ "Ada", "Bo" })
  give(game, "down right", "player 2 down left")
  game:step(24)
  give(game, "up right", "player 2 up left")
  game:step(40)
  return game
end

-- Player 2 walks off the edge.
local function lose_a_round(game)
  until_phase(game, "fight")
  give(game, "player 2 down right")
  until_phase(game, "verdict")
  give(game, "player 2 up right")
end

test("the lobby waits for everyone, and puts back whoever falls", function()
  local game = sim.load("main.lua")
  give(game, "join 1 Ada", "join 2 Bo", "player 2 keyboard 2", "join 3", "player 3 press pad2_y")
  game:step(40)
  expect.frame(game, "lobby")
  give(game, "down up")
  while body(game, 1) do game:step(5) end
  give(game, "up up")
  game:step(200)
  expect.eq({ phase(game), body(game, 1) ~= nil }, { "lobby", true })
end)

test("someone who touches nothing sits out, until they do", function()
  local game = sim.load("main.lua")
  give(game, "join 2")
  for _ = 1, 100 do
    local fighter = body(game, 2)
    push_stick(game, 2, (CENTER - vec2(fighter.x, fighter.y)) / 120)
    game:step(5)
  end
  expect.eq({ game:world().bench, game:world().round, #game:world().rivals }, { { 1 }, 1, 3 })
  give(game, "press left")
  expect.eq({ game:world().bench, phase(game), scores(game) }, { {}, "lobby", { 0, 0 } })
end)

test("a dash knocks a rival away, and leaves a dent", function()
  local game = duel()
  local before = body(game, 2).x
  give(game, "press dash")
  game:step(40)
  expect.eq({ body(game, 1).dents, body(game, 2).dents }, { 0, 1 })
  expect.truthy(body(game, 2).x > before + 68, "two of its own widths")
end)

test("a brace throws a dash back", function()
  local game = duel()
  local before = body(game, 2).x
  give(game, "press dash", "player 2 press brace")
  game:step(40)
  expect.eq({ body(game, 1).dents, body(game, 2).dents }, { 1, 0 })
  expect.near(body(game, 2).x, before, 20)
end)

test("five rounds make a champion, and then the lobby opens", function()
  local game = fight({ "Ada", "Bo" })
  for round = 1, 5 do
    lose_a_round(game)
    expect.eq(scores(game), { round, 0 })
  end
  until_phase(game, "crowning")
  game:step(45)
  expect.frame(game, "champion")
  until_phase(game, "lobby")
  expect.eq({ scores(game), game:saved("level") }, { { 0, 0 } })
end)

test("the floor falls away, so a round ends though nobody moves", function()
  local game = fight({ "Ada", "Bo" })
  until_phase(game, "verdict")
  expect.truthy(game:world().time > 5)
end)

test("whoever falls drops bombs on the rest", function()
  local game = fight({ "Ada", "Bo", "Cy", "Di" })
  give(game, "down left", "player 2 down down", "player 4 down up")
  game:step(20)
  give(game, "player 2 up down", "player 4 up up")
  while body(game, 1) do game:step() end
  give(game, "up left")
  for _ = 1, 70 do
    local ghost, target = game:world().ghosts[1], body(game, 2)
    push_stick(game, 1, vec2(target.x - ghost.x - 20, target.y - ghost.y) / 20)
    game:step(4)
  end
  give(game, "press dash")
  game:step(30)
  expect.frame(game, "bomb")
  game:step(30)
  expect.eq(body(game, 2).dents, 1)
end)

test("a newcomer lands in the round, and one who leaves is gone from it", function()
  local game = fight({ "Ada", "Bo" })
  give(game, "join 3 Cy")
  expect.eq({ phase(game), body(game, 3) ~= nil }, { "fight", true })
  give(game, "leave 1")
  expect.eq({ phase(game), scores(game), body(game, 1) }, { "fight", { 0, 0 } })
  give(game, "leave 2")
  expect.eq(phase(game), "lobby")
end)

test("someone alone fights bots of their saved level, until a friend comes", function()
  local game = fight({ "Ada" }, { saves = { level = 6 } })
  expect.eq({ #game:world().rivals, game:world().level }, { 3, 6 })
  until_phase(game, "verdict")
  expect.truthy(game:world().winner > 4, "a bot beats someone who stands still")
  give(game, "join 2")
  expect.eq({ phase(game), scores(game) }, { "lobby", { 0, 0 } })
end)

test("beating the bots raises their level on the winner's machine", function()
  local game = fight({ "Ada" })
  give(game, 'saves {"level": 1}', 'set ["rivals", 1, "score"] 5')
  until_phase(game, "crowning")
  expect.eq({ game:saved("level", 1), game:saved("level") }, { 2 })
end)
