// Shows a game in two files: this one and lib/bubbles.rhai, which reloads too. Space blows a bubble.

import "lib/bubbles" as bubbles;

fn init() {
    timer::every(0.25, "bubbles.blow");
    #{ bubbles: [] }
}

fn tick(world, dt) {
    if input::pressed("space") { world = bubbles::blow(world); }
    #{ bubbles: bubbles::rise(world.bubbles, dt) }
}

fn draw(world) {
    gfx::clear(0x14507a);
    bubbles::draw(world.bubbles);
    gfx::text("Space blows a bubble", 20, 20, 20, colors::white);
}
