function init() return { x = 1 } end
function tick(world, dt)
  if world.x != 1 then print(1) end
  return world
end
function draw(world) end
