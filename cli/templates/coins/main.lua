-- Grab the coins. Every coin wakes another mine.
-- Leave the game running, change a number or a colour, and save: it goes on from where it was.

config = {
  title = "Greed",
  id = "template-00000000", -- Saves are kept under this, so keep it once the game has players.
  width = 640,
  height = 480,
  background = "#14182b",
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_stick_left" },
    right = { "right", "d", "pad_stick_right" },
    up = { "up", "w", "pad_stick_up" },
    down = { "down", "s", "pad_stick_down" },
    again = { "space", "pad_a" },
  },
}

local RADIUS = 12
local THRUST = 2000
local DRAG = 5
local MINE_SPEED = 170

-- The world is everything that changes. Handlers get it, and return the next one.
function init()
  return {
    ship = { pos = vec2(160, 240), speed = vec2(0, 0) },
    coin = vec2(320, 240),
    mines = {},
    score = 0,
    crashed = false,
  }
end

-- Moves a ship or a mine, and bounces it off the walls.
local function moved(pos, speed, dt)
  local to = pos + speed * dt
  local inside = vec2(clamp(to.x, RADIUS, config.width - RADIUS), clamp(to.y, RADIUS, config.height - RADIUS))
  return {
    pos = inside,
    speed = vec2(inside.x == to.x and speed.x or -speed.x, inside.y == to.y and speed.y or -speed.y),
  }
end

local function collect(world)
  sound.play({ preset = "coin" }, { pitch = 1 + world.score / 20 })
  camera.shake(3, 0.1)
  -- The mine starts on the far side, so there is time to see it coming.
  local start = vec2(world.ship.pos.x < config.width / 2 and config.width - RADIUS or RADIUS, world.coin.y)
  local heading = vec.rotate(vec.normalize(world.coin - start), rand.range(-0.8, 0.8))
  return with(world, {
    score = world.score + 1,
    coin = vec2(rand.range(40, config.width - 40), rand.range(70, config.height - 40)),
    mines = list.appended(world.mines, { pos = start, speed = heading * MINE_SPEED }),
  })
end

local function crash(world)
  sound.play({ preset = "explosion" })
  camera.shake(14, 0.4)
  fx.flash(colors.red, 0.3)
  save.write("best", math.max(world.score, save.read("best", 0)))
  return with(world, { crashed = true })
end

function tick(world, dt)
  if world.crashed then
    if input.pressed("again") then
      app.restart()
    end
    return world
  end
  local push = input.vector("left", "right", "up", "down") * THRUST - world.ship.speed * DRAG
  world = with(world, {
    ship = moved(world.ship.pos, world.ship.speed + push * dt, dt),
    mines = list.map(world.mines, function(mine)
      return moved(mine.pos, mine.speed, dt)
    end),
  })
  for _, mine in ipairs(world.mines) do
    if vec.distance(mine.pos, world.ship.pos) < RADIUS * 1.6 then
      return crash(world)
    end
  end
  if vec.distance(world.coin, world.ship.pos) < RADIUS * 2.2 then
    return collect(world)
  end
  return world
end

local function draw_comet(body, color)
  for behind = 5, 0, -1 do
    local at = body.pos - body.speed * (0.025 * behind)
    gfx.circle(at.x, at.y, RADIUS - behind * 1.5, colors.alpha(color, 1 / (1 + 2 * behind)))
  end
end

function draw(world)
  local glow = 17 + 3 * math.sin(clock.seconds() * 6)
  gfx.circle(world.coin.x, world.coin.y, glow, colors.alpha(colors.gold, 0.2))
  gfx.circle(world.coin.x, world.coin.y, 9, colors.gold)
  for _, mine in ipairs(world.mines) do
    draw_comet(mine, colors.red)
  end
  draw_comet(world.ship, world.crashed and colors.gray or colors.skyblue)

  local middle, centred = config.width / 2, { align = "center" }
  gfx.text(world.score, middle, 12, 40, colors.raywhite, centred)
  if world.crashed then
    gfx.text("Best: " .. save.read("best", 0), middle, 180, 48, colors.gold, centred)
    gfx.text("Space to play again", middle, 245, 22, colors.raywhite, centred)
  elseif world.score == 0 then
    gfx.text("Arrow keys or WASD: grab the coin", middle, 400, 22, colors.lightgray, centred)
  end
end
