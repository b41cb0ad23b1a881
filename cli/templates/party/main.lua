-- Paint more of the floor than your friends. Up to four play, and bots take the empty seats.
-- A friend joins with W, A, S and D, with a pad, or by the link that `gamehost run --host` prints.

config = {
  title = "Splat",
  id = "template-00000000", -- Saves are kept under this, so keep it once the game has players.
  background = "#1c1b2e",
  pause_menu = true,
  smooth = true, -- Online, a blob glides to its right place when its player's keys arrive late.
  players = 4,
  actions = {
    left = { "pad_stick_left" },
    right = { "pad_stick_right" },
    up = { "pad_stick_up" },
    down = { "pad_stick_down" },
    dash = { "pad_a" },
  },
  keyboards = {
    { left = "left", right = "right", up = "up", down = "down", dash = "space" },
    { left = "a", right = "d", up = "w", down = "s", dash = "e" },
  },
}

local ROUND_SECONDS = 30
local SPEED = 190
local DASH_SPEED = 750
local RADIUS = 16
local TILE, COLUMNS, ROWS = 40, 16, 11
local COLORS = { "#ff5d8f", "#4cc9f0", "#ffd23f", "#7ae582" }
local STARTS = { vec2(60, 60), vec2(580, 380), vec2(580, 60), vec2(60, 380) }

-- The world is everything that changes. Handlers get it, and return the next one.
function init()
  return {
    blobs = list.map(STARTS, function(pos) return { pos = pos, speed = vec2(0, 0), rest = 0, goal = pos } end),
    floor = grid.make(COLUMNS, ROWS, 0), -- Each cell has the number of the player who painted it.
    time = ROUND_SECONDS,
  }
end

local function is_bot(player)
  return not table.find(players.list(), player)
end

-- The game never asks where a player is. A sofa and a network both give input by player.
local function moved(blob, player, dt)
  local way = input.vector("left", "right", "up", "down", player)
  if is_bot(player) then
    if vec.distance(blob.pos, blob.goal) < TILE then
      blob.goal = vec2(rand.range(0, COLUMNS), rand.range(0, ROWS)) * TILE
    end
    way = vec.normalize(blob.goal - blob.pos) * 0.8
  end
  blob.speed = lerp(blob.speed, way * SPEED, 0.1)
  blob.rest = math.max(blob.rest - dt, 0)
  if input.pressed("dash", player) and blob.rest == 0 then
    blob.speed, blob.rest = vec.normalize(blob.speed) * DASH_SPEED, 1
    sound.play({ preset = "jump" }, { volume = 0.5 })
    fx.emit(blob.pos.x, blob.pos.y, { count = 20, speed = { 40, 160 }, life = 0.4, sizes = { 10, 0 } })
  end
  local to = blob.pos + blob.speed * dt
  blob.pos = vec2(clamp(to.x, RADIUS, COLUMNS * TILE - RADIUS), clamp(to.y, RADIUS, ROWS * TILE - RADIUS))
  return blob
end

-- Blobs that run into each other bounce apart.
local function bumped(blobs)
  for a = 1, #blobs do
    for b = a + 1, #blobs do
      local apart = vec.normalize(blobs[b].pos - blobs[a].pos)
      local closing = vec.dot(blobs[a].speed - blobs[b].speed, apart)
      if closing > 0 and vec.distance(blobs[a].pos, blobs[b].pos) < RADIUS * 2 then
        blobs[a].speed -= apart * (closing + 100)
        blobs[b].speed += apart * (closing + 100)
        sound.tone(180, 0.08, "triangle")
      end
    end
  end
  return blobs
end

function tick(world, dt)
  world = thaw(world) -- The world is frozen. This is a copy that can change.
  world.time -= dt
  if world.time <= 0 then
    -- Everyone gets a moment to see who won.
    if world.time < -1.5 and input.pressed("dash") then app.restart() end
    return world
  end
  for player, blob in world.blobs do
    blob = moved(blob, player, dt)
    world.floor = grid.set(world.floor, blob.pos.x // TILE, blob.pos.y // TILE, player)
    world.blobs[player] = blob
  end
  world.blobs = bumped(world.blobs)
  return world
end

local function name_of(player)
  return is_bot(player) and `Bot {player}` or players.name(player)
end

local function scores_of(floor)
  local scores = { 0, 0, 0, 0 }
  for _, player in floor.cells do
    if player > 0 then scores[player] += 1 end
  end
  return scores
end

local function draw_floor(floor)
  for y = 0, ROWS - 1 do
    for x = 0, COLUMNS - 1 do
      local player = grid.get(floor, x, y)
      local color = player > 0 and colors.mix(COLORS[player], config.background, 0.45) or "#292840"
      gfx.rect(x * TILE + 2, y * TILE + 2, TILE - 4, TILE - 4, color, { radius = 8 })
    end
  end
end

local function draw_blob(blob, player)
  local x, y, look = blob.pos.x, blob.pos.y, vec.normalize(blob.speed) * 4
  -- A white ring marks those who play at this machine.
  gfx.circle(x, y, RADIUS + 3, table.find(players.here(), player) and colors.white or config.background)
  gfx.circle(x, y, RADIUS, COLORS[player])
  gfx.circle(x - 5 + look.x, y - 2 + look.y, 3, config.background)
  gfx.circle(x + 5 + look.x, y - 2 + look.y, 3, config.background)
end

local function draw_result(scores, time)
  local best = math.max(table.unpack(scores))
  local winner = table.find(scores, best)
  local is_draw = table.find(scores, best, winner + 1)
  gfx.rect(0, 150, 640, 140, "#1c1b2ee0")
  gfx.text(is_draw and "A draw!" or `{name_of(winner)} wins!`, 320, 168, 48, colors.white, { align = "center" })
  if time < -1.5 then gfx.text("Space to play again", 320, 238, 22, colors.lightgray, { align = "center" }) end
end

function draw(world)
  draw_floor(world.floor)
  gfx.particles()
  local scores, centred = scores_of(world.floor), { align = "center", outline = config.background }
  for player, blob in world.blobs do
    draw_blob(blob, player)
    gfx.text(`{name_of(player)}: {scores[player]}`, player * 160 - 80, 448, 18, COLORS[player], centred)
  end
  if world.time <= 0 then
    draw_result(scores, world.time)
  else
    gfx.text(math.ceil(world.time), 320, 4, 32, colors.white, centred)
  end
  if world.time > ROUND_SECONDS - 4 then
    gfx.text("Paint the floor!\nArrows and Space, or WASD and E", 320, 190, 24, colors.white, centred)
  end
end
