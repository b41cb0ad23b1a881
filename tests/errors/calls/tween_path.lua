function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  tween.to({ "hero", "hpp" }, 0, 1)
  return world
end
function draw() end
