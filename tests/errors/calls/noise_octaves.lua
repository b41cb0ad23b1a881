function init()
  local _ = noise.at(1, 2, { octaves = 0 })
  return { x = 1 }
end
function tick(world, dt) return world end
function draw(world) end
