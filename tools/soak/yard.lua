-- For soak.py: bodies and joints come and go without end, and each has an id that none had before. yard.rhai is the same.

config = { id = "soak-yard", players = 4, width = 160, height = 120 }

local MOST = 24
local SHAPES = { { w = 8, h = 8 }, { r = 4, bounce = 0.5 }, { r = 3, length = 6 }, { r = 2, bullet = true, vx = 400 } }

function init()
  local bodies = {
    { id = 1, kind = "static", x = 80, y = 110, w = 120, h = 10 },
    { id = 2, kind = "static", sensor = true, x = 80, y = 60, w = 160, h = 4 },
  }
  return { space = { gravity = 300, bodies = bodies, joints = {} }, made = 2, contacts = 0, joins = 0, most_players = 0 }
end

function on_join(world, player)
  -- A room keeps real time, and this gets it further.
  if player == 4 then clock.set_scale(3) end
  return with(world, { joins = world.joins + 1, most_players = math.max(world.most_players, #players.list()) })
end

-- The oldest loose body makes room for it, and every third is tied to the one before.
local function dropped(world, x)
  local id, bodies, joints = world.made + 1, table.clone(world.space.bodies), world.space.joints
  local last = bodies[#bodies]
  table.insert(bodies, with(rand.pick(SHAPES), { id = id, x = x, y = 10 }))
  if id % 3 == 0 then joints = list.appended(joints, { id = id, kind = "rope", a = last.id, b = id }) end
  if #bodies > MOST then
    local gone = table.remove(bodies, 3).id
    joints = list.filter(joints, function(joint) return joint.a ~= gone and joint.b ~= gone end)
  end
  return with(world, { made = id, space = with(world.space, { bodies = bodies, joints = joints }) })
end

function on_key(world, _, player)
  sound.play({ preset = "blip", seed = world.made % 8 })
  return dropped(world, 30 * player)
end

function tick(world)
  if clock.ticks() % 6 == 0 then world = dropped(world, rand.range(30, 130)) end
  local space = physics.step(world.space)
  return with(world, { space = space, contacts = world.contacts + #space.contacts })
end

function draw(world) gfx.physics(world.space) end
