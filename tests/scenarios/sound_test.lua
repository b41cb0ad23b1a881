local both = require("both")

local SONG = { tempo = 100, tracks = { "o4 l8 cdefg" } }

both("recipes and songs are listed by name", function(games)
  local game = games.puppet {
    { 1, "sound.play", { preset = "coin", seed = 3 } },
    { 1, "sound.play", { wave = "saw", hz = 80 } },
    { 1, "sound.play", { 1, 0, 440 } },
    { 1, "sound.play", { name = "door", zzfx = "[,,90]" } },
    { 2, "sound.music", SONG },
    { 3, "sound.music", SONG },
    { 4, "sound.music", with(SONG, { tempo = 101 }) },
    { 5, "sound.music", with(SONG, { name = "boss" }) },
  }
  game:step(5)
  expect.eq(game:sounds(), { "coin", "recipe", "zzfx", "door", "song", "song", "boss" })
end)

both("a preset's fields can be read, and a field that is given wins", function(games)
  local usual, seeded = table.unpack(games.results {
    { 1, "sound.recipe", { preset = "coin" } },
    { 1, "sound.recipe", { preset = "coin", seed = 3, wave = "sine" } },
  })
  expect.eq({ usual.wave, usual.hz, usual.jump }, { "square", 988, 5 })
  expect.eq(seeded.wave, "sine")
  expect.truthy(seeded.hz ~= usual.hz)
end)

both("the beat counts from the music's start, and holds while that is paused", function(games)
  local beats = games.results {
    { 1, "sound.beat" },
    { 4, "sound.music", SONG },
    { 22, "sound.music", SONG },
    { 40, "sound.beat" },
    { 40, "sound.pause_music", true },
    { 50, "sound.pause_music", false },
    { 86, "sound.beat" },
    { 86, "sound.stop_music" },
    { 90, "sound.beat" },
  }
  expect.eq(beats, { 0, 1, 2, 0 })
end)

both("the beat keeps to the music, whatever the clock does", function(games)
  local beats = games.results {
    { 1, "sound.music", SONG, { tempo = 60 } },
    { 1, "clock.set_paused", true },
    { 61, "sound.beat" },
    { 61, "clock.set_scale", 0.5 },
    { 91, "sound.beat" },
    { 91, "clock.set_rate", 30 },
    { 106, "sound.beat" },
  }
  expect.eq(beats, { 1, 2, 3 })
end)

both("a file has a beat only with a tempo", function(games)
  local beats = games.results {
    { 1, "sound.music", "data/beep.wav" },
    { 10, "sound.beat" },
    { 10, "sound.music", "data/beep.wav", { tempo = 120 } },
    { 20, "sound.music", "data/beep.wav", { volume = 0.5 } },
    { 40, "sound.music", "data/beep.wav", { tempo = 240 } },
    { 70, "sound.beat" },
  }
  expect.eq(beats, { 0, 3 })
end)

both("the beat rewinds, and goes on through a restart", function(games)
  local game = games.load("metronome")
  game:step(90)
  game:seek(30)
  expect.eq(game:world().beat, 1)
  game:input("press r")
  game:step(30)
  expect.eq(game:world().beat, 2)
end)

both("a wrong option or filter says what to try", function(games)
  for words, cue in {
    ["track 1, character 3"] = { 1, "sound.music", { tracks = { "c x" } } },
    ['`preset` is "coin"'] = { 1, "sound.play", "coin" },
    ["a cutoff in Hz"] = { 1, "sound.play", { hz = 90 }, { lowpass = 0.5 } },
    ["cannot go with `pan`"] = { 1, "sound.play", { hz = 90 }, { at = vec2(0, 0), pan = 1 } },
    ["an amount from 0 to 1"] = { 1, "sound.filter", "all", { reverb = 50 } },
    ['did you mean "effects"'] = { 1, "sound.filter", "effect", {} },
  } do
    expect.fails(function()
      games.results { cue }
    end, words)
  end
end)
