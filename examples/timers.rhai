// Shows timers that fire once and again and again. Space lights the fuse, and C cuts it.

const FUSE_SECONDS = 2.0;

fn init() {
    timer::every(0.5, "beat");
    #{ beats: 0, fuse: 0, message: "Ready" }
}

// A timer names its function, so that it runs the newest code after a reload.
fn beat(world) {
    world + #{ beats: world.beats + 1 }
}

fn explode(world, message) {
    world + #{ message: message }
}

fn on_key(world, key) {
    if key == "space" {
        timer::cancel(world.fuse);
        world.fuse = timer::after(FUSE_SECONDS, "explode", "Boom!");
        world.message = "Hiss...";
    } else if key == "c" && timer::remaining(world.fuse) != () {
        timer::cancel(world.fuse);
        world.message = "Phew";
    }
    world
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::text("Space lights the fuse. C cuts it", 20, 20, 20, colors::darkgray);
    let remaining = timer::remaining(world.fuse);
    if remaining != () {
        let spark = 270 + 320 * remaining / FUSE_SECONDS;
        gfx::line(180, 220, spark, 220, colors::brown, 6);
        gfx::circle(spark, 220, rand::range(8, 14), colors::orange);
    }
    gfx::circle(180, 220, 90, colors::darkgray);
    gfx::text(world.message, 180, 201, 32, colors::white, #{ align: "center" });
    for lamp in 0..=3 {
        gfx::circle(230 + lamp * 60, 400, 18, colors::lightgray);
    }
    gfx::circle(230 + world.beats % 4 * 60, 400, 18, colors::lime);
}
