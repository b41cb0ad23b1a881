-- Every call that draws, with every option.

local function shapes()
  gfx.rect(4, 4, 20, 14, colors.red)
  gfx.rect_outline(28, 4, 20, 14, "#fc0")
  gfx.rect_outline(52, 4, 20, 14, "#00e430", 3)
  gfx.circle(84, 11, 7, colors.blue)
  gfx.circle_outline(102, 11, 7, colors.white)
  gfx.circle_outline(120, 11, 7, colors.pink, 3)
  gfx.line(132, 4, 146, 18, colors.white)
  gfx.line(150, 18, 164, 4, colors.orange, 3)
  gfx.polygon({ vec2(170, 4), vec2(186, 4), vec2(178, 10), vec2(178, 18) }, colors.purple)
  gfx.polygon({ { 190, 18 }, { 198, 4 }, { 206, 18 } }, colors.beige)
  gfx.polygon({ 210, 4, 226, 4, 218, 18 }, "#66bfff80")
end

local function words()
  gfx.text("Aé Ωж →", 4, 22, 12, colors.white)
  gfx.text(1.5, 100, 22, 12, colors.yellow, { align = "right" })
  gfx.text("one two six", 110, 22, 8, "#fff", { font = "assets/pixel.ttf", align = "center", wrap = 50 })
end

local function sprites(seconds)
  local hero = "assets/hero.json"
  gfx.sprite("assets/hero.png", 180, 24)
  gfx.sprite("assets/tiles.png", 4, 48, { src = { 96, 0, 16, 16 }, scale = { 2, 1 } })
  gfx.sprite("assets/tiles.png", 40, 48, { frame = 36, frame_size = 16, tint = colors.green })
  gfx.sprite("assets/hero.png", 60, 46, { frame = 5, frame_size = vec2(24, 20), flip_x = true })
  gfx.sprite(hero, 86, 46, { anim = "run", frame = 2, flip_y = true })
  gfx.sprite(hero, 112, 46, { anim = "run", time = seconds })
  gfx.sprite(hero, 138, 46, { anim = "cheer", time = 9, once = true })
  gfx.sprite(hero, 190, 64, { origin = { 12, 10 }, scale = 2, rotation = 1.5707963267948966 })
end

local function states()
  gfx.push()
  gfx.translate(20, 72)
  gfx.scale(2)
  gfx.scale(1, 0.5)
  gfx.rotate(0.5)
  gfx.rect(0, 0, 10, 6, colors.gold)
  gfx.pop()
  gfx.push()
  gfx.clip(50, 72, 60, 14)
  gfx.clear(colors.gray)
  gfx.mode("add")
  gfx.circle(60, 79, 10, colors.darkgreen)
  gfx.mode("multiply")
  gfx.circle(80, 79, 10, colors.skyblue)
  gfx.mode("alpha")
  gfx.circle(100, 79, 10, colors.alpha(colors.maroon, 0.5))
  gfx.pop()
  gfx.rect(120 + rand.int(0, 30), 74, 6, 6, colors.lime)
end

local function paint(world, alpha, previous)
  gfx.map("assets/level.tmx", { x = 100, y = 90 })
  gfx.map("assets/level.tmx", { layer = "scenery", x = 0, y = 90 })
  gfx.map(world.ground, { y = 90 })
  gfx.rect(world.x, 96 + alpha, 4, 4, colors.white)
  gfx.rect(previous.x, 102, 4, 4, colors.gray)
  gfx.screen()
  shapes()
  words()
  sprites(clock.seconds())
  states()
end

return { paint = paint }
