fn note(world, text) {
    world.log.push(`${clock::ticks()} ${text}`);
    world
}

fn again(world) {
    timer::after(0.1, "cues.note", "again");
    world
}

fn system(world) { world + #{ steps: world.steps + 1 } }

fn start(world) {
    world.timer = timer::after(0.5, "cues.note", "timer");
    timer::after(0.45, "cues.again");
    tween::to(["x"], 30, 0.5);
    sequence::start([#{ wait: 0.25 }, #{ wait: 0.25 }, #{ "call": "cues.note", data: "sequence" }]);
    systems::attach("cues.system");
    world
}
