// The same game as dice.lua.
fn init() { #{ rolls: [] } }
fn tick(world) { world + #{ rolls: world.rolls + [rand::int(1, 1000)] } }

fn draw(world) {
    let roll = rand::int(1, 1000000);
    if "tell" in world { throw `drew ${roll}.`; }
}
