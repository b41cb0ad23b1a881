-- 50 coloured lights that drift among 500 boxes.

config = { width = 1280, height = 720, background = 0xd8d0c0 }

function init()
  local walls = list.map(list.range(500), function()
    return { x = rand.int(0, 1270), y = rand.int(0, 710), w = rand.int(6, 20), h = rand.int(6, 20) }
  end)
  return { walls = walls }
end

function tick(world) return world end

function draw(world)
  gfx.layer({ clear = 0x101020, mode = "multiply" })
  for n = 0, 49 do
    local drift = vec.rotate(vec2(40, 0), n + clock.seconds())
    gfx.light(64 + n % 10 * 128 + drift.x, 72 + n // 10 * 144 + drift.y, 150, 0x604020 + n * 0x010203, world.walls)
  end
  gfx.pop()
  for _, wall in ipairs(world.walls) do
    gfx.rect(wall.x, wall.y, wall.w, wall.h, 0x4a4a68)
  end
end
