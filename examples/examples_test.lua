-- Plays each example in both languages. In a script of input, a string is an event and a number is steps.

local function play(file, script, options)
  local game = sim.load(file, options)
  for _, item in ipairs(script) do
    if type(item) == "number" then game:step(item) else game:input(item) end
  end
  return game
end

local function example(name, claim, script, check, options)
  test(name .. ": " .. claim, function()
    local lua, rhai = play(name .. ".lua", script, options), play(name .. ".rhai", script, options)
    expect.eq(rhai:world(), lua:world(), "Rhai against Lua")
    expect.eq(rhai:sounds(), lua:sounds(), "Rhai against Lua")
    check(lua:world(), lua)
    check(rhai:world(), rhai)
  end)
end

example("shapes", "the star turns", { 30 }, function(world, game)
  expect.near(world.angle, 0.5)
  expect.frame(game, "shapes")
end)

example("text", "a narrower paragraph wraps", { "down left", 25 }, function(world, game)
  expect.eq(world.width, 300)
  expect.frame(game, "text")
end)

example("input", "keys, clicks and the wheel arrive", {
  "mouse 100 200", "press mouse_left", "wheel 2", "press space", 2, "down right", 30,
}, function(world)
  expect.eq(world, { pos = vec2(220, 200), radius = 50, presses = 1, last_key = "right" })
end)

example("actions", "a key and a pad do the same things", {
  "press space", 2, "press pad_a", "axis pad_left_x -1", "axis pad_right_y 1", 30,
}, function(world)
  expect.eq(world, { pos = vec2(200, 240), aim = vec2(0, 1), shots = 2 })
end)

example("text_entry", "Backspace deletes a whole letter", {
  "text Zoëé", 1, "press backspace", 1, "press enter", 1, "text абвгдежзийклмнопрст", 1,
}, function(world)
  expect.eq(world, { name = "Zoë", typed = "абвгдежзийклмноп" })
end)

example("random", "a seed repeats its picture", { "press s", 2 }, function(seeded, game)
  game:input("press space")
  game:step(2)
  expect.truthy(game:world().dots[1].x ~= seeded.dots[1].x)
  game:input("press s")
  game:step(2)
  expect.eq(game:world(), seeded)
end)

example("clock", "it changes rate, pauses and resets", {
  59, "press t", "press up", 11, "press space", 30,
}, function(world, game)
  expect.near(world.seconds, 2.1)
  game:input("press r")
  game:step()
  expect.eq(game:world().seconds, 0)
end)

example("timers", "a fuse burns for two seconds unless it is cut", {
  "press space", 60, "press c", 120,
}, function(world, game)
  expect.eq({ world.message, world.beats }, { "Phew", 6 })
  game:input("press space")
  game:step(120)
  expect.eq(game:world().message, "Hiss...")
  game:step()
  expect.eq(game:world().message, "Boom!")
end)

example("systems", "the wind blows only while it is attached", {
  "press w", 11, "press w", 9,
}, function(world, game)
  game:seek(0)
  local start = game:world().flakes[1]
  expect.eq(world.flakes[1], vec2((start.x + 30) % 640, (start.y + 30) % 480))
end)

