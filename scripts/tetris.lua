-- Tetris. Fill rows to clear them. Every ten rows is a level, and the pieces fall faster.

config = {
  title = "Tetris",
  id = "gamehost-tetris",
  width = 640,
  height = 480,
  background = 0x191b2e,
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    down = { "down", "s", "pad_down", "pad_stick_down" },
    turn = { "up", "w", "x", "pad_a" },
    turn_back = { "z", "q", "pad_b" },
    drop = { "space", "pad_up", "pad_y" },
    start = { "space", "enter", "mouse_left", "pad_a" },
  },
}

local SONG = {
  tempo = 138,
  tracks = {
    { notes = "o4 l8 a4>ce d4c<b a4g+a b4e4 a4>ce f4ed c4<b>c< a2", duty = 0.25, volume = 0.2 },
    { notes = "o2 l8 [a>a<]4 [e>e<]4 [f>f<]4 e>e<e>e< a>a<a4", wave = "triangle", volume = 0.5 },
  },
}

local COLUMNS, ROWS, CELL = 10, 20, 22
local EMPTY_ROW = ".........."
local POINTS = { 100, 300, 500, 800 }
-- These times are in steps.
local FALL_TIMES = { 48, 38, 30, 23, 17, 13, 10, 8, 6, 5, 4, 3, 2 }
local LOCK_TIME, REPEAT_DELAY, REPEAT_TIME = 30, 10, 3
local WHITE, DIM, WELL, FRAME = 0xf2f3ff, 0x9197c2, 0x0d0e1a, 0x363b63
local CENTER = { align = "center" }

local KINDS = { "I", "O", "T", "S", "Z", "J", "L" }
-- A piece turns inside a square of `size` cells.
local PIECES = {
  I = { color = 0x3fd8ff, size = 4, cells = { { 0, 1 }, { 1, 1 }, { 2, 1 }, { 3, 1 } } },
  O = { color = 0xffd23f, size = 2, cells = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } } },
  T = { color = 0xb86bff, size = 3, cells = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 } } },
  S = { color = 0x4fdc7b, size = 3, cells = { { 1, 0 }, { 2, 0 }, { 0, 1 }, { 1, 1 } } },
  Z = { color = 0xff5470, size = 3, cells = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 2, 1 } } },
  J = { color = 0x4f7dff, size = 3, cells = { { 0, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 } } },
  L = { color = 0xff9440, size = 3, cells = { { 2, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 } } },
}

-- The nudges to try for a clockwise turn, from each of the four positions. Turning back reverses them.
local KICKS = {
  { { 0, 0 }, { -1, 0 }, { -1, -1 }, { 0, 2 }, { -1, 2 } },
  { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, -2 }, { 1, -2 } },
  { { 0, 0 }, { 1, 0 }, { 1, -1 }, { 0, 2 }, { 1, 2 } },
  { { 0, 0 }, { -1, 0 }, { -1, 1 }, { 0, -2 }, { -1, -2 } },
}
local I_KICKS = {
  { { 0, 0 }, { -2, 0 }, { 1, 0 }, { -2, 1 }, { 1, -2 } },
  { { 0, 0 }, { -1, 0 }, { 2, 0 }, { -1, -2 }, { 2, 1 } },
  { { 0, 0 }, { 2, 0 }, { -1, 0 }, { 2, -1 }, { -1, 2 } },
  { { 0, 0 }, { 1, 0 }, { -2, 0 }, { 1, 2 }, { -2, -1 } },
}

-- Rules

