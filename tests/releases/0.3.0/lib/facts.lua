-- What the new functions of plain data give.

local facts = {}

local WALL = { x = 30, y = -10, w = 10, h = 20 }

function facts.all()
  local yard, mine = assets.map("assets/world.ldtk", "Yard"), assets.map("assets/mine.tmj")
  local walls = yard.layers.Walls
  local space = { bodies = { { id = "post", kind = "static", x = 50, y = 0, w = 10, h = 40 } } }
  local hit = physics.shapecast(space, { r = 5 }, vec2(0, 0), vec2(100, 0))
  local seen = collide.visible(vec2(0, 0), 50, { WALL })
  return {
    noise = { noise.at(0.3), noise.at(0.3, 1.7, { seed = 4 }), noise.at(0.3, 1.7, -2.2, { octaves = 3 }) },
    shop = assets.csv("assets/shop.csv"),
    yard = with(yard, { layers = nil }),
    cave = assets.map("assets/world.ldtk", "Cave").path,
    plank = tiles.properties(walls, tiles.at(walls, vec2(20, 12))),
    mine = { background = mine.background, sign = mine.objects[1].text },
    recipe = sound.recipe({ preset = "laser", seed = 3 }),
    seen = { #seen, seen[1] },
    hit = { hit.id, math.round(hit.distance), hit.normal },
    blink = assets.anim_length("assets/blink.json", "twice"),
    scaled = vec2(2, 3) * vec2(4, 5) / vec2(2, 2),
  }
end

-- Over 1,024 changes, in more than one block of each size.
function facts.dug()
  local rock = assets.map("assets/mine.tmj").layers.rock
  return tiles.set(rock, tiles.find(rock, { x = 0, y = 0, w = 280, h = 60 }), 0)
end

function facts.of_layer(layer)
  local sum = 0
  for _, cell in tiles.find(layer) do sum += cell.tile * (cell.x + cell.y) end
  return { sum = sum, dug = tiles.at(layer, vec2(270, 58)), left = tiles.at(layer, vec2(282, 58)) }
end

return facts
