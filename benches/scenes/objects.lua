-- Balls that are changed in place after `thaw`. The benchmark rewrites COUNT and IS_GRAPH.

local COUNT = 10000
local IS_GRAPH = false

function init()
  local world = { balls = {}, bounces = 0 }
  for i = 1, COUNT do
    local ball = { x = i * 37.31 % 624, y = i * 91.77 % 464, dx = i * 13.7 % 240 - 120, dy = i * 29.3 % 240 - 120 }
    if IS_GRAPH then
      ball.parent = world
      function ball.bounced()
        ball.parent.bounces += 1
      end
    end
    world.balls[i] = ball
  end
  return world
end

function tick(frozen, dt)
  local world = thaw(frozen)
  for _, ball in ipairs(world.balls) do
    ball.x, ball.y = ball.x + ball.dx * dt, ball.y + ball.dy * dt
    if ball.y < 0 or ball.y > 464 then
      ball.dy = -ball.dy
    end
    if ball.x < 0 or ball.x > 624 then
      ball.dx = -ball.dx
      if IS_GRAPH then
        ball.bounced()
      end
    end
  end
  return world
end

function draw() end
