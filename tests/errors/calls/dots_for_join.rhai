fn init() { #{ score: 1, items: [1, 2] } }
fn tick(world, dt) {
    let s = "a" .. "b";
    world
}
fn draw(world) {}
