-- What must hold of any space. Each test makes its cases from fixed seeds, and a failure names its seed.

local FASTEST = 1e5

local function generator(seed)
  local state = seed * 7919 + 13
  local random = {}
  function random.range(low, high)
    for _ = 1, 2 do state = state * 48271 % 2147483647 end
    return low + (high - low) * state / 2147483647
  end
  function random.pick(items) return items[math.floor(random.range(1, #items + 1))] end
  -- As likely to be in the tens as in the thousands.
  function random.size(low, high) return low * (high / low) ^ random.range(0, 1) end
  return random
end

-- In parts, so that each is far inside a test's time limit.
local function property(name, seeds, body)
  local parts = math.min(seeds, 12)
  for part = 1, parts do
    test(`{name} ({part})`, function()
      for seed = part, seeds, parts do body(generator(seed), "seed " .. seed) end
    end)
  end
end

-- No part of it is further than `r` from its centre.
local function shape(random, r)
  return random.pick({
    { r = r },
    { w = r * 1.4, h = r * 1.4, angle = random.range(0, 7) },
    { w = r * 1.9, h = r * 0.3, angle = random.range(0, 7) },
    { r = r / 2, length = r, angle = random.range(0, 7) },
    { points = { r, 0, -r / 2, r * 0.8, -r / 2, -r * 0.8 }, angle = random.range(0, 7) },
    { shapes = { { r = r / 2, x = -r / 4 }, { w = r, h = r / 2, x = r / 4 } }, angle = random.range(0, 7) },
  })
end

local function turned(x, y, angle)
  return x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
end

local function thrown(body, speed, angle)
  local vx, vy = turned(speed, 0, angle)
  return with(body, { vx = vx, vy = vy })
end

local function run(space, steps, each)
  for step = 1, steps do
    space = physics.step(space)
    if each then each(space, step) end
  end
  return space
end

property("no body of any speed leaves a room with thin walls", 300, function(random, note)
  local bodies, tilt, side = {}, random.pick({ 0, random.range(0, 7) }), random.size(60, 600)
  local thickness, pieces = random.size(0.02, 4), random.pick({ 1, 1, 2, 7 })
  for wall = 0, 3 do
    for piece = 1, pieces do
      local angle = tilt + wall * math.pi / 2
      local x, y = turned((piece - 0.5) * side / pieces - side / 2, side / 2, angle)
      table.insert(bodies, { id = #bodies, kind = "static", x = x, y = y, w = side / pieces, h = thickness, angle = angle })
    end
  end
  local first = #bodies + 1
  for n = 1, random.pick({ 1, 2, 4 }) do
    local x, y = turned(side / 5, 0, n * math.pi / 2)
    local body = with(shape(random, random.size(0.5, 8)), {
      id = #bodies, x = x, y = y, bounce = random.pick({ 0, 0.5, 1 }), density = random.size(0.01, 100),
      spin = random.pick({ 0, random.size(1, FASTEST) }), bullet = random.pick({ true, false }),
    })
    table.insert(bodies, thrown(body, random.pick({ FASTEST, random.size(10, FASTEST) }), random.range(0, 7)))
  end
  run({ gravity = random.pick({ 0, 900 }), bodies = bodies }, 30, function(space, step)
    for place = first, #bodies do
      local x, y = turned(space.bodies[place].x, space.bodies[place].y, -tilt)
      expect.truthy(math.max(math.abs(x), math.abs(y)) < side / 2, `{note}, step {step}`)
    end
  end)
end)

property("a moving wall sweeps any body before it", 150, function(random, note)
  local wall = { id = "wall", kind = "kinematic", x = -50, y = 0, w = 1, h = 1e6, vx = random.size(100, FASTEST), friction = 0 }
  local body = with(shape(random, random.size(0.5, 20)), { id = 1, x = 0, y = 0, vx = -random.size(1, FASTEST) })
  run({ bodies = { wall, body } }, 10, function(space) expect.truthy(space.bodies[2].x > space.bodies[1].x, note) end)
end)

property("a light body is not pressed through the floor by a heavy one", 40, function(random, note)
  local floor = { id = "floor", kind = "static", x = 0, y = 0, w = 1e5, h = 0.5 }
  local light = with(shape(random, 5), { id = "light", x = 0, y = -6 })
  local heavy = { id = "heavy", x = 0, y = -60, w = 80, h = 80, density = random.size(10, 1e5), vy = random.size(1, 1e4) }
  run({ gravity = 900, bodies = { floor, light, heavy } }, 90, function(space)
    expect.truthy(space.bodies[2].y < 0 or math.abs(space.bodies[2].x) > 4e4, note)
  end)
end)

property("no body of any speed skips a sensor, and no sensor skips a body", 300, function(random, note)
  local angle, speed = random.range(0, 7), random.pick({ FASTEST, random.size(300, FASTEST) })
  local x, y = turned(random.range(30, 60), 0, angle)
  local is_sensor = random.pick({ true, false })
  local gate = { id = "gate", kind = "static", sensor = not is_sensor, x = x, y = y, w = random.size(0.02, 5), h = 30, angle = angle }
  local body = with(shape(random, random.size(0.1, 8)), { id = 1, x = 0, y = 0, sensor = is_sensor, kind = random.pick({ "dynamic", "kinematic" }) })
  local events = {}
  run({ bodies = { gate, thrown(body, speed, angle) } }, 20, function(space)
    for _ in space.contacts do table.insert(events, "in") end
    for _ in space.separations do table.insert(events, "out") end
  end)
  expect.eq(events, { "in", "out" }, note)
end)

property("bullets of any speed meet each other, and what comes at them", 300, function(random, note)
  local function bullet(id, x, direction, is_bullet)
    local r = random.size(0.2, 10)
    local form = random.pick({ { r = r }, { w = r, h = r * 2 }, { r = r / 2, length = r } })
    local speed = random.pick({ FASTEST, random.size(500, FASTEST) })
    return with(form, { id = id, x = x, y = 0, vx = direction * speed, bullet = is_bullet, bounce = random.pick({ 0, 1 }), density = random.size(0.01, 100) })
  end
  local contacts = 0
  local bodies = { bullet(1, 0, 1, true), bullet(2, random.range(25, 200), -1, random.pick({ true, false })) }
  run({ bodies = bodies }, 15, function(space)
    contacts += #space.contacts
    expect.truthy(space.bodies[1].x < space.bodies[2].x, note)
  end)
  expect.eq(contacts, 1, note)
end)

property("a near miss at any speed is no hit", 100, function(random, note)
  local speed, clearance = random.size(200, FASTEST), random.range(0.3, 3)
  local post = with(random.pick({ { r = 5 }, { w = 10, h = 10 } }), { id = "post", kind = "static", x = random.range(20, 40), y = 10 + clearance })
  local after = run({ bodies = { post, { id = 1, x = 0, y = 0, r = 5, vx = speed } } }, 15, function(space)
    expect.eq(space.touching, {}, note)
  end)
  expect.eq({ after.bodies[2].vx, after.bodies[2].vy }, { speed, 0 }, note)
end)

property("a body slides over a flat floor of any number of pieces", 120, function(random, note)
  local speed, tilt = random.size(20, 3000), random.pick({ 0, 0, random.range(-3, 3) })
  local length, widest = speed + 60, random.size(3, 200)
  local layout, bodies, parts = random.pick({ "bodies", "shapes", "kinematic", "triangles" }), {}, {}
  local left = -30
  while left < length do
    local w = math.max(random.range(0.3, 1) * widest, length / 400)
    if layout == "triangles" then
      table.insert(parts, { points = { left, 0, left + w, 0, left, 16 } })
      table.insert(parts, { points = { left + w, 0, left + w, 16, left, 16 } })
    else
      table.insert(parts, { x = left + w / 2, y = 8, w = w, h = 16 })
    end
    left += w
  end
  if layout == "shapes" or layout == "triangles" then
    bodies[1] = { id = "floor", kind = "static", x = 0, y = 0, angle = tilt, shapes = parts }
  else
    for place, part in parts do
      local x, y = turned(part.x, part.y, tilt)
      bodies[place] = with(part, { id = place, kind = layout == "bodies" and "static" or layout, x = x, y = y, angle = tilt })
    end
  end
  local form = random.pick({ { w = 12, h = 14 }, { w = 12, h = 14, upright = true }, { w = 40, h = 14 }, { r = 7 }, { r = 4, length = 6, upright = true } })
  local x, y = turned(0, -7, tilt)
  table.insert(bodies, thrown(with(form, { id = "puck", x = x, y = y, angle = tilt, friction = 0 }), speed, tilt))
  local gx, gy = turned(0, 900, tilt)
  run({ gravity = { x = gx, y = gy }, bodies = bodies }, 60, function(space, step)
    local puck = space.bodies[#bodies]
    local along, down = turned(puck.x, puck.y, -tilt)
    expect.near(along, speed * step / 60, 0.05 + along * 1e-4, note)
    expect.near(down, -7, 0.05, note)
  end)
end)

property("a body lands on a one-way platform that it clears by any height, and on no other", 100, function(random, note)
  local clearance = random.pick({ random.size(0.05, 30), -random.range(4, 15) })
  local hero = with(random.pick({ { w = 12, h = 20 }, { r = 10 } }), { id = "hero", x = 0, y = 50, upright = true })
  -- A substep's rise is that at its end, so the jump is a little lower than the formula's.
  hero = with(hero, { vy = -math.sqrt(2 * 900 * (60 + clearance)) - 1 })
  local plank = { id = "plank", kind = "static", one_way = true, x = 0, w = 100, h = random.pick({ 8, 1 }) }
  plank.y = plank.h / 2
  local contacts = 0
  local after = run({ gravity = 900, bodies = { hero, plank } }, 70, function(space) contacts += #space.contacts end)
  expect.eq({ math.abs(after.bodies[1].y + 10) < 0.05, contacts }, { clearance > 0, clearance > 0 and 1 or 0 }, note)
end)

property("a hinge stops at its limits, however many turns they allow", 40, function(random, note)
  local limit, way = random.pick({ math.pi, 2 * math.pi, random.range(0.1, 20) }), random.pick({ -1, 1 })
  local bodies = { { id = "post", kind = "static", x = 0, y = 0, r = 1 }, { id = "arm", x = 20, y = 0, w = 40, h = 4 } }
  local joint = { id = 1, kind = "hinge", a = "post", b = "arm", anchor = vec2(0, 0), limits = { -limit, limit }, motor = way * random.range(15, 60) }
  joint.force = random.pick({ 1e7, 1e30 })
  expect.near(run({ bodies = bodies, joints = { joint } }, 120).bodies[2].angle, way * limit, 0.01, note)
end)

property("nothing that moves slowly by itself falls asleep", 20, function(random, note)
  local speed = random.size(0.001, 3)
  local after = run({ bodies = { { id = 1, x = 0, y = 0, r = 5, vx = speed }, { id = 2, x = 0, y = 99, r = 5, spin = speed / 10 } } }, 180)
  expect.near(after.bodies[1].x, 3 * speed, 1e-9, note)
  expect.near(after.bodies[2].angle, 0.3 * speed, 1e-9, note)
  local pin, wheel = { id = 1, kind = "static", x = 0, y = 0, r = 1 }, { id = 2, x = 0, y = 0, r = 5 }
  local driven = run({ bodies = { pin, wheel }, joints = { { id = 1, kind = "hinge", a = 1, b = 2, motor = speed / 10 } } }, 180)
  expect.near(driven.bodies[2].angle, 0.3 * speed, 1e-6, note)
  local ice = { id = 1, kind = "static", x = 0, y = 10, w = 99, h = 10, friction = 0 }
  expect.near(run({ gravity = 900, bodies = { ice, with(wheel, { vx = 0.2 + speed }) } }, 180).bodies[2].x, 0.6 + 3 * speed, 1e-6, note)
end)

property("a crooked stack stands, and then sleeps", 12, function(random, note)
  local size, count = random.size(12, 48), random.pick({ 6, 10, 15 })
  local bodies = { { id = "floor", kind = "static", x = 0, y = 10, w = 4000, h = 20 } }
  for n = 1, count do
    table.insert(bodies, { id = n, x = random.range(-0.03, 0.03) * size, y = size / 2 - n * size * 1.01, w = size, h = size })
  end
  local after = run({ gravity = 900, bodies = bodies }, 900)
  expect.near(vec2(after.bodies[count + 1].x, after.bodies[count + 1].y), vec2(0, size / 2 - count * size), size / 4, note)
  expect.truthy(rawequal(physics.step(after), after), note)
end)

property("a heap comes to rest, with nothing deep in anything else", 6, function(random, note)
  local bodies = {
    { id = "floor", kind = "static", x = 0, y = 10, w = 400, h = 20 },
    { id = "left", kind = "static", x = -70, y = -300, w = 20, h = 600 },
    { id = "right", kind = "static", x = 70, y = -300, w = 20, h = 600 },
  }
  for n = 0, 39 do
    table.insert(bodies, with(shape(random, random.range(6, 11)), { id = n, x = n % 5 * 23 - 46, y = -20 - n // 5 * 24, damping = 0.2 }))
  end
  local after = run({ gravity = 900, bodies = bodies }, 900)
  expect.truthy(rawequal(physics.step(after), after), note)
  for place = 4, #bodies do
    local body = after.bodies[place]
    expect.eq(physics.query(after, vec2(body.x, body.y)), { body.id }, note)
  end
end)

property("an elastic ball keeps its speed, and collisions keep momentum", 60, function(random, note)
  local speed = random.size(20, 2e4)
  local a = { id = 1, x = 0, y = 0, r = 8, vx = speed, bounce = 1, friction = 0, density = random.size(0.1, 10) }
  local b = { id = 2, x = 20, y = random.range(-14, 14), r = 8, bounce = 1, friction = 0 }
  local after, momentum, energy = run({ bodies = { a, b } }, 60), 0, 0
  for _, body in after.bodies do
    momentum += physics.mass(body) * body.vx
    energy += physics.mass(body) * (body.vx ^ 2 + body.vy ^ 2)
  end
  expect.truthy(after.bodies[2].vx > 0, note)
  expect.near(momentum / (physics.mass(a) * speed), 1, 1e-9, note)
  expect.near(energy / (physics.mass(a) * speed ^ 2), 1, 1e-6, note)
end)

property("a polygon's pieces cover it exactly", 100, function(random, note)
  local points, count, area = {}, math.floor(random.range(3, 40)), 0
  for n = 1, count do
    local x, y = turned(random.pick({ 50, random.range(10, 50) }), 0, n * 2 * math.pi / count)
    table.insert(points, x)
    table.insert(points, y)
  end
  for n = 1, 2 * count, 2 do
    area += (points[n] * points[(n + 2) % (2 * count) + 1] - points[n + 1] * points[(n + 1) % (2 * count) + 1]) / 2
  end
  local star = { id = 1, x = 0, y = 0, points = points }
  expect.near(physics.mass(star), area, 1e-6, note)
  for n = 1, 2 * count, 2 do
    local function holds(scale) return #physics.query({ bodies = { star } }, { x = points[n] * scale, y = points[n + 1] * scale }) end
    expect.eq({ holds(0.999), holds(1.001) }, { 1, 0 }, note)
  end
end)

property("a cast stops a shape where it first touches", 150, function(random, note)
  local target = with(shape(random, 20), { id = "target", kind = "static", x = 100, y = random.range(-30, 30) })
  local body = with(shape(random, 10), { id = "own", x = 0, y = 0 })
  local hit = physics.shapecast({ bodies = { body, target } }, body, vec2(0, 0), vec2(200, 0))
  local function touches_by(x)
    return #physics.step({ bodies = { with(body, { sensor = true, vx = x * 60 }), target } }).contacts > 0
  end
  expect.eq(touches_by(hit and hit.distance - 0.01 or 200), false, note)
  if hit then
    expect.truthy(touches_by(hit.distance + 0.01), note)
    expect.eq(physics.query({ bodies = { target } }, { x = hit.x - 0.01, y = hit.y - 0.01, w = 0.02, h = 0.02 }), { "target" }, note)
  end
end)
