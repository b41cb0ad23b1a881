-- A ball that bounces off the walls. Change its speed, its size or its colour: it goes on from where it was.

config = { title = "Bouncing ball", width = 640, height = 480 }

local RADIUS = 20
local SPEED = 220

-- `dx` and `dy` say which way it is going: 1 is right or down, and -1 is left or up.
function init()
  return { x = 20, y = 240, dx = 1, dy = 1 }
end

-- Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
local function move(position, way, size, dt)
  local moved = position + way * SPEED * dt
  if moved < RADIUS then
    return RADIUS, 1
  elseif moved > size - RADIUS then
    return size - RADIUS, -1
  end
  return moved, way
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
