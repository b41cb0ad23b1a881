function init()
  return { sub = new_sub(320) }
end

function tick(world, dt)
  world = thaw(world)
  world.sub = steer(world.sub, dt)
  return world
end

function draw(world)
  draw_sea()
  draw_sub(world.sub.x, world.sub.y)
end

function draw_sea()
  -- The water, the sky, and two banks of sand.
  gfx.gradient(0, 0, 640, 480, "#2a9fd6", "#0b1f4b")
  gfx.rect(0, 0, 640, 60, "#c9eeff")
  gfx.ellipse(150, 490, 300, 50, "#b08d57")
  gfx.ellipse(520, 495, 280, 45, "#d9b777")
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
