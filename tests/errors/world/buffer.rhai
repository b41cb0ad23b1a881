fn init() { #{ pixels: blob(4) } }
fn tick(world, dt) { world }
fn draw(world) {}
