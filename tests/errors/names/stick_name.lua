function init() return { score = 1, items = { 1, 2 } } end
function tick(world, dt)
  local up = input.down("pad_left_stick_up")
  return world
end
function draw(world) end
