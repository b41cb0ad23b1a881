-- A space holds all that decides its next step.

local both = require("both")

local FLOOR = { id = "floor", kind = "static", x = 0, y = 10, w = 400, h = 20 }
local CRATE = { id = "crate", x = 0, y = -8, w = 16, h = 16 }
local RAMP = { map = "games/data/ramp.tmj", name = "ground", changes = {} }

local function after(space, steps)
  for _ = 1, steps do space = physics.step(space) end
  return space
end

local function asleep(space)
  space = after(with({ gravity = 900 }, space), 120)
  expect.truthy(rawequal(physics.step(space), space), "it sleeps")
  return space
end

local function results(games, name, calls)
  return games.results(list.map(calls, function(arguments) return { 1, name, table.unpack(arguments) } end))
end

both("a space gives one next space, whatever was stepped before it and whatever its `id`", function(games)
  local falling = after({ gravity = 900, bodies = { FLOOR, with(CRATE, { y = -8.3 }) } }, 1)
  local other = { gravity = -5, bodies = { with(CRATE, { x = 99 }) } }
  local found = results(games, "physics.step", { { falling }, { falling }, { other }, { with(falling, { id = "mine" }) } })
  expect.eq(#found[1].contacts, 1)
  expect.eq({ found[2], found[4] }, { found[1], with(found[1], { id = "mine" }) })
  expect.eq(found[1], physics.step(falling))
end)

both("`touching` says whether the ball is over the cup, also while it sleeps", function(games)
  local cup = { id = "cup", kind = "static", sensor = true, x = 0, y = -5, w = 30, h = 10 }
  local space = asleep({ bodies = { FLOOR, cup, CRATE } })
  expect.eq(space.touching, { { a = "floor", b = "crate" }, { a = "cup", b = "crate" } })
  local found = results(games, "physics.step", {
    { with(space, { bodies = { FLOOR, space.bodies[3] } }) },
    { with(space, { bodies = { space.bodies[3], cup, FLOOR } }) },
    { with(space, { bodies = { FLOOR, with(cup, { x = 99 }), space.bodies[3] } }) },
  })
  expect.eq({ found[1].touching, found[1].separations }, { { { a = "floor", b = "crate" } }, { { a = "crate", b = "cup" } } })
  expect.eq({ found[2].touching, found[2].contacts }, { { { a = "crate", b = "cup" }, { a = "crate", b = "floor" } }, {} })
  expect.eq(found[3].separations, { { a = "cup", b = "crate" } })
end)

test("a sleeping body wakes when what holds it changes", function()
  local pin, bob = { id = "pin", kind = "static", x = 0, y = -99, r = 1 }, { id = "bob", x = 0, y = -50, r = 5 }
  local rope = { id = 1, kind = "rope", a = "pin", b = "bob" }
  local stack = asleep({ bodies = { FLOOR, CRATE, with(CRATE, { id = "top", y = -24 }) } })
  local hung, tiled = asleep({ bodies = { pin, bob }, joints = { rope } }), asleep({ bodies = { with(CRATE, { x = 24, y = 8, w = 12 }) }, tiles = RAMP })
  for name, changed in {
    ["no floor"] = with(stack, { bodies = list.removed(stack.bodies, 1) }),
    ["a lower floor"] = with_in(stack, { "bodies", 1, "y" }, 30),
    ["a floor that is a sensor"] = with_in(stack, { "bodies", 1, "sensor" }, true),
    ["a lift"] = with_in(stack, { "bodies", 1 }, with(FLOOR, { kind = "kinematic", vy = -30 })),
    ["no crate"] = with(stack, { bodies = list.removed(stack.bodies, 2) }),
    ["a new wall"] = with(stack, { bodies = { with(FLOOR, { id = "wall", x = 205, y = -28 }), table.unpack(stack.bodies) } }),
    ["gravity"] = with(stack, { gravity = -900 }),
    ["no rope"] = with(hung, { joints = {} }),
    ["a longer rope"] = with_in(hung, { "joints", 1, "length" }, 80),
    ["a moved pin"] = with_in(hung, { "bodies", 1, "y" }, -60),
    ["a hole"] = with(tiled, { tiles = tiles.set(RAMP, vec2(24, 24), 0) }),
  } do
    local before, later = changed.bodies[#changed.bodies], after(changed, 20).bodies[#changed.bodies]
    expect.truthy(math.abs(later.x - before.x) + math.abs(later.y - before.y) > 2, name)
  end
  local renamed = with_in(stack, { "bodies", 2, "name" }, "Crate")
  expect.truthy(rawequal(physics.step(renamed), renamed), "the game's own fields wake nothing")
end)

both("what touches in a space from an earlier release is not news, and what arrives is", function(games)
  local ball = { id = "ball", x = 50, y = -8, r = 5, vy = 600 }
  local old = { id = "main", gravity = 900, bodies = { FLOOR, CRATE, ball }, contacts = {}, separations = {} }
  local space = results(games, "physics.step", { { old } })[1]
  expect.eq({ #space.touching, #space.contacts, space.contacts[1].b }, { 2, 1, "ball" })
end)

both("a damaged `solver` is no memory, and a field that the game took is refused", function(games)
  local space = after({ gravity = 900, bodies = { FLOOR, CRATE } }, 3)
  local fresh = physics.step(with(space, { solver = "" }))
  for length = 1, #space.solver - 1, 7 do
    expect.eq(results(games, "physics.step", { { with(space, { solver = space.solver:sub(1, length) }) } })[1], fresh)
    local spoiled = space.solver:sub(1, length - 1) .. "/" .. space.solver:sub(length + 1)
    expect.eq(#results(games, "physics.step", { { with(space, { solver = spoiled }) } })[1].bodies, 2)
  end
  for _, taken in { { touching = true }, { touching = { 1 } }, { solver = 3 } } do
    expect.fails(function() results(games, "physics.step", { { with(space, taken) } }) end, "give it another name")
  end
end)

both("a shape is cast along a floor, onto it, and past what would not stop it", function(games)
  local bodies = { { id = "wall", kind = "static", x = 205, y = -50, w = 10, h = 100, group = "walls" }, CRATE }
  table.insert(bodies, { id = "cup", kind = "static", sensor = true, x = 50, y = -8, r = 9 })
  table.insert(bodies, { id = "shelf", kind = "static", one_way = true, x = 0, y = -50, w = 40, h = 4 })
  for n = 0, 12 do table.insert(bodies, { id = n, kind = "static", x = n * 16, y = 8, w = 16, h = 16 }) end
  local space = asleep({ bodies = bodies })
  local crate = space.bodies[2]
  local at = vec2(crate.x, crate.y)
  local hits = results(games, "physics.shapecast", {
    { space, crate, at, at + vec2(300, 0) },
    { space, crate, at, at + vec2(0, 2) },
    { space, { r = 5 }, vec2(0, -100), vec2(0, 0) },
    { space, { r = 5 }, vec2(-50, -8), vec2(0, -8) },
    -- These hit nothing.
    { space, crate, at, at + vec2(0, -100) },
    { space, with(crate, { hits = { "default" } }), at, at + vec2(300, 0) },
    { space, crate, at, at },
  })
  expect.eq(list.map(hits, function(hit) return hit.id end), { "wall", 0, "shelf", "crate" })
  expect.near(hits[1].center, vec2(192, -8), 0.01)
  expect.near(vec2(hits[1].x, hits[1].y), vec2(200, -8), 0.01)
  expect.eq({ hits[1].normal, hits[2].normal, hits[2].distance }, { vec2(-1, 0), vec2(0, -1), 0 })
  expect.near(vec2(hits[3].distance, hits[4].distance), vec2(43, 37), 0.01)
  local ground = { bodies = {}, tiles = with(RAMP, { map = "data/ramp.tmj" }) }
  local landed = results(games, "physics.shapecast", { { ground, { w = 4, h = 4 }, vec2(20, -50), vec2(20, 50) } })[1]
  expect.eq({ landed.id, landed.center }, { "tiles", vec2(20, 14) })
  expect.fails(function() results(games, "physics.shapecast", { { space, {}, at, at } }) end, "it has no shape")
end)
