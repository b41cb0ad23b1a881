-- Last Light: keep a lantern burning until dawn.

local cards = require("cards")
local menus = require("menus")
local play = require("play")
local settings = require("settings")
local story = require("story")
local view = require("view")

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
    move_left = { "a", "left", "pad_stick_left", "pad_left" },
    move_right = { "d", "right", "pad_stick_right", "pad_right" },
    move_up = { "w", "up", "pad_stick_up", "pad_up" },
    move_down = { "s", "down", "pad_stick_down", "pad_down" },
    dash = { "space", "pad_a" },
    -- These cannot be rebound, so that no choice of keys can lock a player out of the menus.
    menu_left = { "left", "a", "pad_left", "pad_stick_left" },
    menu_right = { "right", "d", "pad_right", "pad_stick_right" },
    menu_up = { "up", "w", "pad_up", "pad_stick_up" },
    menu_down = { "down", "s", "pad_down", "pad_stick_down" },
    confirm = { "enter", "space", "pad_a" },
    back = { "escape", "pad_b", "pad_start" },
  },
}

function init()
  local world = { settings = settings.load(), best = save.read("best", { seconds = 0, kills = 0 }), mouse = input.mouse() }
  play.prepare(world)
  menus.open(world, menus.title)
  sound.music("sounds/dusk.ogg", { fade = 1 })
  return world
end

function tick(frozen, dt)
  local world = thaw(frozen)
  world.has_mouse_moved, world.mouse = input.mouse() ~= world.mouse, input.mouse()
  if world.menu then
    menus.update(world)
  elseif world.cards then
    cards.update(world)
  elseif world.story then
    story.update(world)
  elseif input.pressed("back") then
    menus.open(world, menus.pause)
  else
    play.update(world, dt)
    if world.outcome then menus.open(world, menus.results) end
  end
  return world
end

function draw(world)
  view.field(world)
  gfx.screen()
  view.hud(world)
  if world.story then story.draw(world) end
  if world.cards then cards.draw(world) end
  if world.menu then menus.draw(world) end
end

function check_world(world)
  if world.hero.hp > world.hero.max_hp then return "the hero has too much health" end
  if world.story and not sequence.running(world.story.id) then return "the cutscene ended, and did not say so" end
  return true
end
