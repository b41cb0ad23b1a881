-- Logs each handler as it runs, with where the camera is at the time.
config = { id = "order", actions = { jump = "space" } }

local function note(world, what)
  return list.appended(world, string.format("%d %s %d", clock.ticks(), what, camera.position().x))
end

function init()
  camera.jump(0, 0)
  timer.after(0, "ring")
  systems.attach("fall")
  return {}
end

function tick(world)
  camera.follow(100, 0)
  return note(world, "tick")
end

function on_key(world) return note(world, "on_key") end
function on_action(world) return note(world, "on_action") end
function on_text(world) return note(world, "on_text") end
function fall(world) return note(world, "system") end
function ring(world) return note(world, "timer") end

function check_world()
  save.write("judged", note(save.read("judged", {}), "check_world"))
end

function stop_when()
  save.write("judged", note(save.read("judged"), "stop_when"))
  return clock.ticks() == 3
end

function draw() end
