function init()
  timer.after(-1, "tick")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
