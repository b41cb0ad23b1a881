-- Fight past the slimes, find the key, and leave by the door.
-- Leave the game running, change a number or a wall, and save: it goes on from where it was.

config = {
  title = "Cellar",
  id = "template-00000000", -- Saves are kept under this, so keep it once the game has players.
  background = "#2b2840",
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_stick_left" },
    right = { "right", "d", "pad_stick_right" },
    up = { "up", "w", "pad_stick_up" },
    down = { "down", "s", "pad_stick_down" },
    swing = { "space", "pad_a" },
    again = { "enter", "pad_b" },
  },
}

local HERO_SPEED = 170
local SLIME_SPEED = 85
local SWING_TIME = 0.25
local REACH = 34
local TILE = 40

-- # is a wall, s a slime, P the start, K the key and D the door. Restart to see a slime that you add.
local LEVEL = grid.parse({
  "################",
  "#.....#.....s..#",
  "#.P...#........#",
  "#.....#..##..K.#",
  "#........##....#",
  "#.....#......s.#",
  "##..######..####",
  "#......#.......#",
  "#...s..#..s....#",
  "#.s.........##.#",
  "#......#..s....D",
  "################",
})

-- The middle of each place where the level has this letter.
local function places_of(letter)
  local places = {}
  for y = 0, LEVEL.height - 1 do
    for x = 0, LEVEL.width - 1 do
      if grid.get(LEVEL, x, y) == letter then table.insert(places, vec2(x + 0.5, y + 0.5) * TILE) end
    end
  end
  return places
end

local function box_at(pos, size)
  return { x = pos.x - size / 2, y = pos.y - size / 2, w = size, h = size }
end

local KEY = places_of("K")[1]
local DOOR = places_of("D")[1]
local WALLS = list.map(list.appended(places_of("#"), DOOR), function(pos) return box_at(pos, TILE) end)

-- The world is everything that changes. Handlers get it, and return the next one.
function init()
  return {
    hero = { pos = places_of("P")[1], facing = vec2(1, 0), hearts = 3, swing = 0, safe = 0 },
    slimes = places_of("s"),
    has_key = false,
    ending = "",
  }
end

-- Where the hero or a slime ends up, after sliding along any wall in the way.
local function walked(pos, step)
  local to = collide.move(box_at(pos, 24), step, WALLS)
  return vec2(to.x + 12, to.y + 12)
end

local function moved_hero(hero, dt)
  local way = input.vector("left", "right", "up", "down")
  if vec.length(way) > 0 then hero.facing = vec.normalize(way) end
  hero.pos = walked(hero.pos, way * HERO_SPEED * dt)
  hero.safe = math.max(hero.safe - dt, 0)
  hero.swing = math.max(hero.swing - dt, 0)
  if input.pressed("swing") and hero.swing == 0 then
    hero.swing = SWING_TIME
    sound.tone(900, 0.06, "noise", { volume = 0.3 })
  end
  return hero
end

-- A slime waits until no wall hides the hero.
local function moved_slime(slime, hero, dt)
  if collide.raycast(slime, hero.pos, WALLS) then return slime end
  return walked(slime, vec.normalize(hero.pos - slime) * SLIME_SPEED * dt)
end

local function hurt(hero)
  hero.hearts -= 1
  hero.safe = 1.2
  sound.play({ preset = "hit" })
  camera.shake(8, 0.3)
  return hero
end

