local both = require("both")

-- Its lower row is all tile 1, and most of its upper row is empty.
local RAMP = { map = "data/ramp.tmj", name = "ground", changes = {} }

local function set(games, layer, points, tile)
  return games.results({ { 1, "tiles.set", layer, points, tile } })[1]
end

-- A game's layer, with its path from this file.
local function here(layer)
  return with(layer, { map = "games/" .. layer.map })
end

local function cell(column, row, tile)
  return { x = column * 16 + 8, y = row * 16 + 8, tile = tile }
end

both("a list of points gives what a call for each would", function(games)
  local points, layer = { vec2(20, 20), cell(5, 1), cell(5, 0), vec2(21, 21), vec2(-90, 0) }, RAMP
  for _, point in points do
    layer = set(games, layer, point, 0)
  end
  expect.eq(layer.changes, { ["1,1"] = 0, ["5,1"] = 0 })
  expect.eq(set(games, RAMP, points, 0), layer)
  expect.eq(set(games, layer, {}, 3), layer)
  expect.eq(set(games, layer, { cell(1, 1), cell(2, 0) }, 1).changes, { ["2,0"] = 1, ["5,1"] = 0 })
end)

both("each point may have its own tile, and the last for a cell counts", function(games)
  local points = { cell(0, 0, 3), cell(1, 1, 0), cell(2, 1, 0), cell(0, 0, 1), cell(2, 1, 1) }
  expect.eq(set(games, RAMP, points).changes, { ["0,0"] = 1, ["1,1"] = 0 })
  expect.eq(set(games, RAMP, points, 3).changes, { ["0,0"] = 3, ["1,1"] = 3, ["2,1"] = 3 })
end)

both("what `tiles.find` gives can be cleared and put back, on any map", function(games)
  local isometric = { map = "data/diamonds.tmj", name = "ground", changes = {} }
  for _, layer in { RAMP, isometric } do
    local found = tiles.find(here(layer))
    local cleared = set(games, layer, found, 0)
    expect.eq({ #found >= 4, tiles.find(here(cleared)) }, { true, {} })
    expect.eq(tiles.find(here(set(games, cleared, found))), found)
    for _, box in found do
      expect.eq(tiles.at(here(layer), box), box.tile)
    end
  end
end)

both("a wrong point in a list is named", function(games)
  for message, arguments in
    {
      ["the point 808, 8 is outside the map"] = { { cell(0, 0), cell(50, 0) }, 1 },
      ["there is no tile to put at this point"] = { { cell(0, 0, 1), vec2(8, 8) } },
      ["has no tile 99"] = { { cell(0, 0, 99) } },
      ["expected a vec2, got 8"] = { { 8, 8 }, 1 },
      ["it has no `x`"] = { { y = 8 }, 1 },
    }
  do
    expect.fails(function() set(games, RAMP, arguments[1], arguments[2]) end, message)
  end
end)

test("the layer that was given stays as it was", function()
  local first = tiles.set(here(RAMP), cell(1, 1), 0)
  local second = tiles.set(first, { cell(1, 1), cell(2, 1) }, 3)
  expect.eq({ RAMP.changes, first.changes, second.changes }, { {}, { ["1,1"] = 0 }, { ["1,1"] = 3, ["2,1"] = 3 } })
end)
