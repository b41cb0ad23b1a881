-- All that depends on the solver.

local bodies = {}

function bodies.make()
  return {
    gravity = 300,
    tiles = assets.map("assets/world.ldtk", "Yard").layers.Walls,
    bodies = {
      { id = "low", x = 36, y = 20, w = 6, h = 6 },
      { id = "high", x = 36, y = 12, w = 6, h = 6 },
      { id = "gate", kind = "static", sensor = true, x = 10, y = 4, w = 2, h = 8 },
      { id = "shot", x = -20, y = 2, r = 1, vx = 900, bullet = true },
      { id = "pin", kind = "static", x = 80, y = 0, r = 1 },
      { id = "arm", x = 80, y = 0, w = 20, h = 2 },
    },
    joints = { { id = 1, kind = "hinge", a = "pin", b = "arm", motor = 6, limits = { -8, 8 } } },
  }
end

function bodies.step(old)
  local space = physics.step(old)
  local ahead = physics.step(physics.step(space)).bodies[2]
  local below = physics.shapecast(space, ahead, vec2(ahead.x, -20), vec2(ahead.x, 40))
  return { space = space, touching = #space.touching, below = below }
end

return bodies
