fn init() {
    sound::music("c d e");
    0
}
fn tick(world) { world }
fn draw() {}
