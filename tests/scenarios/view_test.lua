-- The puppet's view is 64 by 48.
local both = require("both")

local RED, GREEN, BLUE = 0xff0000, 0x00ff00, 0x0000ff

local SWATCHES = {
  { "draw", "gfx.rect", 4, 4, 16, 16, RED },
  { "draw", "gfx.rect", 24, 4, 16, 16, GREEN },
  { "draw", "gfx.rect", 44, 4, 16, 16, BLUE },
  { "draw", "gfx.sprite", "data/halves.png", 4, 30 },
  { "draw", "gfx.text", "Hi", 34, 22, 20, RED },
}

local function showing(games, cues, steps)
  local game = games.puppet(list.joined(cues, SWATCHES))
  game:step(steps)
  return game
end

both("jump is at once, and follow at the end of the step", function(games)
  local where = "camera.position"
  local cues = {
    { 1, where },
    { 1, "camera.jump", 5, 6 },
    { 1, where },
    { 1, "camera.follow", 9, 9 },
    { 1, where },
    { 2, where },
  }
  expect.eq(games.results(cues), { vec2(32, 24), vec2(5, 6), vec2(5, 6), vec2(9, 9) })
end)

both("lag is the same at any tick rate", function(games)
  for _, rate in { 20, 120 } do
    local results = games.results({
      { 1, "clock.set_rate", rate },
      { 2, "camera.jump", 0, 0 },
      { 2, "camera.follow", 100, 0, 1 },
      { 2 + rate, "camera.position" },
    })
    expect.near(results[1], vec2(100 * (1 - math.exp(-1)), 0), 0.01)
  end
end)

both("bounds keep the view inside, and centre a small map", function(games)
  local results = games.results({
    { 1, "camera.bounds", 0, 0, 200, 20 },
    { 1, "camera.jump", -50, 300 },
    { 1, "camera.position" },
    { 1, "camera.follow", 999, 0 },
    { 2, "camera.position" },
    { 2, "camera.zoom", 2 },
    { 3, "camera.position" },
  })
  expect.eq(results, { vec2(32, 10), vec2(168, 10), vec2(184, 10) })
end)

both("to_world and to_screen follow a zoom as it eases", function(games)
  local results = games.results({
    { 1, "camera.jump", 100, 100 },
    { 1, "camera.zoom", 3, 1 },
    { 31, "camera.to_screen", 110, 100 },
    { 61, "camera.to_screen", 110, 100 },
    { 61, "camera.to_world", 62, 24 },
  })
  expect.eq(results, { vec2(52, 24), vec2(62, 24), vec2(110, 100) })
end)

both("the camera moves what is drawn, but not after gfx.screen", function(games)
  local cues = {
    { 1, "camera.jump", 20, 16 },
    { 1, "camera.zoom", 2 },
    { "draw", "gfx.push" },
    { "draw", "gfx.screen" },
    { "draw", "gfx.rect", 0, 40, 64, 8, colors.black },
    { "draw", "gfx.pop" },
  }
  expect.frame(showing(games, cues, 1), "zoomed")
end)

both("a shake dies away, and takes nothing from rand", function(games)
  local game = showing(games, { { 1, "camera.shake", 6, 0.5 }, { 10, "rand.float" } }, 2)
  expect.frame(game, "shaken")
  game:step(30)
  expect.frame(game, "plain")
  expect.eq(game:world().results, games.results({ { 1, "rand.float" } }))
end)

both("a flash fades away, and a fade stays until cleared", function(games)
  local flashed = showing(games, { { 1, "fx.flash", colors.black, 1 } }, 30)
  expect.frame(flashed, "half black")
  flashed:step(30)
  expect.frame(flashed, "plain")

  local faded = showing(games, { { 1, "fx.fade_to", colors.black, 0.5, 0.25 }, { 101, "fx.clear" } }, 100)
  expect.frame(faded, "half black")
  faded:step(1)
  expect.frame(faded, "plain")
end)

both("effects hold in a pause", function(games)
  local flash = { 1, "fx.flash", colors.black, 1 }
  expect.frame(showing(games, { flash, { 30, "clock.set_paused", true } }, 90), "half black")
end)

both("swap and cycle recolour shapes, text and sprites", function(games)
  local swaps = { { 1, "fx.swap", RED, GREEN }, { 1, "fx.swap", GREEN, BLUE }, { 1, "fx.swap", BLUE, RED } }
  expect.frame(showing(games, swaps, 1), "moved along")

  local cycled = showing(games, { { 1, "fx.cycle", { RED, GREEN, BLUE }, 2 } }, 29)
  expect.frame(cycled, "plain")
  cycled:step(1)
  expect.frame(cycled, "moved along")
  cycled:step(60)
  expect.frame(cycled, "plain")
end)

both("post_draw has the smoothed frame and the tick time", function(games)
  local game = games.load("layers")
  game:step(0)
  game:step(2)
  expect.eq(game:world().x, 32)
  expect.frame(game, "post_draw")
end)
