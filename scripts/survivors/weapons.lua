-- Weapons fire by themselves. Each card of one raises its level.

local Object = require("class")

local Weapon = Object:extend()

function Weapon:new()
  self.level, self.wait = 1, 0.3
end

function Weapon:update(world, dt)
  self.wait = self.wait - dt * world.hero.haste
  if self.wait <= 0 then
    self.wait = self.period
    self:fire(world)
  end
end

function Weapon.draw() end

local function touched(world, circles, each)
  local found = collide.pairs(circles, world.enemies)
  for at = 1, #found, 2 do
    each(world.enemies[found[at + 1]], circles[found[at]])
  end
end

local function within(world, radius)
  local near = {}
  touched(world, { { x = world.hero.x, y = world.hero.y, r = radius } }, function(enemy) table.insert(near, enemy) end)
  return near
end

local Sparks = Weapon:extend({ title = "Sparks", icon = 3, period = 0.75, about = "Fly at the nearest foes. More of them, and they pierce." })

function Sparks:new()
  Weapon.new(self)
  self.shots = {}
end

function Sparks:fire(world)
  local hero = world.hero
  local targets = list.sorted_by(within(world, 150), function(enemy) return vec.distance(enemy, hero) end)
  for place = 1, #targets > 0 and self.level or 0 do
    local target = targets[(place - 1) % #targets + 1]
    local angle = vec.angle(vec2(target.x - hero.x, target.y - hero.y)) + (place - 1) // #targets * 0.15
    table.insert(self.shots, { x = hero.x, y = hero.y, r = 3, rotation = angle, life = 1.1, hits = 1 + self.level // 2 })
  end
  if #targets > 0 then sound.play("sounds/shoot.wav", { pitch = rand.range(0.9, 1.1) }) end
end

function Sparks:update(world, dt)
  Weapon.update(self, world, dt)
  for _, shot in ipairs(self.shots) do
    shot.x, shot.y = shot.x + math.cos(shot.rotation) * 170 * dt, shot.y + math.sin(shot.rotation) * 170 * dt
    shot.life = shot.life - dt
  end
  touched(world, self.shots, function(enemy, shot)
    if shot.hits > 0 and enemy.flash == 0 then
      shot.hits = shot.hits - 1
      enemy:hurt(world, 10 + self.level * 2, 4)
    end
  end)
  self.shots = list.filter(self.shots, function(shot) return shot.life > 0 and shot.hits > 0 end)
end

function Sparks:draw()
  gfx.sprites("art/things.png", self.shots, { frame = self.icon, frame_size = 16, origin = { 8, 8 } })
end

local Moons = Weapon:extend({ title = "Moons", icon = 4, period = 0.12, about = "Blades that circle you. One more, and a wider ring." })

function Moons:blades(world)
  return list.map(list.range(self.level + 1), function(place)
    local angle, radius = world.seconds * 3 + place / (self.level + 1) * 2 * math.pi, 30 + self.level * 3
    return { x = world.hero.x + math.cos(angle) * radius, y = world.hero.y + math.sin(angle) * radius, r = 8, rotation = angle * 3 }
  end)
end

function Moons:fire(world)
  touched(world, self:blades(world), function(enemy) enemy:hurt(world, 7 + self.level, 6) end)
end

function Moons:draw(world)
  gfx.sprites("art/things.png", self:blades(world), { frame = self.icon, frame_size = 16, origin = { 8, 8 } })
end

local Halo = Weapon:extend({ title = "Halo", icon = 6, period = 1.1, about = "A ring of fire that throws back all who come near." })

function Halo:radius()
  return 26 + self.level * 7
end

function Halo:fire(world)
  for _, enemy in ipairs(within(world, self:radius())) do
    enemy:hurt(world, 4 + self.level * 2, 9)
  end
end

function Halo:draw(world)
  local share = clamp((self.period - self.wait) * 3, 0, 1)
  gfx.circle_outline(world.hero.x, world.hero.y, self:radius() * ease.quad_out(share), colors.alpha(0xffd858, 1 - share * 0.85), 2)
end

local Storm = Weapon:extend({ title = "Storm", icon = 7, period = 2.2, about = "Lightning strikes the crowd. One more bolt each time." })

function Storm:new()
  Weapon.new(self)
  self.strikes = {}
end

function Storm:fire(world)
  local near = within(world, 130)
  self.strikes = {}
  for _ = 1, #near > 0 and self.level or 0 do
    local target = rand.pick(near)
    table.insert(self.strikes, { x = target.x, y = target.y, r = 16 + self.level * 2 })
    fx.emit(target.x, target.y, { count = 24, life = 0.4, speed = { 20, 90 }, sizes = { 2, 1 }, colors = { 0xffffff, 0x58a8f0 } })
  end
  touched(world, self.strikes, function(enemy) enemy:hurt(world, 24 + self.level * 4, 2) end)
  if #near > 0 then sound.play("sounds/thunder.wav", { volume = 0.35, pitch = 1.8 }) end
end

function Storm:draw()
  for _, strike in ipairs(self.wait > self.period - 0.15 and self.strikes or {}) do
    local points = list.map(list.range(0, 8), function(bend) return vec2(strike.x + rand.range(-1, 1) * math.min(bend * 4, 9), strike.y - bend * 18) end)
    gfx.polyline(points, 0xa8f0f0, 2)
  end
end

return { Sparks = Sparks, Moons = Moons, Halo = Halo, Storm = Storm }
