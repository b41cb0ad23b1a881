function init() return { x = 1 } end
function tick(world, dt)
  // move the ball
  return world
end
function draw(world) end
