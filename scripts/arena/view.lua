-- Drawing. Only this file asks who is at this machine.

local cues = require("cues")
local fighters = require("fighters")
local floor = require("floor")
local ghosts = require("ghosts")
local match = require("match")

local view = {}

local COLORS, CENTER = cues.COLORS, floor.CENTER
local INK, WHITE, DIM, DANGER = 0x0f1024, 0xf6f4ff, 0x9a9cc8, 0xe8503a
local TILE_COLORS = { 0x565c9e, 0x4a508e, 0x42477f, 0x4a508e, 0x3b3f73 }
local CENTERED = { align = "center" }
local OUTLINED = { align = "center", outline = { color = INK, thickness = 2 } }
local TOP = -math.pi / 2
local HEXAGON = list.map(list.range(6), function(corner) return vec.rotate(vec2(0, 1), corner * math.pi / 3) end)

local function name_of(world, id)
  local rival = list.find(world.rivals, function(each) return each.id == id end)
  return rival and rival.name or players.name(id)
end

-- A long name is set smaller, so that it stays in its place.
local function fitted_text(text, x, y, size, width, color)
  local fitted = math.floor(math.min(size, size * width / math.max(gfx.text_size(text, size).x, 1)))
  gfx.text(text, x, y + (size - fitted) / 2, math.max(fitted, 1), color, OUTLINED)
end

local function hexagon(center, radius, color)
  gfx.push()
  gfx.translate(center.x, center.y)
  gfx.scale(radius)
  gfx.polygon(HEXAGON, color)
  gfx.pop()
end

local function draw_floor(world)
  for index, tile in floor.TILES do
    local left = world.floor[index] - world.time
    local center, radius, color = tile.center, floor.TILE_RADIUS - 1.5, TILE_COLORS[tile.ring + 1]
    if left <= 0 then
      local gone = match.is_in("fight") and math.min(-left / match.FALL_SECONDS, 1) or 1
      if gone < 1 then hexagon(center + vec2(0, 40 * gone), radius * (1 - gone), colors.mix(DANGER, INK, gone)) end
    else
      if left < floor.WARNING then
        local alarm = 1 - left / floor.WARNING
        center, color = center + vec2(math.sin(left * 60) * 2 * alarm, 0), colors.mix(color, DANGER, alarm)
      end
      hexagon(center + vec2(0, 9), radius, colors.mix(color, INK, 0.6))
      hexagon(center, radius, color)
    end
  end
end

