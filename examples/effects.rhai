// Shows whole-screen effects. F flashes, D dims, S swaps a colour, C cycles the colours, X clears them all.

const RAINBOW = [colors::red, colors::orange, colors::gold, colors::lime, colors::blue, colors::violet];

fn init() {
    #{ last: "none" }
}

fn on_key(world, key) {
    switch key {
        "f" => fx::flash(colors::white, 0.4),
        "d" => fx::fade_to(colors::black, 0.6, 1),
        "s" => fx::swap(colors::skyblue, colors::pink),
        "c" => fx::cycle(RAINBOW, 6),
        "x" => fx::clear(),
        _ => { return world; }
    }
    #{ last: key }
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::rect(0, 64, 640, 356, colors::skyblue);
    let radius = 280;
    for color in RAINBOW {
        gfx::circle_outline(320, 420, radius, color, 26);
        radius -= 25;
    }
    gfx::rect(0, 420, 640, 60, colors::darkgreen);
    gfx::text("F flashes, D dims, S swaps, C cycles, X clears", 20, 20, 20, colors::darkgray);
    gfx::text("Last key: " + world.last, 20, 438, 20, colors::white);
}
