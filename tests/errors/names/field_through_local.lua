function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  local hp = world.hero.hpp
  print(hp < 0)
  return world
end
function draw() end
