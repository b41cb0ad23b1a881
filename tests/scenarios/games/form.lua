-- Runs the menu in `world.menu`, gives its items their new values, and tells where they are.
config = { players = 2, actions = { jump = { "space", "pad_a" }, fire = { "x", "z" } } }

function init()
  return { used = {}, menu = { id = "m", items = { { id = "go", button = "Go" }, { id = "n", slider = "N", value = 0.5 } } } }
end

function on_message(world, changes) return with(world, changes) end

function tick(frozen)
  local world = thaw(frozen)
  clock.set_paused(true)
  if world.is_closed then return world end
  local id, value = ui.update(world.menu, world.player)
  if id then table.insert(world.used, { id, value }) end
  assert(not ui.update(world.menu, world.player), "a step's input was taken twice")
  world.boxes = { panel = ui.box(world.menu) }
  for _, item in world.menu.items do
    if item.id == id and item.value ~= nil and not item.button then item.value = value end
    if item.id then world.boxes[item.id] = ui.box(world.menu, item.id) end
  end
  world.focus, world.size = ui.focused(world.menu), ui.size(world.menu)
  if world.focus then world.focused_box = ui.box(world.menu, ui.focused(world.menu)) end
  world.bindings = { input.bindings("jump", 1), input.bindings("fire", 1), input.bindings("jump", 2) }
  return world
end

function draw(world)
  gfx.translate(100, 100)
  ui.draw(world.menu)
end
