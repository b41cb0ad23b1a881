-- Shows images: cut from a sheet, scaled, turned, flipped and tinted. Space flips the tree.

config = { width = 320, height = 240, scale = 2, pixel_art = true, background = 0xcdeeea }

local SHEET = "assets/tiles.png"
local TREE = { 0, 64, 48, 64 }

function init()
  return { angle = 0, flipped = false }
end

function tick(world, dt)
  local flipped = world.flipped
  if input.pressed("space") then flipped = not flipped end
  return { angle = world.angle + dt, flipped = flipped }
end

function draw(world)
  gfx.text("Space flips the tree", 10, 8, 12, colors.darkgray)
  gfx.sprite(SHEET, 32, 30)
  gfx.sprite(SHEET, 30, 168, { src = TREE, flip_x = world.flipped })
  gfx.sprite(SHEET, 95, 168, { src = TREE, tint = colors.alpha(colors.orange, 0.7) })
  gfx.sprite(SHEET, 160, 176, { frame = 36, frame_size = 16, scale = 3 })
  gfx.sprite(SHEET, 255, 198, { src = TREE, origin = vec2(24, 32), rotation = world.angle })
end
