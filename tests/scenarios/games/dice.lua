-- Rolls in `tick` and in `draw`. What `draw` rolled can leave it only as an error.
function init() return { rolls = {} } end
function tick(world) return with(world, { rolls = list.appended(world.rolls, rand.int(1, 1000)) }) end

function draw(world)
  local roll = rand.int(1, 1000000)
  if world.tell then error("drew " .. roll .. ".") end
end
