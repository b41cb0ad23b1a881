-- Breakout. Clear the wall with three balls. Silver bricks take two hits, and gifts widen the paddle.

config = {
  title = "Breakout",
  id = "gamehost-breakout",
  width = 640,
  height = 480,
  background = 0x1b1230,
  smooth = true,
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    up = { "up", "w", "pad_up", "pad_stick_up" },
    down = { "down", "s", "pad_down", "pad_stick_down" },
    start = { "space", "enter", "mouse_left", "pad_a" },
  },
}

local SONG = {
  tempo = 132,
  tracks = {
    { notes = "o4 l8 [a>cea ec<a>c<]2 [fa>cf c<afa]2 [gb>dg d<bgb]2 [eg+b>e< bg+eg+]2", duty = 0.25, volume = 0.2 },
    { notes = "o2 l4 [a]8 [f]8 [g]8 [e]8", wave = "triangle", volume = 0.5 },
  },
}

local LEFT, RIGHT, TOP = 8, 632, 48
local WALL_TOP, BRICK_W, BRICK_H = 88, 52, 22
local RADIUS = 6
local PADDLE_SPEED, NARROW, WIDE = 520, 84, 148
local TOP_SPEED = 600
local WHITE, DIM, FRAME, GOLD = 0xfff6ee, 0xa596c9, 0x3d2c66, 0xffd23f
local CENTER = { align = "center" }

-- What each letter of a wall is, and what a hit leaves in its place.
local BRICKS = {
  r = { color = 0xff4d6d, points = 50, leaves = "." },
  o = { color = 0xff8c42, points = 40, leaves = "." },
  y = { color = 0xffd23f, points = 30, leaves = "." },
  g = { color = 0x3ddc97, points = 20, leaves = "." },
  b = { color = 0x4cb5ff, points = 10, leaves = "." },
  S = { color = 0xd5d9e8, points = 10, leaves = "s" },
  s = { color = 0x7f859e, points = 60, leaves = "." },
}

local WALLS = {
  { "rrrrrrrrrrrr", "oooooooooooo", "yyyyyyyyyyyy", "gggggggggggg", "bbbbbbbbbbbb" },
  { ".....rr.....", "....oooo....", "...yySSyy...", "..gggSSggg..", ".bbbbbbbbbb.", "SS..SSSS..SS" },
  { "r.r.r..r.r.r", "oSoSo..oSoSo", "yyyyy..yyyyy", "g.g.gSSg.g.g", "bbbbbbbbbbbb", ".SS..SS..SS." },
}

-- Rules

