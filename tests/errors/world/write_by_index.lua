function init() return { balls = { { x = 1 } } } end
function tick(world, dt)
  for i = 1, #world.balls do
    world.balls[i].x = 2
  end
  return world
end
function draw(world) end
