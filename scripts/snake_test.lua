local function press(game, name)
  game:input("press " .. name)
  game:step()
end

-- A game about to move, with some fields of its world changed.
local function scene(file, changes)
  local world = with(sim.load(file):world(), { phase = "play", wait = 1 })
  return sim.load(file, { world = with(world, changes) })
end

-- A snake that winds along the rows from the top-left, where its tail is.
local function winding(length)
  return list.map(list.range(length - 1, 0, -1), function(place)
    local row, column = place // 22, place % 22
    return vec2(row % 2 == 0 and column or 21 - column, row)
  end)
end

for _, file in ipairs({ "snake.lua", "snake.rhai" }) do
  test(file .. " waits on its title for space or a pad", function()
    for _, button in ipairs({ "space", "pad_a" }) do
      local game = sim.load(file)
      game:step(60)
      expect.eq({ game:world().phase, game:world().body[1] }, { "title", vec2(5, 12) })
      press(game, button)
      game:step(30)
      expect.eq(game:world().body, { vec2(6, 12), vec2(5, 12), vec2(4, 12) }, button)
    end
  end)

  test(file .. " turns by keys, d-pad and stick", function()
    for _, event in ipairs({ "press up", "press w", "press pad_up", "axis pad_left_y -1" }) do
      local game = scene(file, {})
      game:input(event)
      game:step()
      expect.eq(game:world().body[1], vec2(5, 11), event)
    end
  end)

  test(file .. " cannot reverse, but makes a U-turn from two quick presses", function()
    local game = scene(file, {})
    press(game, "left")
    expect.eq(game:world().body[1], vec2(6, 12))
    press(game, "up")
    press(game, "left")
    game:step(16)
    expect.eq(game:world().body, { vec2(5, 11), vec2(6, 11), vec2(6, 12) })
  end)

  test(file .. " grows and scores for an apple", function()
    local game = scene(file, { apple = vec2(6, 12) })
    game:step()
    expect.eq({ #game:world().body, game:world().score, game:sounds() }, { 4, 10, { "coin" } })
    expect.truthy(game:world().apple ~= vec2(6, 12))
  end)

  test(file .. " moves more often as it grows", function()
    for length, x in pairs({ [3] = 5, [47] = 8 }) do
      local game = scene(file, { body = winding(length) })
      game:step(24)
      expect.eq(game:world().body[1].x, x)
    end
  end)

  test(file .. " leaves a golden apple after the fifth, worth 50 while it lasts", function()
    local game = scene(file, { body = winding(7), apple = vec2(7, 0) })
    game:step()
    expect.eq(game:world().golden.moves, 30)
    for moves, score in pairs({ [5] = 50, [1] = 0 }) do
      game = scene(file, { golden = { cell = vec2(6, 12), moves = moves } })
      game:step()
      expect.eq({ game:world().score, game:world().golden.moves }, { score, 0 })
    end
  end)

  test(file .. " may follow its tail, but not bite its body", function()
    local ring = { vec2(5, 5), vec2(5, 6), vec2(6, 6), vec2(6, 5) }
    for phase, body in pairs({ play = ring, over = list.appended(ring, vec2(7, 5)) }) do
      local game = scene(file, { body = body })
      game:step()
      expect.eq(game:world().phase, phase)
    end
  end)

  test(file .. " ends when the snake fills the field", function()
    local game = scene(file, { body = winding(329), apple = vec2(21, 14) })
    game:step()
    expect.eq({ game:world().phase, #game:world().body }, { "over", 330 })
  end)

  test(file .. " ends at the wall, saves the best score and restarts", function()
    local game = scene(file, {})
    game:step(180)
    expect.eq({ game:world().phase, game:saved("best") }, { "over", 10 })
    expect.eq(game:sounds(), { "coin", "hit" })
    press(game, "space")
    expect.eq(game:world(), with(sim.load(file):world(), { phase = "play", best = 10 }))
  end)

  test(file .. " keeps a better score from an earlier day", function()
    local game = sim.load(file, { saves = { best = 500 } })
    press(game, "space")
    game:step(240)
    expect.eq({ game:world().phase, game:world().best, game:saved("best") }, { "over", 500, 500 })
  end)

  test(file .. " draws a snake and both apples", function()
    local game = scene(file, { body = winding(51), golden = { cell = vec2(4, 8), moves = 20 }, score = 480 })
    press(game, "down")
    game:step(12)
    expect.frame(game, "apples")
  end)
end

-- The safe move that ends nearest to an apple.
local function choose_key(world)
  local moves = { left = vec2(-1, 0), right = vec2(1, 0), up = vec2(0, -1), down = vec2(0, 1) }
  local target = world.golden.moves > 0 and world.golden.cell or world.apple
  local keys = list.sorted_by({ "left", "right", "up", "down" }, function(key)
    local cell = world.body[1] + moves[key]
    local is_inside = collide.contains({ x = 0, y = 0, w = 22, h = 15 }, cell)
    return is_inside and not table.find(world.body, cell) and vec.distance(cell, target) or 1000
  end)
  return world.phase == "play" and keys[1] or "space"
end

test("both versions give the same worlds for a minute of play", function()
  local lua, rhai = sim.load("snake.lua", { seed = 7 }), sim.load("snake.rhai", { seed = 7 })
  local top_score = 0
  while lua:tick() < 3600 do
    local world = lua:world()
    for _, game in ipairs({ lua, rhai }) do
      game:input("press " .. choose_key(world))
      game:step(world.wait)
    end
    expect.eq(rhai:world(), lua:world(), "tick " .. lua:tick())
    top_score = math.max(top_score, lua:world().score)
  end
  expect.eq(rhai:sounds(), lua:sounds())
  expect.truthy(top_score >= 200, "the input eats apples")
end)
