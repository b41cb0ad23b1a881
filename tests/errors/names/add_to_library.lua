function table.contains() end
function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  
  return world
end
function draw() end
