-- The title, pause and results menus. An item is a label and a function from world to world.

local level = require("level")

local menu = {}

function menu.open(world, mode)
  return with(world, { mode = mode, choice = 1 })
end

function menu.pause(world)
  clock.set_paused(true)
  sound.play("sounds/menu.wav")
  return menu.open(world, "paused")
end

local function resume(world)
  clock.set_paused(false)
  return with(world, { mode = "playing" })
end

local function toggle_music(world)
  save.write("music", not save.read("music", true))
  level.play_music(world.level)
  return world
end

local function quit(world)
  app.quit()
  return world
end

-- An item that starts a level, or with no number the title screen.
local function go_to(label, number)
  local function choose(world)
    app.restart(number)
    return world
  end
  return { label = label, choose = choose }
end

function menu.items(world)
  local music = { label = save.read("music", true) and "Music: on" or "Music: off", choose = toggle_music }
  if world.mode == "title" then
    local levels = list.map(level.FILES, function(_, number)
      return with(go_to(level.title(number), number), { time = level.best_time(number) })
    end)
    return list.joined(levels, { music, { label = "Quit", choose = quit } })
  elseif world.mode == "paused" then
    local back = { label = "Resume", choose = resume }
    return { back, go_to("Restart", world.level), music, go_to("Title screen") }
  elseif level.FILES[world.level + 1] then
    return { go_to("Next level", world.level + 1), go_to("Try again", world.level), go_to("Title screen") }
  end
  return { go_to("Title screen"), go_to("Try again", world.level) }
end

function menu.tick(world)
  local items = menu.items(world)
  local move = (input.pressed("down") and 1 or 0) - (input.pressed("up") and 1 or 0)
  if world.mode == "paused" and input.pressed("pause") then
    return resume(world)
  elseif input.pressed("confirm") then
    sound.play("sounds/menu.wav", { pitch = 1.5 })
    return items[world.choice].choose(world)
  elseif move ~= 0 then
    sound.play("sounds/menu.wav")
    return with(world, { choice = (world.choice - 1 + move) % #items + 1 })
  end
  return world
end

return menu
