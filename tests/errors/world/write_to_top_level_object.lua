local Player = { x = 0 }
function Player.jump() end
function init() return { player = Player } end
function tick(frozen)
  local world = thaw(frozen)
  world.player.x += 1
  return world
end
function draw(world) end
