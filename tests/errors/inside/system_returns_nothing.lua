function fall(world) end

function init()
  systems.attach("fall")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