example("camera", "a click lands in the world, through the zoom", {
  "down right", "down z", "press space", 20, "up right", 180, "mouse 420 240", "press mouse_left", 1,
}, function(world)
  expect.near(world.trees[#world.trees], vec2(950, 600), 0.01)
end)

example("smoothing", "the ball turns, at five steps a second", { 14 }, function(world)
  expect.eq(world, { x = 480, speed = -200 })
end)

example("effects", "colours swap, cycle and dim", {
  "press f", "press s", "press c", "press d", 35,
}, function(_, game)
  expect.frame(game, "effects")
end)

example("post_draw", "the frame is reflected", { "press space", 5, "press space", 25 }, function(world, game)
  expect.eq(world.ripple, 8)
  expect.frame(game, "post_draw")
end)

example("curves", "the pie fills", { 80 }, function(_, game)
  expect.frame(game, "curves")
end)

example("layers", "the torch follows the mouse", { "mouse 230 140", 10 }, function(world, game)
  expect.eq(world.torch, vec2(230, 140))
  expect.frame(game, "layers")
end)

example("shaders", "Space goes through the built-in ones", { 20 }, function(_, game)
  for _, name in ipairs({ "crt", "bloom", "blur", "vignette", "wave", "dissolve", "palette" }) do
    expect.frame(game, "shader_" .. name)
    game:input("press space")
    game:step(2)
  end
end)

example("depth", "the fox is between two trees", { "down right", 38 }, function(_, game)
  expect.frame(game, "depth")
end)

example("sprite_effects", "a hit flashes white", { "press space", 8 }, function(_, game)
  expect.frame(game, "sprite_effects")
end)

example("pixels", "the sand heaps up", { 200 }, function(_, game)
  expect.frame(game, "pixels")
end)

example("rich_text", "the speech is typed", { 135 }, function(_, game)
  expect.frame(game, "rich_text")
end)

example("particles", "a seek shows the same particles", {
  150, "mouse 450 200", "press mouse_left", 25,
}, function(_, game)
  expect.frame(game, "particles")
  game:step(200)
  game:seek(175)
  expect.frame(game, "particles")
end)

example("low_res", "the fox turns", { 30 }, function(_, game)
  expect.frame(game, "low_res")
end)

example("lists", "sorting, filtering, removing and halving", {
  "press s", "press f", "press r", "press h", "press a", 1,
}, function(world)
  expect.eq(#world.bars, 4)
  expect.eq({ world.bars[1], world.bars[2], world.bars[3] }, { 37, 42, 48 })
end)

example("grid_paths", "diagonals shorten the path, and a wall ends it", { 1 }, function(world, game)
  expect.eq({ #world.path, world.path[#world.path] }, { 24, { x = 9, y = 5 } })
  game:input("press d")
  game:step()
  expect.truthy(#game:world().path < 24)
  game:input("mouse 540 290")
  game:input("press mouse_left")
  game:step()
  expect.eq(game:world().path, {})
end)

example("easing", "the curves differ half way", { 20, "press space", 61 }, function(world, game)
  expect.near(world.t, 0.5)
  expect.frame(game, "easing")
end)

example("collision", "a wall stops the box, and the pond wets it", {
  "mouse 600 200", "down right", 60,
}, function(world, game)
  expect.eq({ world.box.x, world.wet }, { 260, false })
  game:input("up right")
  game:input("down left")
  game:input("down down")
  game:step(40)
  expect.truthy(game:world().wet)
end)

example("modules", "a key and a timer both call the module", { "press space", 150 }, function(world)
  expect.eq({ #world.bubbles, world.bubbles[1].y }, { 11, 145 })
end)

example("restart", "a full bar starts the next level", {
  "press space", 2, "press space", 2, "press space", 2,
}, function(world, game)
  expect.eq(world, { level = 2, presses = 0 })
  game:input("press r")
  game:step()
  expect.eq(game:world().level, 1)
  game:input("press q")
  game:step()
  expect.truthy(game:stopped())
end)

example("sprites", "the tree flips", { "press space", 30 }, function(world, game)
  expect.truthy(world.flipped)
  expect.frame(game, "sprites")
end)

example("animation", "the fox runs, cheers three times, and rests", { "down left", 20 }, function(world, game)
  expect.eq({ world.anim, world.x }, { "run", 60 })
  expect.frame(game, "animation")
  game:input("up left")
  game:input("press space")
  game:step(60)
  expect.eq(game:world().anim, "cheer")
  game:step(10)
  expect.eq(game:world().anim, "idle")
end)

example("tilemap", "the fox takes coins and jumps up through a plank", {
  "down right", 40, "up right", "press space", 60,
}, function(world, game)
  expect.eq(world.hero.y + world.hero.h, 160)
  expect.frame(game, "tilemap")
end)

example("ldtk", "the fox jumps a mound, and finds a coin in the next level", {
  "down right", 90, "press space", 140,
}, function(world, game)
  expect.eq({ world.level, world.gold }, { "Cave", 5 })
  expect.frame(game, "ldtk")
end)

example("lights", "the torch casts shadows", { "mouse 350 250", 10 }, function(_, game)
  expect.frame(game, "lights")
end)

example("noise", "the hills go by", { "press space", "down right", 30 }, function(world, game)
  expect.eq(world, { x = 60, seed = 2 })
  expect.frame(game, "noise")
end)

example("spreadsheet", "a lamp and a sword are bought, and the wand is too dear", {
  "press down", "press space", 2, "press down", "press space", 2, "press down", "press space", 2,
}, function(world, game)
  expect.eq(world, { row = 3, gold = 28, load = 0.75 })
  expect.frame(game, "spreadsheet")
end)

example("sound", "a tone, a file and a loop play", {
  "press 6", 1, "press mouse_left", 1, "down space", 61,
}, function(world, game)
  expect.eq(game:sounds(), { "tone 440", "assets/coin.wav", "assets/engine.wav" })
  expect.near(world.revs, 2)
end)

example("music", "the tune and volume follow the keys", {
  10, "press 2", "press up", 10, "press space", 1,
}, function(world, game)
  expect.eq(game:sounds(), { "assets/day.ogg", "assets/night.ogg" })
  expect.eq({ world.volume, world.paused }, { 0.625, true })
end)

example("recipes", "keys and the mouse shape a preset", {
  "press 3", 1, "press 3", 1, "press w", 1, "press down", "press left", 1,
  "mouse 330 271", "down mouse_left", 2, "mouse 430 271", 2, "up mouse_left", 1,
}, function(world, game)
  local usual = sound.recipe({ preset = "laser", seed = 1 })
  expect.eq({ world.recipe.preset, world.recipe.seed, world.recipe.slide }, { "laser", 1, 150 })
  expect.near(world.recipe.volume, usual.volume - 0.1)
  expect.truthy(world.recipe.wave ~= usual.wave)
  expect.eq(game:sounds(), { "laser", "laser", "laser", "laser", "laser" })
end)

example("songs", "only a press on the beat counts", {
  44, "press space", 15, "press space", 30, "press space", 1,
}, function(world, game)
  expect.eq(game:sounds(), { "song", "hit", "blip", "blip" })
  expect.eq(world.streak, 2)
end)

example("filters", "the walk ends in the lake", { "down right", 400, "press space", 1 }, function(world, game)
  expect.eq(world.x, 1999)
  expect.eq(game:sounds(), { "beacon", "jump" })
end)

example("data_files", "the planets come from the file", {
  "press space", 2, "press space", 90,
}, function(world)
  expect.eq(world.chosen, "Earth")
end)

example("saves", "visits and a better score are saved", {
  "press space", 2, "press space", 2,
}, function(_, game)
  expect.eq({ game:saved("visits"), game:saved("best") }, { 5, 2 })
  game:input("press x")
  game:step()
  expect.eq(game:saved("best"), nil)
end, { saves = { visits = 4, best = 1 } })

example("cutscene", "the gate waits for an answer", { 120 }, function(world, game)
  expect.eq({ world.hero.x, world.gate, world.line }, { 260, 260, "Who goes there? (Space)" })
  game:input("press space")
  game:step(130)
  expect.eq({ game:world().hero.x, game:world().gate }, { 700, 120 })
end)

example("rebinding", "the new key jumps, and the old one does not", {
  "press tab", 2, "press j", 2, "press space", 2, "press j", 2,
}, function(world, game)
  expect.eq({ world.jumps, game:saved("jump") }, { 1, { "j" } })
end)

example("car", "it drives through the crates and up the hills", { "down right", 200 }, function(world, game)
  expect.truthy(world.space.bodies[2].x > 800)
  expect.frame(game, "car")
end)

example("menus", "each kind of item changes the world", {
  "text Ada", 1, "press down", "press right", 1, "press down", "press right", 1, "press down", "press enter", 1,
  "press end", "press enter", 1,
}, function(world, game)
  expect.eq(world, { name = "Ada", lives = 4, speed = "Fast", hard = true, level = 6 })
  expect.frame(game, "menus")
end)

example("scenes", "the countdown holds under a question", {
  "press space", 16, 130, "press space", 600, "press enter", 1, 45,
}, function(world)
  expect.eq(world.left, 9 - 2 + 5)
end)

example("touch", "every finger leaves a mark, and the pause menu's item arrives", {
  "touch 1 50 60", "touch 2 70 80", "lift 2", 1, "touch 1 55 65", 'menu color "darkblue"', 1,
}, function(world)
  expect.eq({ world.marks, world.color }, { { { id = 1, x = 50, y = 60 }, { id = 2, x = 70, y = 80 } }, "darkblue" })
end)
