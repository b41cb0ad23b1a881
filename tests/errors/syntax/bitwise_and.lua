function init() return { x = 1 } end
function tick(world, dt)
  local flags = world.x & 1
  return world
end
function draw(world) end
