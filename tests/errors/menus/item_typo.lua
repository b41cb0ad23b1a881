local MENU = { id = "title", items = { { button = "Play" }, { slidder = "Lives", value = 3 } } }
function init() return {} end
function tick(world) ui.update(MENU) return world end
function draw() end