function tick(world, dt)
  if world.ending ~= "" then
    if input.pressed("again") then app.restart() end
    return world
  end
  world = thaw(world) -- The world is frozen. This is a copy that can change.
  local hero = moved_hero(world.hero, dt)

  local survivors = {}
  for _, slime in world.slimes do
    if hero.swing > 0 and vec.distance(slime, hero.pos + hero.facing * 22) < REACH then
      sound.play({ preset = "explosion" }, { volume = 0.4, pitch = 2 })
      fx.emit(slime.x, slime.y, { count = 24, speed = { 40, 160 }, life = 0.5, sizes = { 9, 0 }, colors = { "#6fdc6f" } })
    else
      if hero.safe == 0 and vec.distance(slime, hero.pos) < 22 then hero = hurt(hero) end
      table.insert(survivors, moved_slime(slime, hero, dt))
    end
  end
  world.hero, world.slimes = hero, survivors

  if not world.has_key and vec.distance(hero.pos, KEY) < 28 then
    world.has_key = true
    sound.play({ preset = "coin" })
  end
  if hero.hearts == 0 then
    world.ending = "The slimes got you"
  elseif world.has_key and vec.distance(hero.pos, DOOR) < TILE then
    world.ending = "You escaped!"
    sound.play({ preset = "powerup" })
  end
  return world
end

local function draw_level()
  for y = 0, LEVEL.height - 1 do
    for x = y % 2, LEVEL.width - 1, 2 do
      gfx.rect(x * TILE, y * TILE, TILE, TILE, "#302d48")
    end
  end
  for _, wall in WALLS do
    gfx.rect(wall.x, wall.y, TILE, TILE, "#454166")
    gfx.rect(wall.x + 1, wall.y + 1, TILE - 2, TILE - 9, "#67628f", { radius = 4 })
  end
  gfx.rect(DOOR.x - 18, DOOR.y - 19, 36, 38, "#a8683a", { radius = 6 })
  gfx.circle(DOOR.x - 8, DOOR.y, 4, colors.gold)
end

local function draw_key(x, y)
  gfx.circle_outline(x - 8, y, 7, colors.gold, 3)
  gfx.polyline({ x - 2, y, x + 13, y, x + 13, y + 7 }, colors.gold, 3)
end

local function draw_creature(pos, facing, color)
  local wobble = math.sin(clock.seconds() * 7 + pos.x / 20)
  gfx.ellipse(pos.x, pos.y + 12, 13, 5, "#00000050")
  gfx.ellipse(pos.x, pos.y, 14 + wobble, 13 - wobble, color)
  for _, side in { -5, 5 } do
    gfx.circle(pos.x + side + facing.x * 4, pos.y - 2 + facing.y * 3, 2.5, "#1b1830")
  end
end

local function draw_hero(hero)
  local sweep = hero.swing > 0 and 1.3 - 2.6 * hero.swing / SWING_TIME or 0.9
  local tip = hero.pos + vec.rotate(hero.facing, sweep) * (hero.swing > 0 and REACH + 12 or 28)
  gfx.line(hero.pos.x, hero.pos.y, tip.x, tip.y, "#dfe8f5", 4)
  local is_blinking = hero.safe % 0.2 > 0.1
  draw_creature(hero.pos, hero.facing, is_blinking and colors.white or "#ffb347")
end

function draw(world)
  draw_level()
  if not world.has_key then draw_key(KEY.x, KEY.y + 3 * math.sin(clock.seconds() * 4)) end
  for _, slime in world.slimes do
    draw_creature(slime, vec.normalize(world.hero.pos - slime), "#6fdc6f")
  end
  draw_hero(world.hero)
  gfx.particles()

  gfx.screen()
  local centred = { align = "center", outline = "#1b1830" }
  for n = 1, world.hero.hearts do
    gfx.text("♥", n * 32, 0, 30, "#ff5a76", centred)
  end
  if world.has_key then draw_key(144, 17) end
  if world.ending ~= "" then
    gfx.rect(0, 160, 640, 140, "#1b1830d0")
    gfx.text(world.ending, 320, 178, 48, colors.gold, centred)
    gfx.text("Enter to play again", 320, 248, 22, colors.white, centred)
  else
    gfx.text(world.has_key and "Now the door!" or "Arrow keys walk. Space swings", 320, 445, 20, colors.white, centred)
  end
end
