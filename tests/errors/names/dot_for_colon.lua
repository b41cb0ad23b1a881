local Bat = {}
Bat.__index = Bat
function Bat:flap() return self.wings end
function init() return { x = 20, items = { 1, 2 }, hero = { hp = 3 } } end
function tick(world)
  Bat.flap()
  return world
end
function draw() end
