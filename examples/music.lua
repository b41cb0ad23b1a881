-- Shows looping music. 1 and 2 cross-fade between tunes, Space pauses, Up and Down set the volume.

local TUNES = { ["1"] = "assets/day.ogg", ["2"] = "assets/night.ogg" }

function init()
  return { tune = TUNES["1"], volume = 0.5, paused = false }
end

function on_key(world, key)
  if key == "up" then return with(world, { volume = math.min(world.volume + 0.125, 1) }) end
  if key == "down" then return with(world, { volume = math.max(world.volume - 0.125, 0) }) end
  if key == "space" then return with(world, { paused = not world.paused }) end
  return with(world, { tune = TUNES[key] or world.tune })
end

-- Asking for the tune that is playing does not start it again, so the music can simply follow the world.
function tick(world)
  sound.music(world.tune, { volume = world.volume, fade = 1 })
  sound.pause_music(world.paused)
  return world
end

function draw(world)
  gfx.text("1 and 2: tunes. Space pauses. Up/Down: volume", 20, 20, 20, colors.darkgray)
  local angle = world.paused and 0 or clock.seconds() * 3
  local mark = vec2(320, 220) + vec.rotate(vec2(30, 0), angle)
  gfx.circle(320, 220, 130, colors.black)
  gfx.circle_outline(320, 220, 95, colors.darkgray, 2)
  gfx.circle(320, 220, 45, colors.maroon)
  gfx.circle(mark.x, mark.y, 6, colors.white)
  gfx.text(world.tune, 320, 370, 20, colors.gray, { align = "center" })
  gfx.rect(190, 415, 260, 16, colors.lightgray)
  gfx.rect(190, 415, 260 * world.volume, 16, colors.lime)
end
