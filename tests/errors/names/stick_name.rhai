fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let up = input::down("pad_left_stick_up");
    world
}
fn draw(world) {}
