// Uses what this release added. game.lua does the same.

import "lib/bodies" as bodies;
import "lib/facts" as facts;
import "lib/objects" as objects;
import "scenes/play" as play;
import "scenes/options" as options;

const config = #{
    id: "third",
    width: 240,
    height: 160,
    players: 3,
    actions: #{ left: ["pad_stick_left"], right: ["pad_stick_right"], jump: ["space", "pad_a"] },
    keyboards: [#{ left: "a", right: "d" }, #{ left: "left", right: "right" }],
    theme: #{ size: 9, accent: "#6ee7d8", panel: "#203040", sounds: #{ move: #{ preset: "blip" }, back: false } },
    pause_menu: [
        #{ id: "hard", toggle: "Hard" },
        #{ id: "speed", slider: "Speed", value: 1, min: 1, max: 5 },
        #{ id: "hat", choice: "Hat", options: ["cap", "crown"], value: "cap" },
        #{ id: "skip", button: "Skip" },
    ],
    touch: [#{ stick: ["left", "right", "up", "down"], x: 40, y: 120, r: 30 }, #{ action: "jump", label: "Hop", x: 200, y: 120, r: 20 }],
};

const SONG = #{ tempo: 132, tracks: ["o5 l8 e g a4 [c d]2", #{ notes: "o2 c2 g2", wave: "triangle", pan: -0.5 }] };

// The saves, and what comes of using them.
fn kept() {
    let kept = #{ chain: objects::length(save::read("chain")), jump: input::bindings("jump"), jumps: save::read("jumps", 0) };
    let own = save::read("everything");
    if own != () { kept += #{ own: own, used: objects::used(save::read("everything")) }; }
    let mine = save::read("mine");
    if mine != () { kept.tiles = facts::of_layer(mine); }
    let space = save::read("space");
    if space != () { kept.space = space; }
    kept
}

fn init() {
    input::bind("jump", save::read("keys", input::bindings("jump")));
    sound::music(SONG);
    sound::filter("effects", #{ lowpass: 4000, echo: 0.3, echo_time: 0.1, reverb: 0.2 });
    scene::replace("play", 40);

    let own = objects::make();
    let pet = own.hero.pet;
    let step = 3;
    timer::every(0.4, |world| { world.rings += step + pet.legs; world });
    systems::attach(|world| { world.beat = sound::beat() * step; world });
    #{
        kept: kept(),
        facts: facts::all(),
        own: own,
        rings: 0,
        card: #{ y: 0 },
        dots: #{},
        log: [],
        chosen: #{},
        form: #{ name: "", lives: 3, music: true, hat: "cap" },
    }
}

fn on_join(world, player) {
    world.dots[`p${player}`] = #{ x: 50.0 * player, jumps: save::read("jumps", 0, player) };
    world.log.push(`${players::name(player)} joins`);
    world
}

fn on_leave(world, player) {
    world.dots.remove(`p${player}`);
    world.log.push(`${players::name(player)} leaves`);
    world
}

fn on_menu(world, id, value, player) {
    print(`${id} is ${value}`);
    world.chosen[id] = value;
    world.log.push(`${player} sets ${id}`);
    world
}

fn on_text(world, text, player) { world.log.push(`${player} types ${text}`); world }

fn on_message(world, message, player) {
    app::send(#{ from: player, did: message });
    if message == "dig" {
        world += #{ mine: facts::dug(), chain: objects::chain(20) };
    } else if message == "save" {
        save::write("everything", world.own);
        for name in ["mine", "chain", "space"] { save::write(name, world.get(name)); }
        world.remove("chain");
    } else if message == "physics" {
        world.space = save::read("space") ?? bodies::make();
    } else if message == "rebind" {
        input::bind("jump", ["k", "pad_x"], player);
    } else if message == "modules" {
        sound::music("assets/two_notes.mod");
        sound::music("assets/two_notes.xm", #{ tempo: 90 });
    } else if message == "cancel" {
        tween::cancel_all();
        sequence::cancel_all();
    } else if message == "quit" {
        app::quit();
    }
    world
}

fn tick(world) {
    for finger in input::touches_pressed() { world.log.push(`finger ${finger.id} lands`); }
    for finger in input::touches_released() { world.log.push(`finger ${finger.id} lifts`); }
    if "mine" in world && clock::ticks() % 20 == 0 {
        world.mine = tiles::set(world.mine, vec2(clock::ticks() / 5 % 280, 62), 2);
        world.tiles = facts::of_layer(world.mine);
    }
    if "space" in world { world += bodies::step(world.space); }
    world.own = objects::step(world.own);
    world.scene = scene::current();
    world
}
