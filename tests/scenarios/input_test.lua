-- The puppet's actions are jump (space, w, pad_a) and left (a, pad_stick_left).
local both = require("both")

-- Runs a step for each list of events, and gives what `query` answered in each, then the log.
local function answers(games, query, steps)
  local cues = list.map(steps, function(_, step) return { step, unpack(query) } end)
  local game = games.puppet(cues)
  for _, events in steps do
    for _, event in events do
      game:input(event)
    end
    game:step(1)
  end
  return game:world().results, game:world().log
end

both("a held key is pressed once, down meanwhile, and released once", function(games)
  local steps = { { "down q" }, { "down q" }, { "up q" }, {} }
  expect.eq(answers(games, { "input.down", "q" }, steps), { true, true, false, false }, "down")
  expect.eq(answers(games, { "input.released", "q" }, steps), { false, false, true, false }, "released")
  local pressed, log = answers(games, { "input.pressed", "q" }, steps)
  expect.eq({ pressed, log }, { { true, false, false, false }, { "1 key q" } })
end)

both("a tap inside one step is seen in that step alone", function(games)
  for _, query in { "input.down", "input.pressed", "input.released" } do
    for _, name in { "space", "jump", "any" } do
      expect.eq(answers(games, { query, name }, { { "press space" }, {} }), { true, false }, query .. name)
    end
  end
end)

both("on_key comes once a press, in order, for the keyboard alone", function(games)
  local events = { "press z", "press mouse_left", "press escape", "press pad_b", "press z" }
  local _, log = answers(games, { "input.wheel" }, { events })
  expect.eq(log, { "1 key z", "1 key escape", "1 key z" })
end)

both("an action is one button, whatever presses it", function(games)
  local steps = { { "down space" }, { "down pad2_a" }, { "up space" }, { "up pad2_a" }, { "press pad_a" } }
  local down, log = answers(games, { "input.down", "jump" }, steps)
  expect.eq(down, { true, true, true, false, true })
  expect.eq(log, { "1 key space", "1 action jump", "5 action jump" })
end)

both("an action may have the name of a key", function(games)
  local results = answers(games, { "input.down", "left" }, { { "press a" }, { "axis pad_left_x -1" } })
  expect.eq(results, { true, true })
end)

both("pads are told apart by number", function(games)
  local steps = { { "press pad1_b" }, { "press pad2_b" } }
  expect.eq(answers(games, { "input.down", "pad2_b" }, steps), { false, true }, "one pad")
  expect.eq(answers(games, { "input.down", "pad_b" }, steps), { true, true }, "any pad")
end)

both("an axis has a dead zone", function(games)
  local steps = { { "axis pad_left_x 0.2" }, { "axis pad_left_x -0.6" }, { "axis pad2_left_x 1" } }
  local values = answers(games, { "input.axis", "pad_left_x" }, steps)
  expect.eq({ values[1], values[3] }, { 0, 1 })
  expect.near(values[2], -0.5)
end)

both("a vector is never longer than 1, and follows a stick", function(games)
  local steps = {
    { "down d" },
    { "down s" },
    { "down a", "up s" },
    { "up a", "up d", "axis pad_left_x -0.6" },
  }
  local vectors = answers(games, { "input.vector", "left", "d", "up", "s" }, steps)
  for step, expected in { vec2(1, 0), vec2(0.5 ^ 0.5, 0.5 ^ 0.5), vec2(0, 0), vec2(-0.5, 0) } do
    expect.near(vectors[step], expected)
  end
end)

both("the mouse stays, and the wheel counts one step", function(games)
  expect.eq(
    answers(games, { "input.mouse" }, { { "mouse 3 4.5" }, {} }),
    { vec2(3, 4.5), vec2(3, 4.5) },
    "mouse"
  )
  expect.eq(answers(games, { "input.wheel" }, { { "wheel 1", "wheel 2" }, {} }), { 3, 0 }, "wheel")
end)

both("text arrives as typed, and presses nothing", function(games)
  local pressed, log = answers(games, { "input.pressed", "any" }, { { "text Привет", "text #1" } })
  expect.eq({ pressed, log }, { { false }, { "1 text Привет", "1 text #1" } })
end)

both("touches are listed oldest first, and the quickest tap is seen for one step", function(games)
  local steps = { { "touch 9 1 2", "touch 3 5 6" }, { "touch 9 3 4" }, { "lift 9", "lift 3", "touch 4 7 8", "lift 4" }, {} }
  local second = { id = 3, x = 5, y = 6 }
  expect.eq(answers(games, { "input.touches" }, steps), {
    { { id = 9, x = 1, y = 2 }, second },
    { { id = 9, x = 3, y = 4 }, second },
    { { id = 4, x = 7, y = 8 } },
    {},
  })
end)

both("the first touch is the mouse until it lifts", function(games)
  local steps = { { "touch 1 1 2", "touch 2 5 6" }, { "touch 1 3 4" }, { "lift 1" }, { "touch 2 7 8" }, { "lift 2", "touch 3 9 9" } }
  expect.eq(answers(games, { "input.down", "mouse_left" }, steps), { true, true, false, false, true })
  local moved = vec2(3, 4)
  expect.eq(answers(games, { "input.mouse" }, steps), { vec2(1, 2), moved, moved, moved, vec2(9, 9) })
end)

both("a binding replaces an action's inputs, rewinds, and outlasts a restart", function(games)
  local after = { cues = { { 1, "input.bindings", "jump" } } }
  local game = games.puppet({ { 2, "input.bind", "jump", { "j", "pad_b" } }, { 6, "app.restart", after } })
  for _, key in { "space", "j", "space", "j", "pad_b" } do
    game:input("press " .. key)
    game:step(1)
  end
  local log = { "1 key space", "1 action jump", "2 key j", "3 key space", "4 key j", "4 action jump", "5 action jump" }
  expect.eq(game:world().log, log)
  game:step(2)
  expect.eq(game:world().results, { { "j", "pad_b" } })
  game:seek(1)
  game:input("press space")
  game:step(1)
  expect.eq(game:world().log[4], "2 action jump")
  expect.fails(function() games.results({ { 1, "input.bind", "jmup", "j" } }) end, 'did you mean "jump"')
  expect.fails(function() games.results({ { 1, "input.label", "j" } }) end, "only in `draw`")
end)

both("last_pressed names a key or button of this step", function(games)
  local game = games.puppet({ { 1, "input.last_pressed" }, { 2, "input.last_pressed" }, { 3, "input.last_pressed" }, { 4, "input.last_pressed" } })
  for _, event in { "down q", "up q", "press mouse_right", "down pad_y" } do
    game:input(event)
    game:step(1)
  end
  expect.eq(game:world().results, { "q", "mouse_right", "pad_y" })
end)

both("repeated is true on the press, and then at intervals", function(games)
  local cues, ticks = {}, {}
  for tick = 1, 50 do
    cues[tick] = { tick, "input.repeated", "left", 0.25, 0.1 }
  end
  local game = games.puppet(cues)
  game:step(2)
  game:input("down a")
  game:step(32)
  game:input("up a")
  game:step(16)
  for tick, is_due in game:world().results do
    ticks[#ticks + 1] = is_due and tick or nil
  end
  expect.eq(ticks, { 3, 18, 24, 30 })
end)
