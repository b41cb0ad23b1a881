// A small game that has some of every kind of state, so that its replays do too.

const config = #{ width: 16, height: 16, actions: #{ jump: ["space", "pad_a"] } };

fn init() {
    timer::every(0.05, "count", #{ by: 1 });
    systems::attach("count", 2);
    camera::bounds(0, 0, 100, 100);
    camera::zoom(2, 1);
    camera::shake(2, 1);
    fx::flash(colors::red, 1);
    fx::fade_to(colors::black, 0.5, 1);
    fx::swap(colors::red, colors::blue);
    fx::cycle([colors::gold, colors::lime], 4);
    #{ pos: vec2(8, 8), n: save::read("n", 0), text: "" }
}

fn count(world) {
    world + #{ n: world.n + rand::int(1, 3) }
}

fn on_text(world, text) {
    world + #{ text: text }
}

fn tick(world, dt) {
    camera::follow(world.pos.x, world.pos.y, 0.2);
    save::write("n", world.n);
    timer::after(0.02, "count");
    world + #{ pos: world.pos + input::mouse() * dt + input::vector("left", "right", "up", "jump") }
}

fn draw(world) {
    gfx::circle(world.pos.x, world.pos.y, 4, colors::gold);
}
