import "lib/enemies" as enemies;

fn init() { #{ x: 1 } }
fn tick(world, dt) {
    enemies::add(world);
    world
}
fn draw(world) {}
