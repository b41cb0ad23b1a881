-- Who is playing, and the rules of the lobby, a round and a match. These change a thawed world in place.

local bots = require("bots")
local cues = require("cues")
local fighters = require("fighters")
local floor = require("floor")
local ghosts = require("ghosts")

local match = {}

match.ROUNDS_TO_WIN = 5
match.START_RADIUS, match.START_SECONDS = 78, 1.5
match.COUNTDOWN, match.FALL_SECONDS = 1.8, 0.6

local CENTER = floor.CENTER
local IDLE_SECONDS = 5
local BOTS = { { id = 5, name = "Bolt" }, { id = 6, name = "Nut" } }

local function round_the_middle(turns, distance)
  return CENTER + vec.rotate(vec2(distance, 0), turns * 2 * math.pi)
end

local function posts(count, distance)
  return list.map(list.range(count), function(number)
    local at = round_the_middle(number / count + 0.25, distance)
    return { id = "post " .. number, kind = "static", x = at.x, y = at.y, r = 15, bounce = 1.2, friction = 0 }
  end)
end

local function sweeper()
  return { { id = "bar", kind = "kinematic", x = CENTER.x, y = CENTER.y, w = 210, h = 14, spin = 1.3, bounce = 0.9 } }
end

local function crates()
  return list.map(list.range(5), function(number)
    local at = round_the_middle(number / 5, 62)
    return { id = "crate " .. number, x = at.x, y = at.y, w = 30, h = 30, angle = number, damping = 1.5, density = 0.7 }
  end)
end

local function boulder()
  return { { id = "boulder", x = CENTER.x, y = CENTER.y, r = 30, density = 0.6, damping = 0.4, bounce = 0.9 } }
end

-- What is on the floor in each round, in turn.
local PROPS = { function() return {} end, function() return posts(3, 70) end, crates, sweeper, boulder }

local function has_id(id)
  return function(item) return item.id == id end
end

local function remove(items, id)
  local _, index = list.find(items, has_id(id))
  return index and table.remove(items, index)
end

function match.is_in(name)
  return scene.current() == "scenes." .. name
end

