function init() return { speed = 1 } end
function tick(world, dt)
  local x = world.speeed + 1
  return world
end
function draw(world) end
