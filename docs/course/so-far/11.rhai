fn init() {
    start_music();
    #{
        time: 0,
        subs: [new_sub(260.0), new_sub(380.0)],
        pearl: new_pearl(),
        jellies: new_jellies(),
    }
}

fn play(world, dt) {
    world.time -= dt;
    world.jellies = swim(world.jellies, dt);
    for player in players::list() {
        let sub = steer(world.subs[player - 1], dt, player);
        sub = sting(sub, world.jellies);
        if touches(sub, world.pearl) {
            sub = collect(sub);
            world.pearl = new_pearl();
        }
        world.subs[player - 1] = sub;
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
    for player in players::list() {
        draw_player(world.subs[player - 1], player);
    }
    if world.time > 0 {
        gfx::text(ceiling(world.time).to_int(), 580, 14, 26, colors::maroon);
    } else {
        ui::draw(menu());
    }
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

fn steer(sub, dt, player) {
    let step = 220 * dt;
    if input::down("left", player) { sub.x -= step; }
    if input::down("right", player) { sub.x += step; }
    if input::down("up", player) { sub.y -= step; }
    if input::down("down", player) { sub.y += step; }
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
    players: 2,
    keyboards: [
        #{ left: "left", right: "right", up: "up", down: "down" },
        #{ left: "a", right: "d", up: "w", down: "s" },
    ],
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

fn menu() {
    #{
        id: "start",
        title: "Pearl Diver",
        items: [
            #{ label: "Grab pearls. Dodge jellyfish." },
            #{ id: "short", button: "Short dive" },
            #{ id: "long", button: "Long dive" },
        ],
    }
}

fn new_dive(seconds) {
    let world = init();
    world.time = seconds;
    world
}

fn tick(world, dt) {
    if world.time > 0 { return play(world, dt); }
    let choice = ui::update(menu())?.id;
    if choice == "short" { return new_dive(20.0); }
    if choice == "long" { return new_dive(60.0); }
    world
}

fn draw_player(sub, player) {
    let files = ["sub.png", "sub2.png"];
    draw_sprite(files[player - 1], sub);
    gfx::text(players::name(player) + ": " + sub.pearls, 16, player * 26 - 22, 22, "#0b1f4b");
}
