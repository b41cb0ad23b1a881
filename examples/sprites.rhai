// Shows images: cut from a sheet, scaled, turned, flipped and tinted. Space flips the tree.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true, background: 0xcdeeea };

const SHEET = "assets/tiles.png";
const TREE = [0, 64, 48, 64];

fn init() {
    #{ angle: 0.0, flipped: false }
}

fn tick(world, dt) {
    if input::pressed("space") { world.flipped = !world.flipped; }
    world + #{ angle: world.angle + dt }
}

fn draw(world) {
    gfx::text("Space flips the tree", 10, 8, 12, colors::darkgray);
    gfx::sprite(SHEET, 32, 30);
    gfx::sprite(SHEET, 30, 168, #{ src: TREE, flip_x: world.flipped });
    gfx::sprite(SHEET, 95, 168, #{ src: TREE, tint: colors::alpha(colors::orange, 0.7) });
    gfx::sprite(SHEET, 160, 176, #{ frame: 36, frame_size: 16, scale: 3 });
    gfx::sprite(SHEET, 255, 198, #{ src: TREE, origin: vec2(24, 32), rotation: world.angle });
}
