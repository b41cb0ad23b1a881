-- Brink. Shove the others off a floor that is falling away. The first to win five rounds takes the match.

local match = require("match")
local scenes = require("scenes")
local view = require("view")

config = {
  title = "Brink",
  id = "gamehost-brink",
  width = 800,
  height = 600,
  background = 0x0f1024,
  smooth = true,
  players = 4,
  pause_menu = true,
  theme = { panel = 0x24265a, accent = 0xf28fe0, size = 22 },
  actions = {
    left = { "pad_stick_left", "pad_left" },
    right = { "pad_stick_right", "pad_right" },
    up = { "pad_stick_up", "pad_up" },
    down = { "pad_stick_down", "pad_down" },
    dash = { "pad_a" },
    brace = { "pad_b", "pad_x" },
  },
  keyboards = {
    { left = "a", right = "d", up = "w", down = "s", dash = "space", brace = "e" },
    { left = "left", right = "right", up = "up", down = "down", dash = "enter", brace = "slash" },
  },
}

function init()
  scene.replace(scenes.lobby)
  return match.new()
end

function on_join(world, player)
  world = thaw(world)
  match.join(world, player)
  return world
end

function on_leave(world, player)
  world = thaw(world)
  match.leave(world, player)
  return world
end

function on_action(world, _, player)
  return table.find(world.bench, player) and on_join(world, player) or world
end

function draw(world)
  view.draw(world)
end

function check_world(world)
  local people = list.filter(world.rivals, function(rival) return not rival.is_bot end)
  assert(#people + #world.bench == #players.list(), "the match and the room disagree about who is playing")
  for _, rival in world.rivals do
    assert(rival.score <= match.ROUNDS_TO_WIN, "the match went on after it was won")
    assert(not rival.is_bot or #people == 1, "a bot is playing among people")
  end
end
