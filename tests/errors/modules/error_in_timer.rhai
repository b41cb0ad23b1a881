import "lib/enemies" as enemies;

fn init() {
    timer::after(0, "enemies.add");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
