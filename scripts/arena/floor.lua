-- The floor: rings of hexagons. In the world it is only a list of when each one drops, in the order of `TILES`.

local floor = {}

floor.CENTER = vec2(400, 332)
floor.TILE_RADIUS = 34
floor.WARNING = 1.4

local RINGS = 4
local NEVER = 1e9
local FIRST_DROP, SECONDS_A_RING = 5, 6
local WIDTH, HEIGHT = math.sqrt(3) * floor.TILE_RADIUS, 1.5 * floor.TILE_RADIUS

floor.TILES = {}
for row = -RINGS, RINGS do
  for column = -RINGS, RINGS do
    local ring = math.max(math.abs(row), math.abs(column), math.abs(row + column))
    if ring <= RINGS then
      local center = floor.CENTER + vec2((column + row / 2) * WIDTH, row * HEIGHT)
      table.insert(floor.TILES, { center = center, ring = ring })
    end
  end
end

function floor.whole()
  return list.map(floor.TILES, function() return NEVER end)
end

-- The rings go from the outside in, each a tile at a time. Even the middle goes, so every round ends.
function floor.crumbling()
  return list.map(floor.TILES, function(tile)
    return FIRST_DROP + (RINGS - tile.ring + rand.float()) * SECONDS_A_RING
  end)
end

-- Whether there is a tile under `point` at `time`. The one under a point is the one whose middle is nearest.
function floor.holds(drops, point, time)
  local nearest, least = nil, floor.TILE_RADIUS + 2
  for index, tile in floor.TILES do
    local distance = vec.distance(tile.center, point)
    if distance < least then nearest, least = index, distance end
  end
  return nearest ~= nil and time < drops[nearest]
end

-- The middles of the tiles that will last a few seconds more.
function floor.safe_places(drops, time)
  return list.map(floor.TILES, function(tile, index)
    return drops[index] > time + 2 * floor.WARNING and tile.center or nil
  end)
end

return floor
