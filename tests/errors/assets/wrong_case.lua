function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gfx.sprite("lib/Damaged.PNG", 0, 0)
end
