fn init() { #{} }
fn tick(world) { world }
fn draw() {
    gfx::layer(#{ name: "lights" });
    gfx::sprite("@lights", 0, 0);
}
