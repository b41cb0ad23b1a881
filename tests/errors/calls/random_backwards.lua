function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  print(math.random(-50, -60))
  return world
end
function draw() end
