// Shows random numbers, which repeat for the same seed. Space makes a new picture, and S uses seed 7.

const COLORS = [colors::maroon, colors::orange, colors::gold, colors::lime, colors::blue, colors::violet];

fn new_dot() {
    let x = rand::range(50, 590);
    let y = rand::range(100, 380);
    #{ x: x, y: y, radius: rand::int(8, 36), color: rand::pick(COLORS), hollow: rand::chance(0.3) }
}

fn init() {
    #{ dots: list::range(40).map(|n| new_dot()), order: rand::shuffled(COLORS) }
}

fn on_key(world, key) {
    if key == "s" { rand::seed(7); }
    if key == "s" || key == "space" { init() } else { world }
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::text("Space: a new picture. S: always the same one", 20, 20, 20, colors::darkgray);
    for dot in world.dots {
        if dot.hollow {
            gfx::circle_outline(dot.x, dot.y, dot.radius, dot.color, 4);
        } else {
            gfx::circle(dot.x, dot.y, dot.radius, colors::alpha(dot.color, 0.7));
        }
    }
    let x = 20;
    for color in world.order {
        gfx::rect(x, 440, 100, 20, color);
        x += 100;
    }
}
