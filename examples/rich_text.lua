-- Shows coloured spans, typing, outlines, shadows, spacing, fallback fonts and a bitmap font. Space types it again.

config = { background = 0x3b3866 }

local SPEECH = {
  "Take the ",
  { text = "golden key", color = colors.gold },
  " to the tower before dusk, and beware of the ",
  { text = "hedgehogs", color = colors.pink },
  ".",
}

function init()
  return { shown = 0 }
end

function tick(world, dt)
  return { shown = input.pressed("space") and 0 or world.shown + dt * 30 }
end

function draw(world)
  local fancy = { font = "assets/LeckerliOne-Regular.ttf", outline = colors.white, shadow = colors.black }
  gfx.text("Victory", 30, 20, 72, colors.red, fancy)
  gfx.text("SPACE", 30, 130, 20, colors.skyblue, { shadow = { color = colors.black, offset = 3 } })
  gfx.text("types it again", 110, 130, 20, colors.skyblue, { spacing = 4 })
  gfx.text("Fading as one", 360, 50, 36, colors.alpha(colors.white, 0.5), { outline = { thickness = 4 } })

  -- The bitmap font has only capitals and digits, so the rest comes from the next in the list.
  local fonts = { "assets/arcade.fnt", "assets/pixel.ttf" }
  gfx.text("SCORE 1280 points", 30, 200, 40, colors.white, { font = fonts, smooth = false })

  gfx.rect(20, 310, 600, 150, 0x241b3a, { radius = 16 })
  gfx.text(SPEECH, 44, 328, 30, colors.white, { wrap = 552, reveal = world.shown })
end
