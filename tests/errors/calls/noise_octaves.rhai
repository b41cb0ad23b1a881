fn init() {
    let found = noise::at(1, 2, #{ octaves: 0 });
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
