// The scene of scenes.rhai that owns a timer.

fn count(world) {
    if world.left == 1 { scene::replace("waiting"); }
    world.left -= 1;
    world
}

fn enter(world, seconds) {
    timer::every(1, "counting.count");
    world + #{ left: seconds }
}

fn tick(world) {
    if input::pressed("space") { scene::push("asking"); }
    world
}

fn resume(world, more) {
    world + #{ left: world.left + more }
}

fn draw(world) {
    gfx::text(world.left, 320, 30, 96, colors::maroon, #{ align: "center" });
}
