-- The lamplighter.

local Object = require("class")

local DASH_SPEED, DASH_SECONDS, DASH_REST, MERCY_SECONDS = 260, 0.16, 1.6, 0.6

local Hero = Object:extend()

function Hero:new()
  self.x, self.y, self.r = 0, 0, 4
  self.hp, self.max_hp, self.speed, self.reach, self.power, self.haste = 100, 100, 62, 30, 1, 1
  self.level, self.xp = 1, 0
  self.heading, self.walked = vec2(1, 0), 0
  -- Seconds left of each.
  self.dash, self.rest, self.mercy = 0, 0, 0
end

function Hero:update(dt)
  local way = input.vector("left", "right", "up", "down")
  local is_moving = way ~= vec2(0, 0)
  self.dash, self.rest, self.mercy = math.max(self.dash - dt, 0), math.max(self.rest - dt, 0), math.max(self.mercy - dt, 0)
  if is_moving and self.dash == 0 then self.heading = vec.normalize(way) end
  if input.pressed("dash") and self.rest == 0 then
    self.dash, self.rest = DASH_SECONDS, DASH_REST
    sound.play("sounds/dash.wav")
  end
  local velocity = way * self.speed
  if self.dash > 0 then
    velocity = self.heading * DASH_SPEED
    fx.emit(self.x, self.y - 5, { count = 3, life = 0.3, speed = 12, sizes = { 3, 1 }, colors = { 0xffd858, 0xc8384a } })
  end
  self.x, self.y = self.x + velocity.x * dt, self.y + velocity.y * dt
  self.walked = is_moving and self.walked + dt or 0
end

function Hero:hurt(damage)
  if self.mercy > 0 or self.dash > 0 then return end
  self.hp, self.mercy = math.max(self.hp - damage, 0), MERCY_SECONDS
  sound.play("sounds/hurt.wav")
  camera.shake(3, 0.25)
  fx.flash(colors.alpha(0xc8384a, 0.25), 0.2)
end

function Hero:heal(amount)
  self.hp = math.min(self.hp + amount, self.max_hp)
end

function Hero:xp_needed()
  return 2 + self.level * 3 + self.level * self.level // 2
end

function Hero:readiness()
  return 1 - self.rest / DASH_REST
end

function Hero:draw()
  gfx.sprite("art/creatures.png", self.x, self.y, {
    frame = self.walked * 9 // 1 % 4,
    frame_size = 16,
    origin = { 8, 13 },
    flip_x = self.heading.x < 0,
    flash = self.mercy * 16 % 2 > 1 and colors.white or nil,
  })
end

return Hero
