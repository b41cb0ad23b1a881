fn init() { #{} }
private fn tick(world, dt) { world }
fn draw(world) {}
