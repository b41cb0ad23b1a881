-- Shows whole-screen effects. F flashes, D dims, S swaps a colour, C cycles the colours, X clears them all.

local RAINBOW = { colors.red, colors.orange, colors.gold, colors.lime, colors.blue, colors.violet }

function init()
  return { last = "none" }
end

function on_key(world, key)
  if key == "f" then
    fx.flash(colors.white, 0.4)
  elseif key == "d" then
    fx.fade_to(colors.black, 0.6, 1)
  elseif key == "s" then
    fx.swap(colors.skyblue, colors.pink)
  elseif key == "c" then
    fx.cycle(RAINBOW, 6)
  elseif key == "x" then
    fx.clear()
  else
    return world
  end
  return { last = key }
end

function tick(world)
  return world
end

function draw(world)
  gfx.rect(0, 64, 640, 356, colors.skyblue)
  local radius = 280
  for _, color in ipairs(RAINBOW) do
    gfx.circle_outline(320, 420, radius, color, 26)
    radius = radius - 25
  end
  gfx.rect(0, 420, 640, 60, colors.darkgreen)
  gfx.text("F flashes, D dims, S swaps, C cycles, X clears", 20, 20, 20, colors.darkgray)
  gfx.text("Last key: " .. world.last, 20, 438, 20, colors.white)
end
