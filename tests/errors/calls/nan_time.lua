function init()
  timer.every(0 / 0, "tick")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
