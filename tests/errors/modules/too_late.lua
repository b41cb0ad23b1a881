function init() return { x = 1 } end
function tick(world, dt)
  require("lib.enemies")
  return world
end
function draw(world) end
