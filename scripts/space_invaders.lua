-- Space invaders. Shoot the fleet before it lands. The fewer are left, the faster they march.

config = {
  title = "Space invaders",
  id = "gamehost-space-invaders",
  width = 640,
  height = 480,
  background = 0x090b1c,
  smooth = true,
  pause_menu = true,
  actions = {
    left = { "left", "a", "pad_left", "pad_stick_left" },
    right = { "right", "d", "pad_right", "pad_stick_right" },
    fire = { "space", "up", "w", "pad_a" },
    start = { "space", "enter", "mouse_left", "pad_a" },
  },
}

local LEFT, RIGHT, GROUND = 12, 628, 460
local COLUMNS, ROWS, SPACING = 9, 5, vec2(48, 34)
local SHIELD_TOP, BLOCK = 372, 10
local SHIP_SPEED, SHOT_SPEED, SAUCER_SPEED = 260, 520, 130
local RELOAD_STEPS, SAFE_STEPS = 26, 100
local MARCH_NOTES = { 98, 87, 78, 73 }
local WHITE, DIM, GREEN, RED, GOLD = 0xf2f3ff, 0x8b92c0, 0x53f09b, 0xff5470, 0xffd23f
local ROW_COLORS = { 0xff6bd6, 0xb583ff, 0x7d9bff, 0x3fd8ff, 0x5df2d6 }
local CENTER = { align = "center" }

local SHIELDS = {
  "........####...........####..........####...........####........",
  ".......######.........######........######.........######.......",
  ".......######.........######........######.........######.......",
  ".......##..##.........##..##........##..##.........##..##.......",
}

-- Rules

