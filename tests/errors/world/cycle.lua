function init()
  local player = {}
  player.pet = { owner = player }
  return { player = player }
end
function tick(world, dt) return world end
function draw(world) end
