// Shows drawing in order of depth: the fox goes behind and in front of the trees. The arrows walk.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0x8fd16a };

const TREES = [vec2(180, 190), vec2(150, 130), vec2(60, 120), vec2(250, 110), vec2(90, 210), vec2(205, 140)];

fn init() {
    #{ fox: vec2(120, 150) }
}

fn tick(world, dt) {
    let fox = world.fox + input::vector("left", "right", "up", "down") * 60 * dt;
    camera::follow(fox.x, fox.y, 0.5);
    #{ fox: fox }
}

fn draw(world) {
    gfx::push();
    gfx::depth(world.fox.y);
    gfx::sprite("assets/hero.json", world.fox.x, world.fox.y, #{ origin: vec2(12, 20) });
    for tree in TREES {
        gfx::depth(tree.y);
        gfx::sprite("assets/tiles.png", tree.x, tree.y, #{ src: [0, 64, 48, 64], origin: vec2(24, 64) });
    }
    gfx::pop();

    gfx::screen();
    gfx::text("The arrows walk", 8, 8, 12, colors::black);
    // Back in the world, over everything.
    gfx::camera();
    gfx::text("▼", world.fox.x, world.fox.y - 32, 8, colors::white, #{ align: "center" });
}
