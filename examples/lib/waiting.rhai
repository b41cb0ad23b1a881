// The first scene of scenes.rhai.

fn tick(world) {
    if input::pressed("space") { scene::replace("counting", 9, #{ fade: 0.5 }); }
    world
}

fn draw() {
    gfx::text("Press Space", 320, 220, 32, colors::darkgray, #{ align: "center" });
}
