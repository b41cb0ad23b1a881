-- Looks ahead in `tick` and in `draw`, in a space with every kind of shape and joint. Space throws a body.

local SHAPES = { { r = 7 }, { w = 16, h = 12 }, { r = 4, length = 10 }, { points = { -9, -6, 9, -6, 9, 6, 0, 0, -9, 6 } } }

function init()
  local bodies, joints = {
    { id = "floor", kind = "static", x = 320, y = 470, w = 4000, h = 20 },
    { id = "shelf", kind = "static", one_way = true, x = 250, y = 330, w = 120, h = 4, angle = 0.1 },
    { id = "cup", kind = "static", sensor = true, x = 400, y = 440, r = 30 },
    { id = "paddle", kind = "kinematic", x = 330, y = 420, w = 70, h = 6, spin = 3 },
  }, {}
  for n, kind in { "hinge", "slider", "weld", "rope", "spring", "wheel" } do
    table.insert(bodies, { id = kind, x = 250 + n * 30, y = 200, w = 20, h = 8 })
    table.insert(joints, { id = n, kind = kind, a = n == 1 and "shelf" or joints[n - 1].b, b = kind, limits = { -2, 2 } })
  end
  return { space = { gravity = 900, bodies = bodies, joints = joints }, foreseen = 0 }
end

local function thrown(space)
  local body = { id = #space.bodies, x = 40, y = 400, vx = 200 + input.mouse().x, vy = -500, spin = 9, bounce = 0.4 }
  return with(space, { bodies = list.appended(space.bodies, with(body, SHAPES[#space.bodies % 4 + 1])) })
end

local function path(space)
  local points = {}
  for step = 1, 60 do
    space = physics.step(space)
    points[step] = vec2(space.bodies[#space.bodies].x, space.bodies[#space.bodies].y)
  end
  return points
end

function tick(world)
  if not input.pressed("space") then return with(world, { space = physics.step(world.space) }) end
  local space = thrown(world.space)
  local hit = physics.shapecast(space, space.bodies[#space.bodies], vec2(40, 400), vec2(600, 300))
  return { space = physics.step(space), foreseen = path(space)[60], hit = hit }
end

function draw(world)
  gfx.physics(world.space)
  gfx.polyline(path(thrown(world.space)), colors.black)
end
