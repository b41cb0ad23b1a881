-- The title scene.

local look = require("look")

local title = {}

local MENU = { id = "title", y = 150, width = 122, items = { { button = "Play" }, { button = "Options" }, { button = "Quit" } } }
local CENTERED = { align = "center" }

function title.tick(world)
  local id = ui.update(MENU)
  if id == "Play" then scene.replace("play") end
  if id == "Options" then app.pause_menu() end
  if id == "Quit" then app.quit() end
  return world
end

function title.draw(world)
  gfx.screen()
  look.text("LAST LIGHT", 240, 46, look.GOLD, { size = 32, align = "center" })
  look.text("Keep the lantern burning until dawn", 240, 88, look.PAPER, CENTERED)
  if world.best.seconds > 0 then
    look.text(`Best {look.clock(world.best.seconds)}, with {world.best.kills} banished`, 240, 230, look.DIM, CENTERED)
  end
  local keys = list.map({ "up", "left", "down", "right" }, function(action) return input.label(action) end)
  look.text(`{table.concat(keys, " ")} to move, {input.label("dash")} to dash`, 240, 250, look.DIM, CENTERED)
  ui.draw(MENU)
end

return title
