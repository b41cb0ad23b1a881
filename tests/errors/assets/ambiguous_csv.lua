function init()
  assets.csv("lib/thousands.csv")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
