function init() return {} end
function tick(world) return world end
function draw()
  gfx.layer({ name = "lights" })
  gfx.pop()
  gfx.sprite("@light", 0, 0)
end
