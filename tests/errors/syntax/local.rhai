fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    local x = 1;
    world
}
fn draw(world) {}
