function init()
  local enemy = { hp = 3 }
  timer.after(0, function(world)
    enemy.hp = 0
    return world
  end)
  return { enemy = enemy }
end
function tick(world, dt) return world end
function draw(world) end
