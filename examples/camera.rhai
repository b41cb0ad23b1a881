// Shows a camera that follows, zooms and shakes. Arrows move, Z zooms, Space shakes, a click plants a tree.

const WIDTH = 1600;
const HEIGHT = 1200;

fn init() {
    camera::bounds(0, 0, WIDTH, HEIGHT);
    camera::jump(800, 600);
    let trees = list::range(70).map(|n| vec2(rand::int(0, WIDTH), rand::int(0, HEIGHT)));
    #{ pos: vec2(800, 600), trees: trees }
}

fn tick(world, dt) {
    let moved = world.pos + input::vector("left", "right", "up", "down") * 300 * dt;
    world.pos = vec2(clamp(moved.x, 0, WIDTH), clamp(moved.y, 0, HEIGHT));
    camera::follow(world.pos.x, world.pos.y, 0.2);
    if input::pressed("z") { camera::zoom(2, 0.3); }
    if input::released("z") { camera::zoom(1, 0.3); }
    if input::pressed("space") { camera::shake(12, 0.4); }
    if input::pressed("mouse_left") {
        world.trees.push(camera::to_world(input::mouse()));
    }
    world
}

fn draw(world) {
    gfx::rect(0, 0, WIDTH, HEIGHT, 0xcdeaa8);
    gfx::rect_outline(0, 0, WIDTH, HEIGHT, colors::darkgreen, 8);
    for tree in world.trees {
        gfx::rect(tree.x - 4, tree.y, 8, 36, colors::brown);
        gfx::circle(tree.x, tree.y, 24, colors::lime);
    }
    gfx::circle(world.pos.x, world.pos.y, 16, colors::maroon);

    gfx::push();
    gfx::screen();
    gfx::rect(0, 0, 640, 64, colors::alpha(colors::white, 0.8));
    gfx::text("Arrows move, Z zooms, Space shakes, a click plants", 20, 20, 20, colors::darkgray);
    gfx::pop();
}
