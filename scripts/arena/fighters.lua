-- A fighter is a body in the space, with fields of our own: each timer is the seconds that it has left.
-- A dash beats moving, a brace beats a dash, and whoever braces for nothing is a sitting target.

local cues = require("cues")

local fighters = {}

fighters.RADIUS = 17
fighters.DASH_WAIT = 0.9

local ACCELERATION = 950
local DASH_SPEED, DASH_SECONDS = 640, 0.2
local BRACE_SECONDS, BRACE_WAIT, BRACE_LAG = 0.4, 1.3, 0.3
local KNOCK, KNOCK_A_DENT, MOST_DENTS = 320, 50, 9
local STUN = 0.3

local function place(body)
  return vec2(body.x, body.y)
end

function fighters.new(rival, at, aim)
  return {
    id = rival.id, is_bot = rival.is_bot, x = at.x, y = at.y, vx = 0, vy = 0,
    r = fighters.RADIUS, damping = 3.5, bounce = 0.6, friction = 0, upright = true,
    aim = aim, dents = 0, dashing = 0, dash_wait = 0, bracing = 0, brace_wait = 0, stunned = 0,
  }
end

function fighters.all(space)
  return list.filter(space.bodies, function(body) return body.aim ~= nil end)
end

function fighters.find(space, id)
  return list.find(space.bodies, function(body) return body.id == id and body.aim ~= nil end)
end

-- `will` is what its player or bot wants: { way, dash, brace }.
function fighters.steer(fighter, will, dt)
  if fighter.bracing > 0 and fighter.bracing <= dt then fighter.stunned = BRACE_LAG end
  for _, timer in { "dashing", "dash_wait", "bracing", "brace_wait", "stunned" } do
    fighter[timer] = math.max(fighter[timer] - dt, 0)
  end
  local velocity = vec2(fighter.vx, fighter.vy)
  if fighter.dashing > 0 then
    cues.trail(fighter)
  elseif fighter.bracing > 0 then
    velocity *= 0.75
  elseif fighter.stunned == 0 then
    if vec.length(will.way) > 0.2 then fighter.aim = vec.normalize(will.way) end
    velocity += will.way * ACCELERATION * dt
    if will.dash and fighter.dash_wait == 0 then
      velocity, fighter.dashing, fighter.dash_wait = fighter.aim * DASH_SPEED, DASH_SECONDS, fighters.DASH_WAIT
      cues.dash(fighter)
    elseif will.brace and fighter.brace_wait == 0 then
      fighter.bracing, fighter.brace_wait = BRACE_SECONDS, BRACE_WAIT
      cues.brace(fighter)
    end
  end
  fighter.vx, fighter.vy = velocity.x, velocity.y
  fighter.density = fighter.bracing > 0 and 20 or 1
end

-- Each knock leaves a dent, and a dented fighter flies further.
function fighters.knock(fighter, from, strength)
  local velocity = vec.normalize(place(fighter) - place(from)) * (KNOCK + KNOCK_A_DENT * fighter.dents) * strength
  fighter.vx, fighter.vy = velocity.x, velocity.y
  fighter.dents, fighter.stunned, fighter.dashing = math.min(fighter.dents + 1, MOST_DENTS), STUN, 0
end

local function strike(attacker, victim)
  if victim.bracing > 0 then
    fighters.knock(attacker, victim, 1.15)
    victim.bracing, victim.dash_wait = 0, 0
    cues.parry(attacker, victim)
    return
  end
  if attacker.stunned == 0 then
    attacker.vx, attacker.vy, attacker.dashing = attacker.vx / 4, attacker.vy / 4, 0
  end
  fighters.knock(victim, attacker, 1)
  cues.hit(attacker, victim)
end

-- After a step of the space. It goes by `touching`, since a dash may start with the two already side by side.
function fighters.collide(space)
  for _, contact in space.contacts do
    if contact.impulse > 60000 then cues.bump(contact) end
  end
  for _, pair in space.touching do
    local a, b = fighters.find(space, pair.a), fighters.find(space, pair.b)
    if a and b then
      local a_dashes, b_dashes = a.dashing > 0, b.dashing > 0
      if a_dashes then strike(a, b) end
      if b_dashes then strike(b, a) end
    end
  end
end

return fighters
