-- A ball that bounces off the walls. Change a number or the colour and save: it goes on from where it was.

config = { title = "Bouncing ball", width = 640, height = 480 }

local RADIUS = 20

function init()
  return { x = 20, y = 240, dx = 220, dy = 220 }
end

-- Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
local function move(position, speed, size, dt)
  local moved = position + speed * dt
  if moved < RADIUS then
    return RADIUS, math.abs(speed)
  elseif moved > size - RADIUS then
    return size - RADIUS, -math.abs(speed)
  end
  return moved, speed
end

function tick(world, dt)
  -- A click or a tap puts the ball there.
  if input.pressed("mouse_left") then
    return with(world, { x = input.mouse().x, y = input.mouse().y })
  end
  local x, dx = move(world.x, world.dx, config.width, dt)
  local y, dy = move(world.y, world.dy, config.height, dt)
  if dx ~= world.dx or dy ~= world.dy then
    sound.play({ preset = "blip", wave = "sine" }, { volume = 0.3 })
  end
  return with(world, { x = x, y = y, dx = dx, dy = dy })
end

function draw(world)
  gfx.circle(world.x, world.y, RADIUS, colors.maroon)
end
