require("lib.enemies")

function init()
  timer.after(0, "enemies.add")
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
