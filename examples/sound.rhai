// Shows tones, sound files and loops. 1 to 8 play notes, a click plays a coin, holding Space runs an engine.

const NOTES = [262, 294, 330, 349, 392, 440, 494, 523];

fn init() {
    #{ engine: 0, revs: 1.0 }
}

fn tick(world, dt) {
    for (hertz, index) in NOTES {
        if input::pressed(`${index + 1}`) { sound::tone(hertz, 0.25, "triangle"); }
    }
    if input::pressed("mouse_left") {
        sound::play("assets/coin.wav", #{ pan: clamp(input::mouse().x / 320 - 1, -1, 1) });
    }
    if input::pressed("space") || !input::down("space") { sound::stop(world.engine); }
    if input::pressed("space") {
        #{ engine: sound::play("assets/engine.wav", #{ looping: true, volume: 0.6 }), revs: 1.0 }
    } else if input::down("space") {
        sound::set(world.engine, #{ pitch: world.revs });
        world + #{ revs: min(world.revs + dt, 3.0) }
    } else {
        world + #{ revs: 1.0 }
    }
}

fn draw(world) {
    gfx::text("1 to 8: notes. Click: a coin. Hold Space: an engine", 20, 20, 20, colors::darkgray);
    gfx::rect(36, 106, 568, 228, colors::darkgray);
    for number in 1..=8 {
        let color = if input::down("" + number) { colors::gold } else { colors::white };
        gfx::rect(number * 70 - 28, 112, 66, 216, color);
        gfx::text(number, number * 70 + 5, 285, 24, colors::gray, #{ align: "center" });
    }
    gfx::rect(36, 380, 568, 24, colors::lightgray);
    gfx::rect(36, 380, 284 * (world.revs - 1), 24, colors::maroon);
}
