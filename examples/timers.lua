-- Shows timers that fire once and again and again. Space lights the fuse, and C cuts it.

local FUSE_SECONDS = 2

function init()
  timer.every(0.5, "beat")
  return { beats = 0, fuse = 0, message = "Ready" }
end

-- A timer names its function, so that it runs the newest code after a reload.
function beat(world)
  return with(world, { beats = world.beats + 1 })
end

function explode(world, message)
  return with(world, { message = message })
end

function on_key(world, key)
  if key == "space" then
    timer.cancel(world.fuse)
    return with(world, { fuse = timer.after(FUSE_SECONDS, "explode", "Boom!"), message = "Hiss..." })
  elseif key == "c" and timer.remaining(world.fuse) then
    timer.cancel(world.fuse)
    return with(world, { message = "Phew" })
  end
  return world
end

function tick(world)
  return world
end

function draw(world)
  gfx.text("Space lights the fuse. C cuts it", 20, 20, 20, colors.darkgray)
  local remaining = timer.remaining(world.fuse)
  if remaining ~= nil then
    local spark = 270 + 320 * remaining / FUSE_SECONDS
    gfx.line(180, 220, spark, 220, colors.brown, 6)
    gfx.circle(spark, 220, rand.range(8, 14), colors.orange)
  end
  gfx.circle(180, 220, 90, colors.darkgray)
  gfx.text(world.message, 180, 201, 32, colors.white, { align = "center" })
  for lamp = 0, 3 do
    gfx.circle(230 + lamp * 60, 400, 18, colors.lightgray)
  end
  gfx.circle(230 + world.beats % 4 * 60, 400, 18, colors.lime)
end
