-- Shows sliding along walls, overlaps and a ray. Arrows move, and the mouse aims.

local POND = { x = 60, y = 340, w = 160, h = 90 }
local WALLS = {
  { x = 300, y = 120, w = 40, h = 220 },
  { x = 420, y = 320, w = 160, h = 40 },
  { x = 100, y = 100, w = 120, h = 40 },
}

function init()
  return { box = { x = 140, y = 220, w = 40, h = 40 }, wet = false }
end

function tick(world, dt)
  local moved = collide.move(world.box, input.vector("left", "right", "up", "down") * 240 * dt, WALLS)
  local box = with(world.box, { x = moved.x, y = moved.y })
  return { box = box, wet = collide.overlaps(box, POND) }
end

local function draw_box(box, color)
  gfx.rect(box.x, box.y, box.w, box.h, color)
end

function draw(world)
  gfx.text("Arrows move. The mouse aims", 20, 20, 20, colors.darkgray)
  draw_box(POND, colors.skyblue)
  for _, wall in ipairs(WALLS) do
    draw_box(wall, colors.darkgray)
  end
  local eye = vec2(world.box.x + 20, world.box.y + 20)
  local seen = collide.raycast(eye, input.mouse(), WALLS) or input.mouse()
  gfx.line(eye.x, eye.y, seen.x, seen.y, colors.orange, 2)
  gfx.circle(seen.x, seen.y, 6, colors.orange)
  local color = world.wet and colors.darkblue or colors.maroon
  draw_box(world.box, color)
end
