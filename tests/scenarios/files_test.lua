local both = require("both")

both("modules give functions, constants and timers", function(games)
  local game = games.load("modular")
  game:step(1)
  expect.eq(
    game:world(),
    { enemies = { { kind = "bat", health = 5, sides = 4, speed = 2 } }, sides = 4, speed = 15 }
  )
end)

both("data files come from the game's folder", function(games)
  local results = games.results({
    { 1, "assets.json", "data/level.json" },
    { 1, "assets.text", "./lib/../data\\story.txt" },
    { 1, "assets.image_size", "data/halves.png" },
  })
  expect.eq(results, { { name = "Café", waves = { 3, 5.5 } }, "one\ntwo\n", vec2(16, 8) })
end)

both("a save is read back at once, and a default stands in for none", function(games)
  local value = { at = vec2(1, 2), best = math.huge, names = { "a", "é" }, on = false }
  local game = games.puppet({
    { 1, "save.read", "given" },
    { 1, "save.read", "mine", "none yet" },
    { 1, "save.write", "mine", value },
    { 1, "save.read", "mine", "none yet" },
    { 1, "save.write", "given" },
  }, { saves = { given = 3 } })
  game:step(1)
  expect.eq(game:world().results, { 3, "none yet", value })
  expect.eq({ mine = game:saved("mine"), given = game:saved("given") }, { mine = value })
end)

both("each sound is heard once, and has an id of its own", function(games)
  local game = games.puppet({
    { 1, "sound.play", "data/beep.wav", { volume = 0.5, pitch = 2, pan = -1, looping = true } },
    { 2, "sound.tone", 220, 0.1 },
    { 3, "sound.stop", 1 },
    { 3, "sound.music", "data/beep.wav" },
  })
  game:step(5)
  expect.eq(game:sounds(), { "data/beep.wav", "tone 220", "data/beep.wav" })
  expect.eq(game:world().results, { 1, 2 })
end)
