// Shows the game's clock. Space pauses, R resets, Up and Down change the speed, T changes the tick rate.

fn init() {
    #{ seconds: 0.0 }
}

fn on_key(world, key) {
    switch key {
        "space" => clock::set_paused(!clock::paused()),
        "r" => clock::reset(),
        "up" => clock::set_scale(min(clock::scale() * 2, 8.0)),
        "down" => clock::set_scale(max(clock::scale() / 2, 0.25)),
        "t" => clock::set_rate(if clock::rate() == 60 { 10 } else { 60 }),
    }
    world
}

fn tick(world) {
    #{ seconds: clock::seconds() }
}

fn draw_reading(label, value, y) {
    gfx::text(label, 390, y, 22, colors::gray);
    gfx::text(value, 600, y, 22, colors::black, #{ align: "right" });
}

fn draw(world) {
    gfx::text("Space pauses, R resets, Up/Down: speed, T: rate", 20, 20, 20, colors::darkgray);
    let hand = vec::rotate(vec2(0, -115), world.seconds * PI() / 5);
    gfx::circle(190, 250, 140, colors::white);
    gfx::circle_outline(190, 250, 140, colors::darkblue, 8);
    gfx::line(190, 250, 190 + hand.x, 250 + hand.y, colors::maroon, 6);
    gfx::circle(190, 250, 10, colors::maroon);
    draw_reading("Seconds", floor(world.seconds), 175);
    draw_reading("Ticks", clock::ticks(), 215);
    draw_reading("Rate", clock::rate(), 255);
    draw_reading("Speed", clock::scale(), 295);
}
