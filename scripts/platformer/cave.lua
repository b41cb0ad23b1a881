-- The dark of a cave, and what lights it: the fox, lanterns, coins and glowing plants.

local level = require("level")
local palette = require("palette")

local cave = {}

local DARK, MOUTH = 0x48446c, 64
local GLOWS = { [57] = 0xc060e0, [58] = 0x30b0a0 }

local function light(x, y, radius, color)
  gfx.gradient(x - radius, y - radius, radius * 2, radius * 2, color, colors.black, "radial")
end

local function draw_lights(world, box)
  local map, flicker = level.map(world.level), math.sin(clock.seconds() * 9)
  light(world.hero.x + world.hero.w / 2, world.hero.y + 4, 76 + flicker, palette.cream)
  for _, lantern in ipairs(level.objects(world.level, "checkpoint")) do
    if lantern.x <= world.checkpoint.x then light(lantern.x + 12, lantern.y + 11, 96 + flicker * 2, palette.orange) end
  end
  for _, coin in ipairs(tiles.find(world.coin_layer, box)) do
    light(coin.x + 8, coin.y + 8, 22, palette.gold)
  end
  for _, plant in ipairs(tiles.find(map.layers.scenery, box)) do
    if GLOWS[plant.tile] then light(plant.x + 8, plant.y + 10, 44, GLOWS[plant.tile]) end
  end
end

function cave.draw(world)
  for _, box in ipairs(level.objects(world.level, "cave")) do
    -- White leaves the level as it is, so the dark comes on gradually at each mouth.
    gfx.layer({ mode = "multiply" })
    gfx.clip(box.x, box.y, box.w, box.h)
    gfx.clear(DARK)
    gfx.gradient(box.x, box.y, MOUTH, box.h, colors.white, DARK, "right")
    gfx.gradient(box.x + box.w - MOUTH, box.y, MOUTH, box.h, DARK, colors.white, "right")
    gfx.mode("add")
    draw_lights(world, box)
    gfx.pop()
  end
end

return cave
