-- Shows the one file that .preview.json names.

local order = assets.json(".preview.json")
local path, kind = order.path, order.kind

config = { background = colors.black, pixel_art = kind == "map" or kind == "sheet", touch = false }

local CENTRED = { align = "center" }

function init()
  return { clicks = 0 }
end

function tick(world)
  if not input.pressed("mouse_left") then
    return world
  end
  if kind == "sound" or (kind == "module" and path:lower():match("%.json$")) then
    sound.play(path)
  elseif kind == "module" and world.clicks % 2 == 0 then
    sound.music(path)
  elseif kind == "module" then
    sound.stop_music()
  end
  return { clicks = world.clicks + 1 }
end

local function fit(size)
  local zoom = math.min(600 / size.x, 410 / size.y)
  zoom = zoom > 3 and math.floor(zoom) or zoom
  gfx.translate(320 - size.x * zoom / 2, 225 - size.y * zoom / 2)
  gfx.scale(zoom)
  gfx.rect(0, 0, size.x, size.y, "#2e3341")
end

local function caption(text)
  gfx.text(text, 320, 448, 20, colors.lightgray, CENTRED)
end

local function draw_map(clicks)
  local levels = assets.map(path).levels or {}
  local level = #levels > 1 and levels[clicks % #levels + 1] or nil
  local map = assets.map(path, level)
  caption(level and level .. ". Click for the next level" or map.width .. " × " .. map.height .. " tiles")
  fit(vec2(map.width * map.tile_width, map.height * map.tile_height))
  gfx.map(path, { level = level })
end

local function draw_sheet()
  local size = assets.image_size(path)
  caption(size.x .. " × " .. size.y)
  fit(size)
  gfx.sprite(path, 0, 0, { time = clock.seconds() })
end

local function draw_font()
  local y = 30
  for _, size in ipairs({ 16, 24, 32, 48 }) do
    local text, options = "Five boxing wizards jump quickly. 0123456789", { font = path, wrap = 580 }
    gfx.text(text, 30, y, size, colors.white, options)
    y = y + gfx.text_size(text, size, options).y + 16
  end
end

function draw(world)
  if kind == "map" then
    draw_map(world.clicks)
  elseif kind == "sheet" then
    draw_sheet()
  elseif kind == "font" then
    draw_font()
  else
    gfx.circle(320, 220, 70, "#ffb347")
    gfx.polygon({ vec2(298, 185), vec2(358, 220), vec2(298, 255) }, "#14171f")
    caption("Click to listen")
  end
end
