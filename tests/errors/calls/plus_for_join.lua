function init() return { x = 1 } end
function tick(world, dt)
  print("score: " + world.x)
  return world
end
function draw(world) end
