// Topple: knock every gremlin off its perch before the stones run out.

import "level" as level;
import "play" as play;
import "view" as view;

const config = #{
    title: "Topple",
    id: "slingshot",
    width: 800,
    height: 448,
    actions: #{
        higher: ["up", "pad_up", "pad_stick_up"],
        lower: ["down", "pad_down", "pad_stick_down"],
        harder: ["right", "pad_right", "pad_stick_right"],
        softer: ["left", "pad_left", "pad_stick_left"],
        fire: ["space", "enter", "pad_a"],
        retry: ["r", "pad_back"],
    },
};

fn init() {
    level::start(save::read("level", 1))
}

fn tick(world, dt) {
    let goes_on = input::pressed("fire") || input::released("mouse_left");
    if input::pressed("retry") || (world.mode == "lost" && goes_on) {
        return level::start(world.level);
    }
    if world.mode == "won" && goes_on {
        let next = world.level % level::COUNT + 1;
        save::write("level", next);
        return level::start(next);
    }
    play::step(world, dt)
}

fn draw(world) {
    view::scene(world);
    view::hud(world);
}
