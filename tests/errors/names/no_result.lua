local function speed() end
function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  print(speed() * 2)
  return world
end
function draw() end
