function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gfx.cirlce(1, 2, 3, colors.red)
end
