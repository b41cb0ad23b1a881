-- Tries the way of changing the world that `world.attempt` names.
local library_holder = table.freeze({ inner = {} })

local attempts = {
  field = function(world) world.n = 2 end,
  new_field = function(world) world.other = 2 end,
  remove_field = function(world) world.n = nil end,
  nested = function(world) world.deep.er[1] += 1 end,
  rawset = function(world) rawset(world, "n", 2) end,
  insert = function(world) table.insert(world.items, 1) end,
  remove = function(world) table.remove(world.items) end,
  sort = function(world) table.sort(world.items) end,
  clear = function(world) table.clear(world.items) end,
  move = function(world) table.move({ 9 }, 1, 1, 1, world.items) end,
  setmetatable = function(world) setmetatable(world, {}) end,
  through_a_copy = function(world) with(world, {}).deep.er[1] = 2 end,
  shallow_thaw = function(world) thaw(world, 1).items[1] = 2 end,
  iterated = function(world) for _, part in pairs(world.deep) do part[1] = 2 end end,
  coroutine = function(world) coroutine.wrap(function() world.n = 2 end)() end,
  inside_a_frozen_table = function(world) world.holder.inner.n = 2 end,
  kept_reference = function() library_holder.inner.n = 2 end,
}

function init()
  local attempt = save.read("attempt")
  return { attempt = attempt, n = 1, items = { 3, 1, 2 }, deep = { er = { 1 } }, holder = library_holder }
end

function tick(world)
  attempts[world.attempt](world)
  return world
end

function draw() end
