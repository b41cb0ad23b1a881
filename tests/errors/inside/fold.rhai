fn init() { #{ x: 1 } }
fn tick(world, dt) {
    list::fold([1], 0, |total, n| {
        rand::int(2, n)
    });
    world
}
fn draw(world) {}
