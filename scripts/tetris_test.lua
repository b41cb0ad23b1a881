local EMPTY_ROW = ".........."
local FLAT_I = { kind = "I", cells = { { 0, 1 }, { 1, 1 }, { 2, 1 }, { 3, 1 } }, turns = 0, x = 3, y = 0 }
local T = { kind = "T", cells = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 2, 1 } }, turns = 0, x = 3, y = 0 }

local function press(game, ...)
  for _, name in ipairs({ ... }) do
    game:input("press " .. name)
    game:step(2)
  end
end

-- A game in play, with some fields of its world changed.
local function scene(file, changes)
  local world = with(sim.load(file):world(), { phase = "play", piece = T })
  return sim.load(file, { world = with(world, changes) })
end

-- A board with these rows at the bottom.
local function board(rows)
  return list.joined(table.create(20 - #rows, EMPTY_ROW), rows)
end

for _, file in ipairs({ "tetris.lua", "tetris.rhai" }) do
  test(file .. " waits on its title for space or a pad, which does nothing else", function()
    for _, button in ipairs({ "space", "pad_a" }) do
      local game = sim.load(file)
      game:step(60)
      expect.eq({ game:world().phase, game:world().piece.y }, { "title", 0 })
      press(game, button)
      game:step(48)
      expect.eq({ game:world().piece.y, game:world().piece.turns, game:world().board }, { 1, 0, board({}) })
    end
  end)

  test(file .. " moves once for a press, then on to the wall, by keys, d-pad and stick", function()
    for _, event in ipairs({ "down left", "down a", "down pad_left", "axis pad_left_x -1" }) do
      local game = scene(file, {})
      game:input(event)
      game:step(10)
      expect.eq(game:world().piece.x, 2, event)
      game:step(20)
      expect.eq(game:world().piece.x, 0, event)
    end
  end)

  test(file .. " deals all seven pieces, as previewed, before any comes again", function()
    local game = sim.load(file, { seed = 3 })
    press(game, "space")
    local kinds = {}
    for place = 1, 7 do
      local world = game:world()
      kinds[place] = world.piece.kind
      press(game, "space")
      expect.eq(game:world().piece.kind, world.queue[1])
    end
    table.sort(kinds)
    expect.eq(table.concat(kinds), "IJLOSTZ")
  end)

  test(file .. " turns both ways", function()
    local game = scene(file, {})
    press(game, "up", "pad_a", "w", "x", "z", "pad_b", "up", "space")
    expect.eq(game:world().board, board({ "....T.....", "...TT.....", "....T....." }))
  end)

  test(file .. " kicks off a wall and the floor, but does not turn in a shaft", function()
    local game = scene(file, {})
    press(game, "up", "left", "left", "left", "left", "up", "space")
    expect.eq(game:world().board, board({ "TTT.......", ".T........" }))

    game = scene(file, { piece = with(FLAT_I, { y = 18 }) })
    press(game, "up", "space")
    expect.eq(game:world().board, board(table.create(4, "......I...")))

    game = scene(file, { piece = FLAT_I, board = board(table.create(12, "JJJJJ.JJJJ")) })
    press(game, "up")
    game:input("down down")
    game:step(30)
    press(game, "up", "z")
    expect.eq(game:world().piece.turns, 1)
  end)

  test(file .. " lets a landed piece slide for half a second", function()
    local game = scene(file, { piece = with(T, { y = 18 }) })
    game:step(28)
    press(game, "right")
    game:step()
    expect.eq(game:world().board, board({ ".....T....", "....TTT..." }))
  end)

  test(file .. " scores one to four rows by the level, and drops the rest", function()
    for count, points in ipairs({ 100, 300, 500, 800 }) do
      local rows = list.joined({ "S........." }, table.create(count, "JJJJJ.JJJJ"))
      local game = scene(file, { piece = FLAT_I, board = board(rows), lines = 20 })
      press(game, "up", "space")
      local world = game:world()
      expect.eq({ world.lines, world.score }, { 20 + count, 2 * 16 + 3 * points })
      expect.eq(world.board[20], count < 4 and "S....I...." or "S.........")
      expect.eq(game:sounds(), { "tone 440", "hit", "tone " .. 440 + 110 * count })
    end
  end)

  test(file .. " falls faster every ten lines", function()
    for lines, y in pairs({ [9] = 2, [10] = 3, [50] = 9 }) do
      local game = scene(file, { lines = lines })
      game:step(120)
      expect.eq(game:world().piece.y, y)
    end
  end)

  test(file .. " tops out, saves only a better score, and restarts after a moment", function()
    for _, best in ipairs({ 1, 9000 }) do
      local game = sim.load(file, { saves = { best = best } })
      press(game, table.unpack(table.create(16, "space")))
      local score = game:world().score
      expect.eq({ game:world().phase, game:saved("best") }, { "full", math.max(score, best) })
      game:step(48)
      press(game, "space")
      local world = game:world()
      expect.eq({ world.phase, world.score, world.best }, { "play", 0, math.max(score, best) })
      expect.eq(world.board, board({}))
    end
  end)

  test(file .. " draws the stack, the piece, its shadow and the preview", function()
    local game = scene(file, { board = board({ "J......OO.", "JJJ..SSOO.", "ZZLLSSIIII", ".ZZLTTTLL." }) })
    press(game, "up", "left")
    game:step(200)
    expect.frame(game, "stack")
  end)
end

-- How good it is to drop `cells` at `x`: low down, with no holes beneath.
local function merit(heights, cells, x)
  local y, sum, lowest = math.huge, 0, {}
  for _, cell in ipairs(cells) do
    local column = x + cell[1]
    if not heights[column] then
      return -math.huge
    end
    y, sum = math.min(y, heights[column] - 1 - cell[2]), sum + cell[2]
    lowest[column] = math.max(lowest[column] or -math.huge, cell[2])
  end
  for column, bottom in pairs(lowest) do
    sum -= 12 * (heights[column] - 1 - y - bottom)
  end
  return sum + 4 * y
end

-- The keys that put the piece in its best place.
local function choose_keys(world)
  local heights = {}
  for x = 0, 9 do
    local _, top = list.find(world.board, function(row) return row:sub(x + 1, x + 1) ~= "." end)
    heights[x] = (top or 21) - 1
  end
  local cells, last = world.piece.cells, ({ I = 3, O = 1 })[world.piece.kind] or 2
  local best = { merit = -math.huge }
  for turns = 0, 3 do
    for x = -2, 8 do
      if merit(heights, cells, x) > best.merit then
        best = { merit = merit(heights, cells, x), turns = turns, dx = x - world.piece.x }
      end
    end
    cells = list.map(cells, function(cell) return { last - cell[2], cell[1] } end)
  end
  local moves = table.create(math.abs(best.dx), best.dx < 0 and "left" or "right")
  return list.joined(table.create(best.turns, "up"), moves)
end

test("both versions give the same worlds for a minute of play", function()
  local lua, rhai = sim.load("tetris.lua", { seed = 7 }), sim.load("tetris.rhai", { seed = 7 })
  local top_lines = 0
  while lua:tick() < 3600 do
    local keys = choose_keys(lua:world())
    for _, game in ipairs({ lua, rhai }) do
      for _, key in ipairs(keys) do
        game:input("press " .. key)
      end
      game:step(50)
      press(game, "space")
    end
    expect.eq(rhai:world(), lua:world(), "tick " .. lua:tick())
    top_lines = math.max(top_lines, lua:world().lines)
  end
  expect.eq(rhai:sounds(), lua:sounds())
  expect.truthy(top_lines >= 20, "the input reaches level 3")
end)
