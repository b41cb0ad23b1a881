// Shows rebinding: press Tab, and then the key or button that should jump. The choice is saved.

const config = #{ id: "rebinding", actions: #{ jump: ["space", "pad_a"] } };

fn init() {
    input::bind("jump", save::read("jump", input::bindings("jump")));
    #{ is_listening: false, jumps: 0 }
}

fn tick(world) {
    let chosen = input::last_pressed();
    if world.is_listening && chosen != () {
        input::bind("jump", chosen);
        save::write("jump", input::bindings("jump"));
        world.is_listening = false;
    } else if input::pressed("tab") {
        world.is_listening = true;
    } else if input::pressed("jump") {
        world.jumps += 1;
    }
    world
}

fn draw(world) {
    let prompt = if world.is_listening { "Press the new key" } else { input::label("jump") + " jumps. Tab changes that" };
    gfx::text(prompt, 20, 20, 24, colors::darkgray);
    gfx::text("Jumps: " + world.jumps, 20, 60, 24, colors::darkgray);
}