local function wall_for(level)
  return grid.parse(WALLS[(level - 1) % #WALLS + 1])
end

-- Until it is launched, the ball rides on the paddle.
local function resting_ball(paddle, level)
  local speed = math.min(310 + 40 * level, TOP_SPEED)
  return { id = "resting", x = paddle.x + paddle.w / 2, y = paddle.y - RADIUS, dx = 0, dy = 0, speed = speed }
end

function init(phase)
  local paddle = { x = 278, y = 440, w = NARROW, h = 12 }
  return {
    phase = phase or "title",
    paddle = paddle,
    ball = resting_ball(paddle, 1),
    wall = wall_for(1),
    gifts = {},
    bursts = {},
    level = 1,
    lives = 3,
    score = 0,
    best = save.read("best", 0),
  }
end

local function slide(paddle, distance)
  return with(paddle, { x = clamp(paddle.x + distance, LEFT, RIGHT - paddle.w) })
end

local function resized(paddle, width)
  return slide(with(paddle, { w = width }), (paddle.w - width) / 2)
end

-- Sends the ball up, at `angle` from the vertical.
local function launch(ball, angle)
  sound.tone(262, 0.06)
  local dx, dy = ball.speed * math.sin(angle), -ball.speed * math.cos(angle)
  return with(ball, { id = "flying", dx = dx, dy = dy })
end

-- Each return is faster, and flatter the further it is from the paddle's middle.
local function rebound(ball, paddle)
  local angle = clamp((ball.x - paddle.x) / paddle.w * 2 - 1, -1, 1)
  return launch(with(ball, { speed = math.min(ball.speed + 5, TOP_SPEED) }), angle)
end

local function fly(ball, dt)
  local x, y = ball.x + ball.dx * dt, ball.y + ball.dy * dt
  local dx = (x < LEFT + RADIUS or x > RIGHT - RADIUS) and -ball.dx or ball.dx
  local dy = y < TOP + RADIUS and -ball.dy or ball.dy
  if dx ~= ball.dx or dy ~= ball.dy then
    sound.tone(196, 0.03)
  end
  x, y = clamp(x, LEFT + RADIUS, RIGHT - RADIUS), math.max(y, TOP + RADIUS)
  return with(ball, { x = x, y = y, dx = dx, dy = dy })
end

local function cell_at(x, y)
  return { x = math.floor((x - LEFT) / BRICK_W), y = math.floor((y - WALL_TOP) / BRICK_H) }
end

local function brick_in(wall, cell)
  return BRICKS[grid.get(wall, cell.x, cell.y)]
end

local function strike(world, cell, turn)
  local brick = brick_in(world.wall, cell)
  local at = vec2(LEFT + (cell.x + 0.5) * BRICK_W, WALL_TOP + (cell.y + 0.5) * BRICK_H)
  local gift = { x = at.x - 14, y = at.y, w = 28, h = 14 }
  sound.tone(400 + 8 * brick.points, 0.07, "triangle")
  camera.shake(2.5, 0.12)
  return with(world, {
    ball = with(world.ball, turn),
    wall = grid.set(world.wall, cell.x, cell.y, brick.leaves),
    gifts = rand.chance(0.1) and list.appended(world.gifts, gift) or world.gifts,
    bursts = list.appended(world.bursts, { at = at, color = brick.color, born = clock.ticks() }),
    score = world.score + brick.points,
  })
end

local function is_cleared(wall)
  return not list.find(wall.cells, function(letter) return letter ~= "." end)
end

local function next_level(world)
  sound.play({ preset = "powerup" })
  fx.flash(colors.alpha(WHITE, 0.6), 0.4)
  local level = world.level + 1
  return with(world, { level = level, wall = wall_for(level), ball = resting_ball(world.paddle, level) })
end

-- Only two cells matter: those just ahead of the ball along each axis.
local function hit_bricks(world)
  local ball = world.ball
  local ahead = cell_at(ball.x, ball.y + math.sign(ball.dy) * RADIUS)
  local beside = cell_at(ball.x + math.sign(ball.dx) * RADIUS, ball.y)
  if brick_in(world.wall, ahead) then
    world = strike(world, ahead, { dy = -ball.dy })
  elseif brick_in(world.wall, beside) then
    world = strike(world, beside, { dx = -ball.dx })
  else
    return world
  end
  return is_cleared(world.wall) and next_level(world) or world
end

local function drop_gifts(gifts, paddle, dt)
  local falling = {}
  for _, gift in ipairs(gifts) do
    if collide.overlaps(gift, paddle) then
      sound.play({ preset = "coin" })
      paddle = resized(paddle, math.min(paddle.w + 16, WIDE))
    elseif gift.y < config.height then
      table.insert(falling, with(gift, { y = gift.y + 140 * dt }))
    end
  end
  return falling, paddle
end

local function lose_ball(world)
  sound.play({ preset = "explosion" })
  fx.flash(colors.alpha(BRICKS.r.color, 0.4), 0.3)
  camera.shake(10, 0.35)
  local paddle, lives = resized(world.paddle, NARROW), world.lives - 1
  if lives == 0 and world.score > world.best then
    save.write("best", world.score)
  end
  return with(world, {
    phase = lives > 0 and "play" or "over",
    lives = lives,
    paddle = paddle,
    ball = resting_ball(paddle, world.level),
    gifts = {},
    bursts = {},
  })
end

function tick(world, dt)
  if world.phase ~= "play" then
    return world
  end
  local steered = slide(world.paddle, input.vector("left", "right", "up", "down").x * PADDLE_SPEED * dt)
  local gifts, paddle = drop_gifts(world.gifts, steered, dt)
  local bursts = list.filter(world.bursts, function(burst) return clock.ticks() - burst.born < 30 end)
  local ball = world.ball.id == "resting" and resting_ball(paddle, world.level) or fly(world.ball, dt)
  if ball.dy > 0 and collide.circle_box(vec2(ball.x, ball.y), RADIUS, paddle) then
    ball = rebound(ball, paddle)
  end
  world = with(world, { paddle = paddle, ball = ball, gifts = gifts, bursts = bursts })
  return ball.y > config.height + RADIUS and lose_ball(world) or hit_bricks(world)
end

function on_action(world, action)
  if action == "start" and world.phase ~= "play" then
    sound.music(SONG)
    app.restart("play")
  elseif (action == "start" or action == "up") and world.phase == "play" and world.ball.id == "resting" then
    return with(world, { ball = launch(world.ball, rand.range(-0.6, 0.6)) })
  end
  return world
end

function check_world(world)
  assert(world.ball.x >= LEFT and world.ball.x <= RIGHT and world.ball.y >= TOP, "the ball left the court")
  assert(world.ball.id == "resting" or math.abs(world.ball.dy) > 100, "the ball is stuck going sideways")
  assert((world.phase == "over") == (world.lives == 0), "the game ended at the wrong time")
end

-- Drawing

local function draw_block(x, y, w, h, color)
  gfx.rect(x, y, w, h, color)
  gfx.rect(x, y, w, 3, "#ffffff50")
  gfx.rect(x, y + h - 3, w, 3, "#00000040")
end

local function draw_wall(wall)
  for index, letter in ipairs(wall.cells) do
    if letter ~= "." then
      local x, y = LEFT + (index - 1) % wall.width * BRICK_W, WALL_TOP + (index - 1) // wall.width * BRICK_H
      draw_block(x + 1, y + 1, BRICK_W - 2, BRICK_H - 2, BRICKS[letter].color)
    end
  end
end

-- The chips of a burst are not in the world: where each one is follows from the burst's age.
local function draw_burst(burst)
  local age = (clock.ticks() - burst.born) / 30
  for chip = 1, 9 do
    local at = burst.at + vec.rotate(vec2(30 + chip % 3 * 14, 0), chip * 0.7) * age
    gfx.rect(at.x - 3, at.y - 3 + 50 * age * age, 6, 6, colors.alpha(burst.color, 1 - age))
  end
end

local function draw_ball(ball)
  for back = 1, 5 do
    local x, y = ball.x - ball.dx * back / 80, ball.y - ball.dy * back / 80
    gfx.circle(x, y, RADIUS - back * 0.7, colors.alpha(WHITE, 0.15))
  end
  gfx.circle(ball.x, ball.y, RADIUS, WHITE)
end

local function draw_status(score, best, level, lives)
  gfx.rect_outline(LEFT - 20, TOP - 60, RIGHT - LEFT + 40, 600, FRAME, 20)
  gfx.rect(-20, -20, 680, TOP + 20, FRAME)
  gfx.text(score, 320, 6, 30, WHITE, CENTER)
  gfx.text("LEVEL " .. level, 16, 15, 16, DIM)
  gfx.text("BEST " .. math.max(best, score), 624, 15, 16, DIM, { align = "right" })
  for life = 1, lives do
    gfx.circle(106 + life * 18, 24, RADIUS, GOLD)
  end
end

local function draw_banner(heading, message)
  gfx.rect(110, 226, 420, 186, colors.alpha(config.background, 0.94))
  gfx.rect_outline(110, 226, 420, 186, FRAME, 3)
  gfx.text(heading, 320, 242, 56, WHITE, CENTER)
  gfx.text(message, 320, 320, 18, DIM, CENTER)
  gfx.text("Tap, or press space", 320, 362, 22, GOLD, CENTER)
end

function draw(world)
  draw_wall(world.wall)
  for _, burst in ipairs(world.bursts) do
    draw_burst(burst)
  end
  for _, gift in ipairs(world.gifts) do
    draw_block(gift.x, gift.y, gift.w, gift.h, BRICKS.g.color)
    gfx.text("↔", gift.x + gift.w / 2, gift.y - 4, 18, config.background, CENTER)
  end
  draw_block(world.paddle.x, world.paddle.y, world.paddle.w, world.paddle.h, 0xb79cff)
  draw_ball(world.ball)
  draw_status(world.score, world.best, world.level, world.lives)
  if world.phase == "title" then
    draw_banner("BREAKOUT", "← → or A D to move")
  elseif world.phase == "over" then
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  elseif world.ball.id == "resting" then
    gfx.text("Space to launch", 320, 340, 18, DIM, CENTER)
  end
end
