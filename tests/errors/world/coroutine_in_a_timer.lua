function init()
  local script = coroutine.create(print)
  timer.after(1, function(world) coroutine.resume(script) return world end)
  return {}
end
function tick(world, dt) return world end
function draw(world) end
