function init() return {} end
function tick(world) return world end
function draw()
  gfx.shader("blur", { raduis = 2 })
end
