-- `gamehost test` runs these, with no window.

-- A game with one slime, just in front of the hero.
local function duel()
  local start = sim.load("main.lua"):world()
  return sim.load("main.lua", { world = with(start, { slimes = { start.hero.pos + vec2(40, 0) } }) })
end

test("the sword pops a slime", function()
  local game = duel()
  game:input("press swing")
  game:step(30)
  expect.eq(#game:world().slimes, 0)
  expect.eq(game:world().hero.hearts, 3)
end)

test("a slime takes one heart at a time, until the game ends", function()
  local game = duel()
  game:step(60)
  expect.eq(game:world().hero.hearts, 2)
  game:step(180)
  expect.eq(game:world().ending, "The slimes got you")
end)

test("walls stop the hero", function()
  local game = sim.load("main.lua")
  game:input("down up")
  game:step(120)
  expect.truthy(game:world().hero.pos.y > 40)
end)
