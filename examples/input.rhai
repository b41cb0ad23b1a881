// Shows the keyboard and mouse. Arrows move, a click jumps there, the wheel resizes, Space recolours.

const COLORS = [colors::maroon, colors::lime, colors::blue];

fn init() {
    #{ pos: vec2(320, 240), radius: 40.0, presses: 0, last_key: "none" }
}

fn on_key(world, key) {
    world + #{ last_key: key }
}

fn tick(world, dt) {
    world.pos += input::vector("left", "right", "up", "down") * 240 * dt;
    if input::down("mouse_left") { world.pos = input::mouse(); }
    if input::pressed("space") { world.presses += 1; }
    world.radius = clamp(world.radius + input::wheel() * 5, 10.0, 150.0);
    world
}

fn draw(world) {
    gfx::circle(world.pos.x, world.pos.y, world.radius, COLORS[world.presses % COLORS.len()]);
    gfx::circle_outline(input::mouse().x, input::mouse().y, 8, colors::gray, 2);
    gfx::text("Try the arrows, Space, a click and the wheel", 20, 20, 20, colors::darkgray);
    gfx::text("Last key: " + world.last_key, 20, 436, 20, colors::gray);
}
