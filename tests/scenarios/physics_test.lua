local both = require("both")

local G = 900
local FLOOR = { id = "floor", kind = "static", x = 0, y = 10, w = 4000, h = 20 }
local RAMP = { map = "data/ramp.tmj", name = "ground", changes = {} }

local function space(games, bodies, more)
  local start = with({ gravity = vec2(0, G), bodies = bodies }, more or {})
  return games.load("space", { world = { space = start, began = {}, ended = {} } })
end

local function body(game, id)
  return (list.find(game:world().space.bodies, function(each) return each.id == id end))
end

local function after(game, steps, id)
  game:step(steps)
  return body(game, id)
end

both("a body falls as arithmetic says, and keeps its own fields", function(games)
  local ball = after(space(games, { { id = 1, x = 0, y = 0, r = 5, name = "Ball" } }), 60, 1)
  expect.near(ball.vy, G, 0.01)
  expect.near(ball.y, G / 2, G / 2 * 0.01)
  expect.eq(ball.name, "Ball")
end)

both("a bounce reaches the square of `bounce` times the height", function(games)
  local game = space(games, { FLOOR, { id = 1, x = 0, y = -210, r = 10, bounce = 0.7 } })
  game:step(45)
  local highest = 0
  for _ = 1, 45 do highest = math.max(highest, -10 - after(game, 1, 1).y) end
  expect.near(highest, 200 * 0.49, 5)
  local contact = game:world().began[1]
  expect.eq({ contact.a, contact.b, contact.normal, game:world().ended[1] }, { "floor", 1, vec2(0, -1), { a = "floor", b = 1 } })
  local momentum = math.pi * 100 * math.sqrt(2 * G * 200)
  expect.near(contact.impulse, momentum * 1.7, momentum * 0.1)
end)

both("a pendulum has its period", function(games)
  for _, joint in ipairs({ { kind = "rope" }, { kind = "hinge", anchor = vec2(0, 0) } }) do
    local bodies = { { id = "pin", kind = "static", x = 0, y = 0, r = 1 }, { id = "bob", x = 20, y = 199, r = 2 } }
    local game = space(games, bodies, { joints = { with(joint, { id = 1, a = "pin", b = "bob" }) } })
    local crossings, before = {}, 20
    while #crossings < 5 and game:tick() < 600 do
      local x = after(game, 1, "bob").x
      if x * before < 0 then table.insert(crossings, game:tick() - x / (x - before)) end
      before = x
    end
    expect.near((crossings[5] - crossings[1]) / 2 / 60, 2 * math.pi * math.sqrt(200 / G), 0.02)
  end
end)

both("a box slides once the slope is steeper than its friction", function(games)
  local function slid(slope)
    local angle = math.atan(slope)
    local at = vec.rotate(vec2(0, -18), angle)
    local ramp = with(FLOOR, { y = 0, angle = angle, friction = 0.5 })
    local box = { id = 1, x = at.x, y = at.y, w = 32, h = 16, angle = angle, friction = 0.5 }
    return after(space(games, { ramp, box }), 120, 1).x - at.x
  end
  expect.near(slid(0.48), 0, 0.5)
  expect.truthy(slid(0.52) > 20)
end)

both("a stack of 20 crates stands for a minute, and wakes when it is pushed", function(games)
  local bodies = { FLOOR }
  for n = 1, 20 do table.insert(bodies, { id = n, x = 0, y = 8 - n * 16, w = 16, h = 16 }) end
  local game = space(games, bodies)
  local top = after(game, 3600, 20)
  expect.near(vec2(top.x, top.y), vec2(0, -312), 3)
  expect.eq(after(game, 1, 20), top)
  game:input("press space")
  expect.truthy(after(game, 60, 20).x > 16)
end)

