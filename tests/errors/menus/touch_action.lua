config = {
  actions = { jump = "space" },
  touch = { { action = "jmup", x = 500, y = 400, r = 40 } },
}
function init() return {} end
function tick(world) return world end
function draw() end
