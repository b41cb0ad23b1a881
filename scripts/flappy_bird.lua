-- Flappy bird. Flap through the gaps, which get narrower and come faster.

config = {
  title = "Flappy bird",
  id = "gamehost-flappy-bird",
  width = 640,
  height = 480,
  background = 0x5ab8e8,
  smooth = true,
  pause_menu = true,
  actions = {
    flap = { "space", "up", "w", "mouse_left", "pad_a", "pad_up", "pad_stick_up" },
    start = { "space", "enter", "mouse_left", "pad_a" },
  },
}

local SONG = {
  tempo = 116,
  tracks = {
    { notes = "o5 l8 c4eg a4g4 e4dc d2 c4eg a4>c4< gede c2", duty = 0.25, volume = 0.2 },
    { notes = "o3 l4 cgcg ce<g>d cgfa g<g>c2", wave = "triangle", volume = 0.5 },
  },
}

local GROUND = 424
local RADIUS = 13
local GRAVITY, FLAP_SPEED = 1400, 410
local PIPE_WIDTH, PIPE_SPACING = 64, 230
local BEHIND = 170 -- how much of the view is behind the bird
local WHITE, INK, YELLOW, ORANGE, GREEN = 0xffffff, 0x23364d, 0xffd23f, 0xff7b39, 0x4cbb5e
local CENTER = { align = "center" }

-- Rules

-- Pipes stand still and the bird flies past them. `y` is the middle of the gap.
local function new_pipe(id, last_y)
  local y = rand.range(math.max(last_y - 120, 110), math.min(last_y + 120, GROUND - 110))
  return { id = id, x = 250 + id * PIPE_SPACING, y = y, gap = math.max(162 - 2 * id, 112) }
end

function init(phase)
  return {
    phase = phase or "title",
    bird = { x = 0, y = 220, dy = -FLAP_SPEED },
    pipes = { new_pipe(1, 220) },
    score = 0,
    best = save.read("best", 0),
  }
end

local function fly(bird, speed, dt)
  local dy = bird.dy + GRAVITY * dt
  return { x = bird.x + speed * dt, y = clamp(bird.y + dy * dt, RADIUS, GROUND - RADIUS), dy = dy }
end