-- An alien is only its column and row. Where it is follows from where the fleet is.
local function new_wave(wave)
  local aliens = list.map(list.range(0, COLUMNS * ROWS - 1), function(place)
    return vec2(place % COLUMNS, place // COLUMNS)
  end)
  local fleet = { at = vec2(104, math.min(70 + 16 * wave, 166)), way = 1, wait = 40, beat = 0 }
  local shields = grid.parse(SHIELDS)
  return { wave = wave, aliens = aliens, fleet = fleet, shields = shields, shots = {}, bombs = {} }
end

function init(phase)
  timer.every(18, "send_saucer")
  return with(new_wave(1), {
    phase = phase or "title",
    ship = { x = 303, y = 432, w = 33, h = 21, reload = 15, safe = 0 },
    saucer = { id = 0, x = 700, y = 52, w = 39, h = 15 },
    bursts = {},
    lives = 3,
    score = 0,
    best = save.read("best", 0),
  })
end

function send_saucer(world)
  local saucer = with(world.saucer, { id = clock.ticks(), x = -60 })
  return world.phase == "play" and with(world, { saucer = saucer }) or world
end

local function alien_box(corner, alien)
  return { x = corner.x + alien.x * SPACING.x, y = corner.y + alien.y * SPACING.y, w = 33, h = 24 }
end

local function burst_at(box, color)
  return { at = vec2(box.x + box.w / 2, box.y + box.h / 2), color = color, born = clock.ticks() }
end

local function steer(ship, dt)
  local way = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  local x = clamp(ship.x + way * SHIP_SPEED * dt, LEFT, RIGHT - ship.w)
  return with(ship, { x = x, reload = math.max(ship.reload - 1, 0), safe = math.max(ship.safe - 1, 0) })
end

local function fire(world)
  sound.play({ preset = "laser" })
  local shot = { id = clock.ticks(), x = world.ship.x + 15, y = world.ship.y, w = 3, h = 12 }
  local ship = with(world.ship, { reload = RELOAD_STEPS })
  return with(world, { ship = ship, shots = list.appended(world.shots, shot) })
end

local function march(fleet, aliens, wave)
  sound.tone(MARCH_NOTES[fleet.beat % 4 + 1], 0.08, "triangle")
  local ahead = fleet.at + vec2(10 * fleet.way, 0)
  local is_at_edge = list.find(aliens, function(alien)
    local x = ahead.x + alien.x * SPACING.x
    return x < LEFT or x + 33 > RIGHT
  end)
  return {
    at = is_at_edge and fleet.at + vec2(0, 16) or ahead,
    way = is_at_edge and -fleet.way or fleet.way,
    wait = 3 + #aliens * 3 // (3 + wave),
    beat = fleet.beat + 1,
  }
end

-- Aliens are listed row by row, so the last in a column is the one with a clear drop.
local function new_bomb(corner, aliens)
  local column = rand.pick(aliens).x
  local stack = list.filter(aliens, function(alien) return alien.x == column end)
  local box = alien_box(corner, stack[#stack])
  return { id = clock.ticks(), x = box.x + 15, y = box.y + box.h, w = 3, h = 12 }
end

-- Moves shots or bombs. One that meets a shield takes a block of it away.
local function fly(missiles, shields, dy)
  local flying = {}
  for _, missile in ipairs(missiles) do
    local y = missile.y + dy
    local column, row = (missile.x + 1) // BLOCK, (y + 6 - SHIELD_TOP) // BLOCK
    if grid.get(shields, column, row) == "#" then
      shields = grid.set(shields, column, row, ".")
    elseif y > 40 and y + missile.h < GROUND then
      table.insert(flying, with(missile, { y = y }))
    end
  end
  return flying, shields
end

-- Only the alien in the shot's own column and row can be hit, so there is no need to try them all.
local function alien_hit(corner, aliens, shot)
  local cell = vec2((shot.x + shot.w - corner.x) // SPACING.x, (shot.y - corner.y) // SPACING.y)
  return collide.overlaps(shot, alien_box(corner, cell)) and table.find(aliens, cell)
end

local function score_hit(world, shot, points, burst)
  camera.shake(points / 20, 0.12)
  return with(world, {
    shots = list.filter(world.shots, function(other) return other.id ~= shot.id end),
    bursts = list.appended(world.bursts, burst),
    score = world.score + points,
  })
end

local function land_shots(world)
  for _, shot in ipairs(world.shots) do
    local index = alien_hit(world.fleet.at, world.aliens, shot)
    if index then
      sound.play({ preset = "hit" })
      local alien = world.aliens[index]
      local burst = burst_at(alien_box(world.fleet.at, alien), ROW_COLORS[alien.y + 1])
      world = score_hit(world, shot, 10 * (ROWS - alien.y), burst)
      world = with(world, { aliens = list.removed(world.aliens, index) })
    elseif collide.overlaps(shot, world.saucer) then
      sound.play({ preset = "coin" })
      world = score_hit(world, shot, 200, burst_at(world.saucer, RED))
      world = with(world, { saucer = with(world.saucer, { id = 0, x = 700 }) })
    end
  end
  return world
end

-- The banner comes a moment later, so that one more shot does not start a new game.
local function lose_lives(world, count)
  sound.play({ preset = "explosion" })
  fx.flash(colors.alpha(RED, 0.4), 0.3)
  camera.shake(12, 0.4)
  local ship, bursts = with(world.ship, { safe = SAFE_STEPS }), { burst_at(world.ship, GREEN) }
  world = with(world, { lives = world.lives - count, ship = ship, bursts = bursts, bombs = {}, shots = {} })
  if world.lives > 0 then
    return world
  elseif world.score > world.best then
    save.write("best", world.score)
  end
  timer.after(1, "game_over")
  return with(world, { phase = "lost" })
end

function game_over(world)
  return with(world, { phase = "over" })
end

local function move_all(world, dt)
  local shots, worn = fly(world.shots, world.shields, -SHOT_SPEED * dt)
  local bombs, shields = fly(world.bombs, worn, math.min(150 + 20 * world.wave, 330) * dt)
  local fleet = with(world.fleet, { wait = world.fleet.wait - 1 })
  local drops_bomb = rand.chance(math.min(0.012 + 0.006 * world.wave, 0.06))
  return with(world, {
    ship = steer(world.ship, dt),
    shots = shots,
    shields = shields,
    bombs = drops_bomb and list.appended(bombs, new_bomb(fleet.at, world.aliens)) or bombs,
    fleet = fleet.wait > 0 and fleet or march(fleet, world.aliens, world.wave),
    saucer = with(world.saucer, { x = math.min(world.saucer.x + SAUCER_SPEED * dt, 700) }),
    bursts = list.filter(world.bursts, function(burst) return clock.ticks() - burst.born < 24 end),
  })
end

local function is_bombed(ship, bombs)
  return ship.safe == 0 and list.find(bombs, function(bomb) return collide.overlaps(bomb, ship) end) ~= nil
end

function tick(world, dt)
  if world.phase ~= "play" then
    return world
  end
  world = land_shots(move_all(world, dt))
  if #world.aliens == 0 then
    sound.play({ preset = "powerup" })
    fx.flash(colors.alpha(GREEN, 0.4), 0.4)
    return with(world, new_wave(world.wave + 1))
  elseif alien_box(world.fleet.at, world.aliens[#world.aliens]).y + 24 > world.ship.y then
    return lose_lives(world, world.lives)
  elseif is_bombed(world.ship, world.bombs) then
    return lose_lives(world, 1)
  end
  return input.down("fire") and world.ship.reload == 0 and fire(world) or world
end

function on_action(world, action)
  if action == "start" and (world.phase == "title" or world.phase == "over") then
    sound.tone(660, 0.1, "triangle")
    app.restart("play")
  end
  return world
end

function check_world(world)
  assert(#world.aliens > 0, "no wave followed the last")
  assert(#world.shots + #world.bombs < 30, "spent missiles are piling up")
  assert((world.lives == 0) == (world.phase == "lost" or world.phase == "over"), "the lives are miscounted")
end

-- Drawing

-- Turns rows of text into one bar for each run of `#`, once, while the game loads.
local function picture(rows)
  local bars = {}
  for y, row in ipairs(rows) do
    for x, run in row:gmatch("()(#+)") do
      table.insert(bars, { x = (x - 1) * 3, y = (y - 1) * 3, w = #run * 3 })
    end
  end
  return bars
end

local BODIES = {
  picture({ "#....#....#", ".#########.", ".###...###.", ".###.#.###.", ".###...###.", "..#######.." }),
  picture({ "...#####...", ".#########.", "##..###..##", "###..#..###", "###########", ".#########." }),
  picture({ "##.......##", ".#########.", ".##..#..##.", "###########", "####...####", ".#########." }),
}
local LEGS = { picture({ "..#..#..#..", ".##..#..##." }), picture({ "..#..#..#..", "..##...##.." }) }
local SHIP = picture({
  ".....#.....", "....###....", "....#.#....", "#..#####..#", "#.#######.#", "###########", "##..###..##",
})
local SAUCER = picture({
  ".....###.....", "....#####....", ".###########.", "##.##.#.##.##", "..#########..",
})

local function draw_picture(bars, x, y, color)
  for _, bar in ipairs(bars) do
    gfx.rect(x + bar.x, y + bar.y, bar.w, 3, color)
  end
end

local function draw_stars()
  for star = 1, 40 do
    local y = (star * star * 37 + clock.seconds() * (4 + star % 3 * 4)) % GROUND
    gfx.rect(star * 151 % 640, y, 2, 2, colors.alpha(WHITE, 0.15 + star % 3 * 0.15))
  end
end

local function draw_fleet(fleet, aliens)
  for _, alien in ipairs(aliens) do
    local box, color = alien_box(fleet.at, alien), ROW_COLORS[alien.y + 1]
    draw_picture(BODIES[(alien.y + 1) // 2 + 1], box.x, box.y, color)
    draw_picture(LEGS[fleet.beat % 2 + 1], box.x, box.y + 18, color)
  end
end

local function draw_shields(shields)
  for index, block in ipairs(shields.cells) do
    if block == "#" then
      local column, row = (index - 1) % shields.width, (index - 1) // shields.width
      gfx.rect(column * BLOCK, SHIELD_TOP + row * BLOCK, BLOCK - 1, BLOCK - 1, 0x2fa872)
    end
  end
end

local function draw_missiles(missiles, color)
  for _, missile in ipairs(missiles) do
    gfx.rect(missile.x - 2, missile.y - 2, missile.w + 4, missile.h + 4, colors.alpha(color, 0.25))
    gfx.rect(missile.x, missile.y, missile.w, missile.h, color)
  end
end

-- The sparks of a burst are not in the world: where each one is follows from the burst's age.
local function draw_burst(burst)
  local age = math.min((clock.ticks() - burst.born) / 24, 1)
  for spark = 1, 12 do
    local at = burst.at + vec.rotate(vec2(20 + spark % 2 * 16, 0), spark * 0.52) * ease.quad_out(age)
    gfx.rect(at.x - 2, at.y - 2, 4, 4, colors.alpha(burst.color, 1 - age))
  end
end

local function draw_status(score, best, wave, lives)
  gfx.rect(-20, GROUND, 680, 40, 0x1c2347)
  gfx.text(score, 320, 6, 30, WHITE, CENTER)
  gfx.text("WAVE " .. wave, 14, 15, 16, DIM)
  gfx.text(string.rep("♥", lives), 110, 13, 18, RED)
  gfx.text("BEST " .. math.max(best, score), 626, 15, 16, DIM, { align = "right" })
end

local function draw_banner(heading, message)
  gfx.rect(90, 180, 460, 180, config.background)
  gfx.rect_outline(90, 180, 460, 180, GREEN, 2)
  gfx.text(heading, 320, 200, 46, WHITE, CENTER)
  gfx.text(message, 320, 268, 18, DIM, CENTER)
  gfx.text("Tap, or press space", 320, 310, 22, GOLD, CENTER)
end

function draw(world)
  draw_stars()
  draw_shields(world.shields)
  draw_fleet(world.fleet, world.aliens)
  draw_picture(SAUCER, world.saucer.x, world.saucer.y, RED)
  if world.lives > 0 and world.ship.safe % 12 < 6 then
    draw_picture(SHIP, world.ship.x, world.ship.y, GREEN)
  end
  draw_missiles(world.shots, WHITE)
  draw_missiles(world.bombs, GOLD)
  for _, burst in ipairs(world.bursts) do
    draw_burst(burst)
  end
  draw_status(world.score, world.best, world.wave, world.lives)
  if world.phase == "title" then
    draw_banner("SPACE INVADERS", "← → or A D to move, space to fire")
  elseif world.phase == "over" then
    draw_banner(world.score > world.best and "NEW BEST!" or "GAME OVER", "You scored " .. world.score)
  end
end
