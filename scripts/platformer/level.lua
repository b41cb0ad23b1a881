-- What the Tiled maps hold, and what is saved about them. A level is known by its number.

local level = {}

level.FILES = { "levels/meadow.tmx", "levels/ridge.tmx" }

function level.map(number)
  return assets.map(level.FILES[number])
end

function level.title(number)
  return level.map(number).properties.title
end

function level.bounds(number)
  local map = level.map(number)
  return { x = 0, y = 0, w = map.width * map.tile_width, h = map.height * map.tile_height }
end

function level.objects(number, class)
  return list.filter(level.map(number).objects, function(object) return object.class == class end)
end

function level.touching(number, class, box)
  return list.find(level.objects(number, class), function(object) return collide.overlaps(object, box) end)
end

function level.coin_count(number)
  return #tiles.find(level.map(number).layers.coins)
end

-- The ground, and a wall at each end, since there is nothing outside a map.
function level.obstacles(number)
  local bounds = level.bounds(number)
  local wall = { x = -16, y = -bounds.h, w = 16, h = bounds.h * 3 }
  return { level.map(number).layers.ground, wall, with(wall, { x = bounds.w }) }
end

-- Spikes and water fill only the bottom of their tiles.
function level.hurts(number, box)
  for _, found in ipairs(tiles.find(level.map(number).layers.hazards, box)) do
    if collide.overlaps(box, { x = found.x + 3, y = found.y + 11, w = 10, h = 5 }) then return true end
  end
  return box.y > level.bounds(number).h
end

function level.play_music(number)
  sound.music(level.map(number).properties.music, { volume = 0.5, fade = 0.5 })
end

-- In seconds, or nil if the level has never been finished.
function level.best_time(number)
  return save.read("best_" .. number)
end

-- Saves the time if it is the best yet, and says whether it was.
function level.record_time(number, seconds)
  local is_best = seconds < (level.best_time(number) or math.huge)
  if is_best then save.write("best_" .. number, seconds) end
  return is_best
end

return level
