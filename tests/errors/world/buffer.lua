function init() return { pixels = buffer.create(4) } end
function tick(world, dt) return world end
function draw(world) end
