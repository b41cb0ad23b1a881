-- Text over the level: the score and the signs.

local level = require("level")
local palette = require("palette")

local hud = {}

local WIDTH, MIDDLE = 320, 160
local COIN = { frame = 36, frame_size = 16 }

-- The font is sharp at multiples of 8.
function hud.write(text, x, y, color, align, size)
  size = size or 8
  local outline = { color = palette.ink, thickness = size / 8 }
  gfx.text(text, x, y, size, color, { font = "art/pixel.ttf", smooth = false, align = align, outline = outline })
end

function hud.time_text(seconds)
  local hundredths = math.round(seconds * 100)
  return string.format("%d:%02d.%02d", math.floor(hundredths / 6000), hundredths / 100 % 60, hundredths % 100)
end

function hud.coins_text(world)
  return world.coins .. "/" .. level.coin_count(world.level)
end

function hud.draw(world)
  gfx.screen()
  gfx.sprite("art/tiles.png", 2, 2, COIN)
  hud.write(hud.coins_text(world), 18, 6, palette.cream)
  hud.write(hud.time_text(world.time), WIDTH - 6, 6, palette.cream, "right")
  if world.is_finished then return end
  local sign = level.touching(world.level, "sign", world.hero)
  if sign then
    hud.write(sign.properties.text, MIDDLE, 30, palette.cream, "center")
  elseif world.time < 2 then
    hud.write(level.title(world.level), MIDDLE, 30, palette.gold, "center", 16)
  end
end

return hud
