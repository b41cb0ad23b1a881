-- Shows systems: functions that run every step until they are detached. W turns the wind on and off.

function init()
  systems.attach("fall", 90)
  local flakes = list.map(list.range(120), function() return vec2(rand.int(0, 639), rand.int(0, 479)) end)
  return { flakes = flakes, wind = false }
end

local function drift(world, by)
  local flakes = list.map(world.flakes, function(flake)
    local moved = flake + by
    return vec2(moved.x % 640, moved.y % 480)
  end)
  return with(world, { flakes = flakes })
end

function fall(world, dt, speed)
  return drift(world, vec2(0, speed * dt))
end

function blow(world, dt, speed)
  return drift(world, vec2(speed * dt, 0))
end

function tick(world)
  if not input.pressed("w") then return world end
  if not world.wind then return with(world, { wind = systems.attach("blow", 180) }) end
  systems.detach(world.wind)
  return with(world, { wind = false })
end

function draw(world)
  gfx.clear(0x243b6b)
  for _, flake in ipairs(world.flakes) do
    gfx.circle(flake.x, flake.y, 3, colors.white)
  end
  gfx.text("W turns the wind on and off", 20, 20, 20, colors.skyblue)
end
