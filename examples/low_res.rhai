// Shows low_res, which makes shapes, text and turned sprites as blocky as the art. Set it to false and save, to compare.

const config = #{ width: 160, height: 120, scale: 4, pixel_art: true, low_res: true, background: 0xa9def0 };

fn init() {
    #{ angle: 0.0 }
}

fn tick(world, dt) {
    #{ angle: world.angle + dt }
}

fn draw(world) {
    gfx::circle(128, 44, 18, colors::yellow);
    gfx::polygon([vec2(0, 120), vec2(50, 60), vec2(100, 104), vec2(130, 84), vec2(160, 120)], 0x2f8558);
    gfx::sprite("assets/hero.json", 50, 44, #{ origin: vec2(12, 12), rotation: world.angle });
    gfx::text("One size of pixel", 6, 4, 12, 0x241b3a, #{ smooth: false });
}
