-- Comets: a whole game in one short file, with no assets. Shoot the comets before they land.

config = {
  title = "Comets",
  id = "gamehost-comets",
  width = 360,
  height = 420,
  scale = 1.75,
  background = 0x10122b,
  smooth = true,
  pause_menu = true,
  theme = { accent = 0x6ee7d8, size = 20 },
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    fire = { "space", "pad_a" },
  },
}

local GROUND, MINT, AMBER = 390, 0x6ee7d8, 0xffb347
local SPEEDS = { Gentle = 40, Brisk = 70, Wild = 110 }
local SONG = {
  tempo = 128,
  tracks = {
    { notes = "o4 l8 [a>ce<a r>e<b>c<]2 [fa>c<f r>c<ga]1 [gb>d<g r>d<ab]1", duty = 0.25, volume = 0.2 },
    { notes = "o2 l4 [a]8 [f]4 [g]4", wave = "triangle" },
  },
}

local title, options, play, over = {}, {}, {}, {}

function init()
  sound.music(SONG)
  scene.replace(title)
  return { settings = save.read("settings", { speed = "Brisk", lives = 3 }) }
end

function draw()
  for star = 1, 50 do
    gfx.circle(star * star * 97 % 359, (star * 53 + clock.seconds() * star / 3) % GROUND, 1, colors.alpha(colors.white, 0.5))
  end
  gfx.rect(-20, GROUND, 400, 60, 0x2b2f5e)
end

local function title_menu()
  local best = { label = "Best: " .. save.read("best", 0) }
  return { id = "title", title = "Comets", items = { { button = "Play" }, { button = "Options" }, best } }
end

function title.tick(world)
  local id = ui.update(title_menu())
  if id == "Play" then scene.replace(play, nil, { fade = 0.5 }) end
  if id == "Options" then scene.replace(options) end
  return world
end

function title.draw() ui.draw(title_menu()) end

local function options_menu(settings)
  return { id = "options", title = "Options", back = "Back", items = {
    { id = "speed", choice = "Speed", value = settings.speed, options = { "Gentle", "Brisk", "Wild" } },
    { id = "lives", slider = "Lives", value = settings.lives, min = 1, max = 5 },
    { button = "Back" },
  } }
end

function options.tick(world)
  local id, value = ui.update(options_menu(world.settings))
  if id == "Back" then scene.replace(title) end
  if not id or id == "Back" then return world end
  world = with_in(world, { "settings", id }, value)
  save.write("settings", world.settings)
  return world
end

function options.draw(world) ui.draw(options_menu(world.settings)) end

local function add_comet(world)
  local comet = { id = clock.ticks(), x = rand.range(30, 330), y = -20, r = rand.range(12, 22) }
  return with(world, { comets = list.appended(world.comets, comet) })
end

function play.enter(world)
  timer.every(1, add_comet)
  return with(world, { x = 180, shots = {}, comets = {}, score = 0, lives = world.settings.lives })
end

local function burst(comet, color, preset)
  fx.emit(comet.x, comet.y, { count = 24, life = 0.5, speed = { 40, 160 }, sizes = { 5, 1 }, colors = { color } })
  sound.play({ preset = preset, seed = rand.int(1, 4) }, { at = comet })
end

function play.tick(frozen, dt)
  local world = thaw(frozen)
  world.x = clamp(world.x + ((input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)) * 240 * dt, 16, 344)
  if input.repeated("fire", 0.25, 0.25) then
    table.insert(world.shots, { id = clock.ticks(), x = world.x, y = GROUND - 24 })
    sound.play({ preset = "laser" }, { volume = 0.5 })
  end
  for _, shot in world.shots do shot.y -= 420 * dt end
  world.comets = list.filter(world.comets, function(comet)
    comet.y += (SPEEDS[world.settings.speed] + world.score * 2) * dt
    local shot = list.find(world.shots, function(each) return vec.distance(each, comet) < comet.r + 4 end)
    if shot then
      shot.y, world.score = -99, world.score + 1
      burst(comet, MINT, "hit")
    elseif comet.y > GROUND then
      world.lives -= 1
      burst(comet, AMBER, "explosion")
      camera.shake(8, 0.3)
    end
    return not shot and comet.y <= GROUND
  end)
  world.shots = list.filter(world.shots, function(shot) return shot.y > -10 end)
  if world.lives <= 0 then scene.replace(over, nil, { fade = 1 }) end
  return world
end

function play.draw(world)
  for _, comet in world.comets do
    gfx.polygon({ comet.x - comet.r, comet.y, comet.x + comet.r, comet.y, comet.x, comet.y - comet.r * 4 }, colors.alpha(AMBER, 0.25))
    gfx.circle(comet.x, comet.y, comet.r, AMBER)
  end
  for _, shot in world.shots do gfx.rect(shot.x - 2, shot.y - 8, 4, 16, MINT, { radius = 2 }) end
  gfx.polygon({ world.x - 16, GROUND, world.x + 16, GROUND, world.x, GROUND - 28 }, MINT)
  gfx.particles()
  gfx.text(`{world.score}   {string.rep("♥", world.lives)}`, 10, GROUND + 3, 20, colors.white)
end

local function over_menu(world)
  local score = { label = "Score", detail = world.score }
  return { id = "over", title = "Game over", items = { score, { button = "Again" }, { button = "Title" } } }
end

function over.enter(world)
  save.write("best", math.max(world.score, save.read("best", 0)))
  return world
end

function over.tick(world)
  local id = ui.update(over_menu(world))
  if id then scene.replace(id == "Again" and play or title, nil, { fade = 0.5 }) end
  return world
end

function over.draw(world) ui.draw(over_menu(world)) end
