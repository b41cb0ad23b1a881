-- Foxtrot: run to the flag. Arrows or WASD move, Space jumps, Escape pauses. A pad or a phone works too.

local level = require("level")
local palette = require("palette")
local play = require("play")
local view = require("view")
require("results")
require("title")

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
    down = { "down", "s", "pad_down", "pad_stick_down" },
    jump = { "space", "z", "up", "w", "pad_a" },
  },
  pause_menu = { { id = "retry", button = "Try this level again" } },
  theme = {
    font = "art/pixel.ttf",
    size = 8,
    smooth = false,
    panel = colors.alpha(palette.ink, 0.92),
    text = palette.mist,
    accent = palette.gold,
    focus_text = palette.ink,
    sounds = { move = "sounds/menu.wav", choose = "sounds/menu.wav", back = "sounds/menu.wav" },
  },
}

-- The menus pass a level's number to `app.restart`. Without one, this is the title screen.
function init(number)
  local world = play.start(number or 1)
  level.play_music(world.level)
  scene.replace(number and "play" or "title", nil, { fade = number and 0.8 or 0, color = config.background })
  return world
end

function on_menu(world)
  app.restart(world.level)
  return world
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
