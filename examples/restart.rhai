// Shows restarting, with data for the next level, and quitting. Space fills the bar, R starts over, Q quits.

fn init(level) {
    #{ level: level ?? 1, presses: 0 }
}

fn on_key(world, key) {
    switch key {
        "r" => app::restart(),
        "q" => app::quit(),
        "space" => world.presses += 1,
    }
    world
}

fn tick(world) {
    if world.presses >= world.level * 3 { app::restart(world.level + 1); }
    world
}

fn draw(world) {
    gfx::text("Space fills the bar, R starts over, Q quits", 20, 20, 20, colors::darkgray);
    gfx::text("Level " + world.level, 320, 140, 60, colors::darkblue, #{ align: "center" });
    gfx::rect(80, 250, 480, 50, colors::lightgray);
    gfx::rect(80, 250, 480.0 * world.presses / (world.level * 3), 50, colors::lime);
}
