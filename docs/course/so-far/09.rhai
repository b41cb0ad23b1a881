fn init() {
    start_music();
    #{
        sub: new_sub(320.0),
        pearl: new_pearl(),
        jellies: new_jellies(),
    }
}

fn tick(world, dt) {
    world.jellies = swim(world.jellies, dt);
    world.sub = steer(world.sub, dt);
    world.sub = sting(world.sub, world.jellies);
    if touches(world.sub, world.pearl) {
        world.sub = collect(world.sub);
        world.pearl = new_pearl();
    }
    world
}

fn draw(world) {
    draw_sea();
    gfx::particles();
    for jelly in world.jellies {
        draw_sprite("jelly.png", jelly);
    }
    draw_sprite("pearl.png", world.pearl);
    draw_sprite("sub.png", world.sub);
    gfx::text("Pearls: " + world.sub.pearls, 16, 14, 26, "#0b1f4b");
}

fn draw_sea() {
    // The water, the sky, and two banks of sand.
    gfx::gradient(0, 0, 640, 480, "#2a9fd6", "#0b1f4b");
    gfx::rect(0, 0, 640, 60, "#c9eeff");
    gfx::ellipse(150, 490, 300, 50, "#b08d57");
    gfx::ellipse(520, 495, 280, 45, "#d9b777");
    for n in 1..=12 {
        draw_weed(n * 53 - 25, 5 + n % 3 * 3);
    }
}

fn new_sub(x) {
    #{ x: x, y: 60.0, pearls: 0 }
}

fn steer(sub, dt) {
    let step = 220 * dt;
    if input::down("left") { sub.x -= step; }
    if input::down("right") { sub.x += step; }
    if input::down("up") { sub.y -= step; }
    if input::down("down") { sub.y += step; }
    sub.x = clamp(sub.x, 24, 616);
    sub.y = clamp(sub.y, 60, 440);
    sub
}

fn new_pearl() {
    #{ x: rand::range(40, 600), y: rand::range(160, 430) }
}

fn touches(a, b) {
    vec::distance(a, b) < 36
}

fn collect(sub) {
    sub.pearls += 1;
    sound::play(#{ preset: "coin" });
    fx::emit(sub.x, sub.y, #{ count: 30, speed: [60, 200], life: 0.6, sizes: [8, 2] });
    sub
}

fn draw_weed(x, leaves) {
    for n in 1..=leaves {
        let sway = sin(clock::seconds() + x + n * 0.6) * n;
        gfx::ellipse(x + sway, 486 - n * 12, 5, 10, "#2fa866");
    }
}

fn new_jellies() {
    let jellies = [];
    for n in 1..=7 {
        jellies.push(#{ x: rand::range(0, 640), y: 85 + n * 45, speed: rand::range(40, 140) });
    }
    jellies
}

fn swim(jellies, dt) {
    for n in 0..jellies.len() {
        jellies[n].x += jellies[n].speed * dt;
        if jellies[n].x > 670 { jellies[n].x = -30.0; }
    }
    jellies
}

fn sting(sub, jellies) {
    for jelly in jellies {
        if touches(sub, jelly) {
            sound::play(#{ preset: "hit" });
            fx::flash(colors::pink, 0.3);
            sub.y = 60.0;
            sub.pearls = max(sub.pearls - 1, 0);
        }
    }
    sub
}

const config = #{
    title: "Pearl Diver",
    pixel_art: true,
};

fn draw_sprite(file, thing) {
    let tilt = sin(clock::seconds() * 3 + thing.x / 50) * 0.15;
    gfx::sprite(file, thing.x, thing.y, #{ scale: 3, origin: [8, 8], rotation: tilt });
}

fn start_music() {
    sound::music(#{
        tempo: 110,
        tracks: [
            #{ notes: "o4 l8 c e g e c e g e d f a f d g b g", wave: "triangle" },
            #{ notes: "o3 l2 c c d g", wave: "sine" },
        ],
    });
}
