// Timers that each store a character, which a world keeps as a string.
fn init() {
    for bell in 0..3 {
        timer::after(0, "ring", bell);
        timer::after(0, "listen", #{ bell: bell });
    }
    #{ bells: [#{}, #{}, #{}], seen: [] }
}

fn ring(world, bell) {
    world.bells[bell].note = 'b';
    world
}

fn listen(world, data) {
    world.seen.push(type_of(world.bells[data.bell].note));
    world
}

fn tick(world) { world }
fn draw() {}
