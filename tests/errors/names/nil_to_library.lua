function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  for _ in ipairs(world.itmes) do end
  return world
end
function draw() end
