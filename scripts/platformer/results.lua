-- The scene after a level.

local hud = require("hud")
local level = require("level")
local palette = require("palette")
local play = require("play")

local results = {}

local function menu(world)
  local has_next = level.FILES[world.level + 1] ~= nil
  local best = level.best_time(world.level)
  return {
    id = "results",
    title = has_next and "Well run!" or "Home!",
    width = 144,
    items = {
      { label = "Time", detail = hud.time_text(world.time) },
      { label = "Best", detail = world.is_best and "New record!" or hud.time_text(best or world.time), color = palette.mint },
      { label = "Coins", detail = hud.coins_text(world) },
      { label = "Falls", detail = world.falls },
      has_next and { id = "level", value = world.level + 1, button = "Next level" },
      { id = "level", value = world.level, button = "Try again" },
      { id = "title", button = "Title screen" },
    },
  }
end

function results.tick(world, dt)
  local id, number = ui.update(menu(world))
  if id == "level" then app.restart(number) end
  if id == "title" then app.restart() end
  return play.wait(world, dt)
end

function results.draw(world)
  ui.draw(menu(world))
end

return results
