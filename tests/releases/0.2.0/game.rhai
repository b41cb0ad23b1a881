// Uses what this release added. game.lua does the same.

const config = #{ id: "second", width: 160, height: 120, actions: #{ jump: "space" } };

fn glide(x) { x + sin(x) ** 2.0 + 0.5 }
fn has_landed(world) { world.card.y == 40 }
fn ring(world) { world.rings += 1; world }

fn init() {
    input::bind("jump", ["j", "pad_a"]);
    timer::every(0.25, Fn("ring"));
    tween::to(["card", "y"], 40, 1.5, #{ ease: "back_out" });
    sequence::start([#{ wait_until: "has_landed" }, #{ all: [#{ wait: 0.25 }, #{ "call": "ring" }] }], #{ looping: true });
    #{
        kept: save::read("everything", #{ fly: Fn("glide") }),
        move: Fn("glide"),
        x: 0.5,
        rings: 0,
        card: #{ y: 0 },
        mail: [],
        objects: assets::map("assets/ramp.tmj").objects,
        slices: assets::slices("assets/flag.aseprite"),
        touching: collide::pairs([#{ x: 0, y: 0, r: 2 }, #{ x: 1, y: 0, r: 2 }]).len(),
        middle: tiles::center(assets::map("assets/ramp.tmj").layers.ground, vec2(20, 20)),
    }
}

fn on_message(world, message) {
    app::send(message);
    if "physics" in message {
        let bodies = [#{ id: 1, x: 20, y: -20, w: 8, h: 8, vx: 40 }, #{ id: 2, x: 40, y: -30, r: 4, bounce: 0.5 }];
        let joints = [#{ id: 1, kind: "spring", a: 1, b: 2 }];
        world.space = #{ gravity: 300, bodies: bodies, joints: joints, tiles: assets::map("assets/ramp.tmj").layers.ground };
    } else {
        world.mail.push(message);
    }
    world
}

fn tick(world) {
    if input::pressed("jump") {
        fx::emit(80, 60, #{ count: 20, life: 3, speed: [5, 30] });
        save::write("everything", #{ fly: Fn("glide"), rings: world.rings });
    }
    if "space" in world { world.space = physics::step(world.space); }
    world + #{ x: call(world.move, world.x), fingers: input::touches().len() }
}

fn draw(world) {
    gfx::layer(#{ opacity: 0.8 });
    gfx::shader("vignette");
    gfx::gradient(0, 0, 160, 120, colors::skyblue, colors::maroon);
    gfx::pop();
    gfx::rect(10, world.card.y, 30, 40, colors::white, #{ radius: 4 });
    gfx::sprite("assets/flag.aseprite", 60, 20, #{ anim: "run", time: clock::seconds(), scale: 8 });
    gfx::particles();
}
