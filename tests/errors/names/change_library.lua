function math.lerp(a, b, t) return a + (b - a) * t end

function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world) end
