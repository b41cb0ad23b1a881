-- Shows filters, and sound from a place. Left and Right walk, Space jumps, and each room sounds different.

local ROOM_WIDTH = 500
local ROOMS = {
  { name = "Field", color = colors.lime, filter = {} },
  { name = "Cave", color = colors.brown, filter = { reverb = 0.8 } },
  { name = "Canyon", color = colors.orange, filter = { echo = 0.5, echo_time = 0.3 } },
  { name = "Lake", color = colors.skyblue, filter = { lowpass = 500 } },
}
local BEACON = vec2(1000, 200)

local function room_at(x)
  return ROOMS[x // ROOM_WIDTH + 1]
end

function init()
  -- A loop with a place follows the camera by itself.
  sound.play({ name = "beacon", hz = 660, hold = 0, decay = 0.15, sustain = 0, release = 0.6 }, {
    at = BEACON,
    looping = true,
  })
  return { x = 250 }
end

function tick(world, dt)
  local way = (input.down("right") and 1 or 0) - (input.down("left") and 1 or 0)
  local x = clamp(world.x + way * 300 * dt, 0, #ROOMS * ROOM_WIDTH - 1)
  camera.follow(x, 240)
  sound.filter("effects", room_at(x).filter)
  if input.pressed("space") then sound.play({ preset = "jump" }) end
  return { x = x }
end

function draw(world)
  for place, room in ROOMS do
    gfx.rect((place - 1) * ROOM_WIDTH, 340, ROOM_WIDTH, 140, room.color)
    gfx.text(room.name, (place - 0.5) * ROOM_WIDTH, 390, 30, colors.black, { align = "center" })
  end
  gfx.line(BEACON.x, BEACON.y, BEACON.x, 340, colors.gray, 4)
  gfx.circle(BEACON.x, BEACON.y, 14, colors.gold)
  gfx.circle(world.x, 320, 20, colors.maroon)
end

function post_draw()
  gfx.text("Left and Right: walk. Space: a sound. Follow the beeps", 20, 20, 20, colors.darkgray)
end
