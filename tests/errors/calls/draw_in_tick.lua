function init() return { x = 1 } end
function tick(world, dt)
  gfx.clear(colors.red)
  return world
end
function draw(world) end
