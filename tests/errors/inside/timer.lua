function boom(world)
  return world.ball.x
end

function init()
  timer.after(0, "boom")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
