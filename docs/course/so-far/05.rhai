fn init() {
    #{
        sub: new_sub(320.0),
        pearl: new_pearl(),
    }
}

fn tick(world, dt) {
    world.sub = steer(world.sub, dt);
    if touches(world.sub, world.pearl) {
        world.sub = collect(world.sub);
        world.pearl = new_pearl();
    }
    world
}

fn draw(world) {
    draw_sea();
    gfx::circle(world.pearl.x, world.pearl.y, 10, colors::white);
    draw_sub(world.sub.x, world.sub.y);
    gfx::text("Pearls: " + world.sub.pearls, 16, 14, 26, "#0b1f4b");
}

fn draw_sea() {
    // The water, the sky, and two banks of sand.
    gfx::gradient(0, 0, 640, 480, "#2a9fd6", "#0b1f4b");
    gfx::rect(0, 0, 640, 60, "#c9eeff");
    gfx::ellipse(150, 490, 300, 50, "#b08d57");
    gfx::ellipse(520, 495, 280, 45, "#d9b777");
}

fn draw_sub(x, y) {
    gfx::circle(x, y, 22, colors::gold);
    gfx::circle(x, y - 2, 11, colors::skyblue);
}

fn new_sub(x) {
    #{ x: x, y: 60.0, pearls: 0 }
}

fn steer(sub, dt) {
    let step = 220 * dt;
    if input::down("left") { sub.x -= step; }
    if input::down("right") { sub.x += step; }
    if input::down("up") { sub.y -= step; }
    if input::down("down") { sub.y += step; }
    sub.x = clamp(sub.x, 24, 616);
    sub.y = clamp(sub.y, 60, 440);
    sub
}

fn new_pearl() {
    #{ x: rand::range(40, 600), y: rand::range(160, 430) }
}

fn touches(a, b) {
    vec::distance(a, b) < 36
}

fn collect(sub) {
    sub.pearls += 1;
    sub
}
