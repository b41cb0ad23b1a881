const config = #{ tick_rate: 0 };

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