-- Adds a pipe before it comes into view, and forgets those that have left it.
local function pipes_near(pipes, x)
  local last = pipes[#pipes]
  local kept = list.filter(pipes, function(pipe) return pipe.x + 2 * PIPE_WIDTH > x - BEHIND end)
  return last.x < x + config.width - BEHIND and list.appended(kept, new_pipe(last.id + 1, last.y)) or kept
end

local function halves(pipe)
  return {
    { x = pipe.x, y = pipe.y - pipe.gap / 2 - GROUND, w = PIPE_WIDTH, h = GROUND },
    { x = pipe.x, y = pipe.y + pipe.gap / 2, w = PIPE_WIDTH, h = GROUND },
  }
end

local function touches(bird, pipe)
  local at = vec2(bird.x, bird.y)
  return list.find(halves(pipe), function(half) return collide.circle_box(at, RADIUS, half) end) ~= nil
end

-- The bird drops for a moment first, so that a late flap does not start a new game.
local function crash(world)
  sound.play({ preset = "hit" })
  fx.flash(colors.alpha(WHITE, 0.8), 0.25)
  camera.shake(10, 0.35)
  timer.after(0.8, "game_over")
  if world.score > world.best then
    save.write("best", world.score)
  end
  return with(world, { phase = "crashed" })
end

function game_over(world)
  return with(world, { phase = "over" })
end

function tick(world, dt)
  if world.phase == "crashed" then
    return with(world, { bird = fly(world.bird, 0, dt) })
  elseif world.phase ~= "play" then
    return world
  end
  local bird = fly(world.bird, math.min(150 + 3 * world.score, 230), dt)
  world = with(world, { bird = bird, pipes = pipes_near(world.pipes, bird.x) })
  local next_pipe = list.find(world.pipes, function(pipe) return pipe.id > world.score end)
  if bird.y >= GROUND - RADIUS or touches(bird, next_pipe) then
    return crash(world)
  elseif bird.x - RADIUS > next_pipe.x + PIPE_WIDTH then
    sound.play({ preset = "coin" })
    return with(world, { score = world.score + 1 })
  end
  return world
end

function on_action(world, action)
  if action == "start" and (world.phase == "title" or world.phase == "over") then
    sound.music(SONG)
    app.restart("play")
  elseif action == "flap" and world.phase == "play" then
    sound.play({ preset = "jump" })
    return with_in(world, { "bird", "dy" }, -FLAP_SPEED)
  end
  return world
end

function check_world(world)
  assert(#world.pipes <= 5, "old pipes are piling up")
  local last = world.pipes[#world.pipes]
  assert(last.y - last.gap / 2 > 0 and last.y + last.gap / 2 < GROUND, "a gap is out of reach")
end

-- Drawing

-- Calls `draw_one` every `spacing` pixels across the view. Far things get a smaller `scroll`.
local function repeat_across(scroll, spacing, draw_one)
  for index = math.floor(scroll / spacing) - 1, math.floor((scroll + config.width) / spacing) + 1 do
    draw_one(index * spacing - scroll, math.abs(index))
  end
end

local function draw_cloud(x, index)
  local y = 70 + index * 53 % 120
  gfx.circle(x, y, 26, 0xeef9ff)
  gfx.circle(x - 30, y + 10, 16, 0xeef9ff)
  gfx.circle(x + 30, y + 8, 18, 0xeef9ff)
  gfx.rect(x - 30, y + 10, 60, 16, 0xeef9ff)
end

local function draw_hill(x, index)
  gfx.circle(x, 440 + index * 17 % 40, 130, 0x8fd6c4)
end

local function draw_bush(x, index)
  gfx.circle(x, 424 + index * 7 % 16, 40, 0x69c793)
end

local function draw_turf(x)
  gfx.rect(x, GROUND + 3, 20, 12, 0x8fe06a)
end

local function draw_tube(x, y, w, h)
  gfx.rect(x, y, w, h, GREEN)
  gfx.rect(x + 8, y, 8, h, 0x9be37f)
  gfx.rect(x + w - 16, y, 16, h, 0x359a52)
  gfx.rect_outline(x, y, w, h, INK, 3)
end

local function draw_pipe(pipe)
  for _, half in ipairs(halves(pipe)) do
    draw_tube(half.x + 3, half.y, half.w - 6, half.h)
  end
  draw_tube(pipe.x - 2, pipe.y - pipe.gap / 2 - 26, PIPE_WIDTH + 4, 26)
  draw_tube(pipe.x - 2, pipe.y + pipe.gap / 2, PIPE_WIDTH + 4, 26)
end

local function draw_bird(bird)
  gfx.push()
  gfx.translate(BEHIND, bird.y)
  gfx.rotate(clamp(bird.dy / 700, -0.4, 1.3))
  gfx.polygon({ -10, 4, -26, -1, -23, -10, -10, -5 }, INK)
  gfx.circle(0, 0, RADIUS + 4, INK)
  gfx.circle(0, 0, RADIUS + 1.5, YELLOW)
  gfx.polygon({ 10, -2, 26, 3, 10, 9 }, ORANGE)
  local wing = clamp(2 - bird.dy / 50, -5, 9)
  gfx.polygon({ 0, 2, -4, 8, -17, wing + 3, -17, wing - 3, -5, -3 }, 0xf5a623)
  gfx.circle(6, -5, 5.5, WHITE)
  gfx.circle(8, -5, 2.5, INK)
  gfx.pop()
end

local function draw_banner(heading, message)
  gfx.rect(220, 140, 380, 180, colors.alpha(INK, 0.94))
  gfx.text(heading, 410, 160, 46, YELLOW, CENTER)
  gfx.text(message, 410, 228, 18, 0xbfdcf0, CENTER)
  gfx.text("Tap, or press space", 410, 270, 22, WHITE, CENTER)
end

function draw(world)
  for band = 1, 12 do
    gfx.rect(-20, band * 32, 680, 40, colors.mix(config.background, 0xdff6f5, band / 12))
  end
  repeat_across(world.bird.x * 0.1, 210, draw_cloud)
  repeat_across(world.bird.x * 0.25, 170, draw_hill)
  repeat_across(world.bird.x * 0.5, 56, draw_bush)
  gfx.push()
  gfx.translate(BEHIND - world.bird.x, 0)
  for _, pipe in ipairs(world.pipes) do
    draw_pipe(pipe)
  end
  gfx.pop()
  gfx.rect(-20, GROUND, 680, 80, 0xe9cf94)
  gfx.rect(-20, GROUND, 680, 15, GREEN)
  gfx.rect(-20, GROUND, 680, 3, INK)
  repeat_across(world.bird.x, 40, draw_turf)
  draw_bird(world.bird)
  gfx.text(world.score, 323, 23, 56, INK, CENTER)
  gfx.text(world.score, 320, 20, 56, WHITE, CENTER)
  gfx.text("BEST " .. math.max(world.best, world.score), 320, 450, 16, 0x8a6b35, CENTER)
  if world.phase == "title" then
    draw_banner("FLAPPY BIRD", "Space, ↑ or W to flap")
  elseif world.phase == "over" then
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  end
end
