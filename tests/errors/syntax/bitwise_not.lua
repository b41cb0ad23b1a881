function init() return { x = 1 } end
function tick(world, dt)
  local flags = ~world.x
  return world
end
function draw(world) end
