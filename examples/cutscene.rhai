// Shows tweens and sequences: a scene that waits for you, and rewinds like the rest. Space goes on.

const config = #{ background: 0x262b44 };

const SCENE = [
    #{ tween: ["hero", "x"], to: 260, seconds: 1, ease: "quad_out" },
    #{ set: ["line"], to: "Who goes there? (Space)" },
    #{ wait_until: "is_answered" },
    #{ set: ["line"], to: "" },
    #{ tween: ["gate"], to: 120, seconds: 0.8, ease: "bounce_out" },
    #{ tween: ["hero", "x"], to: 700, seconds: 1.2, ease: "quad_in" },
];

fn is_answered(world) {
    input::pressed("space")
}

fn init() {
    sequence::start(SCENE);
    tween::to(["moon"], vec2(520, 80), 4, #{ ease: "sine_out" });
    #{ hero: #{ x: -30 }, gate: 260, line: "", moon: vec2(420, 200) }
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::circle(world.moon.x, world.moon.y, 30, colors::beige);
    gfx::rect(0, 380, 640, 100, colors::darkgreen);
    gfx::rect(380, world.gate, 24, 120, colors::brown);
    gfx::circle(world.hero.x, 360, 20, colors::orange);
    gfx::text(world.line, 320, 200, 24, colors::white, #{ align: "center" });
}
