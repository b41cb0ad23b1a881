-- Steps the space that its world holds. Space pushes the last body, and C notes whether a step made a new space.

function init() return { space = { bodies = {} }, began = {}, ended = {} } end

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
