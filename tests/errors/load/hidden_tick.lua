function init() return {} end
local function tick(world, dt) return world end
function draw(world) end
