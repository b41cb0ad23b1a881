-- Shows the game's clock. Space pauses, R resets, Up and Down change the speed, T changes the tick rate.

function init()
  return { seconds = 0 }
end

function on_key(world, key)
  if key == "space" then clock.set_paused(not clock.paused()) end
  if key == "r" then clock.reset() end
  if key == "up" then clock.set_scale(math.min(clock.scale() * 2, 8)) end
  if key == "down" then clock.set_scale(math.max(clock.scale() / 2, 0.25)) end
  if key == "t" then clock.set_rate(clock.rate() == 60 and 10 or 60) end
  return world
end

function tick(world)
  return { seconds = clock.seconds() }
end

local function draw_reading(label, value, y)
  gfx.text(label, 390, y, 22, colors.gray)
  gfx.text(value, 600, y, 22, colors.black, { align = "right" })
end

function draw(world)
  gfx.text("Space pauses, R resets, Up/Down: speed, T: rate", 20, 20, 20, colors.darkgray)
  local hand = vec.rotate(vec2(0, -115), world.seconds * math.pi / 5)
  gfx.circle(190, 250, 140, colors.white)
  gfx.circle_outline(190, 250, 140, colors.darkblue, 8)
  gfx.line(190, 250, 190 + hand.x, 250 + hand.y, colors.maroon, 6)
  gfx.circle(190, 250, 10, colors.maroon)
  draw_reading("Seconds", math.floor(world.seconds), 175)
  draw_reading("Ticks", clock.ticks(), 215)
  draw_reading("Rate", clock.rate(), 255)
  draw_reading("Speed", clock.scale(), 295)
end
