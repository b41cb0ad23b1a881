function init() return { player = setmetatable({}, {}) } end
function tick(world, dt) return world end
function draw(world) end
