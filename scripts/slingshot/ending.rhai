// The scene after a level is won or lost. What is left goes on falling behind it.

import "level" as level;
import "play" as play;

fn next_level(world) {
    world.level % level::COUNT + 1
}

fn menu(world) {
    let has_won = world.mode == "won";
    #{
        id: world.mode,
        title: if !has_won { "Out of stones" } else if world.level == level::COUNT { "The keep is yours!" } else { "Toppled!" },
        y: lerp(-180, 90, ease::back_out(min(world.waited * 2, 1.0))),
        items: [
            if has_won { #{ id: "level", value: next_level(world), button: "Next level" } },
            #{ id: "level", value: world.level, button: "Try again" },
        ],
    }
}

fn enter(world) {
    if world.mode == "won" { save::write("level", next_level(world)); }
    sound::play(if world.mode == "won" { "sounds/win.wav" } else { "sounds/lose.wav" });
    world
}

fn tick(world, dt) {
    let used = ui::update(menu(world));
    if used != () { scene::replace("play", used.value); }
    play::settle(world, dt)
}

fn draw(world) {
    ui::draw(menu(world));
}
