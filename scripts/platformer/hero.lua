-- How the fox moves. Speeds are in pixels a second.

local level = require("level")

local hero = {}

local WIDTH, HEIGHT = 10, 14
-- Whole pixels a step, or the fox would wobble against the camera.
local RUN_SPEED = 120
local GROUND_GRIP, AIR_GRIP = 1100, 800
local JUMP_SPEED = 305
local FASTEST_FALL = 330
-- Gravity is least while the jump is held, so a tap gives a hop and a long press a leap.
local RISING_GRAVITY, RELEASED_GRAVITY, FALLING_GRAVITY = 820, 2400, 1100
-- A jump still counts this long after running off an edge, or this long before landing.
local COYOTE_TIME, JUMP_BUFFER = 0.1, 0.12

-- A fox standing at the foot of `place`. A new `id` keeps smoothing from sliding it there.
function hero.new(place, id)
  return {
    id = id,
    x = place.x + (place.w - WIDTH) / 2,
    y = place.y + place.h - HEIGHT,
    w = WIDTH,
    h = HEIGHT,
    vx = 0,
    vy = 0,
    facing = 1,
    grounded = true,
    coyote = 0,
    buffer = 0,
    squash = 0,
    sprung = false,
    hurt = false,
  }
end

function hero.feet(fox)
  return vec2(fox.x + fox.w / 2, fox.y + fox.h)
end

-- Sends it upwards. If `sprung`, it goes the whole way whether or not the jump is held.
function hero.launch(fox, speed, sprung)
  return with(fox, { vy = -speed, sprung = sprung, grounded = false, coyote = 0, buffer = 0, squash = -1 })
end

local function approach(value, target, most)
  return value + clamp(target - value, -most, most)
end

local function gravity(fox, holding_jump)
  if fox.vy >= 0 then return FALLING_GRAVITY end
  return (holding_jump or fox.sprung) and RISING_GRAVITY or RELEASED_GRAVITY
end

local function stands_on_planks(fox, ground)
  local under = tiles.find(ground, { x = fox.x, y = fox.y + fox.h, w = fox.w, h = 1 })
  local solid = list.find(under, function(found) return not tiles.properties(ground, found.tile).one_way end)
  return fox.grounded and not solid
end

hero.HANDS_OFF = { run = 0, jump = false, holding_jump = false, drop = false }

function hero.read_controls()
  return {
    run = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0),
    jump = input.pressed("jump"),
    holding_jump = input.down("jump"),
    drop = input.pressed("down"),
  }
end

function hero.move(fox, controls, level_number, dt)
  fox = with(fox, {
    vx = approach(fox.vx, controls.run * RUN_SPEED, (fox.grounded and GROUND_GRIP or AIR_GRIP) * dt),
    facing = controls.run ~= 0 and controls.run or fox.facing,
    coyote = fox.grounded and COYOTE_TIME or approach(fox.coyote, 0, dt),
    buffer = controls.jump and JUMP_BUFFER or approach(fox.buffer, 0, dt),
    squash = approach(fox.squash, 0, 7 * dt),
  })
  if fox.buffer > 0 and fox.coyote > 0 then
    sound.play("sounds/jump.wav")
    fox = hero.launch(fox, JUMP_SPEED, false)
  elseif controls.drop and stands_on_planks(fox, level.map(level_number).layers.ground) then
    -- A plank stops only what is wholly above it.
    fox = with(fox, { y = fox.y + 1, coyote = 0 })
  end

  local vy = math.min(fox.vy + gravity(fox, controls.holding_jump) * dt, FASTEST_FALL)
  local moved = collide.move(fox, vec2(fox.vx, vy) * dt, level.obstacles(level_number))
  return with(fox, {
    x = moved.x,
    y = moved.y,
    vx = (moved.left or moved.right) and 0 or fox.vx,
    vy = (moved.floor or moved.ceiling) and 0 or vy,
    grounded = moved.floor,
    squash = (moved.floor and not fox.grounded) and vy / FASTEST_FALL or fox.squash,
  })
end

-- A hurt fox falls through everything.
function hero.tumble(fox, dt)
  return with(fox, { y = fox.y + fox.vy * dt, vy = fox.vy + RISING_GRAVITY * dt })
end

local function animation(fox, is_cheering)
  if fox.hurt then return "hurt" end
  if not fox.grounded then return fox.vy < 0 and "jump" or "fall" end
  if math.abs(fox.vx) > 10 then return "run" end
  return is_cheering and "cheer" or "idle"
end

function hero.draw(fox, is_cheering)
  local feet = hero.feet(fox)
  gfx.sprite("art/hero.json", feet.x, feet.y, {
    anim = animation(fox, is_cheering),
    time = clock.seconds(),
    origin = vec2(12, 19),
    scale = vec2(1 + fox.squash * 0.25, 1 - fox.squash * 0.25),
    flip_x = fox.facing < 0,
  })
end

return hero
