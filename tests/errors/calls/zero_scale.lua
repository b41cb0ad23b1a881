function init() return { x = 1 } end
function tick(world, dt)
  clock.set_scale(0)
  return world
end
function draw(world) end
