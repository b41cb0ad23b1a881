config = {
  actions = {
    jump = { "spcae" },
  },
}

function init() return { x = 1 } end
function tick(world, dt) return world end
function draw(world) end
