-- Shows animations from a sheet that Aseprite exports. Left and Right run, and Space cheers.

config = { width = 160, height = 120, scale = 4, pixel_art = true, background = 0xa9def0 }

local FOX = "assets/hero.json"

function init()
  return { x = 80, facing = 1, anim = "idle", time = 0 }
end

local function next_anim(world, run)
  if run ~= 0 then return "run" end
  local is_cheering = world.anim == "cheer" and world.time < assets.anim_length(FOX, "cheer") * 3
  return (is_cheering or input.pressed("space")) and "cheer" or "idle"
end

function tick(world, dt)
  local run = input.vector("left", "right", "up", "down").x
  local anim = next_anim(world, run)
  return {
    x = clamp(world.x + run * 60 * dt, 20, 140),
    facing = run ~= 0 and run or world.facing,
    anim = anim,
    time = anim == world.anim and world.time + dt or 0,
  }
end

function draw(world)
  gfx.text("Left and Right run\nSpace cheers", 6, 6, 8, colors.black, { font = "assets/pixel.ttf" })
  gfx.rect(0, 90, 160, 30, 0x62b846)
  gfx.sprite(FOX, world.x, 90, {
    anim = world.anim,
    time = world.time,
    origin = vec2(12, 20),
    scale = 2,
    flip_x = world.facing < 0,
  })
end
