local play = {}

local WALLS = { { x = 70, y = 60, w = 12, h = 12 } }

function play.enter(world, depth)
  local function landed(later, data) return with(later, { landed = data.word .. depth }) end
  tween.to({ "card", "y" }, depth, 2, { ease = "back_out", done = landed, data = { word = "at " } })
  sequence.start({ { wait = 0.3 }, { call = function(later) return with(later, { rings = later.rings + depth }) end } }, { looping = true })
  timer.after(2.5, function(later) return with(later, { late = depth }) end)
  return world
end

function play.resume(world, answer) return with(world, { answer = answer }) end

function play.on_key(world, key, player)
  if key == "o" then scene.push("scenes.options", player, { fade = 0.2, color = colors.maroon }) end
  if key == "p" then app.pause_menu() end
  return world
end

function play.on_action(world, action, player)
  if action ~= "jump" then return world end
  local dot = world.dots[`p{player}`]
  input.rumble(0.5, 0.1, player)
  sound.play({ preset = "jump", seed = 2 }, { at = vec2(dot.x, 80), lowpass = 900 })
  sound.play({ name = "hum", wave = "saw", hz = 110, slide = -12, release = 0.2 })
  sound.play({ 1, 0, 300, 0.01, 0.02, 0.1, 1 })
  sound.play("assets/coin.json")
  sound.tone(440, 0.05, "square", { player = player })
  save.write("jumps", dot.jumps + 1, player)
  return with_in(world, { "dots", `p{player}`, "jumps" }, dot.jumps + 1)
end

function play.tick(world)
  for _, player in players.list() do
    local x = world.dots[`p{player}`].x + input.vector("left", "right", "up", "down", player).x
    world = with_in(world, { "dots", `p{player}`, "x" }, x)
    camera.select(player)
    camera.follow(x, 60, 0.2)
  end
  return world
end

function play.draw(world)
  local here = players.here()
  for place, viewer in here do
    gfx.camera(viewer, { x = (place - 1) * 240 / #here, y = 0, w = 240 / #here - 2, h = 120 })
    gfx.map("assets/mine.tmj")
    if world.mine then gfx.map(world.mine, { y = 48 }) end
    gfx.map("assets/world.ldtk", { level = "Yard" })
    gfx.layer({ clear = 0x808090, mode = "multiply" })
    gfx.light(50, 50, 80, colors.orange, WALLS)
    gfx.pop()
    for _, player in players.list() do gfx.circle(world.dots[`p{player}`].x, 80, 5, colors.maroon) end
    gfx.screen()
    gfx.text(`{players.name(viewer)} {input.label("jump", viewer)} {players.ping(viewer) or 0}`, (place - 1) * 240 / #here, 122, 10, colors.black)
  end
  gfx.sprites("assets/tiles.png", { { x = 4, y = 140, flip_y = true } })
  gfx.sprite("assets/blink.json", 40, 140, { anim = "twice", time = clock.seconds(), scale = 3 })
  gfx.shader("assets/stripes.glsl")
  gfx.rect(200, 100 + world.card.y, 30, 16, colors.white)
end

return play
