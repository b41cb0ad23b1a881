function init() return { x = 1 } end
function tick(world, dt)
  print(math.tointeger(3))
  return world
end
function draw(world) end
