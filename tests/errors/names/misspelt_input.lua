function init() return { x = 1 } end
function tick(world, dt)
  input.down("spcae")
  return world
end
function draw(world) end
