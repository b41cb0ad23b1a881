// Shows a shader from a file on some text, and each built-in one on the whole frame. Space goes to the next.

const config = #{ width: 320, height: 240, scale: 2, pixel_art: true };

const EFFECTS = [
    #{ name: "crt" },
    #{ name: "bloom", uniforms: #{ threshold: 0.5, strength: 1.5 } },
    #{ name: "blur", uniforms: #{ radius: 3 } },
    #{ name: "vignette" },
    #{ name: "wave" },
    #{ name: "dissolve", uniforms: #{ amount: 0.35, edge: colors::orange } },
    #{ name: "palette", uniforms: #{ colors: [0x0f380f, 0x306230, 0x8bac0f, 0xcadc9f] } },
];

fn init() {
    #{ presses: 0 }
}

fn tick(world) {
    if input::pressed("space") { world.presses += 1; }
    world
}

fn draw(world) {
    gfx::gradient(0, 0, 320, 200, 0x241b3a, 0x6c6fa8);
    gfx::circle(260, 110, 22, 0xfff4dc);
    gfx::rect(0, 200, 320, 40, 0x62b846);
    gfx::sprite("assets/tiles.png", 30, 74, #{ src: [0, 64, 48, 64], scale: 2 });
    gfx::sprite("assets/hero.json", 160, 140, #{ anim: "cheer", time: clock::seconds(), scale: 3 });

    gfx::shader("assets/rainbow.glsl", #{ width: 120 });
    gfx::text("Shaders", 160, 16, 48, colors::white, #{ align: "center" });
    gfx::shader();
}

fn post_draw(world) {
    let effect = EFFECTS[world.presses % EFFECTS.len()];
    gfx::clear(colors::black);
    gfx::shader(effect.name, effect.get("uniforms"));
    gfx::sprite("@frame", 0, 0);
    gfx::shader();
    gfx::text(`Space: ${effect.name}`, 160, 214, 14, colors::white, #{ align: "center", outline: colors::black });
}
