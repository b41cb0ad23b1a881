function move(world) return world end

function init() return { x = 1 } end
function tick(world, dt)
  moove(world)
  return world
end
function draw(world) end
