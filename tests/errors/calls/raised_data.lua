function init() return { x = 1 } end
function tick(world, dt)
  error({ code = 3 })
  return world
end
function draw(world) end
