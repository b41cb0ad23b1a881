-- The title scene: the first level goes on behind a menu of them all.

local hud = require("hud")
local level = require("level")
local palette = require("palette")
local play = require("play")

local title = {}

local function menu()
  local items = list.map(level.FILES, function(_, number)
    local best = level.best_time(number)
    return { id = "level", value = number, button = level.title(number), detail = best and hud.time_text(best) }
  end)
  table.insert(items, { row = { { button = "Options" }, { button = "Quit" } } })
  return { id = "title", y = 66, width = 164, items = items }
end

function title.tick(world, dt)
  local id, number = ui.update(menu())
  if id == "level" then app.restart(number) end
  if id == "Options" then app.pause_menu() end
  if id == "Quit" then app.quit() end
  return play.wait(world, dt)
end

function title.draw()
  gfx.screen()
  hud.write("Foxtrot", 160, 20, palette.orange, "center", 32)
  hud.write("Arrows move   Space jumps   Esc pauses", 160, 166, palette.cream, "center")
  ui.draw(menu())
end

return title
