function init() return { x = 1 } end
function tick(world, dt)
  local file = io.open("scores.txt")
  return world
end
function draw(world) end
