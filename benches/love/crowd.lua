-- benches/scenes/crowd.lua, with a spatial hash, a sort and a particle system.

local DT, CELL = 1 / 60, 10
local image, font = love.graphics.newImage("sprite.png"), love.graphics.newFont(12)
local sparks = love.graphics.newParticleSystem(love.graphics.newImage("spark.png"), 20000)
sparks:setParticleLifetime(1000)
sparks:setSpeed(20, 230)
sparks:setSpread(2 * math.pi)
sparks:setLinearDamping(1)
sparks:emit(20000)

local enemies, sorted = {}, {}
for i = 1, 2000 do
  enemies[i] = { x = i * 37.31 % 624, y = i * 91.77 % 464 }
  sorted[i] = enemies[i]
end

local function separate(a, b)
  local dx, dy = b.x - a.x, b.y - a.y
  if dx * dx + dy * dy >= 100 then return end
  local apart = math.sqrt(dx * dx + dy * dy) + 0.001
  local push = (10 - apart) / apart * 0.4
  a.x, a.y, b.x, b.y = a.x - dx * push, a.y - dy * push, b.x + dx * push, b.y + dy * push
end

local function update()
  local cells = {}
  for _, enemy in ipairs(enemies) do
    local key = math.floor(enemy.y / CELL) * 1000 + math.floor(enemy.x / CELL)
    for row = -1000, 1000, 1000 do
      for near = key + row - 1, key + row + 1 do
        local cell = cells[near]
        for at = 1, cell and #cell or 0 do separate(cell[at], enemy) end
      end
    end
    cells[key] = cells[key] or {}
    table.insert(cells[key], enemy)
  end
  for _, enemy in ipairs(enemies) do
    enemy.x, enemy.y = enemy.x + (320 - enemy.x) * 0.03 * DT, enemy.y + (240 - enemy.y) * 0.03 * DT
  end
  sparks:update(DT)
end

local function is_behind(a, b)
  return a.y < b.y
end

local function draw()
  table.sort(sorted, is_behind)
  love.graphics.setColor(1, 1, 1)
  for _, enemy in ipairs(sorted) do love.graphics.draw(image, enemy.x, enemy.y) end
  love.graphics.draw(sparks, 320, 240)
  love.graphics.setColor(0, 0, 0)
  love.graphics.setFont(font)
  for i = 1, 200 do love.graphics.print(i * 7, enemies[i].x, enemies[i].y) end
end

return { update = update, draw = draw }
