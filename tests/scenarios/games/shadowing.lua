-- Takes the names of built-ins for its own use, here and in a module, and changes globals under that module.
stage, settings = 1, { level = 1 }
require("lib.own_names")
stage, settings.level = 2, 2

list, table, next, rawset = "mine", "mine", "mine", "mine"

function init() return { nested = { n = 1 } } end

function tick(world)
  local changed = thaw(with_in(world, { "nested", "n" }, 2))
  return with(changed, { seen = { list, vec2(1, 2), type(1), math.floor(0.5), progress() } })
end

function draw() end
