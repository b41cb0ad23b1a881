SPEED = 3

function init() return { x = 1 } end
function tick(world, dt)
  local x = SPEDE * dt
  return world
end
function draw(world) end
