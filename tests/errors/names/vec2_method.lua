function init() return { x = 1 } end
function tick(world, dt)
  local n = vec2(3, 4):length()
  return world
end
function draw(world) end
