const WALLS = [#{ x: 70, y: 60, w: 12, h: 12 }];

fn enter(world, depth) {
    let landed = |later, data| later + #{ landed: data.word + depth };
    tween::to(["card", "y"], depth, 2, #{ ease: "back_out", done: landed, data: #{ word: "at " } });
    sequence::start([#{ wait: 0.3 }, #{ call: |later| { later.rings += depth; later } }], #{ looping: true });
    timer::after(2.5, |later| later + #{ late: depth });
    world
}

fn resume(world, answer) { world + #{ answer: answer } }

fn on_key(world, key, player) {
    if key == "o" { scene::push("options", player, #{ fade: 0.2, color: colors::maroon }); }
    if key == "p" { app::pause_menu(); }
    world
}

fn on_action(world, action, player) {
    if action != "jump" { return world; }
    let dot = world.dots[`p${player}`];
    input::rumble(0.5, 0.1, player);
    sound::play(#{ preset: "jump", seed: 2 }, #{ at: vec2(dot.x, 80), lowpass: 900 });
    sound::play(#{ name: "hum", wave: "saw", hz: 110, slide: -12, release: 0.2 });
    sound::play([1, 0, 300, 0.01, 0.02, 0.1, 1]);
    sound::play("assets/coin.json");
    sound::tone(440, 0.05, "square", #{ player: player });
    save::write("jumps", dot.jumps + 1, player);
    world.dots[`p${player}`].jumps += 1;
    world
}

fn tick(world) {
    for player in players::list() {
        world.dots[`p${player}`].x += input::vector("left", "right", "up", "down", player).x;
        camera::select(player);
        camera::follow(world.dots[`p${player}`].x, 60, 0.2);
    }
    world
}

fn draw(world) {
    let here = players::here();
    for (viewer, place) in here {
        gfx::camera(viewer, #{ x: place * 240 / here.len(), y: 0, w: 240 / here.len() - 2, h: 120 });
        gfx::map("assets/mine.tmj");
        if "mine" in world { gfx::map(world.mine, #{ y: 48 }); }
        gfx::map("assets/world.ldtk", #{ level: "Yard" });
        gfx::layer(#{ clear: 0x808090, mode: "multiply" });
        gfx::light(50, 50, 80, colors::orange, WALLS);
        gfx::pop();
        for player in players::list() { gfx::circle(world.dots[`p${player}`].x, 80, 5, colors::maroon); }
        gfx::screen();
        gfx::text(`${players::name(viewer)} ${input::label("jump", viewer)} ${players::ping(viewer) ?? 0}`, place * 240 / here.len(), 122, 10, colors::black);
    }
    gfx::sprites("assets/tiles.png", [#{ x: 4, y: 140, flip_y: true }]);
    gfx::sprite("assets/blink.json", 40, 140, #{ anim: "twice", time: clock::seconds(), scale: 3 });
    gfx::shader("assets/stripes.glsl");
    gfx::rect(200, 100 + world.card.y, 30, 16, colors::white);
}
