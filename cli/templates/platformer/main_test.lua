-- `gamehost test` runs these, with no window.

-- How high the hero is, a third of a second into a jump.
local function height_after(event)
  local game = sim.load("main.lua")
  game:step(30)
  local ground = game:world().hero.y
  game:input(event)
  game:step(20)
  return ground - game:world().hero.y
end

test("holding the key jumps higher than a tap", function()
  expect.truthy(height_after("down jump") > 100)
  expect.truthy(height_after("press jump") < 60)
end)

test("a coin scores once", function()
  local start = sim.load("main.lua"):world()
  local coin = { x = start.hero.x, y = start.hero.y, w = 40, h = 40 }
  local game = sim.load("main.lua", { world = with(start, { coins = { coin } }) })
  game:step(10)
  expect.eq(game:world().score, 1)
end)

test("a fall goes back to the start", function()
  local start = sim.load("main.lua"):world()
  local game = sim.load("main.lua", { world = with_in(start, { "hero", "y" }, 5000) })
  game:step()
  expect.eq(game:world().hero, start.hero)
end)
