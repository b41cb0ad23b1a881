-- Shows physics: a car on sprung wheels, over hills and through a stack of crates. Left and Right drive.

config = { background = 0xbfe3f5 }

local function hills()
  local points = { 3000, 600, -400, 600 }
  for x = -400, 3000, 40 do
    table.insert(points, x)
    table.insert(points, 380 + math.cos(x / 130) * math.min(math.max(x - 500, 0) / 20, 40))
  end
  return points
end

local function wheel(id, x)
  return { id = id, x = x, y = 360, r = 15, friction = 2 }, { id = id, kind = "wheel", a = "car", b = id, force = 9e7 }
end

function init()
  local back, back_axle = wheel("back", 70)
  local front, front_axle = wheel("front", 130)
  local bodies = {
    { id = "hills", kind = "static", x = 0, y = 0, points = hills() },
    { id = "car", x = 100, y = 340, w = 90, h = 22 },
    back,
    front,
  }
  for n = 0, 3 do
    table.insert(bodies, { id = n, x = 400, y = 370 - n * 20, w = 20, h = 20, density = 0.2 })
  end
  return { space = { gravity = vec2(0, 900), bodies = bodies, joints = { back_axle, front_axle } } }
end

function tick(world)
  local speed = input.vector("left", "right", "up", "down").x * 22
  local joints = list.map(world.space.joints, function(axle) return with(axle, { motor = speed }) end)
  local space = physics.step(with(world.space, { joints = joints }))
  camera.follow(space.bodies[2].x + 120, 280)
  return { space = space }
end

function draw(world)
  gfx.polygon(world.space.bodies[1].points, 0x8fca72)
  gfx.physics(world.space)
end
