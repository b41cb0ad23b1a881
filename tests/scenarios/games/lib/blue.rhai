import "lib/cues" as cues;

fn enter(world, data) { cues::note(world, `blue enter ${data}`) }
fn leave(world, data) { cues::note(world, `blue leave ${data}`) }
fn resume(world, data) { cues::note(world, `blue resume ${data}`) }
fn tick(world) { world + #{ ticked: "blue" } }
fn on_key(world, key) { if key == "s" { cues::start(world) } else { cues::note(world, `blue key ${key}`) } }
fn on_menu(world, id, value) { cues::note(world, `blue menu ${id} ${value}`) }

fn draw() {
    gfx::rect(20, 0, 40, 48, 0x0000ff);
    gfx::translate(100, 0);
}
