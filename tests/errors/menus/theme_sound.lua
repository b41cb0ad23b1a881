config = {
  theme = {
    sounds = { move = { preset = "blop" } },
  },
}
function init() return {} end
function tick(world) return world end
function draw() end
