-- `gamehost test` runs these, with no window.

local function painted_by(game, player)
  return #list.filter(game:world().floor.cells, function(cell) return cell == player end)
end

test("online, each player paints with their own blob", function()
  -- Each has a simulated machine, 150 ms away. The test also fails if the machines ever disagree.
  local game = sim.load("main.lua", { players = 4, lag = 150 })
  game:input("player 2 down left")
  game:step(90)
  expect.eq(painted_by(game, 1), 1)
  expect.truthy(painted_by(game, 2) > 3)
end)

test("a bot plays for someone who has not joined", function()
  local game = sim.load("main.lua")
  game:step(90)
  expect.truthy(painted_by(game, 2) > 1)
end)

test("after a round, a dash starts the next", function()
  local start = sim.load("main.lua"):world()
  local game = sim.load("main.lua", { world = with(start, { time = 0 }) })
  game:step(120)
  game:input("press space")
  game:step()
  expect.eq(game:world(), start)
end)
