function init()
  assets.map("lib/damaged.tmx")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
