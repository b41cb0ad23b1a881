function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world)
  camera.shake(3, 1)
end
