fn init() { #{} }
fn tick(world) { world }
fn draw() {
    gfx::shader("blur", #{ raduis: 2 });
}
