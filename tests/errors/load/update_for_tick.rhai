fn init() { #{} }
fn update(world, dt) { world }
fn draw(world) {}
