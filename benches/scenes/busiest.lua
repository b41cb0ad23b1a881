
-- Added to the survivors game: the last full minute, with a thousand enemies and a hero who neither dies nor levels up.
local waves, weapons, enemies = require("waves"), require("weapons"), require("enemies")
local Hero, enter = require("hero"), play.enter

function Hero:xp_needed() return math.huge end

function play.enter(frozen)
  local world = enter(frozen)
  world.seconds, world.hero.hp, world.hero.max_hp = 480, 1e6, 1e6
  world.weapons = { weapons.Sparks(), weapons.Moons(), weapons.Storm() }
  for _, weapon in ipairs(world.weapons) do
    weapon.level = 4
  end
  for count = 1, waves.MOST_ENEMIES do
    waves.spawn(world, count % 3 == 0 and enemies.Skeleton or enemies.Slime)
    world.enemies[count].hp = 2000
  end
  return world
end

function init()
  local world = { best = { seconds = 0, kills = 0 } }
  play.prepare(world)
  scene.replace("play")
  return world
end
