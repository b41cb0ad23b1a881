function init() return { x = 1 } end
function tick(world, dt)
  coroutine.wrap(function()
    world.x = 2
  end)()
  return world
end
function draw(world) end
