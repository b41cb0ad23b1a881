fn init() { #{} }
fn tick(world) { world }
fn draw() {
    gfx::layer(#{ name: "lights" });
}
