// Shows typed text, in any keyboard layout. Type a name; Backspace deletes and Enter accepts.

const LONGEST = 16;

fn init() {
    #{ typed: "", name: "stranger" }
}

fn on_text(world, text) {
    world + #{ typed: (world.typed + text).sub_string(0, LONGEST) }
}

fn on_key(world, key) {
    if world.typed == "" { return world; }
    switch key {
        "backspace" => world + #{ typed: world.typed.sub_string(0, world.typed.len() - 1) },
        "enter" => #{ typed: "", name: world.typed },
        _ => world,
    }
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::text("Type your name, then press Enter", 20, 20, 20, colors::darkgray);
    gfx::text("Hello, " + world.name + "!", 320, 150, 32, colors::maroon, #{ align: "center" });
    gfx::rect(70, 230, 500, 56, colors::white);
    gfx::rect_outline(70, 230, 500, 56, colors::blue, 2);
    gfx::text(world.typed, 84, 241, 28, colors::black);
    if clock::seconds() % 1 < 0.5 {
        gfx::rect(86 + gfx::text_size(world.typed, 28).x, 242, 2, 32, colors::black);
    }
}
