function init() return {} end
function tick(world)
  fx.emit(0, 0, { count = 600000 })
  return world
end
function draw() end
