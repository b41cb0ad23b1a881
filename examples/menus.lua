-- Shows a menu with every kind of item. Use the keys, a pad, the mouse or a finger.

config = { background = 0x39406b, actions = { jump = { "space", "pad_a" }, fire = { "x", "pad_x" } } }

local function options(world)
  local levels = list.map(list.range(8), function(number)
    return { id = "level", value = number, button = number, disabled = number > 6 }
  end)
  return {
    id = "options",
    title = "Options",
    items = {
      { id = "name", field = "Name", value = world.name, placeholder = "Yours", max_length = 12 },
      { id = "lives", slider = "Lives", value = world.lives, min = 1, max = 9 },
      { id = "speed", choice = "Speed", value = world.speed, options = { "Slow", "Usual", "Fast" } },
      { id = "hard", toggle = "Hard", value = world.hard },
      { binding = "Jump", action = "jump" },
      { binding = "Fire", action = "fire" },
      { label = "Start at level " .. world.level },
      { grid = 4, items = levels },
    },
  }
end

function init()
  return { name = "", lives = 3, speed = "Usual", hard = false, level = 1 }
end

function tick(world)
  local id, value = ui.update(options(world))
  -- A binding changes its action by itself. The other items are named after fields of the world.
  if world[id] == nil then return world end
  return with(world, { [id] = value })
end

function draw(world)
  ui.draw(options(world))
end
