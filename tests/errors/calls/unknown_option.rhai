fn init() { #{ x: 1 } }
fn tick(world, dt) { world }
fn draw(world) {
    gfx::text("hi", 0, 0, 20, colors::red, #{ aling: "center" });
}
