-- A game's own way into a room. Only game_test.lua loads it, and a test opens no connection.

config = { players = 2, relay = "https://relay.example", touch = false, pause_menu = true }

function init() return { asked = 0 } end

function on_key(world, key, player)
  if key == "h" then app.host() elseif key == "j" then app.join("4f7k2m9qx3ht") else app.leave(player) end
  return { asked = world.asked + 1 }
end

function tick(world) return world end
function draw() assert(app.room() == nil) end
