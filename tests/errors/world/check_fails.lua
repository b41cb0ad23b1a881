function init() return { x = 1 } end
function tick(world, dt)
  return with(world, { x = world.x - 1 })
end
function draw(world) end
function check_world(world)
  if world.x < 0 then return "x is negative" end
end
