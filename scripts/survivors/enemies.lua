-- What comes out of the dark. A class has the numbers of its kind, and an instance only what changes.

local Object = require("class")

local FLASH_SECONDS = 0.1
local ORIGIN = { 8, 13 }

local Enemy = Object:extend({ radius = 5, health = 10, speed = 22, bite = 8, xp = 1, weight = 1, frame = 4, color = 0x68c060 })

function Enemy:new(x, y, toughness)
  self.x, self.y, self.r = x, y, self.radius
  self.hp, self.flash, self.phase = self.health * toughness, 0, rand.range(0, 6)
end

-- `dx` and `dy` are the direction of the hero.
function Enemy:move(dx, dy, dt)
  self.x, self.y = self.x + dx * self.speed * dt, self.y + dy * self.speed * dt
end

function Enemy:update(world, dt)
  local dx, dy = world.hero.x - self.x, world.hero.y - self.y
  local distance = math.max(math.sqrt(dx * dx + dy * dy), 1)
  self.phase, self.flash = self.phase + dt, math.max(self.flash - dt, 0)
  self:move(dx / distance, dy / distance, dt, world)
  if distance < self.r + world.hero.r then
    world.hero:hurt(self.bite)
  elseif distance > 340 then
    -- One that was left behind comes back from ahead.
    self.x, self.y = world.hero.x + dx / distance * 290, world.hero.y + dy / distance * 290
  end
end

function Enemy:hurt(world, damage, push)
  if self.hp <= 0 then return end
  local dealt = math.round(damage * world.hero.power * rand.range(0.85, 1.15))
  local away = vec.normalize(vec2(self.x - world.hero.x, self.y - world.hero.y)) * (push / self.weight)
  self.hp, self.flash, self.x, self.y = self.hp - dealt, FLASH_SECONDS, self.x + away.x, self.y + away.y
  table.insert(world.numbers, { x = self.x, y = self.y - 14, amount = dealt, age = 0 })
end

function Enemy:draw(world)
  gfx.sprite("art/creatures.png", self.x, self.y, {
    frame = self.frame + self.phase * 4 // 1 % 2,
    frame_size = 16,
    origin = ORIGIN,
    flip_x = self.x > world.hero.x,
    flash = self.flash > 0 and colors.white or nil,
  })
end

local Slime = Enemy:extend()

function Slime:move(dx, dy, dt)
  Enemy.move(self, dx, dy, dt * (self.phase % 1 < 0.5 and 1.7 or 0.3))
end

local Bat = Enemy:extend({ radius = 4, health = 6, speed = 40, bite = 5, weight = 0.6, frame = 6, color = 0xa060d0 })

function Bat:move(dx, dy, dt)
  local swerve = math.sin(self.phase * 3) * 0.8
  Enemy.move(self, dx - dy * swerve, dy + dx * swerve, dt)
end

local Skeleton = Enemy:extend({ health = 24, speed = 27, bite = 11, xp = 2, weight = 1.5, frame = 8, color = 0xf4ecd8 })

-- It drifts, and then lunges.
local Wisp = Enemy:extend({ health = 16, speed = 20, bite = 10, xp = 2, frame = 10, color = 0xa8f0f0 })

function Wisp:move(dx, dy, dt)
  Enemy.move(self, dx, dy, dt * (self.phase % 3 < 0.5 and 4.5 or 0.8))
end

local Brute = Enemy:extend({ radius = 7, health = 110, speed = 19, bite = 20, xp = 8, weight = 6, frame = 12, color = 0x9898b0 })

local King = Enemy:extend({ radius = 12, health = 9000, speed = 30, bite = 28, xp = 0, weight = 1000, color = 0xa060d0 })

function King:new(x, y)
  Enemy.new(self, x, y, 1)
  -- The cutscene finds him by his id, and raises him out of the ground.
  self.id, self.risen, self.volley = "king", 0, 2
end

function King:move(dx, dy, dt, world)
  local is_angry = self.hp < self.health / 2
  Enemy.move(self, dx, dy, dt * (self.phase % 6 < 0.8 and 3.6 or 1))
  self.volley = self.volley - dt
  if self.volley <= 0 then
    local count = is_angry and 18 or 11
    self.volley = is_angry and 1.9 or 2.8
    for place = 1, count do
      local velocity = vec.rotate(vec2(dx, dy) * 62, place / count * 2 * math.pi)
      table.insert(world.curses, { x = self.x, y = self.y - 8, r = 3, velocity = velocity, life = 5 })
    end
    sound.play("sounds/dash.wav", { pitch = 0.5 })
  end
end

function King:draw()
  local height = math.ceil(32 * self.risen)
  if height < 1 then return end
  gfx.sprite("art/king.png", self.x - 16, self.y + 3 - height, {
    src = { self.phase * 3 // 1 % 2 * 32, 0, 32, height },
    flash = self.flash > 0 and colors.alpha(colors.white, 0.6) or nil,
  })
end

return { Slime = Slime, Bat = Bat, Skeleton = Skeleton, Wisp = Wisp, Brute = Brute, King = King }
