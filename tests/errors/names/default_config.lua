config = { title = "Drift" }

function init() return { x = 1 } end
function tick(world, dt)
  local middle = config.width / 2
  return world
end
function draw(world) end
