-- Uses the whole API, and keeps what it returns in the world. Keys set off the calls that change the state.

local facts = require("lib.facts")
local picture = require("lib/picture")

config = {
  title = "Release 0.1.0",
  id = "Release 0.1.0",
  width = 240,
  height = 160,
  background = "#203040",
  fps = 50,
  tick_rate = 50,
  step = "fixed",
  max_steps_per_frame = 4,
  smooth = true,
  pixel_art = true,
  scale = 2,
  fullscreen = false,
  show_metrics = false,
  icon = "assets/hero.png",
  actions = { jump = { "space", "pad_a" }, east = { "right", "pad_stick_right" } },
}

function noted(world, entry)
  return with(world, { log = list.appended(world.log, { clock.ticks(), entry }) })
end

function dice()
  local first = { rand.float(), rand.range(-2, 2), rand.int(1, 1000), rand.chance(0.5) }
  return { first, rand.pick({ "a", "b", "c" }), rand.shuffled({ 1, 2, 3, 4, 5 }) }
end

function init(data)
  local level = assets.map("assets/level.tmx")
  local world = {
    facts = facts.gather(level),
    ground = tiles.set(level.layers.ground, vec2(70, 20), 16),
    saved = { save.read("everything", "none"), save.read("My best", 0), save.read("con") == nil },
    dice = dice(),
    log = {},
    x = 100,
    beats = 0,
    drift = 0,
    sum = 0,
    done = false,
    slow = timer.after(3, "ring", { bell = vec2(1, 2) }),
    system = systems.attach("drift", { speed = 25 }),
  }
  timer.every(0.25, "facts.count", 2)
  if data ~= nil then world = noted(world, data) end
  return world
end

function ring(world, data)
  return noted(world, { "ring", data })
end

function drift(world, dt, data)
  return with(world, { drift = world.drift + data.speed * dt })
end

function tick(world, dt)
  world = thaw(world, 1)
  local way = input.vector("left", "east", "up", "down")
  local view = camera.position()
  local far = camera.to_world(10, 20)
  local near = camera.to_screen(vec2(10, 20))
  world.x += way.x * 50 * dt
  world.now = {
    time = { clock.ticks(), clock.seconds(), clock.dt(), clock.rate(), clock.scale(), clock.paused() },
    held = { input.down("east"), input.down("mouse_left"), input.down("pad2_b"), input.down("any") },
    axes = { input.axis("pad_left_x"), input.axis("pad1_left_y"), input.axis("pad2_right_trigger") },
    mouse = input.mouse(),
    camera = { facts.rounded(view.x / 100), facts.rounded(far.y / 100), facts.rounded(near.x / 100) },
  }
  -- Every step counts, and not only those that a replay checks.
  local seen = world.now.camera[1] + world.now.camera[2] + facts.rounded(world.now.axes[1])
  world.sum = (world.sum * 31 + seen + rand.int(0, 99) + 100000) % 1000003
  if input.pressed("pad2_b") then world = noted(world, "pad 2 down") end
  if input.released("mouse_left") then world = noted(world, input.mouse()) end
  if input.wheel() ~= 0 then world = noted(world, input.wheel()) end
  return world
end

function start_effects()
  camera.jump(110, 80)
  camera.bounds(-40, -20, 400, 300)
  camera.follow(150, 90, 0.5)
  camera.zoom(1.25, 2)
  camera.shake(3, 2)
  fx.flash(colors.white, 1)
  fx.fade_to(colors.darkblue, 0.25, 2)
  fx.swap(colors.red, colors.magenta)
  fx.cycle({ colors.blue, colors.pink, colors.orange }, 3)
end

function end_effects()
  camera.bounds()
  camera.follow(120, 80)
  camera.zoom(1)
  fx.clear()
end

function make_sounds()
  local id = sound.play("assets/coin.wav", { volume = 0.5, pitch = 2, pan = -1, looping = true })
  sound.set(id, { volume = 1, pitch = 0.5, pan = 1, looping = false })
  sound.stop(id)
  sound.stop(sound.play("assets/coin.wav"))
  sound.music("assets/day.ogg", { volume = 0.5, fade = 1 })
  sound.pause_music(true)
  sound.pause_music(false)
  sound.stop_music(0.5)
  sound.stop_music()
  sound.stop(sound.tone(440, 0.1))
  for _, wave in { "square", "sine", "triangle", "saw", "noise" } do
    sound.tone(220, 0.1, wave)
  end
  sound.volume(0.5)
end

function write_saves(world)
  local twice = { hp = 3 }
  local everything = {
    plain = { true, false, "é \"text\"\n", 3, -0.1, 1e300, 9007199254740991, {} },
    endless = { math.huge, -math.huge, 0 / 0 },
    sparse = { [1] = "a", [5] = "b", [-2] = "c", name = "d" },
    bytes = "\255\0",
    place = vec2(1.5, -0.1),
    repeated = { twice, twice },
    ground = world.ground,
  }
  save.write("everything", everything)
  save.write("My best", 120)
  save.write("con", true)
  save.write("gone", 1)
  save.write("gone", nil)
end

function change_window()
  app.set_fps(30)
  app.set_fullscreen(false)
  app.show_cursor(false)
end

function stop_schedule(world)
  local left = timer.remaining(world.slow)
  timer.cancel(world.slow)
  systems.detach(world.system)
  return noted(world, { facts.rounded(left or -1), timer.remaining(world.slow) == nil })
end

function on_key(world, key)
  if key == "e" then start_effects() end
  if key == "x" then end_effects() end
  if key == "m" then make_sounds() end
  if key == "s" then write_saves(world) end
  if key == "w" then change_window() end
  if key == "t" then world = stop_schedule(world) end
  if key == "c" then timer.cancel_all() end
  if key == "1" then clock.set_rate(40) end
  if key == "2" then clock.set_scale(2) end
  if key == "3" then clock.reset() end
  if key == "4" then clock.set_paused(clock.paused() == false) end
  if key == "5" then rand.seed(99) end
  if key == "r" then app.restart({ level = 2, sum = world.sum }) end
  if key == "q" then app.quit() end
  if key == "escape" then world = with(world, { done = true }) end
  if key == "b" then world = with(world, { beats = -100 }) end
  return noted(world, key)
end

function on_action(world, name)
  return noted(world, { "action", name })
end

function on_text(world, text)
  return noted(world, { "text", text })
end

function on_reload(world)
  return noted(world, "reloaded")
end

function on_quit(world)
  save.write("last", world.sum)
end

function stop_when(world)
  return world.done
end

function check_world(world)
  if world.beats < 0 then return "the beats ran backwards" end
  return true
end

function draw(world, alpha, previous)
  picture.paint(world, alpha, previous)
end

function post_draw(world, seconds)
  gfx.sprite("@frame", 0, 0)
  gfx.sprite("@frame", 200, 130, { scale = 0.125 })
  gfx.rect(0, 157, seconds * 20, 3, colors.white)
end
