-- Each message is where to put a new shelf and a crate on a rope, which the next step is the first to see.
function init() return {} end

function on_message(_, x)
  local bodies = { { id = "shelf", kind = "static", x = x, y = 0, w = 2, h = 2 }, { id = x, x = x, y = 50, r = 1 } }
  return { next = { bodies = bodies, joints = { { id = 1, kind = "rope", a = "shelf", b = x } } } }
end

function tick(world)
  if clock.ticks() == 1 or not world.next then return world end
  return { hit = physics.raycast(physics.step(world.next), vec2(-10, 0), vec2(5000, 0)).x }
end

function draw() end
