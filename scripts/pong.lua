-- Pong. Score as many goals as you can before the computer gets five. It plays better after each of yours.
-- A second player takes its paddle, with I and K, a pad or a link, and then the first to five wins.

config = {
  title = "Pong",
  id = "gamehost-pong",
  width = 640,
  height = 480,
  background = 0x0d1326,
  smooth = true,
  players = 2,
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    up = { "up", "w", "pad_up", "pad_stick_up" },
    down = { "down", "s", "pad_down", "pad_stick_down" },
    start = { "space", "enter", "mouse_left", "pad_a" },
  },
  keyboards = { {}, { up = "i", down = "k" } },
}

local SONG = {
  tempo = 100,
  tracks = {
    { notes = "o4 l8 [r4 e r b r e r]2 [r4 d r a r d r]2", duty = 0.25, volume = 0.2 },
    { notes = "o2 l8 [e e r e]4 [d d r d]4", wave = "triangle", volume = 0.5 },
  },
}

local TOP, BOTTOM = 16, 464
local RADIUS = 8
local PLAYER_SPEED = 420
local TOP_SPEED = 780
local GOALS_TO_LOSE = 5
local BLUE, PINK, WHITE, DIM, LINES = 0x3fd8ff, 0xff5c93, 0xf4f7ff, 0x8d9ac4, 0x232e52
local CENTER = { align = "center" }

-- Rules

-- A new `id` tells smoothing that this is another ball, so it is not drawn sliding back to the middle.
local function serve(id, dx)
  return { id = id, x = 320, y = 240, dx = dx, dy = rand.range(-140, 140), wait = 0.8 }
end

function init(phase)
  return {
    phase = phase or "title",
    versus = false,
    player = { x = 28, y = 200, w = 12, h = 80 },
    rival = { x = 600, y = 200, w = 12, h = 80 },
    ball = serve(0, -300),
    aim = 0,
    trail = {},
    score = 0,
    conceded = 0,
    best = save.read("best", 0),
  }
end

local function slide(paddle, distance)
  return with(paddle, { y = clamp(paddle.y + distance, TOP, BOTTOM - paddle.h) })
end

-- With no `player`, anyone steers.
local function steer(paddle, player, dt)
  return slide(paddle, input.vector("left", "right", "up", "down", player).y * PLAYER_SPEED * dt)
end

-- The computer tries to meet the ball `aim` pixels from its middle, so that its returns have an angle.
local function chase(paddle, ball, aim, reach)
  local target = ball.dx > 0 and ball.y + aim or 240
  return slide(paddle, clamp(target - paddle.y - paddle.h / 2, -reach, reach))
end

local function fly(ball, dt)
  if ball.wait > 0 then
    return with(ball, { wait = ball.wait - dt })
  end
  local y, dy = ball.y + ball.dy * dt, ball.dy
  if y < TOP + RADIUS or y > BOTTOM - RADIUS then
    sound.tone(220, 0.04)
    y, dy = clamp(y, TOP + RADIUS, BOTTOM - RADIUS), -dy
  end
  return with(ball, { x = ball.x + ball.dx * dt, y = y, dy = dy })
end

-- Each return is faster, and steeper the further it is from the paddle's middle.
local function rebound(ball, paddle)
  local speed = math.min(math.abs(ball.dx) + 28, TOP_SPEED)
  local slope = (ball.y - paddle.y - paddle.h / 2) / 48
  sound.tone(ball.dx < 0 and 440 or 330, 0.06)
  camera.shake(speed / 200, 0.12)
  return with(ball, { dx = ball.dx < 0 and speed or -speed, dy = speed * slope })
end

local function is_decided(world)
  return world.conceded == GOALS_TO_LOSE or (world.versus and world.score == GOALS_TO_LOSE)
end

local function scored(world)
  sound.play({ preset = "powerup" })
  fx.flash(colors.alpha(BLUE, 0.35), 0.3)
  local score = world.score + 1
  local speed = math.min(300 + 15 * score, TOP_SPEED)
  world = with(world, { score = score, ball = serve(world.ball.id + 1, speed), trail = {} })
  return is_decided(world) and with(world, { phase = "over" }) or world
end

local function conceded(world)
  sound.play({ preset = "explosion" })
  fx.flash(colors.alpha(PINK, 0.35), 0.3)
  camera.shake(10, 0.35)
  world = with(world, { conceded = world.conceded + 1, ball = serve(world.ball.id + 1, -300), trail = {} })
  if not is_decided(world) then
    return world
  end
  if world.score > world.best and not world.versus then
    save.write("best", world.score)
  end
  return with(world, { phase = "over" })
