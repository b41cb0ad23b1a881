-- The same expectations as library_test.rhai.

test("vec2 has single precision and its operators", function()
  expect.eq(
    { vec2(1, 2) + vec2(3, 4), vec2(1, 2) - vec2(3, 4), -vec2(1, 2) },
    { vec2(4, 6), vec2(-2, -2), vec2(-1, -2) }
  )
  expect.eq({ vec2(1, 2) * 2, 0.5 * vec2(1, 2), vec2(1, 2) / 2 }, { vec2(2, 4), vec2(0.5, 1), vec2(0.5, 1) })
  expect.eq({ vec2(1, 2) == vec2(1, 2), vec2(1, 2) == vec2(1, 3) }, { true, false })
  expect.eq(vec2(16777217, 0).x, 16777216)
end)

test("a vec2 multiplies and divides part by part, and the result equals its value", function()
  local cell, size = vec2(4, 6), vec2(2, 3)
  expect.eq({ cell * size == vec2(8, 18), cell / size == vec2(2, 2) }, { true, true })
  expect.eq({ 12 / size == vec2(6, 4), 1.5 / size == vec2(0.75, 0.5) }, { true, true })
  expect.eq({ cell / 0 == size / 0, cell * (1 / 0) == size / 0 }, { true, true })
  expect.eq((vec2(0.1, 1) / vec2(0.7, 3) * vec2(0.3, 1)).x, 0.04285714775323868)
  cell /= size
  cell *= size
  expect.eq(cell, vec2(4, 6))
  expect.fails(function() return cell.z end, "z")
end)

test("vec measures and turns", function()
  expect.eq({ vec.length(vec2(3, 4)), vec.distance(vec2(1, 1), { x = 4, y = 5 }) }, { 5, 5 })
  expect.eq({ vec.normalize(vec2(0, -3)), vec.normalize(vec2(0, 0)) }, { vec2(0, -1), vec2(0, 0) })
  expect.eq(vec.dot(vec2(1, 2), vec2(3, 4)), 11)
  expect.near(vec.angle(vec2(0, 1)), 1.570796)
  expect.near(vec.rotate(vec2(1, 0), 1.570796), vec2(0, 1))
end)

test("lerp and clamp", function()
  expect.eq(
    { lerp(10, 20, 0.25), lerp(10, 20, 2), lerp(vec2(0, 0), vec2(2, 4), 0.5) },
    { 12.5, 30, vec2(1, 2) }
  )
  expect.eq({ clamp(-1, 0, 5), clamp(2.5, 0, 5), clamp(9, 0, 5) }, { 0, 2.5, 5 })
end)

test("a colour is a number, or a string in any of three forms", function()
  expect.eq({ colors.maroon, colors.raywhite, rgb(1, 2, 3) }, { rgb(190, 33, 55), 0xf5f5f5, 0x010203 })
  expect.eq({ colors.alpha("#f80", 1), colors.alpha("#FF8800", 1) }, { 0xff8800, 0xff8800 })
  expect.eq(colors.mix("#01020380", 0, 0), rgb(1, 2, 3, 128))
  expect.eq({ colors.alpha(0x010203, 0), colors.mix(0, 0xc8c8c8, 0.5) }, { rgb(1, 2, 3, 0), 0x646464 })
end)

test("blend moves only x, y and pos", function()
  local old = { x = 0, hp = 0, ship = { y = 0, pos = vec2(0, 0) } }
  local now = { x = 8, hp = 8, ship = { y = 4, pos = vec2(4, 8) }, y = 6 }
  expect.eq(blend(old, now, 0.25), { x = 2, hp = 8, ship = { y = 1, pos = vec2(1, 2) }, y = 6 })
end)

