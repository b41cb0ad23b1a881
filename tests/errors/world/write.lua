function init() return { x = 1 } end
function tick(world, dt)
  world.x = world.x + 1
  return world
end
function draw(world) end
