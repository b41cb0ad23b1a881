function init() return { enemies = { {}, {}, { ai = function() end } } } end
function tick(world, dt) return world end
function draw(world) end
