-- Logs what its scenes are called for. A message is a list of `scene` calls, and a key tells a scene what to start.
config = { width = 64, height = 48, background = 0xffffff, pause_menu = true }

local function note(world, text)
  return with(world, { log = list.appended(world.log, `{clock.ticks()} {text}`) })
end

function ring(world, text) return note(world, text) end
function again(world) timer.after(0.1, ring, "again") return world end
function system(world) return with(world, { steps = world.steps + 1 }) end

local function start(world)
  world = with(world, { timer = timer.after(0.5, ring, "timer") })
  timer.after(0.45, again)
  tween.to({ "x" }, 30, 0.5)
  sequence.start({ { wait = 0.25 }, { wait = 0.25 }, { call = ring, data = "sequence" } })
  systems.attach(system)
  return world
end

local function new_scene(name, color, left)
  return {
    enter = function(world, data) return note(world, `{name} enter {data or ""}`) end,
    leave = function(world, data) return note(world, `{name} leave {data or ""}`) end,
    resume = function(world, data) return note(world, `{name} resume {data or ""}`) end,
    tick = function(world) return with(world, { ticked = name }) end,
    on_key = function(world, key) return key == "s" and start(world) or note(world, `{name} key {key}`) end,
    on_menu = function(world, id, value) return note(world, `{name} menu {id} {value}`) end,
    draw = function()
      gfx.rect(left, 0, 40, 48, color)
      gfx.translate(100, 0)
    end,
  }
end

red, blue = new_scene("red", 0xff0000, 0), new_scene("blue", 0x0000ff, 20)

function init()
  scene.replace(red, "first")
  return { log = {}, x = 0, steps = 0, timer = 0 }
end

function on_key(world, key)
  if key == "g" then return start(world) end
  if key == "c" then tween.cancel_all() sequence.cancel_all() end
  return key == "k" and note(world, "game key") or world
end

function on_message(world, calls)
  for _, call in calls do scene[call[1]](unpack(call, 2)) end
  return world
end

function tick(world)
  return with(world, { ticked = "game", current = scene.current(), left = timer.remaining(world.timer) })
end
