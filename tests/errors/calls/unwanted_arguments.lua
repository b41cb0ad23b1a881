function init() return { score = 1, items = { 1, 2 } } end
function tick(world, dt)
  local x = rand.float(10, 20)
  return world
end
function draw(world) end
