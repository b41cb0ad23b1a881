// Shows rounded, curved and shaded shapes. It takes no keys.

const TRIANGLE = [
    #{ x: 390, y: 260, color: 0xff0000 },
    #{ x: 450, y: 400, color: 0x00ff00 },
    #{ x: 330, y: 400, color: 0x0000ff },
];

fn star() {
    list::range(0, 9).map(|corner| {
        vec2(560, 150) + vec::rotate(vec2(0, if corner % 2 == 0 { -56 } else { -28 }), corner * PI() / 5)
    })
}

fn init() {
    #{ time: 0.0 }
}

fn tick(world, dt) {
    #{ time: world.time + dt }
}

fn draw(world) {
    gfx::gradient(0, 0, 640, 480, 0xffffff, 0xbfe6ff);
    gfx::text("Curves and gradients", 20, 20, 20, colors::darkgray);
    gfx::rect(30, 100, 110, 100, colors::maroon, #{ radius: 22 });
    gfx::rect_outline(42, 112, 86, 76, colors::white, 4, #{ radius: 12 });
    gfx::ellipse(230, 150, 60, 34, colors::lime);
    gfx::ellipse_outline(230, 150, 34, 56, colors::darkgreen, 5);

    let turned = world.time % 2.0 * PI();
    gfx::pie(400, 150, 42, 0, turned, colors::orange);
    gfx::arc(400, 150, 56, 0, turned, colors::brown, 8);
    gfx::polygon_outline(star(), colors::alpha(colors::violet, 0.6), 9);

    let zigzag = list::range(0, 5).map(|n| vec2(36 + n * 22, 290 + n % 2 * 80));
    gfx::polyline(zigzag, colors::alpha(colors::blue, 0.6), 10);
    gfx::gradient(170, 260, 140, 140, colors::gold, colors::alpha(colors::red, 0), "radial");
    gfx::mesh(TRIANGLE);

    // The tree is at the left of the sheet's lower half. It sways because its top corners move.
    let sway = sin(world.time * 3) * 20;
    let top = 64.5 / 128; // Half a pixel in, or smoothing would bring in the row above.
    let a = #{ x: 490 + sway, y: 260, u: 0, v: top };
    let b = #{ x: 595 + sway, y: 260, u: 0.1875, v: top };
    let c = #{ x: 595, y: 400, u: 0.1875, v: 1 };
    let d = #{ x: 490, y: 400, u: 0, v: 1 };
    gfx::mesh([a, b, c, a, c, d], "assets/tiles.png");
}
