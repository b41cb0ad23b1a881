-- What the functions that need no state return. Maps that a later release may add to are read field by field.

-- Thousandths, since sin, cos and exp differ in their last bits from one system to another.
local function rounded(number)
  return math.floor(number * 1000 + 0.5)
end

local function curves(t)
  local values = {
    ease.linear(t), ease.sine_in(t), ease.sine_out(t),
    ease.sine_in_out(t), ease.quad_in(t), ease.quad_out(t),
    ease.quad_in_out(t), ease.cubic_in(t), ease.cubic_out(t),
    ease.cubic_in_out(t), ease.quart_in(t), ease.quart_out(t),
    ease.quart_in_out(t), ease.quint_in(t), ease.quint_out(t),
    ease.quint_in_out(t), ease.expo_in(t), ease.expo_out(t),
    ease.expo_in_out(t), ease.circ_in(t), ease.circ_out(t),
    ease.circ_in_out(t), ease.back_in(t), ease.back_out(t),
    ease.back_in_out(t), ease.elastic_in(t), ease.elastic_out(t),
    ease.elastic_in_out(t), ease.bounce_in(t), ease.bounce_out(t),
    ease.bounce_in_out(t),
  }
  return list.map(values, rounded)
end

local function palette()
  return {
    colors.lightgray, colors.gray, colors.darkgray, colors.yellow, colors.gold,
    colors.orange, colors.pink, colors.red, colors.maroon, colors.green,
    colors.lime, colors.darkgreen, colors.skyblue, colors.blue, colors.darkblue,
    colors.purple, colors.violet, colors.darkpurple, colors.beige, colors.brown,
    colors.darkbrown, colors.white, colors.black, colors.blank, colors.magenta,
    colors.raywhite,
    rgb(1, 2, 3), rgb(300, 2.6, -4, 128), colors.alpha("#f80", 0.25), colors.alpha("#10203040", 1),
    colors.mix("#102030", 0xffffff, 0.25),
  }
end

local function values()
  local v = vec2(3, 4)
  local turned = vec.rotate(v, 0.7)
  local before = { x = 0, hp = 1, items = { { id = 1, pos = vec2(0, 0) }, { id = 2, y = 8 } } }
  local after = { x = 8, hp = 5, items = { { id = 2, y = 16 }, { id = 1, pos = vec2(4, 8) } } }
  return {
    operators = { v + v, v - vec2(1, 1), v * 2, v / 2, v == vec2(3, 4), v.x, v.y },
    measures = { vec.length(v), vec.distance(v, { x = 9, y = 12 }), vec.dot(v, vec2(2, -1)) },
    directions = { vec.normalize(vec2(0, -5)), vec.normalize(vec2(0, 0)) },
    angles = { rounded(vec.angle(v)), rounded(turned.x), rounded(turned.y) },
    between = { lerp(2, 10, 1.5), lerp(v, vec2(5, 0), 0.5), clamp(12, 0, 10), clamp(-0.5, 0.25, 1) },
    blended = blend(before, after, 0.25),
  }
end

local function lists()
  local items = { 3, 1, 2 }
  local found, place = list.find(items, function(item, index) return item < index end)
  local nested = { a = 1, b = { 5, 6 } }
  local shallow = thaw(nested, 1)
  shallow.a = 2
  return {
    mapped = list.map(items, function(item, index) return item * index end),
    kept = list.filter(items, function(item, index) return item > index end),
    found = { found, place },
    joined = list.joined(items, { 9 }),
    removed = list.removed(items, 2),
    copies = { with(nested, { a = 3 }), without(nested, "b"), with(vec2(1, 2), { y = 7 }), shallow },
    deep = { with_in(nested, { "b", 2 }, 0), with_in(nested, { "a" }, function(a) return a + 3 end) },
    folded = list.fold(items, 7, function(total, item) return total * 10 + item end),
    ranges = { list.range(3), list.range(2, 4), list.range(9, 1, -4) },
    appended = list.appended(items, 4),
    sorted = list.sorted_by(items, function(item) return -item end),
  }
