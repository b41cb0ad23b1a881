local both = require("both")

-- In a script, a number is steps, a string that starts with `[` is one call of `scene`, and any other is an event.
-- Gives what was logged meanwhile.
local function play(game, ...)
  local before = #game:world().log
  for _, item in { ... } do
    if type(item) == "number" then game:step(item) else game:input(item:sub(1, 1) == "[" and `message [{item}]` or item) end
  end
  return { unpack(game:world().log, before + 1) }
end

both("the first scene is entered with `init`, and its handlers run after the game's", function(games)
  local game = games.load("stage")
  expect.eq({ game:scene(), game:world().log }, { "red", { "0 red enter first" } })
  expect.eq(play(game, "press k", "menu hard 2", 1), { "1 game key", "1 red key k", "1 red menu hard 2" })
  expect.eq({ game:world().ticked, game:world().current }, { "red", "red" })
end)

both("a change comes after the step, only the top one runs, and all are drawn", function(games)
  local game = games.load("stage")
  expect.eq(play(game, '["push", "blue", 1]', "press a", 1), { "1 red key a", "1 blue enter 1" })
  expect.eq({ game:world().ticked, game:world().current, game:scene() }, { "red", "red", "blue" })
  expect.frame(game, "both")
  expect.eq(play(game, "press a", '["pop", 2]', 1), { "2 blue key a", "2 blue leave 2", "2 red resume 2" })
  expect.eq(play(game, '["replace", "blue", 3]', '["replace", "blue", 3]', 1), { "3 red leave 3", "3 blue enter 3" }, "once")
  expect.eq(play(game, '["pop"]', 2), { "4 blue leave " })
  expect.eq({ game:scene(), game:world().ticked }, { nil, "game" })
  expect.fails(function() play(game, '["pop"]', 1) end, "there is no scene to leave")
end)

both("two handler calls that ask for one change get it once, and one call may mean two", function(games)
  local game = games.load("stage")
  expect.eq(play(game, '["push", "blue", "bat"]', '["push", "blue", "rat"]', 1), { "1 blue enter bat" })
  expect.eq(play(game, '["pop", 1]', '["pop", 2]', 1), { "2 blue leave 1", "2 red resume 1" })
  expect.eq(play(game, '["push", "blue", 1], ["push", "blue", 2]', 1), { "3 blue enter 1", "3 blue enter 2" })
  play(game, '["pop"], ["pop"]', 1)
  expect.eq(game:scene(), "red")
  expect.eq(play(game, '["replace", "blue", 1], ["replace", "blue", 2]', 1), { "5 red leave 1", "5 blue enter 1" })
end)

both("what a scene started holds while it is covered, and then loses no time", function(games)
  local game = games.load("stage")
  play(game, "press s", 10, '["push", "blue"]', 1)
  local held = game:world()
  expect.eq(play(game, 99), {})
  expect.eq({ game:world().x, game:world().steps }, { held.x, held.steps })
  expect.near(game:world().left, 20 / 60)
  play(game, '["pop"]', 1, 10)
  expect.near(game:world().x, 20)
  expect.eq(play(game, 20), { "131 timer", "131 sequence", "134 again" })
end)

both("it ends when the scene is left, with what its timers started", function(games)
  local game = games.load("stage")
  play(game, "press s", 28, '["replace", "blue"]', 1)
  local last = game:world()
  expect.eq(play(game, 60), {})
  expect.eq({ game:world().x, game:world().steps, game:world().left }, { last.x, last.steps })
end)

both("what the game's own handlers started goes on under any scene", function(games)
  local game = games.load("stage")
  play(game, "press g", 5, '["push", "blue"]', 5, '["pop"]', '["replace", "blue"]', 1)
  expect.eq(play(game, 30), { "31 timer", "31 sequence", "34 again" })
end)

both("cancel_all stops tweens and sequences where they are", function(games)
  local game = games.load("stage")
  play(game, "press g", 11, "press c", 1)
  expect.eq(play(game, 30), { "31 timer", "34 again" })
  expect.near(game:world().x, 10)
end)

both("a fade stops the old scene, and changes in its middle", function(games)
  local game, call = games.load("stage"), '["replace", "blue", 1, {"fade": 1, "color": "#00ff00"}]'
  play(game, "press s", call, 1)
  expect.eq(play(game, "press a", call, 15), {})
  expect.frame(game, "fading out")
  expect.eq(play(game, 15), { "31 red leave 1", "31 blue enter 1" })
  expect.eq(play(game, "press a", 15), { "32 blue key a" })
  expect.frame(game, "fading in")
  expect.eq(play(game, 60), {})
  expect.frame(game, "blue")
end)

both("scenes rewind, restart, and are the same on every machine", function(games)
  local script = { "press s", 5, '["push", "blue", 1, {"fade": 0.2}]', 30, '["pop"]', 60 }
  local game, room = games.load("stage"), games.load("stage", { players = 2, lag = 100 })
  play(game, unpack(script))
  play(room, unpack(script))
  local last = game:world()
  expect.eq(room:world().x, 30)
  game:seek(20)
  expect.eq(game:scene(), "blue")
  game:seek(95)
  expect.eq(game:world(), last)
  play(game, '["push", "blue"]', 1, "restart", 1)
  expect.eq({ game:scene(), game:world().log }, { "red", { "0 red enter first" } })
end)

both("a test can start in any scene", function(games)
  local game = games.load("stage", { scene = "blue" })
  expect.eq(play(game, "press a", '["pop"]', 1), { "1 blue key a", "1 blue leave " })
  expect.fails(function() games.load("stage", { scene = "bleu" }) end, 'there is no scene named "bleu"')
end)

both("pushing without end meets a limit", function(games)
  local game = games.load("stage")
  expect.fails(function()
    for number = 1, 64 do play(game, `["push", "blue", {number}]`, 1) end
  end, "the number of scenes is over the limit of 64")
end)
