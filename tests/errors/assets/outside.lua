function init()
  assets.text("../notes.txt")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
