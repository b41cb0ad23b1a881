function init() return { ball = { x = 1 } } end
function tick(world, dt)
  local moved = with(world, { x = 2 })
  moved.ball.x = 2
  return world
end
function draw(world) end