local function draw_fighter(fighter)
  local color, r, aim = COLORS[fighter.id], fighter.r, fighter.aim
  gfx.circle(0, 0, r, colors.mix(color, INK, 0.35))
  gfx.circle(0, -2, r - 2, fighter.dashing > 0 and colors.mix(color, WHITE, 0.6) or color)
  for dent = 1, fighter.dents do
    local at = vec.rotate(aim * (r - 5), math.pi + (dent % 2 * 2 - 1) * (dent // 2) * 0.45)
    gfx.circle(at.x, at.y - 1, 2.2, colors.mix(color, INK, 0.6))
  end
  for side = -1, 1, 2 do
    local eye = vec.rotate(aim * 9, side * 0.65) - vec2(0, 2)
    local pupil = eye + (fighter.stunned > 0 and vec.rotate(aim, fighter.stunned * 30 * side) or aim) * 2
    gfx.circle(eye.x, eye.y, 5, WHITE)
    gfx.circle(pupil.x, pupil.y, 2.5, INK)
  end
  if fighter.bracing > 0 then
    gfx.circle_outline(0, 0, r + 7, WHITE, 4)
  elseif fighter.dash_wait > 0 then
    gfx.arc(0, 0, r + 5, TOP, TOP + 2 * math.pi * fighter.dash_wait / fighters.DASH_WAIT, colors.alpha(color, 0.7), 2)
  end
end

local function draw_body(body)
  gfx.push()
  gfx.translate(body.x, body.y)
  if body.fallen then
    gfx.rotate(body.fallen * 8)
    gfx.scale(1 - body.fallen / match.FALL_SECONDS)
  elseif body.r then
    gfx.ellipse(0, 6, body.r + 1, body.r - 1, colors.alpha(INK, 0.4))
  end
  if body.aim then
    draw_fighter(body)
  elseif body.r then
    gfx.circle(0, 0, body.r, body.kind and 0xf28fe0 or 0x8b8fb0)
    gfx.circle(0, -2, body.r - 5, body.kind and WHITE or 0xb4b8d4)
  else
    gfx.rotate(body.angle or 0)
    gfx.rect(-body.w / 2, -body.h / 2, body.w, body.h, body.kind and 0xf28fe0 or 0xc98f55, { radius = 4 })
    gfx.rect_outline(-body.w / 2, -body.h / 2, body.w, body.h, colors.alpha(INK, 0.35), 3, { radius = 4 })
  end
  gfx.pop()
end

local function draw_ghosts(world)
  for _, bomb in world.bombs do
    local color = COLORS[bomb.owner]
    gfx.circle(bomb.x, bomb.y, ghosts.REACH * (1 - bomb.fuse / ghosts.FUSE), colors.alpha(color, 0.35))
    gfx.circle_outline(bomb.x, bomb.y, ghosts.REACH, color, 2)
  end
  for _, ghost in world.ghosts do
    local color = colors.alpha(COLORS[ghost.id], ghost.wait == 0 and 1 or 0.5)
    gfx.arc(ghost.x, ghost.y, 14, TOP, TOP + 2 * math.pi * (1 - ghost.wait / ghosts.RELOAD), color, 3)
    gfx.rect(ghost.x - 20, ghost.y - 1, 40, 2, color)
    gfx.rect(ghost.x - 1, ghost.y - 20, 2, 40, color)
  end
end

-- Before a fight, each fighter has its name, and online an arrow shows which is yours.
local function draw_names(world)
  local here = players.here()
  for _, fighter in fighters.all(world.space) do
    local x, y, color = fighter.x, fighter.y - 42, COLORS[fighter.id]
    fitted_text(name_of(world, fighter.id), x, y, 15, 140, color)
    if #here < #world.rivals and table.find(here, fighter.id) then
      gfx.polygon({ x - 8, y - 12, x + 8, y - 12, x, y - 2 }, WHITE)
    end
  end
end

local function draw_scores(world)
  for place, rival in world.rivals do
    local x, color = 400 + (place - (#world.rivals + 1) / 2) * 190, COLORS[rival.id]
    gfx.rect(x - 88, 8, 176, 52, colors.alpha(color, 0.14), { radius = 10 })
    fitted_text(name_of(world, rival.id), x, 12, 17, 164, color)
    for round = 1, match.ROUNDS_TO_WIN do
      gfx.circle(x + (round - 3) * 18, 46, 6, round <= rival.score and color or colors.alpha(WHITE, 0.12))
    end
    local ping = not rival.is_bot and players.ping(rival.id)
    if ping then gfx.text(`{math.round(ping * 1000)} ms`, x + 84, 40, 10, DIM, { align = "right" }) end
  end
end

local function draw_controls()
  for place, player in players.here() do
    local dash, brace = input.label("dash", player), input.label("brace", player)
    gfx.text(`{dash}: dash\n{brace}: brace`, 14, 592 - 44 * place, 15, COLORS[player])
  end
  if #players.list() < config.players then
    gfx.text("To join, press a button on\nanother pad, or an arrow key", 786, 552, 14, DIM, { align = "right" })
  end
end

local function draw_bench(world)
  local names = list.map(world.bench, function(player) return players.name(player) end)
  if #names > 0 then fitted_text(`Sitting out: {table.concat(names, ", ")}. Move to play`, 400, 64, 13, 760, DIM) end
end

local function draw_start_ring(world)
  local radius = match.START_RADIUS
  gfx.circle(CENTER.x, CENTER.y, radius, colors.alpha(INK, 0.35))
  gfx.circle_outline(CENTER.x, CENTER.y, radius, colors.alpha(WHITE, 0.4), 3)
  gfx.arc(CENTER.x, CENTER.y, radius, TOP, TOP + 2 * math.pi * world.timer / match.START_SECONDS, WHITE, 6)
  gfx.text("BRINK", CENTER.x, CENTER.y - 38, 38, WHITE, CENTERED)
  local invitation = #world.rivals > 1 and "Everyone in here\nto start" or "Stand here to\nfight the bots"
  gfx.text(invitation, CENTER.x, CENTER.y + 10, 14, WHITE, CENTERED)
end

local function draw_banner(heading, detail, color)
  gfx.screen()
  gfx.rect(0, 84, 800, 84, colors.alpha(INK, 0.7))
  fitted_text(heading, 400, 88, 42, 760, color)
  gfx.text(detail, 400, 141, 16, WHITE, CENTERED)
end

function view.lobby(world)
  draw_names(world)
  gfx.screen()
  draw_controls()
end

function view.countdown(world)
  local stakes = match.has_bots(world) and `Bots of level {world.level}` or `First to {match.ROUNDS_TO_WIN}`
  draw_names(world)
  draw_banner(tostring(3 - world.timer * 3 // match.COUNTDOWN), `Round {world.round}. {stakes}`, WHITE)
end

function view.fight(world)
  gfx.screen()
  if #world.ghosts > 0 then gfx.text("Fallen? Aim, and dash to drop a bomb", 14, 574, 14, DIM) end
end

function view.verdict(world)
  local winner = world.winner
  draw_banner(winner and name_of(world, winner) or "Nobody", "takes the round", winner and COLORS[winner] or WHITE)
end

function view.crowning(world)
  if world.winner then draw_banner(name_of(world, world.winner), "is the champion!", COLORS[world.winner]) end
  gfx.screen()
  gfx.particles("confetti")
end

-- What is under every scene.
function view.draw(world)
  gfx.gradient(-100, -20, 1000, 700, 0x24265a, config.background, "radial")
  for _, body in world.falling do
    draw_body(body)
  end
  draw_floor(world)
  if match.is_in("lobby") then draw_start_ring(world) end
  gfx.particles()
  for _, body in world.space.bodies do
    draw_body(body)
  end
  draw_ghosts(world)
  gfx.screen()
  draw_scores(world)
  draw_bench(world)
end

return view
