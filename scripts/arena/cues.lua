-- What each thing that happens sounds, looks and feels like. None of it changes the world.

local cues = {}

cues.COLORS = { 0xff5c7a, 0x45c8ff, 0xffd23f, 0x6ee87a, 0xb9a6e8, 0xd9b49a }

local function tone(at, hertz, seconds, wave, volume)
  sound.tone(hertz, seconds, wave, { volume = volume, pan = (at.x - 400) / 500 })
end

local function sparks(at, color, count, speed)
  local fading = { 0xffffff, color, colors.alpha(color, 0) }
  fx.emit(at.x, at.y, {
    count = count, speed = { speed / 4, speed }, life = { 0.2, 0.5 }, drag = 4, sizes = { 7, 2 }, colors = fading,
  })
end

-- A bot has no pad.
local function rumble(fighter, strength, seconds)
  if not fighter.is_bot then input.rumble(strength, seconds, fighter.id) end
end

local function tune(notes)
  for index, hertz in notes do
    timer.after((index - 1) * 0.11, function(world)
      sound.tone(hertz, index == #notes and 0.35 or 0.1, "triangle")
      return world
    end)
  end
end

function cues.arrive(fighter)
  tone(fighter, 330 + 110 * fighter.id, 0.12, "triangle", 0.8)
  sparks(fighter, cues.COLORS[fighter.id], 16, 220)
end

function cues.vanish(fighter)
  tone(fighter, 196, 0.2, "triangle", 0.8)
  sparks(fighter, cues.COLORS[fighter.id], 16, 160)
end

function cues.dash(fighter)
  tone(fighter, 1800, 0.09, "noise", 0.35)
  rumble(fighter, 0.2, 0.06)
end

function cues.trail(fighter)
  local color = cues.COLORS[fighter.id]
  fx.emit(fighter.x, fighter.y, {
    count = 1, speed = 0, life = 0.25, sizes = { 30, 8 }, colors = { colors.alpha(color, 0.5), colors.alpha(color, 0) },
  })
end

function cues.brace(fighter)
  tone(fighter, 147, 0.08, "square", 0.35)
end

function cues.bump(contact)
  tone(contact, 150, 0.04, "sine", 0.7)
end

function cues.hit(attacker, victim)
  tone(victim, 110 + 20 * victim.dents, 0.12, "saw", 0.9)
  tone(victim, 600, 0.08, "noise", 0.7)
  sparks(victim, cues.COLORS[attacker.id], 14 + 3 * victim.dents, 380)
  camera.shake(3 + victim.dents, 0.2)
  rumble(attacker, 0.4, 0.1)
  rumble(victim, 0.9, 0.2)
end

function cues.parry(attacker, defender)
  tone(defender, 1319, 0.18, "triangle", 0.9)
  sparks(defender, 0xffffff, 24, 420)
  camera.shake(5, 0.2)
  rumble(attacker, 0.9, 0.2)
  rumble(defender, 0.3, 0.1)
end

function cues.fall(fighter)
  tone(fighter, 82, 0.5, "saw", 0.7)
  camera.shake(7, 0.3)
  rumble(fighter, 1, 0.45)
end

function cues.blast(bomb)
  tone(bomb, 160, 0.3, "noise", 0.9)
  sparks(bomb, cues.COLORS[bomb.owner], 40, 420)
  camera.shake(6, 0.25)
end

function cues.count(is_go)
  sound.tone(is_go and 880 or 440, is_go and 0.3 or 0.08, "square", { volume = 0.5 })
end

function cues.round_won()
  tune({ 523, 659, 784 })
end

function cues.match_won(rival)
  tune({ 523, 659, 784, 1047, 784, 1047 })
  rumble(rival, 0.5, 0.8)
  for x = 100, 700, 150 do
    local color = cues.COLORS[rival.id]
    fx.emit(x, 620, {
      count = 50, angle = -math.pi / 2, spread = 0.9, speed = { 350, 750 }, gravity = 520, life = { 1.5, 2.6 },
      sizes = { 8, 5 }, colors = { 0xffffff, color, color, colors.alpha(color, 0) }, group = "confetti",
    })
  end
end

return cues
