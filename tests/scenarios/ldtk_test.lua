local both = require("both")

local ROOMS = "games/data/rooms.ldtk"

test("a level is one table however often it is asked for", function()
  expect.truthy(assets.map(ROOMS, "Pit") == assets.map(ROOMS, "Pit"))
  expect.eq(assets.map(ROOMS, 2), assets.map(assets.map(ROOMS, "Pit").path))
  expect.eq({ assets.map(ROOMS).name, assets.map(ROOMS, 2).name, assets.map(ROOMS, 2).x }, { "Empty", "Pit", 16 })
end)

test("a Tiled map takes the index that list.map passes, and no name", function()
  local ramp = "games/data/ramp.tmj"
  expect.eq(list.map({ ramp, ramp }, assets.map), { assets.map(ramp), assets.map(ramp) })
  expect.fails(function() assets.map(ramp, "Pit") end, "is a Tiled map")
end)

test("bodies and paths go by each layer's own cells", function()
  local layers = assets.map(ROOMS, "Pit").layers
  for name, floor in { Fine = 24, Coarse = 16 } do
    local space = { gravity = 500, tiles = layers[name], bodies = { { id = 1, x = 40, y = 4, r = 3 } } }
    for _ = 1, 90 do
      space = physics.step(space)
    end
    expect.near(space.bodies[1].y, floor - 3, 0.5)
  end
  expect.eq(#grid.path(layers.Fine, vec2(12, 20), vec2(28, 20)), 6)
end)

both("a level's layer stays with its level when it is changed", function(games)
  local fine = games.results({ { 1, "assets.map", "data/rooms.ldtk", "Pit" } })[1].layers.Fine
  local dug = games.results({ { 1, "tiles.set", fine, vec2(20, 12), 0 } })[1]
  expect.eq(dug, { map = "data/rooms.ldtk#Pit", name = "Fine", changes = { ["2,1"] = 0 } })
  local from, to = vec2(4, 12), vec2(44, 12)
  local hits = games.results({ { 1, "collide.raycast", from, to, fine }, { 1, "collide.raycast", from, to, dug } })
  expect.eq({ #hits, hits[1].x }, { 1, 16 })
  expect.eq(games.results({ { 1, "collide.visible", vec2(20, 12), 9, fine } }), { {} })
  expect.truthy(#games.results({ { 1, "collide.visible", vec2(20, 12), 9, dug } })[1] > 20)
end)
