local enemies = {}

function enemies.add(world)
  return world.enemies[1]
end

return enemies
