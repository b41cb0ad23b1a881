local enemies = require("lib.enemies")

function init() return { x = 1 } end
function tick(world, dt)
  enemies.ad(world)
  return world
end
function draw(world) end
