import "lib/cues" as cues;

fn enter(world, data) { cues::note(world, `red enter ${data}`) }
fn leave(world, data) { cues::note(world, `red leave ${data}`) }
fn resume(world, data) { cues::note(world, `red resume ${data}`) }
fn tick(world) { world + #{ ticked: "red" } }
fn on_key(world, key) { if key == "s" { cues::start(world) } else { cues::note(world, `red key ${key}`) } }
fn on_menu(world, id, value) { cues::note(world, `red menu ${id} ${value}`) }

fn draw() {
    gfx::rect(0, 0, 40, 48, 0xff0000);
    gfx::translate(100, 0);
}
