-- The bubbles of the modules example.

local bubbles = {}

local SPEED = 150

function bubbles.blow(world)
  local bubble = { x = rand.int(40, 600), y = 520, radius = rand.int(12, 36) }
  return with(world, { bubbles = list.appended(world.bubbles, bubble) })
end

function bubbles.rise(all, dt)
  local risen = list.map(all, function(bubble) return with(bubble, { y = bubble.y - SPEED * dt }) end)
  return list.filter(risen, function(bubble) return bubble.y > -bubble.radius end)
end

function bubbles.draw(all)
  for _, bubble in ipairs(all) do
    gfx.circle(bubble.x, bubble.y, bubble.radius, colors.alpha(colors.skyblue, 0.3))
    gfx.circle_outline(bubble.x, bubble.y, bubble.radius, colors.skyblue, 2)
  end
end

return bubbles
