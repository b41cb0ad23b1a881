-- The scene in which a level is played: what happens when the fox touches something.

local enemies = require("enemies")
local hero = require("hero")
local hud = require("hud")
local level = require("level")
local palette = require("palette")
local particles = require("particles")

local play = { draw = hud.draw }

local STOMP_BOUNCE, SPRING_BOUNCE, HURT_BOUNCE = 280, 450, 220
local RESPAWN_DELAY, RESULTS_DELAY = 0.8, 1.2
local LOOK_AHEAD, CAMERA_LAG = 36, 0.25

local function camera_target(fox)
  return fox.x + fox.facing * LOOK_AHEAD, fox.y
end

function play.start(number)
  local start = level.objects(number, "start")[1]
  local fox, bounds = hero.new(start, 0), level.bounds(number)
  camera.bounds(bounds.x, bounds.y, bounds.w, bounds.h)
  camera.jump(camera_target(fox))
  return {
    level = number,
    hero = fox,
    enemies = enemies.spawn(number),
    coin_layer = level.map(number).layers.coins,
    checkpoint = start,
    last_spring = { id = 0, seconds = 0 },
    coins = 0,
    falls = 0,
    time = 0,
    is_best = false,
    is_finished = false,
  }
end

local function hurt(world)
  sound.play("sounds/hurt.wav")
  camera.shake(4, 0.3)
  timer.after(RESPAWN_DELAY, "play.respawn")
  local fox = with(hero.launch(world.hero, HURT_BOUNCE, false), { hurt = true, squash = 0 })
  particles.burst(hero.feet(fox), palette.orange, 14, 90)
  return with(world, { hero = fox, falls = world.falls + 1 })
end

function play.respawn(world)
  local fox = hero.new(world.checkpoint, world.falls)
  camera.jump(camera_target(fox))
  fx.flash(palette.ink, 0.3)
  return with(world, { hero = fox, enemies = enemies.spawn(world.level) })
end

local function take_coins(world)
  for _, found in ipairs(tiles.find(world.coin_layer, world.hero)) do
    sound.play("sounds/coin.wav", { pitch = 1 + world.coins % 4 * 0.06 })
    world = with(world, { coin_layer = tiles.set(world.coin_layer, found, 0), coins = world.coins + 1 })
    particles.burst(vec2(found.x + 8, found.y + 8), palette.gold, 6, 55)
  end
  return world
end

local function use_springs(world)
  local spring = level.touching(world.level, "spring", world.hero)
  if not spring or world.hero.vy < 0 then return world end
  sound.play("sounds/spring.wav")
  return with(world, {
    hero = hero.launch(world.hero, SPRING_BOUNCE, true),
    last_spring = { id = spring.id, seconds = clock.seconds() },
  })
end

-- A lantern is lit by passing it at any height, so that a leap cannot miss it.
local function light_checkpoints(world)
  for _, lantern in ipairs(level.objects(world.level, "checkpoint")) do
    if lantern.x > world.checkpoint.x and world.hero.x + world.hero.w > lantern.x then
      sound.play("sounds/checkpoint.wav")
      world = with(world, { checkpoint = lantern })
      particles.burst(vec2(lantern.x + 12, lantern.y + 10), palette.gold, 12, 70)
    end
  end
  return world
end

local function meet_danger(world, before)
  if level.hurts(world.level, world.hero) then return hurt(world) end
  local enemy, index = list.find(world.enemies, function(it) return collide.overlaps(it, world.hero) end)
  if not enemy then return world end
  if not enemies.is_stomped(enemy, before) then return hurt(world) end
  sound.play("sounds/stomp.wav")
  camera.shake(2, 0.15)
  local fox = hero.launch(world.hero, STOMP_BOUNCE, false)
  particles.burst(hero.feet(fox), palette.red, 12, 80)
  return with(world, { hero = fox, enemies = list.removed(world.enemies, index) })
end

local function reach_goal(world)
  local goal = level.objects(world.level, "goal")[1]
  if world.hero.hurt or world.hero.x + world.hero.w < goal.x then return world end
  sound.stop_music(0.2)
  sound.play("sounds/goal.wav")
  timer.after(RESULTS_DELAY, "play.show_results")
  for _, color in ipairs({ palette.gold, palette.red, palette.mint }) do
    particles.burst(vec2(goal.x + 8, goal.y), color, 16, 130)
  end
  return with(world, { is_finished = true, is_best = level.record_time(world.level, world.time) })
end

function play.show_results(world)
  scene.replace("results")
  return world
end

local function move_everything(world, controls, dt)
  local before = world.hero
  local fox = before.hurt and hero.tumble(before, dt) or hero.move(before, controls, world.level, dt)
  if fox.grounded and not before.grounded then
    sound.play("sounds/land.wav")
    particles.burst(hero.feet(fox), palette.cream, 5, 30)
  end
  return with(world, { hero = fox, enemies = enemies.move(world.enemies, world.level) })
end

-- The level goes on behind a menu, with nobody at the controls.
function play.wait(world, dt)
  return move_everything(world, hero.HANDS_OFF, dt)
end

function play.tick(world, dt)
  if world.is_finished then return play.wait(world, dt) end
  local before = world.hero
  world = move_everything(with(world, { time = world.time + dt }), hero.read_controls(), dt)
  if before.hurt then return world end
  local x, y = camera_target(world.hero)
  camera.follow(x, y, CAMERA_LAG)
  world = light_checkpoints(use_springs(take_coins(world)))
  return reach_goal(meet_danger(world, before))
end

return play
