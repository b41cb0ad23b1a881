-- The Hollow King's entrance: a scene with one sequence, which a player may hurry line by line or skip.

local enemies = require("enemies")
local look = require("look")

local story = {}

local KING = { "enemies", { id = "king" }, "risen" }
local LETTERS_A_SECOND, BARS = 32, 26

local function scatter(world)
  for _, enemy in ipairs(world.enemies) do
    fx.emit(enemy.x, enemy.y - 4, { count = 3, life = 0.9, speed = 20, gravity = -40, sizes = { 2, 1 }, colors = { enemy.color } })
  end
  fx.flash(colors.white, 0.5)
  camera.shake(4, 2)
  sound.play("sounds/thunder.wav")
  return with(world, { enemies = { enemies.King(world.hero.x + 90, world.hero.y) } })
end

local function has_read(world)
  return world.story.letters >= #world.story.line.text + LETTERS_A_SECOND * 2
end

local function begin_fight(world)
  sound.music("sounds/king.ogg", { fade = 0.5 })
  scene.pop()
  return without(world, "story")
end

local function says(who, text)
  return {
    { set = { "story", "line" }, to = { who = who, text = text } },
    { set = { "story", "letters" }, to = 0 },
    { wait_until = has_read },
  }
end

local ENTRANCE = {
  { all = { { tween = { "story", "bars" }, to = BARS, seconds = 0.6 }, { tween = { "story", "pan" }, to = 45, seconds = 1, ease = "sine_in_out" } } },
  { call = scatter },
  { tween = KING, to = 1, seconds = 1.8, ease = "quad_out" },
  says("The Hollow King", "Nine hours I have sent my children for one small flame. Must I pinch it out myself?"),
  says("The Lamplighter", "You could wait. The sun will be along in a minute, and it is a good deal bigger."),
  says("The Hollow King", "Then I had better be quick."),
  { set = { "story", "line" }, to = false },
  { tween = { "story" }, to = { bars = 0, pan = 0 }, seconds = 0.4 },
  { call = begin_fight },
}

function story.enter(world)
  sound.stop_music(1)
  return with(world, { story = { id = sequence.start(ENTRANCE), bars = 0, pan = 0, letters = 0, line = false } })
end

function story.tick(frozen, dt)
  local world = thaw(frozen)
  local told = world.story
  camera.follow(world.hero.x + told.pan, world.hero.y, 0.1)
  if input.pressed("skip") then sequence.finish(told.id) end
  if not told.line then return world end
  local before, length = told.letters, #told.line.text
  told.letters = before + LETTERS_A_SECOND * dt
  if input.pressed("dash") or input.pressed("mouse_left") then
    told.letters = before < length and length or length + LETTERS_A_SECOND * 2
  elseif before < length and told.letters // 3 > before // 3 then
    sound.play("sounds/talk.wav", { pitch = told.line.who == "The Lamplighter" and 2 or 0.8 })
  end
  return world
end

function story.draw(world)
  local told = world.story
  gfx.screen()
  gfx.rect(0, 0, 480, told.bars, look.INK)
  gfx.rect(0, 270, 480, -told.bars, look.INK)
  look.text(input.label("skip") .. " skips", 472, told.bars - 17, look.DIM, { align = "right" })
  if told.line then
    look.panel({ x = 70, y = 186, w = 340, h = 52 })
    look.text(told.line.who, 82, 194, look.GOLD)
    look.text(told.line.text, 82, 208, look.PAPER, { wrap = 316, reveal = told.letters })
  end
end

return story
