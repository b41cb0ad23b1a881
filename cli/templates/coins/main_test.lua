-- `gamehost test` runs these, with no window.

test("a coin scores, and wakes a mine", function()
  local game = sim.load("main.lua")
  game:input("down right")
  game:step(40)
  expect.eq(game:world().score, 1)
  expect.eq(#game:world().mines, 1)
end)

test("a mine ends the game, and space starts another", function()
  local start = sim.load("main.lua"):world()
  local mine = { pos = start.ship.pos + vec2(60, 0), speed = vec2(-200, 0) }
  local game = sim.load("main.lua", { world = with(start, { score = 7, mines = { mine } }) })
  game:step(30)
  expect.truthy(game:world().crashed)
  expect.eq(game:saved("best"), 7)

  game:input("press space")
  game:step()
  expect.eq(game:world(), start)
end)
