local options = {}

local function menu(form)
  return { id = "options", title = "Options", back = "done", items = {
    { id = "name", field = "Name", value = form.name, placeholder = "Who?", max_length = 8 },
    { id = "lives", slider = "Lives", value = form.lives, min = 1, max = 9 },
    { id = "music", toggle = "Music", value = form.music },
    { id = "hat", choice = "Hat", options = { "cap", "crown" }, value = form.hat },
    { id = "keys", binding = "Jump", action = "jump" },
    false,
    { grid = 2, items = { { image = "assets/tiles.png" }, { label = "Sure?" }, { id = "done", button = "Done" }, { button = "Never", disabled = true } } },
  } }
end

function options.enter(world, player)
  ui.focus(menu(world.form), "lives")
  return with(world, { chooser = player })
end

function options.leave(world)
  local last = menu(world.form)
  return with(world, { chooser = nil, menu = { size = ui.size(last), box = ui.box(last, "hat"), focused = (ui.focused(last)) } })
end

function options.tick(world)
  local id, value = ui.update(menu(world.form), world.chooser)
  if id == "keys" then
    save.write("keys", value)
  elseif id == "done" then
    scene.pop(world.form.name, { fade = 0.2 })
  elseif id then
    return with_in(world, { "form", id }, value)
  end
  return world
end

function options.draw(world) ui.draw(menu(world.form)) end

return options
