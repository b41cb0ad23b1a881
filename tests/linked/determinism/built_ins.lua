-- `built_ins.rs` puts a list `FORMS` above this. The world is what each form gives for many arguments, as text.

local NAN = 0 / 0
local NUMBERS = {
  0, -0, 1, -1, 2, 3, 4, 8, 0.5, -0.5, 0.1, 1 / 3, 1.5, 2.5, -2.5, 0.49999999999999994, 31, 32, 33, 65, 255, 256, -7.3,
  123456.789, 2 ^ 30 + 1, 2 ^ 31, -2 ^ 31, 2 ^ 32, 2 ^ 32 + 5, 2 ^ 52 + 1, 2 ^ 53, 2 ^ 63, -2 ^ 63, 2 ^ 64, 1e300, -1e300,
  5e-324, 1e-40, math.huge, -math.huge, NAN, -NAN,
}
local VECTORS = { vec2(0, -0), vec2(1, 1), vec2(0.3, -7.1), vec2(0.1, 0.7), vec2(1e30, 1e-30), vec2(NAN, math.huge) }
local STRINGS = { "", "a", "Hello, wörld", "10", " 0x1p4 ", "%d %5.2f", "%a+", "<d", "#" }

-- Tables and buffers are made afresh, since a form may change them.
local OTHERS = {
  function() return nil end,
  function() return true end,
  function() return false end,
  function() return {} end,
  function() return { 3, 1, 2 } end,
  function() return { 1, nil, 3, nil, nil, 6, name = "x" } end,
  function() return setmetatable({}, { __index = tostring, __len = function() return 7 end }) end,
  function() return buffer.fromstring("\0\0\0\0\0\0\248\255 and some more bytes") end,
  function() return tostring end,
}

local ALL = {}
for _, values in { NUMBERS, VECTORS, STRINGS } do
  for _, value in values do table.insert(ALL, function() return value end) end
end
table.move(OTHERS, 1, #OTHERS, #ALL + 1, ALL)

local LONGEST = 1000

local function shown(value)
  local kind = type(value)
  if kind == "vector" then
    return `({value.x}, {value.y})`
  elseif kind == "buffer" then
    return string.format("%q", buffer.tostring(value):sub(1, LONGEST))
  elseif kind == "table" and value ~= _G then
    local text = `{value} #{rawlen(value)}`
    for key, item in next, value do
      text ..= ` {key}={item}`
      if #text > LONGEST then break end
    end
    return text
  end
  return tostring(value):sub(1, LONGEST)
end

local function try(lines, form, ...)
  local parts = {}
  -- Arguments come after results, to show what was done to them.
  for _, values in { table.pack(pcall(form, ...)), table.pack(...) } do
    for place = 1, values.n do table.insert(parts, shown(values[place])) end
    table.insert(parts, "<-")
  end
  table.insert(lines, table.concat(parts, " "))
end

local function any() return ALL[rand.int(1, #ALL)]() end
local function number() return if rand.chance(0.5) then rand.pick(NUMBERS) else rand.range(-9, 9) end
local function small() return rand.int(0, 9) end
local function point() return vec2(number(), number()) end

local function results(form, arity)
  local lines = {}
  for _, a in ALL do
    if arity == 2 then
      for _, b in ALL do try(lines, form, a(), b()) end
    elseif arity > 2 then
      for _ = 1, 4 do try(lines, form, a(), any(), any(), any()) end
      for _ = 1, 4 do try(lines, form, a(), small(), number(), small()) end
    else
      try(lines, form, a())
    end
  end
  for _ = 1, 100 * arity do
    try(lines, form, number(), number(), number(), number())
    try(lines, form, point(), point(), number())
  end
  return lines
end

function init() return {} end
function tick()
  local arity, form = unpack(FORMS[clock.ticks()])
  return results(form, arity)
end
function draw() end
