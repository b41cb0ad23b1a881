function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gfx.clear("red")
end
