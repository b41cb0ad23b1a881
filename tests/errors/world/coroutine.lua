function init() return { enemies = { {}, {}, { ai = coroutine.create(print) } } } end
function tick(world, dt) return world end
function draw(world) end
