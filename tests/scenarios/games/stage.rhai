// The same game as stage.lua.
import "lib/blue" as blue;
import "lib/cues" as cues;
import "lib/red" as red;

const config = #{ width: 64, height: 48, background: 0xffffff, pause_menu: true };

fn init() {
    scene::replace("red", "first");
    #{ log: [], x: 0, steps: 0, timer: 0 }
}

fn on_key(world, key) {
    if key == "g" { return cues::start(world); }
    if key == "c" {
        tween::cancel_all();
        sequence::cancel_all();
    }
    if key == "k" { cues::note(world, "game key") } else { world }
}

fn on_message(world, calls) {
    for each in calls {
        switch each[0] {
            "replace" => scene::replace(each[1], each.get(2), each.get(3)),
            "push" => scene::push(each[1], each.get(2), each.get(3)),
            "pop" => scene::pop(each.get(1), each.get(2)),
        }
    }
    world
}

fn tick(world) {
    world + #{ ticked: "game", current: scene::current(), left: timer::remaining(world.timer) }
}
