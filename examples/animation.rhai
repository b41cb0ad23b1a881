// Shows animations from a sheet that Aseprite exports. Left and Right run, and Space cheers.

const config = #{ width: 160, height: 120, scale: 4, pixel_art: true, background: 0xa9def0 };

const FOX = "assets/hero.json";

fn init() {
    #{ x: 80.0, facing: 1.0, anim: "idle", time: 0.0 }
}

fn next_anim(world, run) {
    if run != 0 { return "run"; }
    let is_cheering = world.anim == "cheer" && world.time < assets::anim_length(FOX, "cheer") * 3;
    if is_cheering || input::pressed("space") { "cheer" } else { "idle" }
}

fn tick(world, dt) {
    let run = input::vector("left", "right", "up", "down").x;
    let anim = next_anim(world, run);
    #{
        x: clamp(world.x + run * 60 * dt, 20.0, 140.0),
        facing: if run != 0 { run } else { world.facing },
        anim: anim,
        time: if anim == world.anim { world.time + dt } else { 0.0 },
    }
}

fn draw(world) {
    gfx::text("Left and Right run\nSpace cheers", 6, 6, 8, colors::black, #{ font: "assets/pixel.ttf" });
    gfx::rect(0, 90, 160, 30, 0x62b846);
    gfx::sprite(FOX, world.x, 90, #{
        anim: world.anim,
        time: world.time,
        origin: vec2(12, 20),
        scale: 2,
        flip_x: world.facing < 0,
    });
}
