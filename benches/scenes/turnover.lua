-- Twenty bodies, of which the oldest ball is replaced in each step.

function init()
  return { gravity = 900, bodies = { { id = "ground", kind = "static", x = 0, y = 100, w = 900, h = 20 } } }
end

function tick(space)
  local bodies = list.appended(space.bodies, { id = clock.ticks(), x = rand.range(-200, 200), y = 80, r = 5 })
  return physics.step(with(space, { bodies = if #bodies > 20 then list.removed(bodies, 2) else bodies }))
end

function draw() end
