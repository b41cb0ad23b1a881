local both = require("both")

local function log(games, cues, steps)
  local game = games.puppet(cues)
  game:step(steps)
  return game:world().log
end

both("the clock counts from the first tick, and does not drift", function(games)
  local cues = { { 1, "clock.ticks" }, { 1, "clock.dt" }, { 1, "clock.rate" }, { 600, "clock.seconds" } }
  expect.eq(games.results(cues), { 1, 1 / 60, 60, 10 })
end)

both("set_rate changes dt, and seconds does not jump", function(games)
  local cues = {
    { 60, "clock.set_rate", 10 },
    { 60, "clock.seconds" },
    { 70, "clock.dt" },
    { 70, "clock.seconds" },
  }
  expect.eq(games.results(cues), { 1, 0.1, 2 })
  expect.eq(
    log(games, { { 30, "timer.after", 1, "note", "a" }, { 60, "clock.set_rate", 10 } }, 90),
    { "65 a" }
  )
end)

both("set_scale leaves dt alone", function(games)
  expect.eq(
    games.results({ { 1, "clock.set_scale", 4 }, { 2, "clock.scale" }, { 2, "clock.dt" } }),
    { 4, 1 / 60 }
  )
end)

both("reset zeroes the clock, and a timer keeps its time", function(games)
  local reset = { 1, "timer.after", 0.5, "relay", { "clock.reset" } }
  local game = games.puppet({ reset, { 20, "timer.after", 0.25, "note", "kept" } })
  game:step(40)
  expect.eq(game:world().log, { "0 relay", "4 kept" })
  expect.eq(game:tick(), 40)
end)

both("a pause holds time, timers, systems and the camera, but not tick or input", function(games)
  local game = games.puppet({
    { 6, "clock.set_paused", true },
    { 6, "timer.after", 0.05, "note", "timer" },
    { 7, "systems.attach", "note_system", "system" },
    { 7, "camera.follow", 500, 500 },
    { 20, "clock.seconds" },
    { 20, "camera.position" },
    { 20, "clock.set_paused", false },
  })
  game:step(10)
  game:input("press q")
  game:step(13)
  expect.eq(game:world().log, { "11 key q", "21 system", "22 system", "23 system", "23 timer" })
  expect.eq({ unpack(game:world().results, 3) }, { 0.1, vec2(32, 24) })
end)

both("after(1) in tick 5 fires once, in tick 65", function(games)
  expect.eq(log(games, { { 5, "timer.after", 1, "note", "a" } }, 200), { "65 a" })
end)

both("every does not drift", function(games)
  local fired = log(games, { { 1, "timer.every", 0.11, "note", "a" } }, 661)
  expect.eq({ #fired, fired[1], fired[2], fired[3], fired[100] }, { 100, "8 a", "15 a", "21 a", "661 a" })
end)

both("timers fire earliest first, and ties in the order set", function(games)
  local cues = {
    { 1, "timer.after", 0.3, "note", "first set" },
    { 7, "timer.after", 0.2, "note", "second set" },
    { 13, "timer.after", 0.1, "note", "third set" },
    { 13, "timer.after", 0.09, "note", "earliest" },
  }
  expect.eq(log(games, cues, 20), { "19 earliest", "19 first set", "19 second set", "19 third set" })
end)

both("a timer set by a timer waits for the next step", function(games)
  local cues = { { 1, "timer.after", 0, "relay", { "timer.after", 0, "note", "second" } } }
  expect.eq(log(games, cues, 3), { "1 relay", "2 second" })
  expect.eq(log(games, { { 1, "timer.every", 0, "note", "a" } }, 3), { "1 a", "2 a", "3 a" })
end)

-- Ids count from 1.
both("a timer can cancel itself, another that is due, or all", function(games)
  expect.eq(log(games, { { 1, "timer.every", 0.001, "relay", { "timer.cancel", 1 } } }, 5), { "2 relay" })
  for _, request in { { "timer.cancel", 2 }, { "timer.cancel_all" } } do
    local cues = { { 1, "timer.after", 0, "relay", request }, { 1, "timer.after", 0, "note", "never" } }
    expect.eq(log(games, cues, 5), { "1 relay" })
  end
end)

both("remaining counts down, and a stale id is harmless", function(games)
  local results = games.results({
    { 1, "timer.after", 1, "note", "a" },
    { 31, "timer.remaining", 1 },
    { 62, "timer.remaining", 1 },
    { 62, "timer.cancel", 1 },
    { 62, "systems.detach", 99 },
  })
  expect.eq(#results, 2)
  expect.near(results[2], 0.5)
end)

both("systems run from the next step, in attach order, until detached", function(games)
  local cues = {
    { 1, "systems.attach", "note_system", "b" },
    { 1, "systems.attach", "note_system", "a" },
    { 4, "systems.detach", 1 },
  }
  expect.eq(log(games, cues, 4), { "2 b", "2 a", "3 b", "3 a", "4 a" })
end)

both("a system can detach itself, or a later one", function(games)
  expect.eq(
    log(games, { { 1, "systems.attach", "relay_system", { "systems.detach", 1 } } }, 5),
    { "2 relay" }
  )
  local cues = {
    { 1, "systems.attach", "relay_system", { "systems.detach", 2 } },
    { 1, "systems.attach", "note_system", "never" },
  }
  expect.eq(log(games, cues, 3), { "2 relay", "3 relay" })
end)
