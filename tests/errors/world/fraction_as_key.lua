function init() return { seen = { [0.5] = true } } end
function tick(world, dt) return world end
function draw(world) end
