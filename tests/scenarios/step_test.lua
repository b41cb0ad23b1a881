local both = require("both")

both("a step runs its parts in order", function(games)
  local game = games.load("order")
  game:input("press space")
  game:input("text x")
  game:step(1)
  expect.eq(game:world(), {
    "1 on_key 0", "1 on_action 0", "1 on_text 0", "1 tick 0", "1 system 0", "1 timer 0",
  })
  expect.eq(
    game:saved("judged"),
    { "0 check_world 0", "0 stop_when 0", "1 check_world 100", "1 stop_when 100" }
  )
end)

both("stop_when ends the run", function(games)
  local game = games.load("order")
  game:step(2)
  expect.eq(game:stopped(), false)
  game:step(10)
  expect.eq({ game:stopped(), game:tick() }, { true, 3 })
end)

both("app.quit ends the run after its step", function(games)
  local game = games.puppet({ { 2, "app.quit" }, { 2, "timer.after", 0, "note", "last" } })
  game:step(10)
  expect.eq({ game:stopped(), game:world().log }, { true, { "2 last" } })
end)

both("a step that fails leaves no trace", function(games)
  local game = games.puppet({
    { 2, "save.write", "score", 1 },
    { 2, "sound.tone", 440, 1 },
    { 2, "clock.set_rate", 0 },
  })
  expect.fails(function() game:step(5) end, "clock.set_rate")
  expect.eq({ game:tick(), game:sounds(), game:world().results }, { 1, {}, {} })
  expect.eq(game:saved("score"), nil)
end)

both("app.restart clears the loop's state, and rand goes on", function(games)
  local after = {
    { 1, "clock.seconds" }, { 1, "camera.position" }, { 1, "rand.int", 1, 1000 }, { 1, "timer.remaining", 1 },
  }
  local game = games.puppet({
    { 1, "timer.after", 0.1, "note", "timer" },
    { 1, "rand.int", 1, 1000 },
    { 3, "systems.attach", "note_system", "system" },
    { 3, "camera.jump", 500, 500 },
    { 3, "fx.fade_to", colors.black, 1, 0 },
    { 3, "clock.set_paused", true },
    { 3, "app.restart", { cues = after } },
  })
  game:step(30)
  local second_roll = games.results({ { 1, "rand.int", 1, 1000 }, { 1, "rand.int", 1, 1000 } })[2]
  expect.eq(game:world().results, { 1 / 60, vec2(32, 24), second_roll })
  expect.eq(game:world().log, { "init at 0" })
  expect.eq(game:tick(), 30)
  expect.frame(game, "blank")
end)

both("F5 restarts with no data", function(games)
  local game = games.puppet({ { 1, "clock.ticks" } })
  game:step(2)
  game:input("restart")
  game:step(2)
  expect.eq(game:world(), { cues = {}, results = {}, log = { "init at 0" } })
end)

both("draw cannot change the state, and tick cannot draw", function(games)
  for _, name in { "clock.reset", "timer.cancel_all", "fx.clear", "app.quit" } do
    expect.fails(function() games.puppet({ { "draw", name } }):step(0) end, "cannot be called while drawing")
  end
  expect.fails(function() games.results({ { 1, "gfx.push" } }) end, "works only in `draw`")
  expect.eq(games.results({ { 1, "gfx.size" } }), { vec2(64, 48) })
end)

both("a seek brings back the whole state, on the recorded input, in silence", function(games)
  local game = games.puppet({
    { 1, "timer.every", 0.5, "relay", { "sound.tone", 440, 0.1 } },
    { 1, "camera.follow", 300, 200, 1 },
    { 50, "rand.float" },
    { 60, "save.write", "late", true },
    { 70, "camera.position" },
  })
  game:step(40)
  game:input("press q")
  game:step(40)
  local world = game:world()
  game:seek(35)
  expect.eq(game:world().log, { "31 relay" })
  expect.eq(game:saved("late"), nil)
  game:seek(80)
  expect.eq(game:world(), world)
  expect.eq(game:sounds(), { "tone 440", "tone 440" })
  game:seek(100)
  expect.eq(game:world().log, { "31 relay", "41 key q", "61 relay", "91 relay" })
end)

both("input in the past drops the recorded future", function(games)
  local game = games.puppet({})
  game:step(10)
  game:input("press q")
  game:step(10)
  game:seek(5)
  game:input("press e")
  game:step(15)
  expect.eq(game:world().log, { "6 key e" })
end)
