-- Shows random numbers, which repeat for the same seed. Space makes a new picture, and S uses seed 7.

local COLORS = { colors.maroon, colors.orange, colors.gold, colors.lime, colors.blue, colors.violet }

local function new_dot()
  local x = rand.range(50, 590)
  local y = rand.range(100, 380)
  return { x = x, y = y, radius = rand.int(8, 36), color = rand.pick(COLORS), hollow = rand.chance(0.3) }
end

function init()
  return { dots = list.map(list.range(40), new_dot), order = rand.shuffled(COLORS) }
end

function on_key(world, key)
  if key == "s" then rand.seed(7) end
  if key == "s" or key == "space" then return init() end
  return world
end

function tick(world)
  return world
end

function draw(world)
  gfx.text("Space: a new picture. S: always the same one", 20, 20, 20, colors.darkgray)
  for _, dot in ipairs(world.dots) do
    if dot.hollow then
      gfx.circle_outline(dot.x, dot.y, dot.radius, dot.color, 4)
    else
      gfx.circle(dot.x, dot.y, dot.radius, colors.alpha(dot.color, 0.7))
    end
  end
  local x = 20
  for _, color in ipairs(world.order) do
    gfx.rect(x, 440, 100, 20, color)
    x = x + 100
  end
end
