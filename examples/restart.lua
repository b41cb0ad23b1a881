-- Shows restarting, with data for the next level, and quitting. Space fills the bar, R starts over, Q quits.

function init(level)
  return { level = level or 1, presses = 0 }
end

function on_key(world, key)
  if key == "r" then app.restart() end
  if key == "q" then app.quit() end
  if key == "space" then return with(world, { presses = world.presses + 1 }) end
  return world
end

function tick(world)
  if world.presses >= world.level * 3 then app.restart(world.level + 1) end
  return world
end

function draw(world)
  gfx.text("Space fills the bar, R starts over, Q quits", 20, 20, 20, colors.darkgray)
  gfx.text("Level " .. world.level, 320, 140, 60, colors.darkblue, { align = "center" })
  gfx.rect(80, 250, 480, 50, colors.lightgray)
  gfx.rect(80, 250, 480.0 * world.presses / (world.level * 3), 50, colors.lime)
end