end

local function remember(trail, ball)
  local longer = list.appended(trail, vec2(ball.x, ball.y))
  return #longer > 10 and list.removed(longer, 1) or longer
end

function tick(world, dt)
  if world.phase ~= "play" then
    return world
  end
  local player = steer(world.player, world.versus and 1 or nil, dt)
  local rival = world.versus and steer(world.rival, 2, dt)
    or chase(world.rival, world.ball, world.aim, (160 + 30 * world.score) * dt)
  local ball, aim = fly(world.ball, dt), world.aim
  local paddle = ball.dx < 0 and player or rival
  if collide.circle_box(vec2(ball.x, ball.y), RADIUS, paddle) then
    ball, aim = rebound(ball, paddle), rand.range(-28, 28)
  end
  local trail = remember(world.trail, world.ball)
  world = with(world, { player = player, rival = rival, ball = ball, aim = aim, trail = trail })
  if ball.x > config.width + RADIUS then
    return scored(world)
  elseif ball.x < -RADIUS then
    return conceded(world)
  end
  return world
end

-- The score starts again when the computer hands its paddle over, or takes it back.
local function change_sides(world)
  local versus = #players.list() == 2
  if versus == world.versus then
    return world
  end
  local phase = world.phase == "play" and "play" or "title"
  local ball = serve(world.ball.id + 1, -300)
  return with(world, { versus = versus, phase = phase, score = 0, conceded = 0, ball = ball, trail = {} })
end

function on_join(world)
  return change_sides(world)
end

function on_leave(world)
  return change_sides(world)
end

function on_action(world, action)
  if action == "start" and world.phase ~= "play" then
    sound.music(SONG)
    app.restart("play")
  end
  return world
end

function check_world(world)
  assert(world.ball.y >= TOP and world.ball.y <= BOTTOM, "the ball went through a wall")
  assert(math.abs(world.ball.dx) <= TOP_SPEED, "the ball is fast enough to jump over a paddle")
  assert((world.phase == "over") == is_decided(world), "the match ended at the wrong time")
end

-- Drawing

local function draw_court()
  gfx.rect(-20, TOP - 6, 680, 6, DIM)
  gfx.rect(-20, BOTTOM, 680, 6, DIM)
  gfx.circle_outline(320, 240, 70, LINES, 4)
  for y = TOP + 8, BOTTOM - 16, 32 do
    gfx.rect(318, y, 4, 16, LINES)
  end
end

local function draw_paddle(paddle, color)
  local haze = colors.alpha(color, 0.07)
  for glow = 3, 9, 3 do
    gfx.rect(paddle.x - glow, paddle.y - glow, paddle.w + 2 * glow, paddle.h + 2 * glow, haze)
  end
  gfx.rect(paddle.x, paddle.y, paddle.w, paddle.h, color)
end

local function draw_ball(ball, trail)
  local color = ball.dx > 0 and BLUE or PINK
  for index, point in ipairs(trail) do
    gfx.circle(point.x, point.y, RADIUS * index / 10, colors.alpha(color, index / 25))
  end
  gfx.circle(ball.x, ball.y, RADIUS, WHITE)
end

local function draw_banner(heading, message)
  gfx.rect(110, 140, 420, 200, colors.alpha(config.background, 0.94))
  gfx.rect_outline(110, 140, 420, 200, BLUE, 2)
  gfx.text(heading, 320, 160, 56, WHITE, CENTER)
  gfx.text(message, 320, 240, 18, DIM, CENTER)
  gfx.text("Tap, or press space", 320, 288, 22, PINK, CENTER)
end

function draw(world)
  draw_court()
  gfx.text(world.score, 250, 32, 64, BLUE, CENTER)
  gfx.text(world.conceded, 390, 32, 64, PINK, CENTER)
  local left, right = "BEST " .. math.max(world.best, world.score), "OF " .. GOALS_TO_LOSE
  if world.versus then
    left, right = players.name(1), players.name(2)
  end
  gfx.text(left, 250, 106, 14, DIM, CENTER)
  gfx.text(right, 390, 106, 14, DIM, CENTER)
  draw_paddle(world.player, BLUE)
  draw_paddle(world.rival, PINK)
  if world.phase == "play" then
    draw_ball(world.ball, world.trail)
  elseif world.phase == "title" then
    draw_banner("PONG", "↑ ↓ or W S to move. I K for a friend")
  elseif world.versus then
    draw_banner("GAME OVER", (world.score > world.conceded and left or right) .. " wins")
  else
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  end
end
