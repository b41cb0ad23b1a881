function init() return { balls = {} } end
function tick(world, dt)
  table.insert(world.balls, 3)
  return world
end
function draw(world) end
