// Shows fonts, alignment, wrapping and measuring. Left and Right change the paragraph's width.

const FANCY = "assets/LeckerliOne-Regular.ttf";
const PARAGRAPH = "Text breaks between words to fit the width that you give it, however long it is.";

fn init() {
    #{ width: 400.0 }
}

fn tick(world) {
    let change = input::vector("left", "right", "up", "down").x * 4;
    #{ width: clamp(world.width + change, 160.0, 560.0) }
}

fn draw(world) {
    gfx::text("Left and Right change the width", 20, 20, 20, colors::darkgray);
    gfx::text("Any font you like", 320, 65, 60, colors::maroon, #{ font: FANCY, align: "center" });
    gfx::text("Café", 40, 175, 28, colors::darkblue);
    gfx::text("Γειά σου", 320, 175, 28, colors::darkgreen, #{ align: "center" });
    gfx::text("Привет", 600, 175, 28, colors::violet, #{ align: "right" });

    let size = gfx::text_size(PARAGRAPH, 22, #{ wrap: world.width });
    gfx::rect(30, 250, world.width + 20, size.y + 20, colors::alpha(colors::gold, 0.4));
    gfx::text(PARAGRAPH, 40, 260, 22, colors::black, #{ wrap: world.width });
}
