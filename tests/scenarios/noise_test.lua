local both = require("both")

test("noise fills its range, and is not flat at whole numbers", function()
  for _, octaves in { 1, 4 } do
    local low, high, sum, options = 0, 0, 0, { octaves = octaves }
    for n = 1, 20000 do
      local value = noise.at(n % 141, n // 141, options)
      low, high, sum = math.min(low, value), math.max(high, value), sum + value
    end
    expect.truthy(low >= -1 and low < -0.6 and high <= 1 and high > 0.6, `from {low} to {high}`)
    expect.near(sum / 20000, 0, 0.02)
  end
end)

test("noise is as smooth and as varied far away as it is near", function()
  for _, start in { -4, 2 ^ 31 - 4, -2 ^ 32 - 4, 1e12 } do
    local last, steepest, highest = noise.at(start, -start, start), 0, 0
    for step = 1, 8 * 256 do
      local value = noise.at(start + step / 256, -start, start)
      steepest, highest, last = math.max(steepest, math.abs(value - last)), math.max(highest, math.abs(value)), value
    end
    expect.truthy(steepest < 0.02 and highest > 0.2, `at {start}: {steepest}, {highest}`)
  end
end)

test("noise does not repeat, and each seed has its own", function()
  local seen = {}
  for _, far in { 0, 256, 65536, 2 ^ 32, 2 ^ 53, 2 ^ 64, 2 ^ 65, 1e308, -1e308 } do
    for seed = 0, 2 do
      local value = noise.at(far, 0.4, { seed = seed, octaves = 16 })
      expect.truthy(math.abs(value) <= 1 and not seen[value], `at {far}`)
      seen[value] = true
    end
  end
end)

both("a coordinate that is left out is 0, and the options may follow any", function(games)
  local options = { seed = 3, octaves = 2 }
  local results = games.results({
    { 1, "noise.at", 0.7, options }, { 1, "noise.at", 0.7, 0, options }, { 1, "noise.at", 0.7, 0, 0, options },
    { 2, "noise.at", 0.7 },
  })
  local wanted = noise.at(0.7, options)
  expect.eq(results, { wanted, wanted, wanted, noise.at(0.7, 0, 0, { seed = 0, octaves = 1 }) })
  expect.fails(function() games.results({ { 1, "noise.at", 0.7, options, 2 } }) end, "the options must come last")
end)
