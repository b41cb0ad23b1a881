confg = { width = 320 }

function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world) end
