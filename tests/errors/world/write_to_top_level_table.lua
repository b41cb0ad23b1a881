START = { x = 1 }

function init() return { ball = START } end
function tick(world, dt)
  START.x = 2
  return world
end
function draw(world) end
