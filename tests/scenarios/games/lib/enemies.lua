local shapes = require("lib.shapes")

local enemies = { HEALTH = 5 }

function enemies.add(world, kind)
  local enemy = { kind = kind, health = enemies.HEALTH, sides = shapes.sides(), speed = SPEEDS[1] }
  return with(world, { enemies = list.appended(world.enemies, enemy) })
end

return enemies
