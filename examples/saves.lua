-- Shows values that last from one run to the next. Space scores, and X forgets the best score.

-- The id names the folder that saves go in.
config = { id = "gamehost-saves-example" }

function init()
  local visits = save.read("visits", 0) + 1
  save.write("visits", visits)
  return { visits = visits, score = 0, best = save.read("best", 0) }
end

function on_key(world, key)
  if key == "space" then
    local score = world.score + 1
    if score > world.best then save.write("best", score) end
    return with(world, { score = score, best = math.max(score, world.best) })
  elseif key == "x" then
    save.write("best", nil)
    return with(world, { score = 0, best = 0 })
  end
  return world
end

function tick(world)
  return world
end

function draw(world)
  gfx.text("Space scores, X forgets. Close it and come back", 20, 20, 20, colors.darkgray)
  gfx.text(world.score, 320, 130, 120, colors.maroon, { align = "center" })
  gfx.text("Best: " .. world.best, 320, 290, 32, colors.darkblue, { align = "center" })
  gfx.text("Visit " .. world.visits, 320, 340, 20, colors.gray, { align = "center" })
end
