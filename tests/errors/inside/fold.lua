function init() return { x = 1 } end
function tick(world, dt)
  list.fold({ 1 }, 0, function(total, n)
    return rand.int(2, n)
  end)
  return world
end
function draw(world) end
