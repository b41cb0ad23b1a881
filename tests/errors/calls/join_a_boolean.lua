function init() return { x = 1 } end
function tick(world, dt)
  print("alive: " .. true)
  return world
end
function draw(world) end
