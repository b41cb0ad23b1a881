-- Its world depends on all that a room must get right: who is there, each event's tick, the random stream, timers, and
-- the order of a table that has had keys removed.
config = { players = 4, tick_rate = 30, width = 64, height = 48, actions = { fire = { "space", "pad_a" } } }
local SPEED = 1

function init() return { players = {}, marks = {}, sum = 0, shots = 0, joined = "" } end

function on_join(world, player)
  world = thaw(world)
  world.players[tostring(player)] = { x = 0, y = 0, best = save.read("best", 0, player) }
  world.joined ..= `+{player}`
  return world
end

function on_leave(world, player)
  world = thaw(world)
  world.players[tostring(player)] = nil
  world.joined ..= `-{player}`
  return world
end

function on_action(world, _, player)
  local gain = rand.int(1, 9)
  sound.tone(100 * player, 0.1)
  print(`shot {player}`)
  save.write("best", save.read("best", 0, player) + 1, player)
  save.write("shots", world.shots + 1)
  timer.after(0.3, function(w) return with(w, { sum = w.sum + gain }) end)
  return with(world, { shots = world.shots + 1 })
end

function tick(world)
  world = thaw(world)
  for _, number in players.list() do
    local player = world.players[tostring(number)]
    player.x += SPEED * input.vector("left", "right", "up", "down", number).x + input.axis("pad_left_x", number)
    player.y = input.mouse(number).y
    local key = "m" .. rand.int(1, 24)
    world.marks[key] = if world.marks[key] then nil else player.x
  end
  for key in world.marks do world.sum = (world.sum * 31 + #key + key:byte(-1)) % 1000003 end
  return world
end

function draw(world)
  for _, player in world.players do gfx.rect(player.x, player.y, 4, 4, colors.maroon) end
end