test("what rests comes back as the same table", function()
  local resting = { gravity = G, bodies = { FLOOR, { id = 1, x = 0, y = -8, w = 16, h = 16 } } }
  local game = sim.load("games/space.lua", { world = { space = resting, began = {}, ended = {} } })
  game:step(300)
  game:input("press c")
  game:step()
  expect.eq(game:world().is_same, true)
end)

both("a bullet does not pass through a thin wall", function(games)
  for _, kind in ipairs({ "static", "dynamic" }) do
    local wall = { id = "wall", kind = kind, x = 500, y = 0, w = 2, h = 400, density = 1000 }
    local game = space(games, { wall, { id = 1, x = 0, y = 0, r = 2, vx = 20000, bullet = true } }, { gravity = 0 })
    expect.truthy(after(game, 10, 1).x < body(game, "wall").x, kind)
  end
end)

both("sensors, groups and one-way floors let bodies through", function(games)
  local function ends(floor, ball)
    local game = space(games, { with(FLOOR, floor), with({ id = 1, x = 0, y = -50, r = 5 }, ball) })
    return { after(game, 120, 1).y > 0, #game:world().began > 0 }
  end
  expect.eq(ends({ sensor = true }, {}), { true, true })
  expect.eq(ends({ group = "walls" }, { hits = { "enemies" } }), { true, false })
  expect.eq(ends({ one_way = true }, { y = 60, vy = -500 }), { false, true })
end)

both("joints hold, spring, slide and drive", function(games)
  local function joined(joint)
    local bodies = { { id = "pin", kind = "static", x = 0, y = 0, r = 1 }, { id = 1, x = 0, y = 50, r = 5 } }
    return after(space(games, bodies, { joints = { with(joint, { id = 1, a = "pin", b = 1 }) } }), 180, 1)
  end
  expect.near(joined({ kind = "weld" }).y, 50, 0.5)
  expect.near(joined({ kind = "rope", length = 80 }).y, 80, 0.5)
  expect.near(joined({ kind = "spring", frequency = 1, damping = 1 }).y, 50 + G / (2 * math.pi) ^ 2, 1)
  expect.near(joined({ kind = "slider", axis = vec2(0, 1), limits = { 0, 30 } }).y, 80, 0.5)
  expect.near(joined({ kind = "slider", motor = 10 }).x, 30, 0.5)
  expect.near(joined({ kind = "hinge", motor = 3 }).angle, 9, 0.1)
end)

both("a box glides over tiles and over a row of boxes, and tiles have their own shapes", function(games)
  local puck = { id = "puck", x = 10, y = 8, w = 12, h = 16, vx = 250, friction = 0 }
  local row = { puck }
  for n = 0, 39 do table.insert(row, { id = n, kind = "static", x = n * 16 + 8, y = 24, w = 16, h = 16 }) end
  for _, game in ipairs({ space(games, { puck }, { tiles = RAMP }), space(games, row) }) do
    local glided = after(game, 120, "puck")
    expect.near(vec2(glided.x, glided.y), vec2(510, 8), 1)
  end
  local ground = { bodies = {}, tiles = RAMP }
  local hits = games.results({
    { 1, "physics.raycast", ground, vec2(612, -50), vec2(612, 50) },
    { 1, "physics.raycast", ground, vec2(636, -50), vec2(636, 50) },
  })
  expect.eq(hits[1].id, "tiles")
  expect.near(vec2(hits[1].y, hits[2].y), vec2(12, 12), 0.01)
end)

both("rays and queries find bodies, concave ones too", function(games)
  local cup = { id = "cup", x = 0, y = 0, points = { 0, 0, 10, 0, 10, 20, 20, 20, 20, 0, 30, 0, 30, 30, 0, 30 } }
  local all = { bodies = { cup, { id = 2, x = 100, y = 0, r = 5, length = 20 } } }
  local found = games.results({
    { 1, "physics.raycast", all, vec2(15, -10), vec2(15, 90) },
    { 1, "physics.query", all, vec2(15, 10) },
    { 1, "physics.query", all, { x = 25, y = 12, w = 80, h = 1 } },
    { 1, "physics.mass", cup },
  })
  expect.near(found[1].distance, 30, 0.01)
  expect.eq({ found[1].id, found[2], found[3], found[4] }, { "cup", {}, { "cup", 2 }, 700 })
end)

both("a map's objects become bodies", function(games)
  local objects = games.results({ { 1, "assets.map", "data/ramp.tmj" } })[1].objects
  local wall, ball = table.unpack(games.results({ { 1, "physics.from_object", objects[1] }, { 1, "physics.from_object", objects[2] } }))
  expect.near(vec2(wall.x, wall.y), vec2(28, 32), 1e-4)
  expect.eq({ wall.angle, wall.kind, ball.r }, { math.pi / 2, "static", 4 })
end)

both("bad bodies and joints are errors that name them", function(games)
  local crate = { id = "crate", x = 0, y = 0, w = 4, h = 4 }
  for _, case in ipairs({
    { "crate", { crate, crate } },
    { "`id`", { { x = 0, y = 0, r = 1 } } },
    { "crate", { with(crate, { x = 0 / 0 }) } },
    { "crate", { with(crate, { w = 0 }) } },
    { "crosses itself", { with(crate, { points = { 0, 0, 9, 9, 9, 0, 0, 5 } }) } },
    { "no body \"gone\"", { crate }, { joints = { { id = 1, kind = "weld", a = "crate", b = "gone" } } } },
  }) do
    local game = space(games, case[2], case[3])
    expect.fails(function() game:step() end, case[1])
  end
end)

both("pairs are those that overlap, in rising order", function(games)
  local items = {}
  for n = 1, 120 do
    local x, y = n * 37 % 101, n * 53 % 67
    items[n] = n % 2 == 0 and { x = x, y = y, w = n % 13 + 1, h = 6 } or { x = x, y = y, w = 40, h = 2 }
  end
  local first = games.results({ { 1, "collide.pairs", { { x = 0, y = 0, r = 2 }, { x = 3, y = 0, r = 2 }, { x = 6, y = 3, r = 2 } } } })[1]
  expect.eq({ #first, first[2] - first[1] }, { 2, 1 })
  local wanted = {}
  for i, a in ipairs(items) do
    for j = i + 1, #items do
      if collide.overlaps(a, items[j]) then
        table.insert(wanted, i - 1 + first[1])
        table.insert(wanted, j - 1 + first[1])
      end
    end
  end
  expect.eq(games.results({ { 1, "collide.pairs", items } })[1], wanted)
end)

both("a changed tile is read back, and setting it back leaves no change", function(games)
  local dug = games.results({ { 1, "tiles.set", RAMP, vec2(20, 20), 0 } })[1]
  expect.eq(dug, with(RAMP, { changes = { ["1,1"] = 0 } }))
  expect.eq(games.results({
    { 1, "tiles.at", dug, vec2(20, 20) },
    { 1, "tiles.at", dug, vec2(40, 20) },
    { 1, "tiles.set", dug, vec2(20, 20), 1 },
    { 1, "tiles.center", dug, vec2(20, 20) },
  }), { 0, 1, RAMP, vec2(24, 24) })
end)

test("a long list of obstacles is read again after any write", function()
  local walls = {}
  for n = 1, 50 do walls[n] = { x = n * 100, y = 0, w = 10, h = 10 } end
  local function reach() return collide.move({ x = 0, y = 0, w = 5, h = 5 }, vec2(900, 0), walls).x end
  expect.eq({ reach(), reach(), reach() }, { 95, 95, 95 })
  walls[1].x = 50
  expect.eq({ reach(), reach(), reach() }, { 45, 45, 45 })
  table.remove(walls, 1)
  expect.eq({ reach(), reach() }, { 195, 195 })
  rawset(walls[9], "x", 20)
  expect.eq(reach(), 15)
end)
