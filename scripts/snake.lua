-- Snake. Every apple makes you longer and faster. Every fifth leaves a golden one, which does not wait.

config = {
  title = "Snake",
  id = "gamehost-snake",
  width = 640,
  height = 480,
  background = 0x10261c,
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
  tempo = 108,
  tracks = {
    { notes = "o4 l8 d4fg a4gf e4fe d4r4 d4fg a4>c<a gfec d4r4", duty = 0.25, volume = 0.2 },
    { notes = "o2 l4 [d a]2 [c g]2 [d a]2 c g d2", wave = "triangle", volume = 0.5 },
  },
}

local FIELD = { x = 0, y = 0, w = 22, h = 15 }
local CELL = 28
local DIRECTIONS = { left = vec2(-1, 0), right = vec2(1, 0), up = vec2(0, -1), down = vec2(0, 1) }
local GOLDEN_MOVES = 30
local WHITE, DIM, RED, GOLD = 0xf3fbe9, 0x8fb89b, 0xff5a5f, 0xffd23f
local GRASS, LIGHT_GRASS, HEAD, TAIL = 0x1d4030, 0x224836, 0xb6f25c, 0x2fb58b
local CENTER = { align = "center" }

-- Rules

function init(phase)
  return {
    phase = phase or "title",
    body = { vec2(5, 12), vec2(4, 12), vec2(3, 12) }, -- head first
    heading = DIRECTIONS.right,
    turns = {},
    wait = 30,
    apple = vec2(16, 12),
    golden = { cell = vec2(0, 0), moves = 0 },
    score = 0,
    best = save.read("best", 0),
  }
end

local function steps_per_move(length)
  return math.max(9 - length // 6, 4)
end

-- The first free cell from a random place on. Trying at random until one is free might never end.
local function free_cell(taken)
  local count = FIELD.w * FIELD.h
  local start = rand.int(0, count - 1)
  for place = start, start + count - 1 do
    local cell = vec2(place % FIELD.w, place % count // FIELD.w)
    if not table.find(taken, cell) then
      return cell
    end
  end
  return nil
end

-- Turns queue up, so that two quick presses make a U-turn rather than a crash.
local function queued(turns, heading, turn)
  local is_sideways = vec.dot(turns[#turns] or heading, turn) == 0
  return is_sideways and #turns < 2 and list.appended(turns, turn) or turns
end

local function finish(world)
  sound.play({ preset = "hit" })
  fx.flash(colors.alpha(RED, 0.4), 0.3)
  camera.shake(10, 0.35)
  if world.score > world.best then
    save.write("best", world.score)
  end
  return with(world, { phase = "over" })
end

local function eat_apple(world)
  sound.play({ preset = "coin" })
  camera.shake(2, 0.1)
  world = with(world, { score = world.score + 10 })
  local apple = free_cell(world.body)
  if not apple then
    return finish(world)
  end
  local cell = #world.body % 5 == 3 and free_cell(list.appended(world.body, apple))
  local golden = cell and { cell = cell, moves = GOLDEN_MOVES } or world.golden
  return with(world, { apple = apple, golden = golden })
end

local function eat_golden(world)
  sound.play({ preset = "powerup" })
  fx.flash(colors.alpha(GOLD, 0.3), 0.25)
  return with(world, { score = world.score + 50, golden = with(world.golden, { moves = 0 }) })
end

local function advance(world)
  local heading = world.turns[1] or world.heading
  local head = world.body[1] + heading
  local rest = head == world.apple and world.body or list.removed(world.body, #world.body)
  if not collide.contains(FIELD, head) or table.find(rest, head) then
    return finish(world)
  end
  world = with(world, {
    body = list.joined({ head }, rest),
    heading = heading,
    turns = { world.turns[2] },
    wait = steps_per_move(#rest + 1),
    golden = with(world.golden, { moves = math.max(world.golden.moves - 1, 0) }),
  })
  if world.golden.moves > 0 and head == world.golden.cell then
    world = eat_golden(world)
  end
  return head == world.apple and eat_apple(world) or world
end

function tick(world)
  if world.phase ~= "play" then
    return world
  end
  return world.wait > 1 and with(world, { wait = world.wait - 1 }) or advance(world)
end

function on_action(world, action)
  if action == "start" and world.phase ~= "play" then
    sound.music(SONG)
    app.restart("play")
  elseif DIRECTIONS[action] and world.phase == "play" then
    return with(world, { turns = queued(world.turns, world.heading, DIRECTIONS[action]) })
  end
  return world
end

function check_world(world)
  local head = world.body[1]
  assert(collide.contains(FIELD, head), "the snake left the field")
  assert(not table.find(world.body, head, 2), "the snake crossed itself")
  assert(world.phase == "over" or not table.find(world.body, world.apple), "the apple is under the snake")
end

-- Drawing

local function middle(cell)
  return vec2(26, 66) + cell * CELL
end

local function draw_field()
  gfx.rect(12, 52, FIELD.w * CELL, FIELD.h * CELL, GRASS)
  for row = 0, FIELD.h - 1 do
    for column = row % 2, FIELD.w - 1, 2 do
      gfx.rect(12 + column * CELL, 52 + row * CELL, CELL, CELL, LIGHT_GRASS)
    end
  end
end

local function draw_apple(at, color)
  gfx.circle(at.x, at.y + 1, 10 + math.sin(clock.seconds() * 6), color)
  gfx.circle(at.x - 4, at.y - 2, 2.5, "#ffffff90")
  gfx.polygon({ at + vec2(0, -7), at + vec2(2, -14), at + vec2(9, -14), at + vec2(6, -8) }, HEAD)
end

local function draw_snake(body, heading)
  for index = #body, 2, -1 do
    local from, to = middle(body[index]), middle(body[index - 1])
    local color, radius = colors.mix(HEAD, TAIL, (index - 1) / #body), math.min(7 + #body - index, 11)
    gfx.circle(from.x, from.y, radius, color)
    gfx.line(from.x, from.y, to.x, to.y, color, radius * 2)
  end
  local head = middle(body[1])
  gfx.circle(head.x, head.y, 13, HEAD)
  for side = -6, 6, 12 do
    local eye = head + heading * 3 + vec2(heading.y, heading.x) * side
    gfx.circle(eye.x, eye.y, 4.5, WHITE)
    gfx.circle(eye.x + heading.x * 1.5, eye.y + heading.y * 1.5, 2.5, config.background)
  end
end

local function draw_banner(heading, message)
  gfx.rect(110, 140, 420, 200, colors.alpha(config.background, 0.94))
  gfx.rect_outline(110, 140, 420, 200, TAIL, 2)
  gfx.text(heading, 320, 160, 56, HEAD, CENTER)
  gfx.text(message, 320, 240, 18, DIM, CENTER)
  gfx.text("Tap, or press space", 320, 288, 22, GOLD, CENTER)
end

function draw(world)
  draw_field()
  draw_apple(middle(world.apple), RED)
  if world.golden.moves > 0 then
    local at = middle(world.golden.cell)
    gfx.circle(at.x, at.y, 12 + world.golden.moves / 2, colors.alpha(GOLD, 0.2))
    draw_apple(at, GOLD)
  end
  draw_snake(world.body, world.heading)
  gfx.text(world.score, 320, 8, 30, WHITE, CENTER)
  gfx.text("LENGTH " .. #world.body, 14, 18, 16, DIM)
  gfx.text("BEST " .. math.max(world.best, world.score), 626, 18, 16, DIM, { align = "right" })
  if world.phase == "title" then
    draw_banner("SNAKE", "Arrows or WASD to turn")
  elseif world.phase == "over" then
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  end
end
