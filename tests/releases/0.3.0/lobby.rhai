// A game's own way into a room. Only game_test.lua loads it, and a test opens no connection.

const config = #{ players: 2, relay: "https://relay.example", touch: false, pause_menu: true };

fn init() { #{ asked: 0 } }

fn on_key(world, key, player) {
    if key == "h" { app::host(); } else if key == "j" { app::join("4f7k2m9qx3ht"); } else { app::leave(player); }
    #{ asked: world.asked + 1 }
}

fn tick(world) { world }
fn draw() { if app::room() != () { throw "in a room"; } }
