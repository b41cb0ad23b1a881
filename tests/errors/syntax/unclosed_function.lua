function init() return {} end
function tick(world, dt)
  if world.x then
    return world
end
function draw(world) end
