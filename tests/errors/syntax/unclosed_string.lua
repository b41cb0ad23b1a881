function init() return { x = 1 } end
function tick(world, dt)
  print("hello)
  return world
end
function draw(world) end
