local both = require("both")

local function staged(games, cues)
  local stage = { x = 0, at = vec2(0, 0), box = { w = 1, h = 2, name = "box" }, cards = { { id = 7, y = 0 }, { id = 8, y = 0 } } }
  return games.load("puppet", { world = with(stage, { cues = cues, results = {}, log = {} }) })
end

local function at(game, tick)
  game:step(tick - game:tick())
  return game:world()
end

both("a tween moves evenly from the step after its call, and ends exactly", function(games)
  local game = staged(games, { { 10, "tween.to", { "x" }, 0.3, 1, { done = "finished" } } })
  expect.eq(at(game, 10).x, 0)
  expect.near(at(game, 40).x, 0.15)
  expect.eq(at(game, 69).log, {})
  expect.eq({ at(game, 70).x, at(game, 90).log }, { 0.3, { "70 finished" } })
end)

both("a tween takes a vec2, a part of one, a map and an id", function(games)
  local game = staged(games, {
    { 1, "tween.to", { "at" }, vec2(60, -30), 1 },
    { 1, "tween.to", { "box" }, { w = 3 }, 1, { ease = "quad_in" } },
    { 1, "tween.to", { "cards", { id = 8 }, "y" }, 10, 0.5, { delay = 0.25 } },
    { 70, "tween.to", { "at", "y" }, 5, 0 },
  })
  local world = at(game, 31)
  expect.near(world.at, vec2(30, -15), 1e-4)
  expect.near(world.box.w, 1.5)
  expect.near(world.cards[2].y, 5)
  world = at(game, 70)
  expect.eq({ world.at, world.box }, { vec2(60, 5), { w = 3, h = 2, name = "box" } })
  expect.eq(world.cards, { { id = 7, y = 0 }, { id = 8, y = 10 } })
end)

both("a tween replaces one on its path, can be cancelled, and holds while paused", function(games)
  local game = staged(games, {
    { 1, "tween.to", { "x" }, 60, 1, { done = "finished" } },
    { 31, "tween.to", { "x" }, 89, 1 },
    { 42, "clock.set_paused", true },
    { 60, "clock.set_paused", false },
    { 71, "tween.cancel", 2 },
  })
  expect.near(at(game, 41).x, 39)
  expect.eq(at(game, 43).x, at(game, 59).x)
  expect.eq(at(game, 70).x, at(game, 200).x)
  expect.eq(game:world().log, {})
end)

both("a tween whose path is gone ends quietly", function(games)
  local game = staged(games, {
    { 1, "tween.to", { "cards", { id = 7 }, "y" }, 10, 1, { done = "finished" } },
    { 5, "sequence.start", { { set = { "cards" }, to = {} } } },
  })
  expect.eq({ at(game, 100).cards, game:world().log }, { {}, {} })
end)

local SCENE = {
  { wait = 0.5 },
  { call = "note", data = "hello" },
  { all = { { tween = { "x" }, to = 10, seconds = 0.5 }, { { wait = 1 }, { call = "note", data = "inner" } } } },
  { set = { "box", "name" }, to = "crate" },
  { wait_until = "has_reached", data = 200 },
  { call = "note", data = "end" },
}

both("a sequence runs its steps in order, and loses no time between them", function(games)
  local game = staged(games, { { 1, "sequence.start", SCENE }, { 200, "sequence.running", 1 }, { 201, "sequence.running", 1 } })
  expect.near(at(game, 46).x, 5)
  expect.eq({ at(game, 90).box.name, at(game, 91).box.name }, { "box", "crate" })
  expect.eq(at(game, 201).log, { "31 hello", "91 inner", "200 end" })
  expect.eq(game:world().results, { 1, true, false })
end)

both("finish skips to the end, and cancel stops where it is", function(games)
  local world = at(staged(games, { { 1, "sequence.start", SCENE }, { 40, "sequence.finish", 1 } }), 40)
  expect.eq({ world.x, world.box.name, world.log }, { 10, "crate", { "31 hello", "40 inner", "40 end" } })
  world = at(staged(games, { { 1, "sequence.start", SCENE }, { 47, "sequence.cancel", 1 } }), 300)
  expect.near(world.x, 5)
  expect.eq(world.log, { "31 hello" })
end)

both("a loop keeps its period, and one with no wait runs once a step", function(games)
  local slow = { { wait = 0.25 }, { call = "note", data = "a" } }
  expect.eq(at(staged(games, { { 1, "sequence.start", slow, { looping = true } } }), 50).log, { "16 a", "31 a", "46 a" })
  local busy = { { call = "note", data = "b" } }
  expect.eq(at(staged(games, { { 1, "sequence.start", busy, { looping = true } } }), 3).log, { "1 b", "2 b", "3 b" })
end)

both("a seek into a tween or a cutscene gives the live world", function(games)
  local game = staged(games, { { 1, "sequence.start", SCENE }, { 20, "tween.to", { "at" }, vec2(9, 9), 2, { ease = "back_out" } } })
  local live = {}
  for tick = 1, 210 do
    live[tick] = at(game, tick)
  end
  for _, tick in { 45, 13, 205, 91, 90, 32 } do
    game:seek(tick)
    expect.eq(game:world(), live[tick])
  end
end)

both("a bad path or step is an error at the call", function(games)
  for text, cue in {
    ["`world` has no `xx`"] = { 1, "tween.to", { "xx" }, 1, 1 },
    ["`world.box.name`: expected a number"] = { 1, "tween.to", { "box", "name" }, 1, 1 },
    ["expected a list"] = { 1, "tween.to", "x", 1, 1 },
    ['did you mean "quad_out"'] = { 1, "tween.to", { "x" }, 1, 1, { ease = "quadout" } },
    ['unknown step "wiat"'] = { 1, "sequence.start", { { wiat = 1 } } },
    ['no function named "nite"'] = { 1, "sequence.start", { { wait = 9 }, { call = "nite" } } },
    ["`seconds`: expected a number"] = { 1, "sequence.start", { { tween = { "x" }, to = 1 } } },
    ["`world` has no `boks`"] = { 1, "sequence.start", { { set = { "boks", "w" }, to = 1 } } },
  } do
    local failure = expect.fails(function() at(staged(games, { cue }), 1) end, text)
    expect.truthy(failure:find("`" .. cue[2] .. "`", 1, true), failure)
  end
end)
