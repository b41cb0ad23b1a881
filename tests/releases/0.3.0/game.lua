-- Uses what this release added. game.rhai does the same.

local bodies, facts, objects = require("lib.bodies"), require("lib.facts"), require("lib.objects")
require("scenes.play")
require("scenes.options")

config = {
  id = "third",
  width = 240,
  height = 160,
  players = 3,
  actions = { left = { "pad_stick_left" }, right = { "pad_stick_right" }, jump = { "space", "pad_a" } },
  keyboards = { { left = "a", right = "d" }, { left = "left", right = "right" } },
  theme = { size = 9, accent = "#6ee7d8", panel = "#203040", sounds = { move = { preset = "blip" }, back = false } },
  pause_menu = {
    { id = "hard", toggle = "Hard" },
    { id = "speed", slider = "Speed", value = 1, min = 1, max = 5 },
    { id = "hat", choice = "Hat", options = { "cap", "crown" }, value = "cap" },
    { id = "skip", button = "Skip" },
  },
  touch = { { stick = { "left", "right", "up", "down" }, x = 40, y = 120, r = 30 }, { action = "jump", label = "Hop", x = 200, y = 120, r = 20 } },
}

local SONG = { tempo = 132, tracks = { "o5 l8 e g a4 [c d]2", { notes = "o2 c2 g2", wave = "triangle", pan = -0.5 } } }

local function noted(world, line) return with(world, { log = list.appended(world.log, line) }) end

-- The saves, and what comes of using them.
local function kept()
  local own, mine, space = save.read("everything"), save.read("mine"), save.read("space")
  return {
    own = own,
    used = own and objects.used(own),
    chain = objects.length(save.read("chain")),
    tiles = mine and facts.of_layer(mine),
    space = space,
    jump = input.bindings("jump"),
    jumps = save.read("jumps", 0),
  }
end

function init()
  input.bind("jump", save.read("keys", input.bindings("jump")))
  sound.music(SONG)
  sound.filter("effects", { lowpass = 4000, echo = 0.3, echo_time = 0.1, reverb = 0.2 })
  scene.replace("scenes.play", 40)

  local own = objects.make()
  local pet, step = own.hero.pet, 3
  timer.every(0.4, function(world) return with(world, { rings = world.rings + step + pet.legs }) end)
  systems.attach(function(world) return with(world, { beat = sound.beat() * step }) end)
  return {
    kept = kept(),
    facts = facts.all(),
    own = own,
    rings = 0,
    card = { y = 0 },
    dots = {},
    log = {},
    chosen = {},
    form = { name = "", lives = 3, music = true, hat = "cap" },
  }
end

function on_join(world, player)
  local dot = { x = 50 * player, jumps = save.read("jumps", 0, player) }
  return noted(with_in(world, { "dots", `p{player}` }, dot), `{players.name(player)} joins`)
end

function on_leave(world, player)
  return noted(with(world, { dots = without(world.dots, `p{player}`) }), `{players.name(player)} leaves`)
end

function on_menu(world, id, value, player)
  print(`{id} is {value}`)
  return noted(with_in(world, { "chosen", id }, value), `{player} sets {id}`)
end

function on_text(world, text, player) return noted(world, `{player} types {text}`) end

function on_message(world, message, player)
  app.send({ from = player, did = message })
  if message == "dig" then
    return with(world, { mine = facts.dug(), chain = objects.chain(250) })
  elseif message == "save" then
    save.write("everything", world.own)
    save.write("mine", world.mine)
    save.write("chain", world.chain)
    save.write("space", world.space)
    -- Printed, it is too deep for many a reader of JSON.
    return with(world, { chain = nil })
  elseif message == "physics" then
    return with(world, { space = save.read("space") or bodies.make() })
  elseif message == "rebind" then
    input.bind("jump", { "k", "pad_x" }, player)
  elseif message == "modules" then
    sound.music("assets/two_notes.mod")
    sound.music("assets/two_notes.xm", { tempo = 90 })
  elseif message == "cancel" then
    tween.cancel_all()
    sequence.cancel_all()
  elseif message == "quit" then
    app.quit()
  end
  return world
end

function tick(world)
  for _, finger in input.touches_pressed() do world = noted(world, `finger {finger.id} lands`) end
  for _, finger in input.touches_released() do world = noted(world, `finger {finger.id} lifts`) end
  if world.mine and clock.ticks() % 20 == 0 then
    local mine = tiles.set(world.mine, vec2(clock.ticks() / 5 % 280, 62), 2)
    world = with(world, { mine = mine, tiles = facts.of_layer(mine) })
  end
  if world.space then world = with(world, bodies.step(world.space)) end
  return with(world, { own = objects.step(world.own), scene = scene.current() })
end
