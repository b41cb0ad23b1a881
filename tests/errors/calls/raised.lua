function init() return { x = 1 } end
function tick(world, dt)
  error("out of lives")
  return world
end
function draw(world) end
