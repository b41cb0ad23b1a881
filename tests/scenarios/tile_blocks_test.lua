-- A layer with more than 1,024 changes keeps them in blocks, and goes back to one table when it has fewer.

local both = require("both")

-- Checks that exactly the first `dug` cells are empty, and gives the world.
local function checked(game, dug)
  local world = game:world()
  local left = tiles.find(with(world.rock, { map = "games/" .. world.rock.map }))
  local first = math.huge
  for _, box in left do first = math.min(first, box.y / 16 * 72 + box.x / 16) end
  expect.eq({ world.dug, #left, first }, { dug, 72 * 16 - dug, dug })
  expect.eq(world.rock.changes.count, if dug > 1024 then dug else nil, "it is in blocks only past 1,024")
  return world
end

local function hold(game, event, ticks)
  game:input(event)
  game:step(ticks)
  game:input((event:gsub("down", "up", 1)))
end

both("a seek gives the layer as it was, in blocks or not", function(games)
  local game, played = games.load("quarry"), {}
  for _, turn in { { "down", 4, 1024 }, { "down", 1, 1025 }, { "down", 70, 1095 }, { "up", 72, 1023 }, { "down", 9, 1032 } } do
    hold(game, "down " .. turn[1], turn[2])
    table.insert(played, { tick = game:tick(), world = checked(game, turn[3]) })
    game:step()
  end
  for _, place in { 3, 1, 5, 2, 4, 3 } do
    game:seek(played[place].tick)
    expect.eq(game:world(), played[place].world)
  end

  -- Another future, from a past that is in blocks.
  game:input("up down")
  hold(game, "down up", 70)
  expect.eq(checked(game, 1025), played[2].world)
end)

both("a room agrees on a layer in blocks, through rollback and a late join", function(games)
  local game = games.load("quarry", { players = 2, lag = 150 })
  -- The others guess that a key stays down, so they take back steps that have changed the layer. Lag also changes how
  -- long it is held.
  local function work(event, ticks, is_in_blocks)
    local before = game:world().dug
    hold(game, event, ticks)
    game:step(25)
    local dug = game:world().dug
    expect.eq({ dug ~= before, dug > 1024 }, { true, is_in_blocks }, event)
    checked(game, dug)
  end
  work("player 2 down down", 18, true)
  work("down up", 42, false)
  work("player 2 down down", 60, true)
  game:input("join 3")
  game:step(60)
  work("player 3 down down", 12, true)
  work("player 3 down up", 78, false)
end)
