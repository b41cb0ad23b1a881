-- The one choice that the main game cannot make as well: a step for each frame.

config = { step = "variable", width = 64, height = 16 }

function init()
  timer.every(0.1, "beat")
  return { x = 0, seconds = 0, beats = 0 }
end

function beat(world)
  return { x = world.x, seconds = world.seconds, beats = world.beats + 1 }
end

function tick(world, dt)
  return { x = world.x + 30 * dt, seconds = clock.seconds(), beats = world.beats }
end

function draw(world)
  gfx.circle(world.x, 8, 4, colors.maroon)
end
