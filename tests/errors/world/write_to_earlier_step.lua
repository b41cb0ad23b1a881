local kept
function init() return { ball = { x = 0 } } end
function tick(frozen)
  local world = thaw(frozen)
  kept = kept or world.ball
  kept.x += 1
  return world
end
function draw(world) end
