function init()
  return {
    sub = new_sub(320),
    pearl = new_pearl(),
  }
end

function tick(world, dt)
  world = thaw(world)
  world.sub = steer(world.sub, dt)
  if touches(world.sub, world.pearl) then
    world.sub = collect(world.sub)
    world.pearl = new_pearl()
  end
  return world
end

function draw(world)
  draw_sea()
  gfx.circle(world.pearl.x, world.pearl.y, 10, colors.white)
  draw_sub(world.sub.x, world.sub.y)
  gfx.text("Pearls: " .. world.sub.pearls, 16, 14, 26, "#0b1f4b")
end

function draw_sea()
  -- The water, the sky, and two banks of sand.
  gfx.gradient(0, 0, 640, 480, "#2a9fd6", "#0b1f4b")
  gfx.rect(0, 0, 640, 60, "#c9eeff")
  gfx.ellipse(150, 490, 300, 50, "#b08d57")
  gfx.ellipse(520, 495, 280, 45, "#d9b777")
  for n = 1, 12 do
    draw_weed(n * 53 - 25, 5 + n % 3 * 3)
  end
end

function draw_sub(x, y)
  gfx.circle(x, y, 22, colors.gold)
  gfx.circle(x, y - 2, 11, colors.skyblue)
end

function new_sub(x)
  return { x = x, y = 60, pearls = 0 }
end

function steer(sub, dt)
  local step = 220 * dt
  if input.down("left") then sub.x -= step end
  if input.down("right") then sub.x += step end
  if input.down("up") then sub.y -= step end
  if input.down("down") then sub.y += step end
  sub.x = clamp(sub.x, 24, 616)
  sub.y = clamp(sub.y, 60, 440)
  return sub
end

function new_pearl()
  return { x = rand.range(40, 600), y = rand.range(160, 430) }
end

function touches(a, b)
  return vec.distance(a, b) < 36
end

function collect(sub)
  sub.pearls += 1
  return sub
end

function draw_weed(x, leaves)
  for n = 1, leaves do
    local sway = math.sin(clock.seconds() + x + n * 0.6) * n
    gfx.ellipse(x + sway, 486 - n * 12, 5, 10, "#2fa866")
  end
end
