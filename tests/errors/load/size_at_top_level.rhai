gfx::size();

fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {}
