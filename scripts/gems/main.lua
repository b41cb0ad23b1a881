-- Gems: swap two neighbours to line up three. Click or drag, or use the arrows and Space. A pad works too.

local Game = require("game")

config = {
  title = "Gems",
  id = "gamehost-gems",
  background = 0x1a1730,
  smooth = true,
  actions = {
    left = { "left", "pad_left" },
    right = { "right", "pad_right" },
    up = { "up", "pad_up" },
    down = { "down", "pad_down" },
    pick = { "space", "enter", "pad_a" },
  },
}

function init()
  return Game()
end

function tick(frozen, dt)
  local game = thaw(frozen)
  game:update(dt)
  return game
end

function draw(game)
  game:draw()
end
