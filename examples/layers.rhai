// Shows layers: darkness with lights cut into it, and a small map drawn once and used as an image. The mouse is a torch.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0x62b846 };

const TREES = [vec2(40, 90), vec2(110, 200), vec2(150, 70), vec2(215, 160), vec2(280, 225), vec2(30, 220)];
const FIRE = vec2(110, 110);

fn init() {
    #{ torch: vec2(220, 130) }
}

fn tick(world) {
    if input::mouse() == vec2(0, 0) { return world; }
    #{ torch: input::mouse() }
}

fn light(at, radius, color) {
    gfx::gradient(at.x - radius, at.y - radius, radius * 2, radius * 2, color, colors::black, "radial");
}

fn draw(world) {
    gfx::sprites("assets/tiles.png", TREES, #{ src: [0, 64, 48, 64], origin: vec2(24, 64) });
    gfx::circle(FIRE.x, FIRE.y, 4, colors::yellow);

    // The lights add up in the layer, and then the layer darkens what is below it.
    gfx::layer(#{ clear: 0x202048, mode: "multiply" });
    gfx::mode("add");
    light(FIRE, 80 + sin(clock::seconds() * 9) * 3, colors::orange);
    light(world.torch, 70, colors::white);
    gfx::pop();

    gfx::layer(#{ name: "map", size: vec2(32, 24), clear: colors::darkbrown });
    for tree in TREES {
        gfx::rect(tree.x / 10 - 1, tree.y / 10 - 3, 2, 2, colors::green);
    }
    gfx::rect(world.torch.x / 10, world.torch.y / 10, 1, 1, colors::white);
    gfx::pop();
    gfx::sprite("@map", 248, 8, #{ scale: 2, outline: colors::beige });
    gfx::text("The mouse is a torch", 8, 8, 8, colors::white, #{ font: "assets/pixel.ttf" });
}
