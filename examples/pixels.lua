-- Shows a grid drawn as an image: falling sand. The mouse's button pours more.

config = { width = 64, height = 48, scale = 10, pixel_art = true, background = 0x241b3a }

local EMPTY, SAND, CLAY = 0, 1, 2
local PALETTE = { [SAND] = 0xffd95a, [CLAY] = 0xf58a33 }

function init()
  return { box = grid.make(64, 48, EMPTY) }
end

function tick(world)
  local cells = thaw(world.box.cells)
  -- From the bottom up, so that a grain moves only once.
  for at = 64 * 47, 1, -1 do
    if cells[at] ~= EMPTY then
      local aside = at + 64 + clamp((at - 1) % 64 + rand.int(-1, 1), 0, 63) - (at - 1) % 64
      local to = cells[at + 64] == EMPTY and at + 64 or aside
      if cells[to] == EMPTY then cells[to], cells[at] = cells[at], EMPTY end
    end
  end
  local box = with(world.box, { cells = cells })
  local spout = input.down("mouse_left") and input.mouse() or vec2(rand.int(29, 34), 0)
  local x, y = math.floor(spout.x), math.floor(spout.y)
  if not grid.inside(box, x, y) then return { box = box } end
  return { box = grid.set(box, x, y, clock.ticks() % 120 < 60 and SAND or CLAY) }
end

function draw(world)
  gfx.pixels(world.box, 0, 0, PALETTE)
end
