-- Shows particles: a fire, its smoke behind it, and foxes where you click. None of them is in the world.

config = { background = 0x181425 }

local FIRE = {
  count = 5,
  life = { 0.5, 1 },
  speed = { 60, 160 },
  angle = -math.pi / 2,
  spread = 0.7,
  sizes = { 26, 18, 2 },
  colors = { 0x806020, 0xa03010, colors.blank },
  mode = "add",
}
local SMOKE = {
  count = 1,
  life = 3,
  speed = { 70, 110 },
  angle = -math.pi / 2,
  spread = 0.5,
  gravity = vec2(24, 0),
  sizes = { 10, 70 },
  colors = { colors.alpha(colors.gray, 0.15), colors.blank },
  group = "smoke",
}
local FOXES = {
  count = 14,
  life = 1.5,
  speed = { 120, 320 },
  gravity = 400,
  drag = 1,
  spin = { -6, 6 },
  sizes = 2,
  colors = { colors.white, colors.white, colors.blank },
  sprite = "assets/hero.json",
}

function init()
  return { clicks = 0 }
end

function tick(world)
  fx.emit(200, 420, FIRE)
  fx.emit(200, 390, SMOKE)
  if not input.pressed("mouse_left") then return world end
  fx.emit(input.mouse().x, input.mouse().y, FOXES)
  return { clicks = world.clicks + 1 }
end

function draw()
  gfx.particles("smoke")
  gfx.line(160, 440, 240, 424, colors.darkbrown, 14)
  gfx.line(160, 424, 240, 440, colors.brown, 14)
  gfx.particles()
  gfx.text("Click anywhere", 20, 20, 20, colors.lightgray)
end
