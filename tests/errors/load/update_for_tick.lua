function init() return {} end
function update(world, dt) return world end
function draw(world) end
