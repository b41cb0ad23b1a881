-- Rivals for someone who is alone. They have the same controls, and use them sooner at each level.

local fighters = require("fighters")
local floor = require("floor")

local bots = {}

bots.TOP_LEVEL = 9

local function place(body)
  return vec2(body.x, body.y)
end

function bots.will(bot, world)
  local here, skill = place(bot), world.level / bots.TOP_LEVEL
  local others = list.filter(fighters.all(world.space), function(other) return other ~= bot end)
  -- They go for the player rather than each other, unless it is much further.
  local target = list.sorted_by(others, function(other)
    return vec.distance(here, place(other)) + (other.is_bot and 160 * skill or 0)
  end)[1]
  local function is_safe(point)
    return floor.holds(world.floor, point, world.time + floor.WARNING)
  end
  if not target or not is_safe(here) or not is_safe(here + vec2(bot.vx, bot.vy) * 0.3) then
    return { way = vec.normalize(floor.CENTER - here) }
  end

  local gap = place(target) + vec2(target.vx, target.vy) * 0.15 * skill - here
  local way, distance = vec.normalize(gap), vec.length(gap)
  local is_threatened = target.dashing > 0 and distance < 130 and vec.dot(target.aim, way) < -0.7
  -- Weaving takes them round a post, and makes them harder to hit.
  local weave = distance > 110 and 0.7 * math.sin(world.time * 2 + bot.id) or 0
  return {
    way = vec.rotate(way, weave) * (0.55 + 0.45 * skill),
    dash = distance < 110 and is_safe(here + way * 130) and rand.chance(0.008 + 0.13 * skill * skill),
    brace = is_threatened and rand.chance(0.25 * skill),
  }
end

return bots
