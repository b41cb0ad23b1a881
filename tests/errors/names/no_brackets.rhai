fn init() { #{} }
fn tick(world) { world.time = clock::seconds; world }
fn draw() {}
