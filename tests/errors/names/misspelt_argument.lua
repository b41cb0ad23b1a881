function init() return { score = 1, items = { 1, 2 } } end
function tick(world, dt)
  camera.jump(world.scroe, 0)
  return world
end
function draw(world) end
