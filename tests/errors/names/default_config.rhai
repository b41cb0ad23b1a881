const config = #{ title: "Drift" };

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    let middle = config.width / 2;
    world
}
fn draw(world) {}
