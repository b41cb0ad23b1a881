local STATES = { idle = { speed = 0 }, run = { speed = 2 } }
local BAT = { state = STATES.idle, at = { x = 1, y = 2 } }

local function family()
  local parent = { children = {} }
  for place = 1, 3 do
    local child = { x = place, parent = parent }
    function child.nudge() child.x += 1 end
    parent.children[place] = child
  end
  parent.eldest = parent.children[1]
  return parent
end

test("random graphs changed through thaw equal the same changes made in place", function()
  for seed = 1, 6 do
    local game = sim.load("games/graphs.lua", { seed = seed })
    game:step(100)
    local world = game:world()
    expect.truthy(world.compared > 100, "too little was compared")
    game:seek(33)
    game:seek(100)
    expect.eq(game:world(), world)
  end
end)

test("thaw copies a shared table once, and keeps cycles, keys and closures", function()
  local old = family()
  old.ages = { [old.eldest] = 9 }
  local new = thaw(old)
  expect.truthy(new.eldest == new.children[1] and new.eldest ~= old.eldest and new.eldest.parent == new)
  expect.eq({ new.ages[new.eldest], new.ages[old.eldest] }, { 9 })
  new.eldest.nudge()
  expect.eq({ old.eldest.x, new.eldest.x }, { 1, 2 })
end)

test("a depth counts the shortest way to a table", function()
  local old = family()
  local new = thaw(old, 2)
  expect.truthy(new.eldest ~= old.eldest and new.children[1] == new.eldest and new.eldest.parent == new)
  expect.truthy(new.children[2] == old.children[2])
end)

test("thawing a constant copies its own parts, and no other constant", function()
  local bat = thaw(BAT)
  expect.truthy(bat ~= BAT and bat.at ~= BAT.at and bat.state == STATES.idle)
  expect.truthy(thaw({ BAT })[1] == BAT)
end)

test("a save's default and a grid's cells are copies", function()
  local bat, cells = save.read("no such name", BAT), grid.make(2, 1, BAT).cells
  expect.truthy(bat ~= BAT and bat.at ~= BAT.at and bat.state == STATES.idle)
  expect.truthy(cells[1] ~= cells[2] and cells[1].at ~= cells[2].at and cells[2].state == STATES.idle)
  cells = grid.make(2, 1, { items = {} }).cells
  expect.truthy(cells[1].items ~= cells[2].items)
end)

test("a save keeps constants, cycles and closures", function()
  save.write("all", { state = STATES.run, family = family(), add = load("local n = ... return function(m) n += m return n end")(5) })
  local back = save.read("all")
  back.family.children[1].nudge()
  expect.truthy(back.state == STATES.run and back.family.eldest.parent == back.family)
  expect.eq({ back.family.eldest.x, back.add(1), back.add(2) }, { 2, 6, 8 })
end)

test("a closure from load keeps its own environment", function()
  local scope = setmetatable({ n = 1 }, { __index = _G })
  local old = { scope = scope, double = load("n = math.max(n * 2, 0)", "double", "t", scope) }
  save.write("scoped", old)
  for _, copy in { thaw(old), save.read("scoped") } do
    copy.double()
    expect.eq({ scope.n, copy.scope.n }, { 1, 2 })
  end
end)

test("expect.eq compares graphs by their shape", function()
  local one, two = family(), family()
  expect.eq(one, two)
  local a, b = { name = "a" }, { name = "b" }
  expect.eq({ [a] = 1, [b] = 2 }, { [b] = 2, [a] = 1 })
  two.children[3].x = 7
  expect.fails(function() expect.eq(one, two) end, "at .children[3].x, expected 7, got 3")
  two.children[3].x, two.children[2].parent = 3, two.eldest
  expect.fails(function() expect.eq(one, two) end, "at .children[2].parent")
end)

test("blend moves a table wherever it is held, and only where it is sure what that was", function()
  local old = family()
  local new = thaw(old)
  for _, child in new.children do
    child.x += 10
  end
  local between = blend(old, new, 0.5)
  expect.truthy(between.eldest == between.children[1] and between.eldest.parent == between)
  expect.eq({ between.eldest.x, between.children[3].x, new.eldest.x }, { 6, 8, 11 })
  new.eldest = new.children[3]
  between = blend(old, new, 0.5)
  expect.eq({ between.children[2].x, between.children[3].x }, { 7, 13 })
end)
