local function press(game, name, ticks)
  game:input("press " .. name)
  game:step(ticks or 15)
end

local function at_the_title(options)
  local game = sim.load("main.lua", options)
  game:step(15)
  return game
end

-- A night under way, after `change` has had its way with the world.
local function night(change)
  local game = at_the_title()
  press(game, "enter", 1)
  local world = game:world()
  change(world)
  return sim.load("main.lua", { scene = "play", world = world, seed = 3 })
end

local function enemy(class, x, y, hp)
  return { ["@class"] = "enemies." .. class, x = x, y = y, r = 5, hp = hp, flash = 0, phase = (x + y) % 6 }
end

local function step_until(game, is_done)
  for _ = 1, 400 do
    if is_done(game:world()) then return game:world() end
    game:step(5)
  end
  error("it did not happen")
end

test("the title starts a night by keys, by a pad and by the mouse", function()
  expect.frame(at_the_title(), "title")
  for _, name in { "enter", "pad_a", "mouse_left" } do
    local game = at_the_title()
    game:input("mouse 240 165")
    press(game, name)
    expect.truthy(game:scene() == "play" and game:world().seconds > 0, name)
  end
end)

test("a banished slime leaves an ember, and enough of those deal cards", function()
  local game = night(function(world)
    world.enemies, world.hero.xp = { enemy("Slime", 30, 0, 5) }, 4
  end)
  local world = step_until(game, function(now) return now.hand end)
  expect.eq({ world.kills, world.hero.level }, { 1, 2 })
  press(game, "enter", 1)
  expect.eq(game:scene(), "cards", "they cannot be taken while they slide in")
  game:step(40)
  press(game, "right")
  expect.frame(game, "cards")
  local taken = game:world().hand[2].card["@code"]:match("cards%.(.*)"):gsub("^.", string.upper)
  press(game, "enter")
  expect.eq({ game:scene(), game:world().taken[taken] }, { "play", taken == "Sparks" and 2 or 1 })
end)

test("a dash passes through a bite", function()
  for key, hp in { space = 100, x = 92 } do
    local game = night(function(world) world.enemies = { enemy("Slime", 6, 0, 99) } end)
    press(game, key, 9)
    expect.eq(game:world().hero.hp, hp, key)
  end
end)

test("a thousand enemies push each other apart, and rewind", function()
  local game = night(function(world)
    world.seconds, world.hero.level = 500, 40
    for place = 1, 1000 do
      local at = vec.rotate(vec2(45 + math.sqrt(place) * 7, 0), place * 2.4)
      world.enemies[place] = enemy(({ "Slime", "Bat", "Skeleton", "Wisp", "Slime", "Brute" })[place % 6 + 1], at.x, at.y, 40)
    end
    world.weapons[1].level = 5
    table.insert(world.weapons, { ["@class"] = "weapons.Moons", level = 4, wait = 0 })
    table.insert(world.weapons, { ["@class"] = "weapons.Storm", level = 3, wait = 0.6, strikes = {} })
  end)
  game:step(40)
  local live = game:world()
  expect.frame(game, "crowd")
  expect.truthy(#live.enemies > 950 and live.kills > 0)
  expect.eq(collide.pairs(list.map(live.enemies, function(each) return with(each, { r = 1 }) end)), {})
  game:seek(7)
  game:seek(40)
  expect.eq(game:world(), live)
end)

local function at_the_kings_entrance()
  return night(function(world) world.seconds, world.enemies = 539.99, { enemy("Bat", -80, 40, 999) } end)
end

test("the king rises and speaks, and skipping ends in the same place", function()
  local watched, skipped = at_the_kings_entrance(), at_the_kings_entrance()
  watched:step(260)
  expect.frame(watched, "king")
  skipped:step(5)
  press(skipped, "tab", 1)
  for _, world in { step_until(watched, function(now) return not now.story end), skipped:world() } do
    expect.eq({ world.story, world.enemies[1].id, world.enemies[1].risen }, { nil, "king", 1 })
  end
  expect.truthy(table.find(skipped:sounds(), "sounds/king.ogg"))
end)

test("beating the king wins, and losing the light loses", function()
  local game = at_the_kings_entrance()
  game:step(5)
  press(game, "tab", 1)
  for outcome, change in { won = { "enemies", 1, "hp" }, lost = { "hero", "hp" } } do
    local ending = sim.load("main.lua", { scene = "play", world = with_in(game:world(), change, 1) })
    expect.eq(step_until(ending, function() return ending:scene() == "results" end).outcome, outcome)
    expect.truthy(ending:saved("best").seconds > 540)
    ending:step(30)
    press(ending, "enter", 30)
    expect.eq({ ending:scene(), ending:world().outcome }, { "play" })
  end
end)
