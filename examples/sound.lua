-- Shows tones, sound files and loops. 1 to 8 play notes, a click plays a coin, holding Space runs an engine.

local NOTES = { 262, 294, 330, 349, 392, 440, 494, 523 }

function init()
  return { engine = 0, revs = 1 }
end

function tick(world, dt)
  for number, hertz in ipairs(NOTES) do
    if input.pressed(tostring(number)) then sound.tone(hertz, 0.25, "triangle") end
  end
  if input.pressed("mouse_left") then
    sound.play("assets/coin.wav", { pan = clamp(input.mouse().x / 320 - 1, -1, 1) })
  end
  if input.pressed("space") or not input.down("space") then sound.stop(world.engine) end
  if input.pressed("space") then
    return { engine = sound.play("assets/engine.wav", { looping = true, volume = 0.6 }), revs = 1 }
  elseif input.down("space") then
    sound.set(world.engine, { pitch = world.revs })
    return with(world, { revs = math.min(world.revs + dt, 3) })
  end
  return with(world, { revs = 1 })
end

function draw(world)
  gfx.text("1 to 8: notes. Click: a coin. Hold Space: an engine", 20, 20, 20, colors.darkgray)
  gfx.rect(36, 106, 568, 228, colors.darkgray)
  for number = 1, 8 do
    local color = input.down("" .. number) and colors.gold or colors.white
    gfx.rect(number * 70 - 28, 112, 66, 216, color)
    gfx.text(number, number * 70 + 5, 285, 24, colors.gray, { align = "center" })
  end
  gfx.rect(36, 380, 568, 24, colors.lightgray)
  gfx.rect(36, 380, 284 * (world.revs - 1), 24, colors.maroon)
end
