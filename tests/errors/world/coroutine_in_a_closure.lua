function init()
  local script = coroutine.wrap(function() end)
  return { resume = function() script() end }
end
function tick(world, dt) return world end
function draw(world) end
