-- Last Light: keep a lantern burning until dawn.

local look = require("look")
local play = require("play")
local view = require("view")
require("cards")
require("results")
require("story")
require("title")

config = {
  title = "Last Light",
  id = "gamehost-last-light",
  width = 480,
  height = 270,
  scale = 2,
  pixel_art = true,
  low_res = true,
  background = 0x1a1426,
  actions = {
    left = { "a", "left", "pad_stick_left", "pad_left" },
    right = { "d", "right", "pad_stick_right", "pad_right" },
    up = { "w", "up", "pad_stick_up", "pad_up" },
    down = { "s", "down", "pad_stick_down", "pad_down" },
    dash = { "space", "pad_a" },
    skip = { "tab", "pad_b" },
  },
  pause_menu = true,
  theme = {
    font = "art/pixel.ttf",
    size = 8,
    smooth = false,
    image = "art/panel.png",
    border = 4,
    row_height = 18,
    item = colors.alpha(look.PAPER, 0.06),
    text = look.PAPER,
    accent = look.GOLD,
    focus_text = look.INK,
    sounds = { move = "sounds/menu.wav", choose = "sounds/choose.wav", back = "sounds/menu.wav" },
  },
}

function init()
  local world = { best = save.read("best", { seconds = 0, kills = 0 }) }
  play.prepare(world)
  sound.volume(0.6, "music")
  sound.volume(0.8, "effects")
  sound.music("sounds/dusk.ogg", { fade = 1 })
  scene.replace("title")
  return world
end

function draw(world)
  view.field(world)
  if scene.current() == "play" or scene.current() == "cards" then view.hud(world) end
end

function check_world(world)
  if world.hero.hp > world.hero.max_hp then return "the hero has too much health" end
  if world.story and not sequence.running(world.story.id) then return "the cutscene ended, and did not say so" end
  return true
end
