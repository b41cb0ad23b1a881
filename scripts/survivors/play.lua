-- The scene in which a night is played, and its rules.

local Hero = require("hero")
local waves = require("waves")
local weapons = require("weapons")

local play = { NUMBER_SECONDS = 0.6 }

local MOST_NUMBERS, MOST_EMBERS = 80, 250
local EMBER, LARGE_EMBER, HEART = 0, 1, 2

function play.prepare(world)
  world.hero, world.weapons, world.taken = Hero(), { weapons.Sparks() }, { Sparks = 1 }
  world.enemies, world.curses, world.pickups, world.numbers = {}, {}, {}, {}
  world.seconds, world.kills, world.due, world.has_met_king, world.outcome = 0, 0, 0, false, nil
  camera.jump(0, 0)
end

function play.enter(frozen)
  local world = thaw(frozen)
  play.prepare(world)
  fx.clear()
  sound.music("sounds/night.ogg", { fade = 1 })
  return world
end

local function finish(world, outcome)
  world.outcome = outcome
  scene.replace("results")
  if world.seconds > world.best.seconds then
    world.best = { seconds = world.seconds, kills = world.kills }
    save.write("best", world.best)
  end
  sound.play(outcome == "won" and "sounds/win.wav" or "sounds/lose.wav")
  sound.music("sounds/dusk.ogg", { fade = 2 })
end

-- Each of two that overlap gives way by the other's share of their weight.
local function push_apart(crowd)
  local found = collide.pairs(crowd)
  for at = 1, #found, 2 do
    local a, b = crowd[found[at]], crowd[found[at + 1]]
    local dx, dy = b.x - a.x, b.y - a.y
    local distance = math.max(math.sqrt(dx * dx + dy * dy), 0.01)
    local push = (a.r + b.r - distance) / distance * 0.5 / (a.weight + b.weight)
    a.x, a.y = a.x - dx * push * b.weight, a.y - dy * push * b.weight
    b.x, b.y = b.x + dx * push * a.weight, b.y + dy * push * a.weight
  end
end

local function drop(world, enemy)
  if rand.chance(0.006) then
    table.insert(world.pickups, { x = enemy.x, y = enemy.y, frame = HEART, xp = 0 })
    return
  end
  -- When the ground is full, the oldest ember joins the newest, so that none is lost.
  local xp = enemy.xp + (#world.pickups >= MOST_EMBERS and table.remove(world.pickups, 1).xp or 0)
  table.insert(world.pickups, { x = enemy.x, y = enemy.y, frame = xp > 4 and LARGE_EMBER or EMBER, xp = xp })
end

local function bury(world)
  local before = #world.enemies
  world.enemies = list.filter(world.enemies, function(enemy)
    if enemy.hp > 0 then return true end
    fx.emit(enemy.x, enemy.y - 4, { count = enemy.r * 2, life = { 0.2, 0.5 }, speed = { 15, 60 }, gravity = 120, sizes = { 2, 1 }, colors = { enemy.color } })
    drop(world, enemy)
    if enemy.id == "king" then finish(world, "won") end
    return false
  end)
  world.kills = world.kills + before - #world.enemies
  if #world.enemies < before then sound.play("sounds/hit.wav", { pitch = rand.range(0.8, 1.2) }) end
end

local function gather(world, dt)
  local hero, before = world.hero, #world.pickups
  world.pickups = list.filter(world.pickups, function(pickup)
    local dx, dy = hero.x - pickup.x, hero.y - pickup.y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance < 6 then
      hero.xp = hero.xp + pickup.xp
      hero:heal(pickup.frame == HEART and 30 or 0)
      return false
    end
    pickup.is_drawn_in = pickup.is_drawn_in or distance < hero.reach
    if pickup.is_drawn_in then pickup.x, pickup.y = pickup.x + dx / distance * 170 * dt, pickup.y + dy / distance * 170 * dt end
    return true
  end)
  if #world.pickups < before then sound.play("sounds/gem.wav", { pitch = 0.8 + math.min(hero.xp / hero:xp_needed(), 1) * 0.6 }) end
end

local function move_curses(world, dt)
  world.curses = list.filter(world.curses, function(curse)
    curse.x, curse.y, curse.life = curse.x + curse.velocity.x * dt, curse.y + curse.velocity.y * dt, curse.life - dt
    if collide.circles(curse, curse.r, world.hero, world.hero.r) then world.hero:hurt(14) end
    return curse.life > 0
  end)
end

local function age_numbers(world, dt)
  local first = #world.numbers - MOST_NUMBERS
  world.numbers = list.filter(world.numbers, function(number, place)
    number.age = number.age + dt
    return place > first and number.age < play.NUMBER_SECONDS
  end)
end

function play.tick(frozen, dt)
  local world = thaw(frozen)
  local hero = world.hero
  world.seconds = world.seconds + dt
  hero:update(dt)
  waves.update(world, dt)
  for _, enemy in ipairs(world.enemies) do
    enemy:update(world, dt)
  end
  push_apart(world.enemies)
  for _, weapon in ipairs(world.weapons) do
    weapon:update(world, dt)
  end
  move_curses(world, dt)
  bury(world)
  gather(world, dt)
  age_numbers(world, dt)
  camera.follow(hero.x, hero.y, 0.1)

  if world.outcome then
    return world
  elseif hero.hp == 0 then
    finish(world, "lost")
  elseif hero.xp >= hero:xp_needed() then
    hero.xp, hero.level = hero.xp - hero:xp_needed(), hero.level + 1
    scene.push("cards")
  elseif world.seconds >= waves.KING_AT and not world.has_met_king then
    world.has_met_king = true
    scene.push("story")
  end
  return world
end

return play
