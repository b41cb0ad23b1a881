function init() return 0 end
function draw()
  gfx.rect(1, 1, 1, 1, "red")
edn
