function init() return { pos = vec2(1, 2) } end
function tick(world, dt)
  world.pos.x = 3
  return world
end
function draw(world) end
