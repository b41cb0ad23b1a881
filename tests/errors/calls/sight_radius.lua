function init()
  local _ = collide.visible(vec2(0, 0), -1, {})
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
