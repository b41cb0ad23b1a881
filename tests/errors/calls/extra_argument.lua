function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gfx.circle(1, 2, 3, 4, colors.red)
end
