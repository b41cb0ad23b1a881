function init() return {} end
function tick(world) return world end
function draw()
  gfx.shader("vignete")
end
