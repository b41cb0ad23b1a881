-- Steps the space that its world holds. Space pushes the last body, and C notes whether a step made a new space.

function init()
  local bodies = {
    { id = "floor", kind = "static", x = 320, y = 400, w = 4000, h = 20 },
    { id = "pin", kind = "static", x = 200, y = 100, r = 4 },
    { id = "bob", x = 400, y = 100, r = 20 },
    { id = "crate", x = 180, y = 300, w = 40, h = 90, angle = 0.3 },
  }
  local joints = { { id = "rope", kind = "rope", a = "pin", b = "bob", length = 250 } }
  return { space = { gravity = vec2(0, 900), bodies = bodies, joints = joints }, began = {}, ended = {} }
end

function tick(world)
  local space = world.space
  if input.pressed("space") then
    local bodies = table.clone(space.bodies)
    bodies[#bodies] = physics.impulse(bodies[#bodies], vec2(100 * physics.mass(bodies[#bodies]), 0))
    space = with(space, { bodies = bodies })
  end
  space = physics.step(space)
  local next = { began = table.clone(world.began), ended = table.clone(world.ended) }
  for _, contact in ipairs(space.contacts) do table.insert(next.began, contact) end
  for _, pair in ipairs(space.separations) do table.insert(next.ended, pair) end
  if input.pressed("c") then next.is_same = rawequal(space, world.space) end
  return with(next, { space = space })
end

function draw(world) gfx.physics(world.space) end