end

local function moved(box, delta, obstacles)
  local result = collide.move(box, delta, obstacles)
  return { result.x, result.y, result.floor, result.ceiling, result.left, result.right }
end

local function collisions(ground)
  local box = { x = 18, y = 34, w = 8, h = 8 }
  local wall = { x = 0, y = 0, w = 4, h = 64 }
  local roof = { x = 0, y = 0, w = 64, h = 2 }
  local ledge = { x = 0, y = 10, w = 64, h = 2, one_way = true }
  local hit = collide.raycast(vec2(8, 40), vec2(72, 40), ground)
  return {
    boxes = { collide.overlaps(wall, roof), collide.overlaps(box, wall) },
    points = { collide.contains(box, vec2(18, 34)), collide.contains(box, vec2(26, 42)) },
    circles = { collide.circle_box(vec2(6, 6), 3, wall), collide.circles(vec2(0, 0), 2, vec2(3, 4), 3) },
    down = moved(box, vec2(64, 64), ground),
    up = moved(box, vec2(-64, -64), { wall, roof, ledge, ground }),
    hit = { hit.x, hit.y, hit.normal, hit.distance },
    missed = collide.raycast(vec2(8, 8), vec2(9, 9), { wall }) == nil,
  }
end

local function maps(level)
  local ground = level.layers.ground
  local start = level.objects[1]
  local found = tiles.find(ground, { x = 17, y = 17, w = 4, h = 4 })[1]
  return {
    size = { level.width, level.height, level.tile_width, level.tile_height, level.properties.gravity },
    start = { start.id, start.name, start.class, start.x, start.y, start.w, start.h, start.properties.mood },
    at = { tiles.at(ground, vec2(20, 4)), tiles.at(ground, vec2(-1, 0)) },
    found = { found.x, found.y, found.w, found.h, found.tile },
    count = #tiles.find(ground),
    properties = { tiles.properties(ground).depth, tiles.properties(ground, 37).class },
    path = grid.path(ground, vec2(40, 24), vec2(72, 24)),
  }
end

local function grids()
  local maze = grid.parse({ ".#.", ".#.", "..." })
  local field = grid.set(grid.make(3, 3, 0), 2, 0, 7)
  return {
    field = field,
    cells = { grid.get(maze, 1, 0), grid.get(maze, 3, 0) == nil, grid.inside(maze, 2, 2) },
    neighbours = { grid.neighbors(maze, 1, 1), grid.neighbors(maze, 0, 0, { diagonal = true }) },
    round = grid.path(maze, { x = 0, y = 0 }, vec2(2, 0)),
    across = grid.path(field, vec2(0, 0), vec2(2, 2), { walls = { 7 }, diagonal = true }),
    walled_in = grid.path(field, vec2(0, 0), vec2(2, 0), { walls = { 7 } }) == nil,
  }
end

local function files()
  local words = gfx.text_size("one two three", 8, { font = "assets/pixel.ttf", wrap = 40, align = "left" })
  local line = gfx.text_size(120, 10)
  return {
    data = assets.json("assets/data.json"),
    note = assets.text("assets/note.txt"),
    sizes = { assets.image_size("assets/tiles.png"), assets.image_size("assets/hero.json"), gfx.size() },
    run = rounded(assets.anim_length("assets/hero.json", "run")),
    sheet = rounded(assets.anim_length("assets/hero.json")),
    text = { rounded(words.x), rounded(words.y), rounded(line.x), rounded(line.y) },
  }
end

local function gather(level)
  return {
    curves = { curves(0.3), curves(0.8) },
    palette = palette(),
    values = values(),
    lists = lists(),
    collisions = collisions(level.layers.ground),
    maps = maps(level),
    grids = grids(),
    files = files(),
  }
end

-- For a timer, which names it through its module.
local function count(world, amount)
  return with(world, { beats = world.beats + amount })
end

return { rounded = rounded, gather = gather, count = count }
