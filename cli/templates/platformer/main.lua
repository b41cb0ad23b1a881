-- Run, jump and gather coins on the way to the flag.
-- Leave the game running, change a number or the level, and save: it goes on from where it was.

config = {
  title = "Hop",
  id = "template-00000000", -- Saves are kept under this, so keep it once the game has players.
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_stick_left" },
    right = { "right", "d", "pad_stick_right" },
    jump = { "space", "up", "w", "pad_a" },
  },
}

local RUN_SPEED = 270
local JUMP_SPEED = 720
local GRAVITY = 2000
local GRACE = 0.1 -- A jump still counts this many seconds too early or too late.
local TILE = 40

-- # is ground, ^ spikes, o a coin, P the start and F the flag. Restart to see a coin that you add.
local LEVEL = grid.parse({
  "..............................................",
  "..............................................",
  "..............................................",
  "........................o.o...................",
  ".......................#####.........o........",
  "..........o.o.......o...............###.......",
  ".........#####.....###..........o.............",
  "......o........................###..........F.",
  ".....###........o.........o...............####",
  ".P.........^^..###.......###.^^.......^^.#####",
  "##################...###########...###########",
  "##################...###########...###########",
})

-- A box for each place where the level has this letter.
local function boxes_of(letter)
  local boxes = {}
  for y = 0, LEVEL.height - 1 do
    for x = 0, LEVEL.width - 1 do
      if grid.get(LEVEL, x, y) == letter then
        table.insert(boxes, { x = x * TILE, y = y * TILE, w = TILE, h = TILE })
      end
    end
  end
  return boxes
end

local GROUND = boxes_of("#")
local SPIKES = boxes_of("^")
local START = boxes_of("P")[1]
local FLAG = boxes_of("F")[1]

local function new_hero()
  return { x = START.x, y = START.y, w = 26, h = 30, dx = 0, dy = 0, facing = 1, in_air = 0, wants_jump = 0 }
end

-- The world is everything that changes. Handlers get it, and return the next one.
function init()
  return { hero = new_hero(), coins = boxes_of("o"), score = 0, won = false }
end

local function middle(box)
  return vec2(box.x + box.w / 2, box.y + box.h / 2)
end

local function moved(hero, dt)
  local way = 0
  if input.down("left") then way -= 1 end
  if input.down("right") then way += 1 end
  if way ~= 0 then hero.facing = way end
  hero.dx = lerp(hero.dx, way * RUN_SPEED, 0.25)

  hero.wants_jump = input.pressed("jump") and GRACE or math.max(hero.wants_jump - dt, 0)
  if hero.wants_jump > 0 and hero.in_air < GRACE then
    hero.dy, hero.wants_jump, hero.in_air = -JUMP_SPEED, 0, GRACE
    sound.play({ preset = "jump" }, { volume = 0.5 })
  end
  -- Letting go on the way up makes a smaller jump.
  local is_cut_short = hero.dy < 0 and not input.down("jump")
  hero.dy += GRAVITY * (is_cut_short and 3 or 1) * dt

  local to = collide.move(hero, vec2(hero.dx, hero.dy) * dt, GROUND)
  hero.x, hero.y = clamp(to.x, 0, LEVEL.width * TILE - hero.w), to.y
  hero.in_air = to.floor and 0 or hero.in_air + dt
  if to.floor or to.ceiling then hero.dy = 0 end
  return hero
end

local function is_hurt(hero)
  for _, spikes in SPIKES do
    -- Only their lower half hurts, which feels fair.
    local points = { x = spikes.x + 6, y = spikes.y + TILE / 2, w = TILE - 12, h = TILE / 2 }
    if collide.overlaps(hero, points) then return true end
  end
  return hero.y > LEVEL.height * TILE
end

