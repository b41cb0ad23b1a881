-- Boxes and balls in a pit, which a paddle stirs so that none sleeps. The benchmark rewrites COUNT.

local COUNT = 1000
local COLUMNS = COUNT / 20

function init()
  local width = COLUMNS * 18 + 20
  local bodies = {
    { id = "floor", kind = "static", x = width / 2, y = 10, w = width + 40, h = 20 },
    { id = "left", kind = "static", x = -10, y = -400, w = 20, h = 800 },
    { id = "right", kind = "static", x = width + 10, y = -400, w = 20, h = 800 },
    { id = "paddle", kind = "kinematic", x = width / 2, y = -40, w = 60, h = 8, spin = 1 },
  }
  for i = 0, COUNT - 1 do
    local x, y = 12 + i % COLUMNS * 18 + i % 7, -80 - i // COLUMNS * 18
    table.insert(bodies, i % 3 == 0 and { id = i, x = x, y = y, r = 7 } or { id = i, x = x, y = y, w = 12, h = 12 })
  end
  return { gravity = vec2(0, 900), bodies = bodies }
end

function tick(space)
  return physics.step(space)
end

function draw() end
