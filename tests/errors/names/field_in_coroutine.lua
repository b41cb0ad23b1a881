function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  coroutine.wrap(function() return world.hero.hpp + 1 end)()
  return world
end
function draw() end
