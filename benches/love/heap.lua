-- benches/scenes/heap.lua, on Box2D.

local COLUMNS = 50
local WIDTH = COLUMNS * 18 + 20
love.physics.setMeter(32)
local world = love.physics.newWorld(0, 900)

local function add(kind, x, y, shape)
  local body = love.physics.newBody(world, x, y, kind)
  love.physics.newFixture(body, shape):setFriction(0.5)
  return body
end

local box = love.physics.newRectangleShape
add("static", WIDTH / 2, 10, box(WIDTH + 40, 20))
add("static", -10, -400, box(20, 800))
add("static", WIDTH + 10, -400, box(20, 800))
add("kinematic", WIDTH / 2, -40, box(60, 8)):setAngularVelocity(1)
for i = 0, 999 do
  local shape = i % 3 == 0 and love.physics.newCircleShape(7) or box(12, 12)
  add("dynamic", 12 + i % COLUMNS * 18 + i % 7, -80 - math.floor(i / COLUMNS) * 18, shape)
end

return { update = function() world:update(1 / 60) end, draw = function() end }
