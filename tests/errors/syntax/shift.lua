function init() return { x = 1 } end
function tick(world, dt)
  local flags = 1 << 3
  return world
end
function draw(world) end
