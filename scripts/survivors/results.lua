-- The scene after a night.

local look = require("look")

local results = {}

local MENU = { id = "results", y = 150, width = 122, items = { { button = "Again" }, { button = "Title" } } }

function results.enter(world)
  -- A player who was still dashing does not mean to choose.
  tween.to({ "slide" }, 0, 0.4, { ease = "quad_out" })
  return with(world, { slide = 24 })
end

function results.tick(world)
  local id = world.slide == 0 and ui.update(MENU)
  if id == "Again" then scene.replace("play", nil, { fade = 0.4, color = look.INK }) end
  if id == "Title" then app.restart() end
  return world
end

function results.draw(world)
  local has_won = world.outcome == "won"
  gfx.screen()
  gfx.rect(0, 0, 480, 270, colors.alpha(look.INK, 0.55))
  look.text(has_won and "Dawn breaks" or "The light goes out", 240, 66, has_won and look.GOLD or look.RED, { size = 24, align = "center" })
  look.text(`{look.clock(world.seconds)}   Level {world.hero.level}   {world.kills} banished`, 240, 104, look.PAPER, { align = "center" })
  ui.draw(with(MENU, { y = MENU.y + world.slide }))
end

return results
