-- A smoothed square, whose frame `post_draw` shows twice at half size above a bar that grows with time.
config = { width = 64, height = 48, smooth = true, tick_rate = 1, background = colors.white }

function init() return { x = 0 } end
function tick(world) return { x = world.x + 16 } end

function draw(world, alpha, previous)
  assert(alpha == 0 and world.x == previous.x, "at alpha 0, a smoothed world is the previous one")
  gfx.rect(world.x, 16, 16, 16, colors.red)
end

function post_draw(_, seconds)
  gfx.sprite("@frame", 0, 0, { scale = 0.5 })
  gfx.sprite("@frame", 32, 0, { scale = 0.5, flip_x = true, tint = colors.yellow })
  gfx.rect(0, 40, seconds * 8, 8, colors.blue)
end
