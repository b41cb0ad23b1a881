function init()
  assets.map("lib/two.ldtk", "Yrad")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
