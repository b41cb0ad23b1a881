-- Bouncing balls, written as a gamehost author would. The benchmark rewrites COUNT and SHAPE.

-- One step a frame, as fast as frames come. A constant DT keeps the scene the same as LÖVE's.
config = { step = "variable", fps = 0 }

local COUNT = 10000
local SHAPE = "sprites"
local DT = 1 / 60

function init()
  local balls = {}
  for i = 1, COUNT do
    balls[i] = { x = i * 37.31 % 624, y = i * 91.77 % 464, dx = i * 13.7 % 240 - 120, dy = i * 29.3 % 240 - 120 }
  end
  return { balls = balls }
end

local function moved(ball)
  local x, y, dx, dy = ball.x + ball.dx * DT, ball.y + ball.dy * DT, ball.dx, ball.dy
  if x < 0 or x > 624 then
    dx = -dx
  end
  if y < 0 or y > 464 then
    dy = -dy
  end
  return { x = x, y = y, dx = dx, dy = dy }
end

function tick(world)
  return with(world, { balls = list.map(world.balls, moved) })
end

function draw(world)
  for _, ball in ipairs(world.balls) do
    if SHAPE == "sprites" then
      gfx.sprite("sprite.png", ball.x, ball.y)
    else
      gfx.circle(ball.x + 8, ball.y + 8, 8, ball.dx > 0 and colors.maroon or colors.skyblue)
    end
  end
end
