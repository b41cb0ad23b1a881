fn init() { #{} }
fn tick(world, dt, keys) { world }
fn draw(world) {}
