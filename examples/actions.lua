-- Shows actions and gamepads. Arrows, WASD or the left stick move, the right stick aims, Space or A fires.

config = {
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    up = { "up", "w", "pad_up", "pad_stick_up" },
    down = { "down", "s", "pad_down", "pad_stick_down" },
    fire = { "space", "pad_a", "pad_right_trigger" },
  },
}

function init()
  return { pos = vec2(320, 240), aim = vec2(1, 0), shots = 0 }
end

-- Once for each press, whichever device it came from.
function on_action(world, name)
  if name == "fire" then return with(world, { shots = world.shots + 1 }) end
  return world
end

function tick(world, dt)
  local stick = vec2(input.axis("pad_right_x"), input.axis("pad_right_y"))
  return with(world, {
    pos = world.pos + input.vector("left", "right", "up", "down") * 240 * dt,
    aim = vec.length(stick) > 0 and vec.normalize(stick) or world.aim,
  })
end

function draw(world)
  gfx.push()
  gfx.translate(world.pos.x, world.pos.y)
  gfx.rotate(vec.angle(world.aim))
  if input.down("fire") then
    gfx.rect(0, -3, 800, 6, colors.orange)
  end
  gfx.rect(0, -8, 50, 16, colors.darkblue)
  gfx.circle(0, 0, 30, colors.blue)
  gfx.pop()
  gfx.text("Arrows or the sticks steer. Space or A fires", 20, 20, 20, colors.darkgray)
  gfx.text("Shots: " .. world.shots, 20, 436, 20, colors.gray)
end
