-- Shows a song written as text, and `sound.beat`. Press Space on the beat. P pauses.

local SONG = {
  tempo = 120,
  tracks = {
    { notes = "o5 l8 e g a4 g e d4 | c d e g e4 r4 | e g a4 >c< a g4 | e d c d c4 r4", duty = 0.25, vibrato = 0.1 },
    { notes = "l8 o2 [a >a<]4 [f >f<]4 [c >c<]4 [g >g<]4", wave = "triangle", volume = 1.2 },
    { notes = "o3 [c4]16", wave = "sine", slide = -160, decay = 0.15, sustain = 0, volume = 1.6 },
    { notes = "o8 l8 [r c]16", wave = "noise", highpass = 5000, decay = 0.05, sustain = 0 },
  },
}

function init()
  sound.music(SONG)
  return { streak = 0, paused = false }
end

function on_key(world, key)
  if key == "p" then
    sound.pause_music(not world.paused)
    return with(world, { paused = not world.paused })
  elseif key == "space" and not world.paused then
    local is_on_time = math.abs(sound.beat() - math.round(sound.beat())) < 0.2
    sound.play({ preset = is_on_time and "blip" or "hit" })
    return with(world, { streak = is_on_time and world.streak + 1 or 0 })
  end
  return world
end

function tick(world)
  return world
end

function draw(world)
  local beat = sound.beat()
  gfx.text("Press Space on the beat. P pauses", 20, 20, 20, colors.darkgray)
  for place = 0, 3 do
    local is_now = math.floor(beat) % 4 == place
    local radius = is_now and 60 - 25 * (beat % 1) or 35
    gfx.circle(125 + place * 130, 220, radius, is_now and colors.maroon or colors.lightgray)
  end
  gfx.text(`{world.streak} in a row`, 320, 340, 30, colors.darkgray, { align = "center" })
end
