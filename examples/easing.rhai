// Shows easing curves, which make a movement start or end gently. Space plays them again.

const SECONDS = 2;

fn init() {
    #{ t: 0.0 }
}

fn tick(world, dt) {
    if input::pressed("space") { return init(); }
    #{ t: min(world.t + dt / SECONDS, 1.0) }
}

fn draw_lane(name, amount, y, color) {
    gfx::text(name, 20, y - 12, 20, colors::gray);
    gfx::line(200, y, 500, y, colors::lightgray, 4);
    gfx::circle(lerp(200, 500, amount), y, 16, color);
}

fn draw(world) {
    gfx::text("Space plays them again", 20, 20, 20, colors::darkgray);
    draw_lane("linear", ease::linear(world.t), 100, colors::maroon);
    draw_lane("quad_in", ease::quad_in(world.t), 155, colors::orange);
    draw_lane("quad_out", ease::quad_out(world.t), 210, colors::gold);
    draw_lane("sine_in_out", ease::sine_in_out(world.t), 265, colors::lime);
    draw_lane("back_out", ease::back_out(world.t), 320, colors::skyblue);
    draw_lane("elastic_out", ease::elastic_out(world.t), 375, colors::blue);
    draw_lane("bounce_out", ease::bounce_out(world.t), 430, colors::violet);
}
