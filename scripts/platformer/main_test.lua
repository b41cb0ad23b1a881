-- Places are in the first level, whose lowest ground is at this height.
local GROUND = 208

local function press(game, name, ticks)
  game:input("press " .. name)
  game:step(ticks or 2)
end

local function feet(game)
  return game:world().hero.y + game:world().hero.h
end

local function step_until(game, is_done)
  for _ = 1, 300 do
    if is_done(game:world()) then return end
    game:step()
  end
  error("it did not happen within five seconds")
end

-- The first level, with the fox's feet at a point.
local function fox_at(x, y)
  local world = sim.load("main.lua"):world()
  local hero = with(world.hero, { x = x, y = y - world.hero.h, grounded = false })
  local game = sim.load("main.lua", { scene = "play", world = with(world, { hero = hero }) })
  game:step()
  return game
end

local function first_enemy(kind)
  return (list.find(sim.load("main.lua"):world().enemies, function(enemy) return enemy.kind == kind end))
end

local function has_heard(game, name)
  return table.find(game:sounds(), "sounds/" .. name) ~= nil
end

local function jump_height(ticks_held)
  local game, highest = fox_at(50, GROUND), GROUND
  game:input("down space")
  for tick = 1, 50 do
    game:step()
    if tick == ticks_held then game:input("up space") end
    highest = math.min(highest, feet(game))
  end
  return GROUND - highest
end

test("a recording plays level one to the end, and its time is saved", function()
  local game = sim.load("main.lua")
  game:replay("recordings/meadow.replay")
  local world = game:world()
  expect.eq({ game:scene(), world.level, world.coins, world.falls }, { "results", 1, 40, 0 })
  expect.near(world.time, 17.55, 0.1)
  expect.eq(game:saved("best_1"), world.time)
  for _, name in ipairs({ "jump", "coin", "spring", "stomp", "checkpoint", "goal" }) do
    expect.truthy(has_heard(game, name .. ".wav"), name)
  end
  expect.truthy(has_heard(game, "day.ogg"))
  expect.frame(game, "results")

  press(game, "enter")
  expect.eq({ game:scene(), game:world().level, game:world().coins }, { "play", 2, 0 })
  expect.truthy(has_heard(game, "night.ogg"))
end)

test("level two can be finished", function()
  local game = sim.load("main.lua")
  game:replay("recordings/ridge.replay")
  expect.eq({ game:scene(), game:world().level, game:world().falls }, { "results", 2, 0 })
  expect.eq(game:saved("best_2"), game:world().time)
end)

test("the cave is dark, but for its lights", function()
  local game = sim.load("main.lua")
  game:replay("recordings/ridge.replay")
  local tick = 0
  repeat
    tick = tick + 10
    game:seek(tick)
  until game:world().level == 2 and game:world().checkpoint.x > 1200
  expect.frame(game, "cave")
end)

test("only a better time replaces the best", function()
  for _, case in ipairs({ { time = 20, best = 20 }, { time = 40, best = 30 } }) do
    local at_flag = with(fox_at(1950, 192):world(), { time = case.time })
    local game = sim.load("main.lua", { scene = "play", world = at_flag, saves = { best_1 = 30 } })
    game:input("down right")
    step_until(game, function() return game:scene() == "results" end)
    expect.near(game:saved("best_1"), case.best, 0.5)
    expect.eq(game:world().is_best, case.time < 30)
  end
end)

test("the title screen shows best times", function()
  expect.frame(sim.load("main.lua", { saves = { best_1 = 61.5 } }), "title")
end)

test("a held jump clears three tiles, and a tap far less", function()
  expect.near(jump_height(50), 54, 2)
  expect.near(jump_height(1), 22, 2)
end)

test("a jump counts just after running off an edge, but no later", function()
  for delay, jumps in pairs({ [4] = true, [9] = false }) do
    local game = fox_at(460, GROUND)
    game:input("down right")
    step_until(game, function(world) return not world.hero.grounded end)
    game:step(delay)
    press(game, "space", 1)
    expect.eq(has_heard(game, "jump.wav"), jumps)
  end
end)

test("a jump counts just before landing, but no earlier", function()
  for height, jumps in pairs({ [10] = true, [50] = false }) do
    local game = fox_at(50, GROUND - 80)
    step_until(game, function() return feet(game) > GROUND - height end)
    press(game, "space", 30)
    expect.eq(has_heard(game, "jump.wav"), jumps)
  end
end)

test("the fox jumps up through a plank, stands on it, and drops with Down", function()
  local game = fox_at(370, GROUND)
  game:input("down space")
  game:step(45)
  expect.eq({ feet(game), game:world().hero.grounded }, { 160, true })
  press(game, "down", 12)
  expect.truthy(feet(game) > 176)
end)

test("a coin is taken once", function()
  local game = fox_at(115, GROUND)
  game:step(10)
  expect.eq(game:world().coins, 1)
end)

test("landing on a beetle or a wasp beats it", function()
  for _, kind in ipairs({ "beetle", "wasp" }) do
    local enemy = first_enemy(kind)
    local game = fox_at(enemy.x, enemy.y - 4)
    local count = #game:world().enemies
    game:step(8)
    expect.eq({ #game:world().enemies, game:world().falls }, { count - 1, 0 }, kind)
    expect.truthy(game:world().hero.vy < 0, kind)
  end
end)

test("a beetle's side, a hedgehog's back, spikes and water all hurt", function()
  local beetle, hedgehog = first_enemy("beetle"), first_enemy("hedgehog")
  local places = {
    beetle = vec2(beetle.x + beetle.facing * 14, GROUND),
    hedgehog = vec2(hedgehog.x, hedgehog.y - 4),
    spikes = vec2(1110, GROUND - 10),
    water = vec2(500, GROUND),
  }
  for name, place in pairs(places) do
    local game = fox_at(place.x, place.y)
    game:step(20)
    expect.eq({ game:world().hero.hurt, game:world().falls }, { true, 1 }, name)
  end
end)

test("a hurt fox comes back at the last lantern that it passed", function()
  for x, back_at in pairs({ [500] = 51, [1110] = 835 }) do
    local game = fox_at(x, GROUND - 10)
    step_until(game, function(world) return world.hero.hurt end)
    step_until(game, function(world) return not world.hero.hurt end)
    expect.eq({ game:world().hero.x, feet(game) }, { back_at, GROUND })
  end
end)

test("the pause menu's own item starts the level again", function()
  local game = fox_at(115, GROUND)
  game:step(10)
  game:input("menu retry")
  game:step()
  expect.eq({ game:scene(), game:world().coins, game:world().hero.x }, { "play", 0, 51 })
end)

test("a finger picks the second level", function()
  local game = sim.load("main.lua")
  game:input("touch 1 160 96")
  game:input("lift 1")
  game:step()
  expect.eq({ game:scene(), game:world().level }, { "play", 2 })
end)

test("a pad starts, runs and jumps", function()
  local game = sim.load("main.lua")
  press(game, "pad_a")
  game:input("axis pad_left_x 1")
  game:step(20)
  press(game, "pad_a")
  expect.eq(game:world().hero.vx, 120)
  expect.truthy(feet(game) < GROUND)
end)
