-- Text over the level: the score, the signs and the menus.

local level = require("level")
local menu = require("menu")
local palette = require("palette")

local hud = {}

local WIDTH, HEIGHT, MIDDLE = 320, 180, 160
local LINE = 12
local OUTLINE = { vec2(-1, 0), vec2(1, 0), vec2(0, -1), vec2(0, 1), vec2(1, 1), vec2(-1, 1) }
local COIN = { frame = 36, frame_size = 16 }

-- The font is sharp at multiples of 8.
local function write(text, x, y, color, align, size)
  local options = { font = "art/pixel.ttf", align = align or "left" }
  size = size or 8
  for _, offset in ipairs(OUTLINE) do
    gfx.text(text, x + offset.x * size / 8, y + offset.y * size / 8, size, palette.ink, options)
  end
  gfx.text(text, x, y, size, color, options)
end

local function time_text(seconds)
  local hundredths = math.round(seconds * 100)
  return string.format("%d:%02d.%02d", math.floor(hundredths / 6000), hundredths / 100 % 60, hundredths % 100)
end

local function coins_text(world)
  return world.coins .. "/" .. level.coin_count(world.level)
end

local function draw_panel(top, width, height)
  local left = MIDDLE - width / 2
  gfx.rect(left, top, width, height, colors.alpha(palette.ink, 0.9))
  gfx.rect_outline(left + 2, top + 2, width - 4, height - 4, palette.slate)
end

local function draw_items(world, left, top)
  for index, item in ipairs(menu.items(world)) do
    local y, is_chosen = top + (index - 1) * LINE, index == world.choice
    if is_chosen then write(">", left - 9, y, palette.orange) end
    write(item.label, left, y, is_chosen and palette.gold or palette.mist)
    if item.time then write(time_text(item.time), left + 124, y, palette.mint, "right") end
  end
end

local function draw_title(world)
  write("Foxtrot", MIDDLE, 20, palette.orange, "center", 32)
  draw_panel(62, 156, 61)
  draw_items(world, 102, 71)
  write("Arrows move   Space jumps   Esc pauses", MIDDLE, 166, palette.cream, "center")
end

local function draw_pause(world)
  gfx.rect(0, 0, WIDTH, HEIGHT, colors.alpha(palette.ink, 0.4))
  draw_panel(44, 120, 86)
  write("Paused", MIDDLE, 54, palette.cream, "center", 16)
  draw_items(world, 128, 77)
end

local function draw_results(world)
  local best = world.is_best and "New record!" or time_text(level.best_time(world.level))
  local rows = {
    { "Time", time_text(world.time) },
    { "Best", best },
    { "Coins", coins_text(world) },
    { "Falls", world.falls },
  }
  draw_panel(20, 144, 92 + #menu.items(world) * LINE)
  write(level.FILES[world.level + 1] and "Well run!" or "Home!", MIDDLE, 30, palette.orange, "center", 16)
  for index, row in ipairs(rows) do
    write(row[1], 104, 42 + index * 11, palette.cream)
    write(row[2], 216, 42 + index * 11, palette.mint, "right")
  end
  draw_items(world, 128, 106)
end

local function draw_score(world)
  gfx.sprite("art/tiles.png", 2, 2, COIN)
  write(coins_text(world), 18, 6, palette.cream)
  write(time_text(world.time), WIDTH - 6, 6, palette.cream, "right")
  if world.mode ~= "playing" then return end
  local sign = level.touching(world.level, "sign", world.hero)
  if sign then
    write(sign.properties.text, MIDDLE, 30, palette.cream, "center")
  elseif world.time < 2 then
    write(level.title(world.level), MIDDLE, 30, palette.gold, "center", 16)
  end
end

function hud.draw(world)
  if world.mode == "title" then return draw_title(world) end
  if world.mode == "results" then return draw_results(world) end
  draw_score(world)
  if world.mode == "paused" then draw_pause(world) end
end

return hud
