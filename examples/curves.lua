-- Shows rounded, curved and shaded shapes. It takes no keys.

local STAR = list.map(list.range(0, 9), function(corner)
  return vec2(560, 150) + vec.rotate(vec2(0, corner % 2 == 0 and -56 or -28), corner * math.pi / 5)
end)
local TRIANGLE = {
  { x = 390, y = 260, color = 0xff0000 },
  { x = 450, y = 400, color = 0x00ff00 },
  { x = 330, y = 400, color = 0x0000ff },
}

function init()
  return { time = 0 }
end

function tick(world, dt)
  return { time = world.time + dt }
end

function draw(world)
  gfx.gradient(0, 0, 640, 480, 0xffffff, 0xbfe6ff)
  gfx.text("Curves and gradients", 20, 20, 20, colors.darkgray)
  gfx.rect(30, 100, 110, 100, colors.maroon, { radius = 22 })
  gfx.rect_outline(42, 112, 86, 76, colors.white, 4, { radius = 12 })
  gfx.ellipse(230, 150, 60, 34, colors.lime)
  gfx.ellipse_outline(230, 150, 34, 56, colors.darkgreen, 5)

  local turned = world.time % 2 * math.pi
  gfx.pie(400, 150, 42, 0, turned, colors.orange)
  gfx.arc(400, 150, 56, 0, turned, colors.brown, 8)
  gfx.polygon_outline(STAR, colors.alpha(colors.violet, 0.6), 9)

  local zigzag = list.map(list.range(0, 5), function(n) return vec2(36 + n * 22, 290 + n % 2 * 80) end)
  gfx.polyline(zigzag, colors.alpha(colors.blue, 0.6), 10)
  gfx.gradient(170, 260, 140, 140, colors.gold, colors.alpha(colors.red, 0), "radial")
  gfx.mesh(TRIANGLE)

  -- The tree is at the left of the sheet's lower half. It sways because its top corners move.
  local sway = math.sin(world.time * 3) * 20
  local top = 64.5 / 128 -- Half a pixel in, or smoothing would bring in the row above.
  local a, b = { x = 490 + sway, y = 260, u = 0, v = top }, { x = 595 + sway, y = 260, u = 0.1875, v = top }
  local c, d = { x = 595, y = 400, u = 0.1875, v = 1 }, { x = 490, y = 400, u = 0, v = 1 }
  gfx.mesh({ a, b, c, a, c, d }, "assets/tiles.png")
end
