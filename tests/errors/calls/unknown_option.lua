function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  gfx.text("hi", 0, 0, 20, colors.red, { aling = "center" })
end
