function init() return { x = 1 } end
function tick(world, dt)
  sound.play("lib/damaged.wav")
  return world
end
function draw(world) end
