-- Foxtrot: run to the flag. Arrows or WASD move, Space jumps, Escape pauses. A pad works too.

local level = require("level")
local menu = require("menu")
local play = require("play")
local view = require("view")

config = {
  title = "Foxtrot",
  id = "gamehost-foxtrot",
  icon = "art/icon.png",
  width = 320,
  height = 180,
  scale = 3,
  pixel_art = true,
  smooth = true,
  background = 0x241b3a,
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    up = { "up", "w", "pad_up", "pad_stick_up" },
    down = { "down", "s", "pad_down", "pad_stick_down" },
    jump = { "space", "z", "up", "w", "pad_a" },
    confirm = { "space", "z", "enter", "pad_a" },
    pause = { "escape", "p", "pad_start" },
  },
}

-- The menus pass a level's number to `app.restart`. Without one, this is the title screen.
function init(number)
  local world = play.start(number or 1)
  level.play_music(world.level)
  if not number then return menu.open(world, "title") end
  fx.flash(config.background, 0.4)
  return world
end

function tick(world, dt)
  if world.mode == "playing" then
    if input.pressed("pause") then return menu.pause(world) end
    return play.tick(world, dt)
  elseif world.mode == "paused" then
    return menu.tick(world)
  elseif world.mode == "cheering" then
    return play.wait(world, dt)
  end
  return menu.tick(play.wait(world, dt))
end

function draw(world)
  view.draw(world)
end

function check_world(world)
  local hero = world.hero
  if hero.hurt then return end
  if hero.x < 0 or hero.x + hero.w > level.bounds(world.level).w then return "the hero left the level" end
  local ground = level.map(world.level).layers.ground
  for _, found in ipairs(tiles.find(ground, hero)) do
    if not tiles.properties(ground, found.tile).one_way then return "the hero is inside the ground" end
  end
end
