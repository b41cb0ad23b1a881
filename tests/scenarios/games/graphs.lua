-- Changes a random graph at random through `thaw`, and checks it against the same changes made in place.
-- It has a random stream of its own, so that it can make the second graph afresh, and keeps no state outside the world.

config = { id = "graphs-test" }

local CHANGES_A_STEP, STEPS_A_CHECK = 6, 20
local FIELDS = { "a", "b", "c" }
local KINDS = { { speed = 1 }, { speed = 2, act = function() end } }
local Node = {}
Node.__index = Node

local function draw_from(state, most)
  state.seed = state.seed * 48271 % 2147483647
  return state.seed % most + 1
end

local function is_node(value)
  return type(value) == "table" and rawget(value, "id") ~= nil
end

local function new_node(state)
  state.ids += 1
  return { id = state.ids }
end

-- Two closures that share a variable, and hold the node that they were made for.
local function add_closures(node, held)
  local calls = 0
  function node.get()
    calls += 1
    return held, calls, node
  end
  function node.put(other)
    held = other
  end
end

local function keys_of(node)
  local keys = {}
  for key in next, node do
    table.insert(keys, is_node(key) and key or nil)
  end
  table.sort(keys, function(a, b) return a.id < b.id end)
  return keys
end

local function neighbours(node)
  local found = keys_of(node)
  local function add(value)
    table.insert(found, is_node(value) and value or nil)
  end
  for _, field in FIELDS do
    add(rawget(node, field))
  end
  for place = 1, rawlen(node) do
    add(node[place])
  end
  add(getmetatable(node))
  add(rawget(node, "get") and (node.get()))
  return found
end

local function pick(state)
  local node = state.roots[draw_from(state, #state.roots)]
  for _ = 1, draw_from(state, 8) - 1 do
    local near = neighbours(node)
    node = #near > 0 and near[draw_from(state, #near)] or node
  end
  return node
end

local CHANGES = {
  function(state, node, other) node[FIELDS[draw_from(state, 3)]] = other end,
  function(state, node) node[FIELDS[draw_from(state, 3)]] = nil end,
  function(_, node, other) table.insert(node, other) end,
  function(_, node) table.remove(node) end,
  function(state, node, other) node[other] = draw_from(state, 2) == 1 and other or draw_from(state, 100) end,
  function(state, node)
    for _ = 1, 12 do
      node[pick(state)] = true
    end
  end,
  function(_, node)
    node[keys_of(node)[1] or 0.5] = nil
    -- In place, a key that comes back finds its old place in `pairs`.
    node.has_lost_a_key = true
  end,
  function(state, node, other) node[({ 0.5, true, KINDS[1], Node, print })[draw_from(state, 5)]] = other.id end,
  function(state, node, other) setmetatable(node, ({ other, Node, { __mode = "kv" } })[draw_from(state, 3)]) end,
  function(_, node, other) add_closures(node, other) end,
  function(_, node, other) other.put = rawget(node, "put") end,
  function(_, node, other) (rawget(node, "put") or type)(other) end,
  function(_, node, other) node[rawget(other, "get") or false] = 1 end,
  function(state, node) node.kind = KINDS[draw_from(state, 2)] end,
  function(state, node) node.n = (rawget(node, "n") or 0) + draw_from(state, 9) end,
  function(state, _, other) state.roots[draw_from(state, #state.roots)] = other end,
}

local function change(state)
  for _ = 1, CHANGES_A_STEP do
    local node, other = pick(state), draw_from(state, 3) == 1 and new_node(state) or pick(state)
    CHANGES[draw_from(state, #CHANGES)](state, node, other)
  end
end

local function first_state(seed)
  local state = { seed = seed, ids = 0, roots = {} }
  for place = 1, 5 do
    state.roots[place] = new_node(state)
  end
  return state
end

local function is_constant(value)
  return value == Node or value == KINDS[1] or value == KINDS[2] or value == print
end

-- Fails unless the two have one shape. It calls their closures, so both must be spare. Gives the number of objects.
local function compare(one, two)
  local twins, taken, waiting = {}, {}, {}
  local function pair(a, b)
    if (type(a) ~= "table" and type(a) ~= "function") or is_constant(a) then
      assert(rawequal(a, b), `{a} is not {b}`)
    elseif twins[a] or taken[b or false] then
      assert(rawequal(twins[a], b), "one thing has become two")
    else
      assert(type(a) == type(b) and not is_constant(b), "the kinds differ")
      twins[a], taken[b] = b, true
      table.insert(waiting, a)
    end
  end
  local function object_keys(t)
    local keys = {}
    for key in next, t do
      table.insert(keys, (type(key) == "table" or type(key) == "function") and not is_constant(key) and key or nil)
    end
    if rawget(t, "has_lost_a_key") then
      table.sort(keys, function(a, b) return (type(a) == "table" and a.id or 0) < (type(b) == "table" and b.id or 0) end)
      keys = list.filter(keys, is_node)
    end
    return keys
  end
  local function count(t)
    local entries = 0
    for _ in next, t do
      entries += 1
    end
    return entries
  end
  pair(one, two)
  for _, a in ipairs(waiting) do
    local b = twins[a]
    if type(a) == "table" then
      assert(count(a) == count(b) and rawlen(a) == rawlen(b), "the sizes differ")
      pair(getmetatable(a), getmetatable(b))
      for key, value in next, a do
        if (type(key) ~= "table" and type(key) ~= "function") or is_constant(key) then
          pair(value, rawget(b, key))
        end
      end
      local own, other = object_keys(a), object_keys(b)
      for place, key in own do
        pair(key, other[place])
        pair(rawget(a, key), rawget(b, other[place]))
      end
    else
      local marker = {}
      local from_a, from_b = { a(marker) }, { b(marker) }
      for place = 1, 3 do
        if from_a[place] == marker then
          assert(from_b[place] == marker, "a variable is no longer shared")
        else
          pair(from_a[place], from_b[place])
        end
      end
    end
  end
  return #waiting
end

function init()
  local seed = rand.int(1, 1000000)
  return { seed = seed, steps = 0, compared = 0, state = first_state(seed) }
end

function tick(frozen)
  local world = thaw(frozen)
  world.steps += 1
  change(world.state)
  if world.steps % 7 == 0 then
    save.write("graph", world.state)
    world.state = save.read("graph")
  end
  if world.steps % STEPS_A_CHECK == 0 then
    local in_place = first_state(world.seed)
    for _ = 1, world.steps do
      change(in_place)
    end
    world.compared += compare(in_place, thaw(world.state))
  end
  -- A graph that has grown is checked ever more slowly, so it starts again.
  if world.steps == 100 then
    world.seed, world.steps = world.state.seed, 0
    world.state = first_state(world.seed)
  end
  return world
end

function draw() end
