-- Shows an on-screen pad of the game's own, each finger's press, and an item in the pause menu. Try it on a phone.

config = {
  actions = { left = "left", right = "right", up = "up", down = "down", grow = "space" },
  touch = {
    { stick = { "left", "right", "up", "down" }, x = 110, y = 370, r = 90 },
    { action = "grow", x = 550, y = 390, r = 60 },
  },
  pause_menu = { { id = "color", choice = "Colour", options = { "maroon", "darkblue", "darkgreen" } } },
}

function init()
  return { pos = vec2(320, 200), radius = 20, color = "maroon", marks = {} }
end

function on_menu(world, _, color)
  return with(world, { color = color })
end

function tick(world, dt)
  return with(world, {
    pos = world.pos + input.vector("left", "right", "up", "down") * 200 * dt,
    radius = input.down("grow") and 40 or 20,
    marks = list.joined(world.marks, input.touches_pressed()),
  })
end

function draw(world)
  for _, mark in ipairs(world.marks) do
    gfx.circle(mark.x, mark.y, 6, colors.gray)
  end
  gfx.circle(world.pos.x, world.pos.y, world.radius, colors[world.color])
end
