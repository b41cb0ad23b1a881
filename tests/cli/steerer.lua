-- It steers by W and D, and takes text. Tab opens and closes a field.

function init() return { log = "", name = "", age = 0, asks = false } end

function draw() end

function on_text(world, text)
  print(world.log .. text)
  return with(world, { log = world.log .. text })
end

function on_key(world, key)
  if key == "tab" then return with(world, { asks = not world.asks, age = 0 }) end
  return #key == 1 and on_text(world, "<" .. key .. ">") or world
end

function tick(world)
  local is_moving = { input.down("w"), input.down("d") }
  if world.age == 30 then print(world.asks and "has a field" or world.name == "" and "steering" or "has no field") end
  local _, name
  if world.asks then _, name = ui.update({ id = "menu", items = { { field = "Name", value = world.name } } }) end
  if name then print("name " .. name) end
  return with(world, { age = world.age + 1, name = name or world.name, is_moving = is_moving })
end