local function new_piece(kind)
  local shape = PIECES[kind]
  return { kind = kind, cells = shape.cells, turns = 0, x = (COLUMNS - shape.size) // 2, y = 0 }
end

-- Pieces come in shuffled sets of all seven, so that no kind stays away for long.
local function deal(queue)
  local longer = #queue > 3 and queue or list.joined(queue, rand.shuffled(KINDS))
  return { piece = new_piece(longer[1]), queue = list.removed(longer, 1), falling = 0, resting = 0 }
end

function init(phase)
  return with(deal({}), {
    phase = phase or "title",
    board = table.create(ROWS, EMPTY_ROW), -- a string for each row, with a letter for each block
    held = 0,
    cleared = { rows = {}, born = 0 },
    lines = 0,
    score = 0,
    best = save.read("best", 0),
  })
end

local function level_at(lines)
  return lines // 10 + 1
end

local function shifted(piece, dx, dy)
  return with(piece, { x = piece.x + dx, y = piece.y + dy })
end

-- There is room above the board, for a piece that is kicked upwards.
local function fits(board, piece)
  for _, cell in ipairs(piece.cells) do
    local x, y = piece.x + cell[1], piece.y + cell[2]
    if x < 0 or x >= COLUMNS or y >= ROWS or (y >= 0 and board[y + 1]:sub(x + 1, x + 1) ~= ".") then
      return false
    end
  end
  return true
end

local function landed(board, piece)
  local lower = shifted(piece, 0, 1)
  return fits(board, lower) and landed(board, lower) or piece
end

-- `way` is 1 for clockwise and -1 for back.
local function rotated(piece, way)
  local last = PIECES[piece.kind].size - 1
  local cells = list.map(piece.cells, function(cell)
    return way > 0 and { last - cell[2], cell[1] } or { cell[2], last - cell[1] }
  end)
  return with(piece, { cells = cells, turns = (piece.turns + way) % 4 })
end

local function turn(board, piece, way)
  local turned = rotated(piece, way)
  local kicks = piece.kind == "I" and I_KICKS or KICKS
  for _, kick in ipairs(kicks[(way > 0 and piece.turns or turned.turns) + 1]) do
    local kicked = shifted(turned, kick[1] * way, kick[2] * way)
    if fits(board, kicked) then
      sound.tone(440, 0.04, "triangle")
      return kicked
    end
  end
  return piece
end

local function slide(board, piece, dx)
  local moved = shifted(piece, dx, 0)
  return fits(board, moved) and moved or piece
end

local function stamped(board, piece)
  local rows = thaw(board)
  for _, cell in ipairs(piece.cells) do
    local x, y = piece.x + cell[1], piece.y + cell[2]
    rows[y + 1] = rows[y + 1]:sub(1, x) .. piece.kind .. rows[y + 1]:sub(x + 2)
  end
  return rows
end

local function has_gap(row)
  return row:find(".", 1, true) ~= nil
end

local function clear_rows(world)
  local full = list.filter(list.range(0, ROWS - 1), function(y) return not has_gap(world.board[y + 1]) end)
  if #full == 0 then
    return world
  end
  sound.tone(440 + 110 * #full, 0.25)
  camera.shake(3 * #full, 0.3)
  if #full == 4 or level_at(world.lines + #full) > level_at(world.lines) then
    fx.flash(colors.alpha(WHITE, 0.5), 0.3)
  end
  return with(world, {
    board = list.joined(table.create(#full, EMPTY_ROW), list.filter(world.board, has_gap)),
    cleared = { rows = full, born = clock.ticks() },
    lines = world.lines + #full,
    score = world.score + POINTS[#full] * level_at(world.lines),
  })
end

-- The banner comes a moment later, so that one more drop does not start a new game.
local function top_out(world)
  sound.play({ preset = "explosion" })
  fx.flash(colors.alpha(PIECES.Z.color, 0.4), 0.4)
  camera.shake(10, 0.4)
  timer.after(0.8, "game_over")
  if world.score > world.best then
    save.write("best", world.score)
  end
  return with(world, { phase = "full" })
end

function game_over(world)
  return with(world, { phase = "over" })
end

local function lock(world)
  if list.find(world.piece.cells, function(cell) return world.piece.y + cell[2] < 0 end) then
    return top_out(world)
  end
  sound.play({ preset = "hit" })
  world = clear_rows(with(world, { board = stamped(world.board, world.piece) }))
  world = with(world, deal(world.queue))
  return fits(world.board, world.piece) and world or top_out(world)
end

local function hard_drop(world)
  camera.shake(2, 0.1)
  local piece = landed(world.board, world.piece)
  return lock(with(world, { piece = piece, score = world.score + 2 * (piece.y - world.piece.y) }))
end

-- A key that stays down moves the piece again and again. `held` is for how many steps, and negative for left.
local function auto_repeat(world)
  local way = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  local held = world.held * way > 0 and world.held + way or way
  local repeats = math.abs(held) > REPEAT_DELAY and held % REPEAT_TIME == 0
  return with(world, { held = held, piece = repeats and slide(world.board, world.piece, way) or world.piece })
end

local function fall_time(lines)
  return input.down("down") and 2 or FALL_TIMES[math.min(level_at(lines), #FALL_TIMES)]
end

function tick(world)
  if world.phase ~= "play" then
    return world
  end
  world = auto_repeat(world)
  local lower = shifted(world.piece, 0, 1)
  if not fits(world.board, lower) then
    return world.resting < LOCK_TIME and with(world, { resting = world.resting + 1 }) or lock(world)
  elseif world.falling + 1 < fall_time(world.lines) then
    return with(world, { falling = world.falling + 1 })
  end
  return with(world, { piece = lower, falling = 0, score = world.score + (input.down("down") and 1 or 0) })
end

function on_action(world, action)
  if action == "start" and (world.phase == "title" or world.phase == "over") then
    sound.music(SONG)
    app.restart("play")
  elseif world.phase ~= "play" then
    return world
  elseif action == "left" or action == "right" then
    return with(world, { piece = slide(world.board, world.piece, action == "left" and -1 or 1), held = 0 })
  elseif action == "turn" or action == "turn_back" then
    return with(world, { piece = turn(world.board, world.piece, action == "turn" and 1 or -1) })
  elseif action == "drop" then
    return hard_drop(world)
  end
  return world
end

function check_world(world)
  assert(#world.board == ROWS, "the board gained or lost a row")
  assert(world.phase ~= "play" or fits(world.board, world.piece), "the piece is inside something")
end

-- Drawing

local function draw_block(column, row, color)
  local x, y = column * CELL, row * CELL
  gfx.rect(x, y, CELL - 1, CELL - 1, colors.mix(color, WELL, 0.35))
  gfx.rect(x, y, CELL - 4, CELL - 4, color)
end

local function draw_piece(piece, color)
  for _, cell in ipairs(piece.cells) do
    draw_block(piece.x + cell[1], piece.y + cell[2], color)
  end
end

local function draw_board(board, is_alive)
  gfx.rect(-4, -4, COLUMNS * CELL + 7, ROWS * CELL + 7, FRAME)
  gfx.rect(-1, -1, COLUMNS * CELL + 1, ROWS * CELL + 1, WELL)
  for column = 1, COLUMNS - 1 do
    gfx.rect(column * CELL - 1, 0, 1, ROWS * CELL, config.background)
  end
  for y, row in ipairs(board) do
    for x, kind in ipairs(row:split("")) do
      if kind ~= "." then
        draw_block(x - 1, y - 1, is_alive and PIECES[kind].color or DIM)
      end
    end
  end
end

local function draw_cleared(cleared)
  local fade = math.max(1 - (clock.ticks() - cleared.born) / 20, 0)
  for _, y in ipairs(cleared.rows) do
    gfx.rect(0, (y + 0.5 - fade / 2) * CELL, COLUMNS * CELL, CELL * fade, colors.alpha(WHITE, fade))
  end
end

local function draw_preview(queue)
  gfx.text("NEXT", 325, 10, 16, DIM, CENTER)
  for place = 1, 3 do
    local shape = PIECES[queue[place]]
    draw_piece({ cells = shape.cells, x = 14.8 - shape.size / 2, y = place * 3 - 1 }, shape.color)
  end
  gfx.text("← →  move\n↑  turn\nZ  turn back\n↓  hurry\nSpace  drop", 325, 340, 15, DIM, CENTER)
end

local function draw_figure(label, value, y)
  gfx.text(label, -105, y, 16, DIM, CENTER)
  gfx.text(value, -105, y + 20, 34, WHITE, CENTER)
end

local function draw_banner(heading, message)
  gfx.rect(-60, 130, 340, 170, config.background)
  gfx.rect_outline(-60, 130, 340, 170, PIECES.T.color, 2)
  gfx.text(heading, 110, 146, 46, WHITE, CENTER)
  gfx.text(message, 110, 212, 18, DIM, CENTER)
  gfx.text("Space, or tap", 110, 252, 22, PIECES.O.color, CENTER)
end

function draw(world)
  gfx.translate(210, 20)
  draw_board(world.board, world.phase == "play")
  if world.phase == "play" then
    local color = PIECES[world.piece.kind].color
    draw_piece(landed(world.board, world.piece), colors.mix(color, WELL, 0.68))
    draw_piece(world.piece, color)
  end
  draw_cleared(world.cleared)
  draw_preview(world.queue)
  draw_figure("SCORE", world.score, 10)
  draw_figure("LEVEL", level_at(world.lines), 130)
  draw_figure("LINES", world.lines, 250)
  draw_figure("BEST", math.max(world.best, world.score), 370)
  if world.phase == "title" then
    draw_banner("TETRIS", "Fill rows to clear them")
  elseif world.phase == "over" then
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  end
end
