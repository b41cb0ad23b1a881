function init() return { x = 1 } end
function tick(world, dt)
  if world.x > 5 then return world end
end
function draw(world) end
