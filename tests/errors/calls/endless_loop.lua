function init() return { x = 1 } end
function tick(world, dt)
  while world.x > 0 do end
  return world
end
function draw(world) end
