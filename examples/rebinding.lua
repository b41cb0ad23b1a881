-- Shows rebinding: press Tab, and then the key or button that should jump. The choice is saved.

config = { id = "rebinding", actions = { jump = { "space", "pad_a" } } }

function init()
  input.bind("jump", save.read("jump", input.bindings("jump")))
  return { is_listening = false, jumps = 0 }
end

function tick(world)
  local chosen = world.is_listening and input.last_pressed()
  if chosen then
    input.bind("jump", chosen)
    save.write("jump", input.bindings("jump"))
    return with(world, { is_listening = false })
  end
  if input.pressed("tab") then return with(world, { is_listening = true }) end
  if input.pressed("jump") then return with(world, { jumps = world.jumps + 1 }) end
  return world
end

function draw(world)
  local prompt = world.is_listening and "Press the new key" or input.label("jump") .. " jumps. Tab changes that"
  gfx.text(prompt, 20, 20, 24, colors.darkgray)
  gfx.text("Jumps: " .. world.jumps, 20, 60, 24, colors.darkgray)
end
