// Changes every copy that it can reach, and returns none of them.
const START = #{ items: [1] };

fn spoil(world) { world.items.push(2); world.items.len() }
fn spoil_this() { this.items.push(3); }

fn init() { START }

fn tick(world) {
    spoil(world);
    spoil(START);
    let copy = START;
    copy.spoil_this();
    world + #{ start: START }
}

fn check_world(world) { world.spoil_this(); }
fn draw(world, alpha, previous) { world.spoil_this(); previous.spoil_this(); }
