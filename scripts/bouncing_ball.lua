-- A ball that bounces off the walls. Change its speed, its size or its colour: it goes on from where it was.

config = { title = "Bouncing ball", width = 640, height = 480 }

local RADIUS = 20
local SPEED = 220

-- It starts off right and down. From then on, `dx` and `dy` are SPEED or -SPEED.
function init()
  return { x = 20, y = 240, dx = 1, dy = 1 }
end

-- Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
local function move(position, last_speed, size, dt)
  local speed = last_speed < 0 and -SPEED or SPEED
  local moved = position + speed * dt
  if moved < RADIUS then
    return RADIUS, SPEED
  elseif moved > size - RADIUS then
    return size - RADIUS, -SPEED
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
  if dx * world.dx < 0 or dy * world.dy < 0 then
    sound.play({ preset = "blip", wave = "sine" }, { volume = 0.3 })
  end
  return with(world, { x = x, y = y, dx = dx, dy = dy })
end

function draw(world)
  gfx.circle(world.x, world.y, RADIUS, colors.maroon)
end
