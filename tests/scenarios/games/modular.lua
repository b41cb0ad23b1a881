local enemies = require("lib.enemies")
local shapes = require("lib.shapes")

SPEEDS = { 2, 3 }

function init()
  timer.after(0, "enemies.add", "bat")
  return { enemies = {}, sides = shapes.sides(), speed = SPEEDS[2] * enemies.HEALTH }
end

function tick(world) return world end
function draw() end
