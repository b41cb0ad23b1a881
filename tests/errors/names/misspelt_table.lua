function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gxf.circle(1, 2, 3, colors.red)
end
