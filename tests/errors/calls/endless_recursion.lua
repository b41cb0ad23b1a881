function dig(n)
  return 1 + dig(n + 1)
end

function init() return { x = 1 } end
function tick(world, dt)
  dig(1)
  return world
end
function draw(world) end
