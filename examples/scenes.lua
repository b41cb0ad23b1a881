-- Shows scenes: Space starts a countdown, and Space again covers it with a question, under which its timer holds.

local waiting, counting, asking = {}, {}, {}

function init()
  scene.replace(waiting)
  return { left = 0 }
end

function waiting.tick(world)
  if input.pressed("space") then scene.replace(counting, 9, { fade = 0.5 }) end
  return world
end

function waiting.draw()
  gfx.text("Press Space", 320, 220, 32, colors.darkgray, { align = "center" })
end

local function count(world)
  if world.left == 1 then scene.replace(waiting) end
  return with(world, { left = world.left - 1 })
end

function counting.enter(world, seconds)
  timer.every(1, count)
  return with(world, { left = seconds })
end

function counting.tick(world)
  if input.pressed("space") then scene.push(asking) end
  return world
end

function counting.resume(world, more)
  return with(world, { left = world.left + more })
end

function counting.draw(world)
  gfx.text(world.left, 320, 30, 96, colors.maroon, { align = "center" })
end

local QUESTION = { id = "ask", title = "More time?", items = { { button = "Yes", value = 5 }, { button = "No", value = 0 } } }

function asking.tick(world)
  local id, more = ui.update(QUESTION)
  if id then scene.pop(more) end
  return world
end

function asking.draw()
  ui.draw(QUESTION)
end
