// The same game as order.lua.
const config = #{ id: "order", actions: #{ jump: "space" } };

fn note(world, what) { world + [`${clock::ticks()} ${what} ${camera::position().x.to_int()}`] }

fn init() {
    camera::jump(0, 0);
    timer::after(0, "ring");
    systems::attach("fall");
    []
}

fn tick(world) {
    camera::follow(100, 0);
    note(world, "tick")
}

fn on_key(world) { note(world, "on_key") }
fn on_action(world) { note(world, "on_action") }
fn on_text(world) { note(world, "on_text") }
fn fall(world) { note(world, "system") }
fn ring(world) { note(world, "timer") }

fn check_world() {
    save::write("judged", note(save::read("judged", []), "check_world"));
}

fn stop_when() {
    save::write("judged", note(save::read("judged"), "stop_when"));
    clock::ticks() == 3
}

fn draw() {}
