// Shows looping music. 1 and 2 cross-fade between tunes, Space pauses, Up and Down set the volume.

const TUNES = #{ "1": "assets/day.ogg", "2": "assets/night.ogg" };

fn init() {
    #{ tune: TUNES["1"], volume: 0.5, paused: false }
}

fn on_key(world, key) {
    switch key {
        "up" => world.volume = min(world.volume + 0.125, 1.0),
        "down" => world.volume = max(world.volume - 0.125, 0.0),
        "space" => world.paused = !world.paused,
        _ => world.tune = TUNES.get(key) ?? world.tune,
    }
    world
}

// Asking for the tune that is playing does not start it again, so the music can simply follow the world.
fn tick(world) {
    sound::music(world.tune, #{ volume: world.volume, fade: 1 });
    sound::pause_music(world.paused);
    world
}

fn draw(world) {
    gfx::text("1 and 2: tunes. Space pauses. Up/Down: volume", 20, 20, 20, colors::darkgray);
    let angle = if world.paused { 0 } else { clock::seconds() * 3 };
    let mark = vec2(320, 220) + vec::rotate(vec2(30, 0), angle);
    gfx::circle(320, 220, 130, colors::black);
    gfx::circle_outline(320, 220, 95, colors::darkgray, 2);
    gfx::circle(320, 220, 45, colors::maroon);
    gfx::circle(mark.x, mark.y, 6, colors::white);
    gfx::text(world.tune, 320, 370, 20, colors::gray, #{ align: "center" });
    gfx::rect(190, 415, 260, 16, colors::lightgray);
    gfx::rect(190, 415, 260 * world.volume, 16, colors::lime);
}
