-- What only Lua has.
local shapes = require("games.lib.shapes")
local found_missing = pcall(require, "games.lib.missing")

test("the world cannot be changed by any means", function()
  local attempts = "field new_field remove_field nested rawset insert remove sort clear move setmetatable "
    .. "through_a_copy shallow_thaw iterated coroutine inside_a_frozen_table kept_reference"
  for attempt in attempts:gmatch("%S+") do
    local game = sim.load("games/vandal.lua", { saves = { attempt = attempt } })
    local before = game:world()
    local message = expect.fails(function() game:step(1) end, "the world is frozen")
    expect.truthy(message:match("vandal.lua:%d+: the world.-| " .. attempt .. " = "), message)
    expect.truthy(message:match("with.*thaw"), message)
    expect.eq(game:world(), before)
  end
end)

test("a frozen table reads as any other", function()
  local frozen = assets.json("games/data/level.json").waves
  expect.fails(function() frozen[1] = 0 end, "readonly")
  expect.eq({ #frozen, table.concat(frozen, " "), next(frozen) }, { 2, "3 5.5", 1, 3 })
  for _, each in { pairs, ipairs } do
    local sum = 0
    for index, wave in each(frozen) do
      sum += index * wave
    end
    expect.eq(sum, 14)
  end
end)

test("a function cannot assign a global", function()
  expect.fails(function() _G.score = 1 end, "readonly")
  expect.fails(function() rawset(_G, "score", 1) end, "readonly")
end)

test("a game's globals may shadow built-ins, without harming the library", function()
  local game = sim.load("games/shadowing.lua")
  game:step(1)
  expect.eq(game:world(), { nested = { n = 2 }, seen = { "mine", "my vec2", "my type", "my floor", 4 } })
end)

test("require takes each spelling, passes the name, and fails catchably", function()
  expect.eq(shapes.name, "games.lib.shapes")
  for _, name in { "games/lib/shapes", "./games/lib/shapes", "games.lib.shapes.init" } do
    expect.truthy(require(name) == shapes, name)
  end
  expect.eq(found_missing, false)
end)

test("there are no files, processes or wall clock", function()
  for _, name in { "io", "dofile", "loadfile", "getfenv", "setfenv", "package" } do
    expect.eq(_G[name], nil, name)
  end
  expect.eq({ os.clock(), os.time(), os.execute, os.date, os.getenv }, { 0, 0 })
end)

test("with, without and with_in share what they do not change", function()
  local world = { enemies = { { hp = 1 }, { hp = 2 } }, at = vec2(1, 2), name = "a" }
  local hurt = with_in(world, { "enemies", 2, "hp" }, function(hp) return hp - 5 end)
  expect.eq(hurt.enemies, { { hp = 1 }, { hp = -3 } })
  expect.truthy(hurt.enemies[1] == world.enemies[1])
  expect.truthy(with(world, { name = "b" }).enemies == world.enemies)
  expect.eq(without(without(world, "enemies"), "at"), { name = "a" })
  expect.eq({ with(world.at, { y = 5 }), with_in(world, { "at", "x" }, 7).at }, { vec2(1, 5), vec2(7, 2) })
  expect.eq(world, { enemies = { { hp = 1 }, { hp = 2 } }, at = vec2(1, 2), name = "a" })
end)

test("thaw copies all the way down, or to a depth", function()
  local world = { a = { b = {} } }
  expect.truthy(thaw(world).a.b ~= world.a.b)
  expect.truthy(thaw(world, 2).a ~= world.a and thaw(world, 2).a.b == world.a.b)
end)

test("map, filter and find leave their list alone", function()
  local items = table.freeze({ 3, 1, 2 })
  expect.eq(list.map(items, function(n, index) return n * index end), { 3, 2, 6 })
  expect.eq(list.filter(items, function(n) return n > 1 end), { 3, 2 })
  expect.eq({ list.find(items, function(n) return n < 3 end) }, { 1, 2 })
end)

test("a list function refuses a map, rather than seeing no items", function()
  expect.fails(function() list.filter({ [7] = "coin" }, print) end, "got a map")
end)

test("table.sort sorts as ever", function()
  local words, numbers = { "pear", "apple", "fig" }, { 2, 3, 1 }
  table.sort(words)
  table.sort(numbers, function(a, b) return a > b end)
  expect.eq({ words, numbers }, { { "apple", "fig", "pear" }, { 3, 2, 1 } })
end)

test("a vec2 shows two parts", function()
  expect.eq({ tostring(vec2(1, 2.5)), string.format("%*", vec2(0, -1)) }, { "vec2(1, 2.5)", "vec2(0, -1)" })
end)

test("the cell that a vec2 is in can be a key", function()
  local seen = { [vec2(33, 65) // vec2(16, 16)] = "coin" }
  expect.eq({ seen[vec2(2, 4)], seen[vec2(40, 70) // 16] }, { "coin", "coin" })
end)

test("a save keeps number and string keys apart", function()
  local value = { [1] = "a", [5] = "b", ["5"] = "c", n = 1 / 0 }
  save.write("keys", value)
  local back = save.read("keys")
  expect.eq({ back[1], back[5], back["5"], back.n }, { "a", "b", "c", math.huge })
end)

test("load and loadstring compile text, inside the sandbox", function()
  expect.eq(loadstring("local a, b = ... return a + b")(1, 2), 3)
  expect.eq(load("return vec2(1, 2), io, getfenv")(), vec2(1, 2))
  expect.eq(load("return io or getfenv")(), nil)
  local pieces, scope = { "n = ", "n + 1" }, { n = 1 }
  load(function() return table.remove(pieces, 1) end, "pieces", "t", scope)()
  expect.eq(scope.n, 2)
  expect.eq(load("return width", "frozen", "t", assets.json("games/data/level.json"))(), assets.json("games/data/level.json").width)
  local code, why = load("return +", "=sum")
  expect.truthy(code == nil and why:find('[string "sum"]:1:', 1, true), why)
  expect.eq(load("\6\3\0\0\1"), nil, "bytecode")
  expect.fails(load("leaked = 1"), "readonly")
end)

test("bit is LuaJIT's", function()
  expect.truthy(require("bit") == bit)
  expect.eq({ bit.tobit(0xffffffff), bit.tobit(2 ^ 40 + 1234), bit.tobit(2.5), bit.tobit(-1.5) }, { -1, 1234, 2, -2 })
  expect.eq({ bit.bnot(0), bit.band(-1, 0xf0, 0x3c), bit.bor(1, 2, 4), bit.bxor(-1, 1) }, { -1, 0x30, 7, -2 })
  expect.eq({ bit.lshift(1, 31), bit.lshift(1, 33), bit.rshift(-256, 8), bit.arshift(-256, 8) }, { -2 ^ 31, 2, 0xffffff, -1 })
  expect.eq({ bit.rol(0x12345678, 8), bit.ror(0x12345678, 8), bit.bswap(0x12345678) }, { 0x34567812, 0x78123456, 0x78563412 })
  expect.eq({ bit.tohex(-1), bit.tohex(255, -4), bit.tohex(0x87654321, 2) }, { "ffffffff", "00FF", "21" })
end)

local Counter = {}
Counter.__index = Counter
Counter.__metatable = "protected"
function Counter:doubled() return self.n * 2 end
local KINDS = { bat = { fly = function() end, stats = { hp = 3 } } }
local TEMPLATE = { class = Counter, counter = setmetatable({ n = 1 }, Counter) }

test("with, thaw and blend keep metatables, and do not copy what has a name", function()
  local old = setmetatable({ n = 1, x = 0, kind = KINDS.bat }, Counter)
  local new = with(old, { n = 2, x = 10 })
  for _, copy in { new, with(new, { more = 1 }), without(new, "x"), with_in({ new }, { 1, "x" }, 3)[1], thaw({ new })[1], blend(old, new, 0.5) } do
    expect.eq(copy:doubled(), 4)
    expect.truthy(copy.kind == KINDS.bat)
  end
  expect.eq(blend(old, new, 0.5).x, 5)
end)

test("thawing a template copies all of it but its classes", function()
  local copy = thaw(TEMPLATE)
  expect.truthy(copy.class == Counter and copy.counter ~= TEMPLATE.counter)
  expect.eq(copy.counter:doubled(), 2)
end)

test("with leaves changes that are kept, or that another function called with is given", function()
  local kept = { x = 2 }
  expect.eq({ with({ x = 1, y = 1 }, kept), with({ x = 1, y = 1 }, { x = 3 }), kept }, { { x = 2, y = 1 }, { x = 3, y = 1 }, { x = 2 } })
  local spy = load("return with({}, { x = 4 })", "spy", "t", { with = function(t, changes) return { with(t, changes), changes } end })
  expect.eq(spy(), { { x = 4 }, { x = 4 } })
end)
