function init()
  local count = 0
  return { add = function() count += 1 end }
end
function tick(world, dt)
  world.add()
  return world
end
function draw(world) end
