fn init() {
    let found = collide::visible(vec2(0, 0), -1, []);
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
