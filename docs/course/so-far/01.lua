function init()
  return {}
end

function tick(world, dt)
  return world
end

function draw(world)
  gfx.circle(320, 240, 20, colors.gold)
end
