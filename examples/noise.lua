-- Shows noise: clouds that change shape, and hills without end. Left and Right travel, and Space makes new hills.

config = { width = 320, height = 240, scale = 2, background = 0x6fb7e8 }

function init()
  return { x = 0, seed = 1 }
end

function tick(world)
  return {
    x = world.x + input.vector("left", "right", "up", "down").x * 2,
    seed = world.seed + (input.pressed("space") and 1 or 0),
  }
end

local function hills(x, level, seed, color)
  for column = 0, 319 do
    local top = level - 60 * noise.at((x + column) / 120, { seed = seed, octaves = 4 })
    gfx.rect(column, top, 1, 240 - top, color)
  end
end

function draw(world)
  -- Time is the third coordinate.
  for y = 0, 119, 8 do
    for x = 0, 319, 8 do
      local cloud = noise.at(x / 90, y / 40, clock.seconds() / 8, { octaves = 2 })
      gfx.rect(x, y, 8, 8, colors.alpha(colors.white, clamp(cloud * 2, 0, 1)))
    end
  end
  hills(world.x / 3, 130, -world.seed, 0x5a7fa8)
  hills(world.x, 185, world.seed, colors.darkgreen)
end
