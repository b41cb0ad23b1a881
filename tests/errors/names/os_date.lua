function init() return { x = 1 } end
function tick(world, dt)
  print(os.date())
  return world
end
function draw(world) end
