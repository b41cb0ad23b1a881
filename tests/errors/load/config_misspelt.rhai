const confg = #{ width: 320 };

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
