fn init() { timer::after(0, "arm", 1); timer::after(0, "disarm", 1); #{ traps: [#{}, #{}] } }
fn arm(world, place) { world.traps[place].range = 0..3; world }
fn disarm(world, place) { world.traps[place].range = 0; world }
fn tick(world, dt) { world }
fn draw(world) {}
