fn init() { #{ x: 1 } }
fn tick(world, dt) {
    import "lib/enemies" as enemies;
    world
}
fn draw(world) {}