test("blend pairs items by id, or by place while the length holds", function()
  local old = { { id = 1, x = 0 }, { id = 2, x = 10 } }
  expect.eq(
    blend(old, { { id = 2, x = 20 }, { id = 3, x = 4 } }, 0.5),
    { { id = 2, x = 15 }, { id = 3, x = 4 } }
  )
  expect.eq(blend({ { x = 0 } }, { { x = 4 } }, 0.5), { { x = 2 } })
  expect.eq(blend({ { x = 0 } }, { { x = 4 }, { x = 6 } }, 0.5), { { x = 4 }, { x = 6 } })
  expect.eq(blend({ id = 1, x = 0 }, { id = 2, x = 4 }, 0.5).x, 4)
end)

test("list functions leave their list alone", function()
  local items = { 3, 1, 2 }
  expect.eq({ list.appended(items, 4), list.removed(items, 2) }, { { 3, 1, 2, 4 }, { 3, 2 } })
  expect.eq(list.fold(items, 10, function(total, n) return total * n end), 60)
  expect.eq(list.sorted_by(items, function(n) return n % 2 end), { 2, 3, 1 })
  expect.eq(list.sorted_by(rand.shuffled(items), function(n) return -n end), { 3, 2, 1 })
  expect.eq(items, { 3, 1, 2 })
  expect.eq({ list.range(3), list.range(5, 1, -2), list.range(2, 1) }, { { 1, 2, 3 }, { 5, 3, 1 }, {} })
end)

test("grid.set gives a new grid, and grid.get nothing outside", function()
  local empty = grid.make(3, 2, ".")
  local marked = grid.set(empty, 2, 1, "#")
  expect.eq({ grid.get(marked, 2, 1), grid.get(empty, 2, 1) }, { "#", "." })
  expect.eq(marked, grid.parse({ "...", "..#" }))
  expect.eq(grid.get(marked, 3, 0), nil)
  expect.eq(grid.get(marked, -1, 1), nil)
  expect.fails(function() return grid.set(empty, 0, 2, "#") end, "outside the grid")
end)

test("a path goes round walls", function()
  local maze = grid.parse({ ".#", ".." })
  expect.eq(grid.path(maze, { x = 0, y = 0 }, { x = 1, y = 1 }), { { x = 0, y = 1 }, { x = 1, y = 1 } })
  expect.eq(grid.neighbors(maze, 0, 0), { { x = 1, y = 0 }, { x = 0, y = 1 } })
end)

test("touching is not overlapping", function()
  local box = { x = 0, y = 0, w = 10, h = 10, name = "any map" }
  expect.eq(collide.overlaps(box, { x = 10, y = 0, w = 5, h = 5 }), false)
  expect.eq(collide.overlaps(box, { x = 9.5, y = 0, w = 5, h = 5 }), true)
  expect.eq({ collide.contains(box, vec2(0, 0)), collide.contains(box, vec2(10, 5)) }, { true, false })
  expect.eq(
    { collide.circle_box(vec2(13, 14), 5, box), collide.circle_box(vec2(13, 14), 6, box) },
    { false, true }
  )
end)

test("move sweeps, slides and honours one_way", function()
  local ledge = { { x = -100, y = 50, w = 200, h = 1, one_way = true } }
  local landed = collide.move({ x = 0, y = 0, w = 10, h = 10 }, vec2(20, 500), ledge)
  expect.eq(landed, { x = 20, y = 40, floor = true, ceiling = false, left = false, right = false })
  expect.eq(collide.move({ x = 0, y = 60, w = 10, h = 10 }, vec2(0, -60), ledge).y, 0)
  expect.eq(
    collide.raycast(vec2(5, 0), vec2(5, 100), ledge),
    { x = 5, y = 50, normal = vec2(0, -1), distance = 50 }
  )
end)

test("easing runs from 0 to 1", function()
  expect.eq(
    { ease.quad_in(0.5), ease.quad_out(0.5), ease.bounce_out(1), ease.back_in(0) },
    { 0.25, 0.75, 1, 0 }
  )
end)
