-- Each enemy goes to and fro inside the box that its object has in Tiled.

local level = require("level")

local enemies = {}

local WIDTH, HEIGHT = 12, 9
local KINDS = {
  beetle = { speed = 26 },
  hedgehog = { speed = 36, prickly = true },
  wasp = { speed = 38, flies = true },
}

-- Where an enemy is at a time: a walker keeps a steady pace, and a wasp slows as it turns.
local function placed(object, seconds)
  local kind = KINDS[object.class]
  local room = vec2(object.w - WIDTH, object.h - HEIGHT)
  local lap = (seconds * kind.speed / math.max(room.x, room.y, 1) + object.id) % 2
  local along = math.abs(lap - 1)
  if kind.flies then along = ease.sine_in_out(along) end
  return {
    id = object.id,
    kind = object.class,
    x = object.x + room.x * along,
    y = object.y + room.y * (kind.flies and along or 1),
    w = WIDTH,
    h = HEIGHT,
    facing = lap < 1 and -1 or 1,
  }
end

function enemies.spawn(level_number)
  return list.map(level.map(level_number).objects, function(object)
    if KINDS[object.class] then return placed(object, clock.seconds()) end
  end)
end

function enemies.move(living, level_number)
  local objects = level.map(level_number).objects
  return list.map(living, function(enemy)
    -- It is gone if someone has deleted it in Tiled while the game runs.
    local object = list.find(objects, function(other) return other.id == enemy.id end)
    return object and placed(object, clock.seconds())
  end)
end

-- `before` is the fox a step ago: it must have come from above.
function enemies.is_stomped(enemy, before)
  return not KINDS[enemy.kind].prickly and before.y + before.h <= enemy.y + enemy.h / 2
end

function enemies.draw(living)
  for _, enemy in ipairs(living) do
    gfx.sprite("art/enemies.json", enemy.x + enemy.w / 2, enemy.y + enemy.h, {
      anim = enemy.kind,
      time = clock.seconds(),
      origin = vec2(9, KINDS[enemy.kind].flies and 12 or 15),
      flip_x = enemy.facing < 0,
    })
  end
end

return enemies
