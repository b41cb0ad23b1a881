-- Shows JSON and text files, which reload when you save them. Space chooses the next planet.

config = { background = 0x141428 }

function init()
  return { chosen = assets.json("assets/planets.json")[1].name }
end

function tick(world)
  if not input.pressed("space") then return world end
  local planets = assets.json("assets/planets.json")
  local _, index = list.find(planets, function(planet) return planet.name == world.chosen end)
  return { chosen = planets[(index or 0) % #planets + 1].name }
end

function draw(world)
  gfx.text(assets.text("assets/caption.txt"), 20, 20, 20, colors.lightgray)
  gfx.circle(320, 275, 28, colors.gold)
  for _, planet in ipairs(assets.json("assets/planets.json")) do
    local at = vec2(320, 275) + vec.rotate(vec2(planet.orbit, 0), clock.seconds() / planet.years)
    gfx.circle_outline(320, 275, planet.orbit, colors.darkgray)
    gfx.circle(at.x, at.y, planet.radius, planet.color)
    if planet.name == world.chosen then
      gfx.text(planet.name, at.x + 18, at.y - 12, 20, colors.white)
    end
  end
end
