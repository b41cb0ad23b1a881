local function press(game, name)
  game:input("press " .. name)
  game:step()
end

-- A game in play, with some fields of its world changed.
local function scene(file, changes)
  local world = with(sim.load(file):world(), { phase = "play" })
  return sim.load(file, { world = with(world, changes) })
end

local function ball(x, y, dx, dy)
  return { id = 0, x = x, y = y, dx = dx, dy = dy, wait = 0 }
end

for _, file in ipairs({ "pong.lua", "pong.rhai" }) do
  test(file .. " waits on its title for space or a pad", function()
    for _, button in ipairs({ "space", "pad_a" }) do
      local game = sim.load(file)
      game:step(90)
      expect.eq({ game:world().phase, game:world().ball.x }, { "title", 320 })
      press(game, button)
      game:step(90)
      expect.truthy(game:world().ball.x < 320, button)
    end
  end)

  test(file .. " moves the paddle as far as the wall by keys, d-pad and stick", function()
    local stops = {
      { "down up", 16 }, { "down w", 16 }, { "down pad_up", 16 }, { "axis pad_left_y -1", 16 },
      { "down down", 384 }, { "down s", 384 }, { "down pad_down", 384 }, { "axis pad_left_y 1", 384 },
    }
    for _, stop in ipairs(stops) do
      local game = scene(file, {})
      game:input(stop[1])
      game:step(30)
      expect.eq(game:world().player.y, stop[2], stop[1])
    end
  end)

  test(file .. " returns the ball faster, at an angle set by the paddle", function()
    local game = scene(file, { ball = ball(60, 264, -300, 0) })
    game:step(5)
    expect.eq({ game:world().ball.dx, game:world().ball.dy }, { 328, 164 })
    expect.eq(game:sounds(), { "tone 440" })
  end)

  test(file .. " bounces the ball off a wall", function()
    local game = scene(file, { ball = ball(320, 30, 300, -200) })
    game:step(5)
    expect.eq(game:world().ball.dy, 200)
    expect.eq(game:sounds(), { "tone 220" })
  end)

  test(file .. " scores a goal, and serves faster", function()
    local game = scene(file, { ball = ball(630, 40, 300, 0) })
    game:step(5)
    expect.eq({ game:world().score, game:world().ball.x, game:world().ball.dx }, { 1, 320, 315 })
    expect.eq(game:sounds(), { "powerup" })
  end)

  test(file .. " has a computer that saves later what it missed at first", function()
    local early = scene(file, { ball = ball(320, 40, 500, 0) })
    local late = scene(file, { ball = ball(320, 40, 500, 0), score = 6 })
    early:step(45)
    late:step(45)
    expect.eq(early:world().score, 1)
    expect.eq({ late:world().score, late:world().ball.dx }, { 6, -528 })
  end)

  test(file .. " ends at the fifth goal against, saves the best score and restarts", function()
    local game = scene(file, { ball = ball(10, 40, -300, 0), conceded = 4, score = 3 })
    game:step(5)
    expect.eq({ game:world().phase, game:saved("best") }, { "over", 3 })
    expect.eq(game:sounds(), { "explosion" })
    press(game, "space")
    local world = game:world()
    expect.eq({ world.phase, world.score, world.conceded, world.best }, { "play", 0, 0, 3 })
  end)

  test(file .. " keeps a better score from an earlier day", function()
    local game = sim.load(file, { saves = { best = 9 } })
    press(game, "space")
    game:input("down up")
    game:step(900)
    expect.eq({ game:world().phase, game:world().best, game:saved("best") }, { "over", 9, 9 })
  end)

  test(file .. " gives a second player the computer's paddle, until they leave", function()
    local game = scene(file, { score = 2 })
    for _, event in ipairs({ "join 2", "player 2 keyboard 2", "player 2 down i", "down s" }) do
      game:input(event)
    end
    game:step(30)
    expect.eq({ game:world().player.y, game:world().rival.y, game:world().score }, { 384, 16, 0 })
    game:input("leave 1")
    game:step(60)
    expect.eq(game:world().player.y, 16, "whoever stays has the left paddle")
    expect.truthy(game:world().rival.y > 100, "the computer is back")
  end)

  test(file .. " ends a match of two at five goals, and keeps both for the next", function()
    local game = scene(file, {})
    game:input("join 2 Ada")
    game:input('player 2 down up')
    game:step(30)
    game:input('set ["score"] 4')
    game:input('set ["ball", "x"] 660.0')
    game:step()
    expect.eq({ game:world().phase, game:world().score, game:saved("best") }, { "over", 5 })
    expect.frame(game, "won")
    press(game, "space")
    game:step()
    expect.eq({ game:world().phase, game:world().versus, game:world().score }, { "play", true, 0 })
  end)

  test(file .. " draws a rally", function()
    local game = scene(file, { ball = ball(100, 260, -400, 0), score = 2, conceded = 1 })
    game:step(40)
    expect.frame(game, "rally")
  end)
end

-- Meets the ball with an end of the paddle, for a steep return.
local function choose_key(world)
  local gap = world.ball.y - (world.player.y + (world.ball.y < 240 and 62 or 18))
  if world.phase ~= "play" then
    return "space"
  end
  return gap < -14 and "up" or gap > 14 and "down" or "left"
end

test("both versions give the same worlds for a minute of play", function()
  local lua, rhai = sim.load("pong.lua", { seed = 7 }), sim.load("pong.rhai", { seed = 7 })
  local top_score = 0
  for _ = 1, 3600 / 4 do
    local key = choose_key(lua:world())
    for _, game in ipairs({ lua, rhai }) do
      game:input("down " .. key)
      game:step(4)
      game:input("up " .. key)
    end
    expect.eq(rhai:world(), lua:world(), "tick " .. lua:tick())
    top_score = math.max(top_score, lua:world().score)
  end
  expect.eq(rhai:sounds(), lua:sounds())
  expect.truthy(top_score >= 3, "the input scores goals")
end)
