-- The benchmark's scenes, written as a LÖVE author would: tables changed in place, and automatic batching.
-- Arguments: a scene ("sprites", "circles", "ball", "particles", "crt", "crowd" or "heap") and the frames to run. It
-- prints each frame's times.

local DT = 1 / 60
local shape, frames, image
local balls, times = {}, {}

local particles, crt, scene

local function update()
  if particles then
    particles:update(DT)
  end
  for _, ball in ipairs(balls) do
    ball.x, ball.y = ball.x + ball.dx * DT, ball.y + ball.dy * DT
    if ball.x < 0 or ball.x > 624 then
      ball.dx = -ball.dx
    end
    if ball.y < 0 or ball.y > 464 then
      ball.dy = -ball.dy
    end
  end
end

local function draw()
  if particles then
    love.graphics.draw(particles, 320, 240)
  elseif crt then
    love.graphics.setShader(crt)
    love.graphics.draw(scene)
    love.graphics.setShader()
  end
  for _, ball in ipairs(balls) do
    if shape == "sprites" then
      love.graphics.draw(image, ball.x, ball.y)
    else
      if ball.dx > 0 then
        love.graphics.setColor(190 / 255, 33 / 255, 55 / 255)
      else
        love.graphics.setColor(102 / 255, 191 / 255, 1)
      end
      love.graphics.circle("fill", ball.x + 8, ball.y + 8, shape == "ball" and 20 or 8)
    end
  end
end

-- LÖVE's own loop, with clocks in it and without its sleep.
function love.run()
  shape, frames = arg[2], tonumber(arg[3])
  -- Nearest filtering is the faster on software OpenGL, and puts sprites on whole pixels as gamehost does.
  love.graphics.setDefaultFilter("nearest")
  image = shape == "sprites" and love.graphics.newImage("sprite.png")
  if shape == "particles" then
    particles = love.graphics.newParticleSystem(love.graphics.newImage("spark.png"), 100000)
    particles:setParticleLifetime(1000)
    particles:setSpeed(20, 230)
    particles:setSpread(2 * math.pi)
    particles:setLinearDamping(1)
    particles:setColors(1, 1, 1, 1, 1, 1, 1, 0)
    particles:emit(100000)
  elseif shape == "crt" then
    love.window.setMode(640, 360, { vsync = 0 })
    crt, scene = love.graphics.newShader("crt.glsl"), love.graphics.newImage("scene.png")
    scene:setFilter("linear")
  elseif shape == "crowd" or shape == "heap" then
    update, draw = require(shape).update, require(shape).draw
  end
  for i = 1, ({ ball = 1, sprites = 10000, circles = 10000 })[shape] or 0 do
    balls[i] = { x = i * 37.31 % 624, y = i * 91.77 % 464, dx = i * 13.7 % 240 - 120, dy = i * 29.3 % 240 - 120 }
  end
  return function()
    local started = love.timer.getTime()
    love.event.pump()
    love.graphics.clear(245 / 255, 245 / 255, 245 / 255)
    local cpu_started = love.timer.getTime()
    update()
    draw()
    local cpu = love.timer.getTime() - cpu_started
    if #times == frames then
      love.graphics.captureScreenshot(function(picture)
        assert(io.open("love.png", "wb")):write(picture:encode("png"):getString())
      end)
    end
    love.graphics.present()
    if #times == frames then
      print(table.concat(times, "\n"))
      return 0
    elseif #times == 0 then
      print("shown")
      io.stdout:flush()
    end
    table.insert(times, (love.timer.getTime() - started) .. " " .. cpu)
  end
end
