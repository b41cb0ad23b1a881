fn twice(x: f64) { x * 2 }

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
