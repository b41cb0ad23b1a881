function init()
  timer.after(1, function(world) return world end)
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
