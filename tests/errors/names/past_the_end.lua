function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  for i = 1, 3 do print("item " .. world.items[i]) end
  return world
end
function draw() end
