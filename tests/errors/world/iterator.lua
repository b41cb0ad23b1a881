function init() return { words = string.gmatch("a b", "%a") } end
function tick(world, dt) return world end
function draw(world) end
