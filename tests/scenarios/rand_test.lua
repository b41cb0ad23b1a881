-- Recordings depend on these exact numbers, so a change to any of them breaks every replay.
local both = require("both")

both("the stream is pinned", function(games)
  local results = games.results({
    { 1, "rand.float" },
    { 1, "rand.int", 1, 1000000 },
    { 1, "rand.range", -5, 5 },
    { 1, "rand.chance", 0.5 },
    { 1, "rand.pick", { "a", "b", "c", "d", "e" } },
    { 1, "rand.shuffled", { 1, 2, 3, 4, 5, 6 } },
  }, { seed = 42 })
  expect.eq(results, { 0.481566669798994, 514938, 2.9659083083937956, false, "e", { 4, 3, 5, 6, 2, 1 } })
end)

both("rand.seed starts the stream of that seed", function(games)
  local reseeded = games.results({ { 1, "rand.float" }, { 2, "rand.seed", 7 }, { 2, "rand.float" } })
  expect.eq(reseeded[2], games.results({ { 1, "rand.float" } }, { seed = 7 })[1])
end)

both("drawing takes nothing from the game's stream", function(games)
  local seldom, often = games.load("dice"), games.load("dice")
  seldom:step(5)
  for _ = 1, 5 do
    often:step(1)
  end
  expect.eq(often:world(), seldom:world())
end)

both("draw's stream depends on the tick alone", function(games)
  for _, seed in { 1, 2 } do
    local game = games.load("dice", { seed = seed, world = { rolls = {}, tell = true } })
    expect.fails(function() game:step(3) end, "drew 362455.")
    expect.fails(function() game:step(0) end, "drew 362455.")
    expect.fails(function() game:step(1) end, "drew 462807.")
  end
end)

test("rand.int reaches both ends, and nothing else", function()
  local seen = {}
  for _ = 1, 200 do
    seen[tostring(rand.int(-1, 1))] = true
  end
  expect.eq(seen, { ["-1"] = true, ["0"] = true, ["1"] = true })
end)

test("math.random is rand's stream, and math.randomseed seeds it", function()
  rand.seed(3)
  local expected = { rand.float(), rand.int(1, 6), rand.int(10, 20) }
  rand.seed(99)
  math.randomseed(3)
  expect.eq({ math.random(), math.random(6), math.random(10, 20) }, expected)
end)
