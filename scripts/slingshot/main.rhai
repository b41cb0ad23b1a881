// Topple: knock every gremlin off its perch before the stones run out.

import "ending" as ending;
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
    pause_menu: true,
    touch: false,
    theme: #{ panel: "#2b2233e8", accent: 0xffe066 },
};

fn init() {
    scene::replace("play", save::read("level", 1));
    #{}
}

fn tick(world) {
    if input::pressed("retry") { scene::replace("play", world.level); }
    world
}

fn draw(world) {
    view::field(world);
    view::hud(world);
}
