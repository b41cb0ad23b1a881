function init() return { x = 1 } end
function tick(world, dt)
  list.map({ 1 }, function(n)
    return n + world.y
  end)
  return world
end
function draw(world) end
