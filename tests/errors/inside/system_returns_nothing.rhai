fn fall(world) {}

fn init() {
    systems::attach("fall");
    #{ x: 1 }
}
fn tick(world, dt) { world }
fn draw(world) {}
