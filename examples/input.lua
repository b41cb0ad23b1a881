-- Shows the keyboard and mouse. Arrows move, a click jumps there, the wheel resizes, Space recolours.

local COLORS = { colors.maroon, colors.lime, colors.blue }

function init()
  return { pos = vec2(320, 240), radius = 40, presses = 0, last_key = "none" }
end

function on_key(world, key)
  return with(world, { last_key = key })
end

function tick(world, dt)
  local pos = world.pos + input.vector("left", "right", "up", "down") * 240 * dt
  if input.down("mouse_left") then pos = input.mouse() end
  return with(world, {
    pos = pos,
    radius = clamp(world.radius + input.wheel() * 5, 10, 150),
    presses = world.presses + (input.pressed("space") and 1 or 0),
  })
end

function draw(world)
  gfx.circle(world.pos.x, world.pos.y, world.radius, COLORS[world.presses % #COLORS + 1])
  gfx.circle_outline(input.mouse().x, input.mouse().y, 8, colors.gray, 2)
  gfx.text("Try the arrows, Space, a click and the wheel", 20, 20, 20, colors.darkgray)
  gfx.text("Last key: " .. world.last_key, 20, 436, 20, colors.gray)
end