function tick(world, dt)
  if world.won then
    if input.pressed("jump") then app.restart() end
    return world
  end
  world = thaw(world) -- The world is frozen. This is a copy that can change.
  world.hero = moved(world.hero, dt)

  local coin, index = list.find(world.coins, function(box) return collide.overlaps(box, world.hero) end)
  if coin then
    table.remove(world.coins, index)
    world.score += 1
    sound.play({ preset = "coin" })
    fx.emit(middle(coin).x, middle(coin).y, { speed = { 60, 160 }, life = 0.4, colors = { colors.gold } })
  end
  if is_hurt(world.hero) then
    world.hero = new_hero()
    sound.play({ preset = "hit" })
    camera.shake(8, 0.3)
  end
  if collide.overlaps(world.hero, FLAG) then
    world.won = true
    sound.play({ preset = "powerup" })
    fx.emit(FLAG.x, FLAG.y, { count = 80, speed = { 100, 350 }, gravity = 400, life = 1.5 })
  end

  camera.bounds(0, 0, LEVEL.width * TILE, LEVEL.height * TILE)
  camera.follow(world.hero.x + world.hero.facing * 50, world.hero.y, 0.25)
  return world
end

local function draw_sky()
  gfx.gradient(0, 0, 640, 480, "#58b4f0", "#e2f4ff")
  gfx.circle(530, 80, 38, "#fff6c9")
  -- The hills slide more slowly than the level, so they look far away.
  local slide = camera.position().x * 0.3 % 300
  for n = 0, 3 do
    gfx.ellipse(n * 300 - slide, 480, 190, 230, "#b3dfd2")
    gfx.ellipse(n * 300 - slide + 150, 480, 170, 160, "#93d0b4")
  end
end

local function draw_level()
  for _, box in GROUND do
    gfx.rect(box.x, box.y, TILE, TILE, "#8a5a44")
    gfx.rect(box.x + 8 + box.x % 17, box.y + 24, 8, 5, "#74493a", { radius = 2 })
    if grid.get(LEVEL, box.x / TILE, box.y / TILE - 1) ~= "#" then gfx.rect(box.x, box.y, TILE, 12, "#58b947") end
  end
  for _, box in SPIKES do
    local x, y = box.x, box.y + TILE
    gfx.polygon({ x, y, x + 10, y - 24, x + 20, y, x + 30, y - 24, x + 40, y }, "#55607a")
  end
  gfx.rect(FLAG.x + 8, FLAG.y - 40, 4, 80, colors.white)
  gfx.polygon({ FLAG.x + 12, FLAG.y - 40, FLAG.x + 48, FLAG.y - 26, FLAG.x + 12, FLAG.y - 12 }, colors.red)
end

local function draw_hero(hero)
  local stretch = math.min(math.abs(hero.dy) / 120, 6)
  gfx.rect(hero.x + stretch / 2, hero.y - stretch, hero.w - stretch, hero.h + stretch, "#f0558a", { radius = 9 })
  for _, side in { -5, 5 } do
    local x = middle(hero).x + side + hero.facing * 3
    gfx.circle(x, hero.y + 10 - stretch, 4.5, colors.white)
    gfx.circle(x + hero.facing * 1.5, hero.y + 10 - stretch, 2, colors.black)
  end
end

function draw(world)
  gfx.screen()
  draw_sky()
  gfx.camera()
  draw_level()
  for _, coin in world.coins do
    local width = 2 + 8 * math.abs(math.sin(clock.seconds() * 3 + coin.x))
    gfx.ellipse(middle(coin).x, middle(coin).y, width + 2, 12, "#d98e04")
    gfx.ellipse(middle(coin).x, middle(coin).y, width, 10, colors.gold)
  end
  draw_hero(world.hero)
  gfx.particles()

  gfx.screen()
  local centred = { align = "center", outline = "#27406b" }
  gfx.text(`Coins: {world.score} of {world.score + #world.coins}`, 16, 12, 24, colors.white, { outline = "#27406b" })
  if world.won then
    gfx.text("You made it!", 320, 150, 56, colors.gold, centred)
    gfx.text("Space to play again", 320, 225, 22, colors.white, centred)
  elseif world.score == 0 then
    gfx.text("Arrow keys run. Space jumps", 320, 430, 22, colors.white, centred)
  end
end
