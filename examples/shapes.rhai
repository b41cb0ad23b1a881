// Shows every shape, and how to move, turn, clip and blend them. It takes no keys.

const STAR = list::range(0, 9).map(|corner| {
    vec::rotate(vec2(0, if corner % 2 == 0 { -60 } else { -26 }), corner * PI() / 5)
});

fn init() {
    #{ angle: 0.0 }
}

fn tick(world, dt) {
    world + #{ angle: world.angle + dt }
}

fn draw(world) {
    gfx::text("Shapes", 20, 20, 20, colors::darkgray);
    gfx::rect(40, 90, 100, 100, colors::maroon);
    gfx::rect_outline(160, 90, 100, 100, colors::orange, 6);
    gfx::circle(330, 140, 50, colors::lime);
    gfx::circle_outline(450, 140, 50, colors::blue, 6);
    gfx::line(530, 185, 600, 95, colors::violet, 6);

    // Whatever changes after a push is put back by its pop.
    gfx::push();
    gfx::translate(115, 330);
    gfx::rotate(world.angle);
    gfx::scale(1.25);
    gfx::polygon(STAR, colors::gold);
    gfx::pop();

    gfx::push();
    gfx::clip(240, 260, 140, 140);
    gfx::rect(240, 260, 140, 140, colors::skyblue);
    gfx::circle(310 + 60 * sin(world.angle), 380, 70, colors::darkblue);
    gfx::pop();

    gfx::rect(440, 250, 160, 160, colors::black);
    gfx::push();
    gfx::mode("add");
    gfx::circle(520, 308, 44, 0xff0000);
    gfx::circle(496, 350, 44, 0x00ff00);
    gfx::circle(544, 350, 44, 0x0000ff);
    gfx::pop();
}