-- A new `id` tells smoothing that this is another space, so nobody is drawn sliding to their mark.
local function set_stage(world, drops, props)
  world.floor, world.time, world.winner = drops, 0, nil
  world.space = { id = world.space.id + 1, bodies = props }
  world.falling, world.ghosts, world.bombs = {}, {}, {}
  for place, rival in world.rivals do
    local at = round_the_middle((place - 1) / #world.rivals + 0.5, 165)
    table.insert(world.space.bodies, fighters.new(rival, at, vec.normalize(CENTER - at)))
  end
end

function match.open_lobby(world)
  world.rivals = list.filter(world.rivals, function(rival) return not rival.is_bot end)
  for _, rival in world.rivals do
    rival.score = 0
  end
  world.round = 0
  set_stage(world, floor.whole(), {})
end

function match.start_round(world)
  if world.round == 0 and #world.rivals == 1 then
    local saved = save.read("level", 1, world.rivals[1].id)
    world.level = type(saved) == "number" and clamp(saved, 1, bots.TOP_LEVEL) or 1
    for _, bot in BOTS do
      table.insert(world.rivals, { id = bot.id, name = bot.name, is_bot = true, score = 0 })
    end
  end
  world.round += 1
  set_stage(world, floor.crumbling(), PROPS[(world.round - 1) % #PROPS + 1]())
  cues.count(false)
end

function match.has_bots(world)
  return list.find(world.rivals, function(rival) return rival.is_bot end) ~= nil
end

-- A match takes two people, or one and the bots. Those make way when a friend comes.
function match.is_broken_up(world)
  local people = #list.filter(world.rivals, function(rival) return not rival.is_bot end)
  if match.has_bots(world) then return people ~= 1 end
  return people < 2 and world.round > 0
end

-- Puts a fighter on the safe tile that has most room, out to where the others start.
local function drop_in(world, rival)
  local at = list.sorted_by(floor.safe_places(world.floor, world.time), function(place)
    local room = 300
    for _, body in world.space.bodies do
      room = math.min(room, vec.distance(place, body))
    end
    return math.abs(vec.distance(place, CENTER) - 165) * 2 - room
  end)[1]
  if at then
    local fighter = fighters.new(rival, at, at == CENTER and vec2(1, 0) or vec.normalize(CENTER - at))
    table.insert(world.space.bodies, fighter)
    cues.arrive(fighter)
  end
end

function match.new()
  return {
    timer = 0, round = 0, level = 1, rivals = {}, bench = {},
    floor = floor.whole(), time = 0, space = { id = 0, bodies = {} }, falling = {}, ghosts = {}, bombs = {},
  }
end

local function leave_bench(world, player)
  world.bench = list.filter(world.bench, function(sitting) return sitting ~= player end)
end

-- A newcomer lands in the round that is on.
function match.join(world, player)
  leave_bench(world, player)
  local rival = { id = player, is_bot = false, score = 0, idle = 0 }
  table.insert(world.rivals, rival)
  table.sort(world.rivals, function(a, b) return a.id < b.id end)
  if not match.is_in("verdict") and not match.is_in("crowning") then drop_in(world, rival) end
end

function match.leave(world, player)
  leave_bench(world, player)
  if not remove(world.rivals, player) then return end
  remove(world.ghosts, player)
  remove(world.falling, player)
  local fighter = remove(world.space.bodies, player)
  if fighter then cues.vanish(fighter) end
  if world.winner == player then world.winner = nil end
end

local function will_of(player)
  return {
    way = input.vector("left", "right", "up", "down", player),
    dash = input.pressed("dash", player),
    brace = input.pressed("brace", player),
  }
end

-- A dash carries a fighter over a gap.
local function drop_the_unsupported(world)
  world.space.bodies = list.filter(world.space.bodies, function(body)
    if (body.dashing or 0) > 0 or floor.holds(world.floor, body, world.time) then return true end
    body.fallen = 0
    table.insert(world.falling, body)
    if body.aim then cues.fall(body) end
    if body.aim and not body.is_bot and match.is_in("fight") then table.insert(world.ghosts, ghosts.new(body)) end
    return false
  end)
end

local function sink_the_fallen(world, dt)
  world.falling = list.filter(world.falling, function(body)
    body.x, body.y = body.x + (body.vx or 0) * dt / 2, body.y + (body.vy or 0) * dt / 2
    body.fallen += dt
    if body.fallen < match.FALL_SECONDS then return true end
    if match.is_in("lobby") then drop_in(world, (list.find(world.rivals, has_id(body.id)))) end
    return false
  end)
end

function match.play(world, dt)
  for _, fighter in fighters.all(world.space) do
    fighters.steer(fighter, fighter.is_bot and bots.will(fighter, world) or will_of(fighter.id), dt)
  end
  for _, ghost in world.ghosts do
    ghosts.steer(ghost, will_of(ghost.id), world.bombs, dt)
  end
  world.bombs = ghosts.burn_fuses(world.bombs, world.space, dt)
  world.space = thaw(physics.step(world.space))
  fighters.collide(world.space)
  drop_the_unsupported(world)
  sink_the_fallen(world, dt)
end

-- Whoever keeps the ring waiting, and touches nothing, sits out until they do. It may be only a keyboard's unused half.
function match.wait_for_everyone(world, dt)
  local outside = list.filter(world.rivals, function(rival)
    local fighter = fighters.find(world.space, rival.id)
    return not fighter or vec.distance(fighter, CENTER) >= match.START_RADIUS
  end)
  local is_anyone_waiting = #outside < #world.rivals
  for _, rival in world.rivals do
    local is_idle = is_anyone_waiting and table.find(outside, rival) and not input.down("any", rival.id)
    rival.idle = is_idle and rival.idle + dt or 0
  end
  for _, rival in outside do
    if rival.idle >= IDLE_SECONDS then
      match.leave(world, rival.id)
      table.insert(world.bench, rival.id)
    end
  end
  if #outside > 0 or not is_anyone_waiting then world.timer = 0 end
end

-- Nobody wants to watch two bots, so the round also ends when the last person falls.
function match.is_decided(world)
  local standing = fighters.all(world.space)
  return #standing <= 1 or not list.find(standing, function(fighter) return not fighter.is_bot end)
end

function match.judge(world)
  local best = list.sorted_by(fighters.all(world.space), function(fighter) return fighter.dents end)[1]
  world.winner, world.ghosts, world.bombs = best and best.id, {}, {}
  if best then
    list.find(world.rivals, has_id(best.id)).score += 1
    cues.round_won()
  end
end

function match.champion(world)
  return (list.find(world.rivals, function(rival) return rival.score == match.ROUNDS_TO_WIN end))
end

function match.crown(world)
  local champion = match.champion(world)
  world.winner = champion.id
  cues.match_won(champion)
  if match.has_bots(world) and not champion.is_bot then
    save.write("level", math.min(world.level + 1, bots.TOP_LEVEL), champion.id)
  end
end

return match
