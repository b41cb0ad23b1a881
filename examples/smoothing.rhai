// Shows smooth drawing between steps, in a game that steps only five times a second. It takes no keys.

// `smooth: true` here would blend every world before `draw` sees it.
const config = #{ tick_rate: 5 };

fn init() {
    #{ x: 80.0, speed: 200.0 }
}

fn tick(world, dt) {
    world.x += world.speed * dt;
    if world.x <= 80 || world.x >= 560 { world.speed = -world.speed; }
    world
}

fn draw_lane(label, x, y, color) {
    gfx::text(label, 50, y - 65, 20, colors::gray);
    gfx::line(50, y, 590, y, colors::lightgray, 4);
    gfx::circle(x, y, 30, color);
}

fn draw(world, alpha, previous) {
    gfx::text("Five steps a second", 20, 20, 20, colors::darkgray);
    draw_lane("The world as it is", world.x, 190, colors::maroon);
    draw_lane("Blended with the one before", blend(previous, world, alpha).x, 360, colors::lime);
}
