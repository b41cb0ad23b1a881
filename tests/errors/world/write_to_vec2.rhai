fn init() { #{ pos: vec2(1, 2) } }
fn tick(world, dt) {
    world.pos.x = 3.0;
    world
}
fn draw(world) {}
