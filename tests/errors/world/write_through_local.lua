function init() return { ball = { x = 1 } } end
function tick(world, dt)
  local ball = world.ball
  ball.x += 1
  return world
end
function draw(world) end
