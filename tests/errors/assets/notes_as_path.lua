function init()
  sound.music("c d e")
  return 0
end
function tick(world) return world end
function draw() end
