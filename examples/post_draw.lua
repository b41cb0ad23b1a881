-- Shows post_draw, which redraws the finished frame: here as a reflection in water. Space calms the ripples.

local SHORE = 300
local MOUNTAINS = { vec2(0, 300), vec2(150, 130), vec2(290, 260), vec2(400, 190), vec2(640, 300) }

function init()
  return { ripple = 8 }
end

function tick(world)
  if input.pressed("space") then return { ripple = 8 - world.ripple } end
  return world
end

function draw(world)
  gfx.clear(0xbfe6ff)
  gfx.circle(450, 170, 70, 0xfffbd0)
  gfx.polygon(MOUNTAINS, 0x2f8558)
  gfx.text("Space turns the ripples on and off", 20, 20, 20, colors.darkgray)
end

function post_draw(world, seconds)
  gfx.sprite("@frame", 0, 0)
  for depth = 0, 178, 2 do
    local shift = math.sin(depth / 5 + seconds * 3) * world.ripple
    local strip = { 10 + shift, SHORE - depth - 2, 620, 2 }
    gfx.sprite("@frame", 0, SHORE + depth, { src = strip, scale = vec2(640 / 620, 1), tint = 0x90c0f0 })
  end
end
