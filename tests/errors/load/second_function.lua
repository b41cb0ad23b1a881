function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world) gfx.circle(1, 2, 3, colors.red) end
--[[
function init() return { x = 2 } end
]]
local plain_tick = tick -- The first is kept.
function tick(world, dt) return plain_tick(world, dt) end
function draw(world) gfx.circle(4, 5, 6, colors.blue) end
