// Shows sliding along walls, overlaps and a ray. Arrows move, and the mouse aims.

const POND = #{ x: 60, y: 340, w: 160, h: 90 };
const WALLS = [
    #{ x: 300, y: 120, w: 40, h: 220 },
    #{ x: 420, y: 320, w: 160, h: 40 },
    #{ x: 100, y: 100, w: 120, h: 40 },
];

fn init() {
    #{ box: #{ x: 140.0, y: 220.0, w: 40, h: 40 }, wet: false }
}

fn tick(world, dt) {
    let moved = collide::move(world.box, input::vector("left", "right", "up", "down") * 240 * dt, WALLS);
    let box = world.box + #{ x: moved.x, y: moved.y };
    #{ box: box, wet: collide::overlaps(box, POND) }
}

fn draw_box(box, color) {
    gfx::rect(box.x, box.y, box.w, box.h, color);
}

fn draw(world) {
    gfx::text("Arrows move. The mouse aims", 20, 20, 20, colors::darkgray);
    draw_box(POND, colors::skyblue);
    for wall in WALLS {
        draw_box(wall, colors::darkgray);
    }
    let eye = vec2(world.box.x + 20, world.box.y + 20);
    let seen = collide::raycast(eye, input::mouse(), WALLS) ?? input::mouse();
    gfx::line(eye.x, eye.y, seen.x, seen.y, colors::orange, 2);
    gfx::circle(seen.x, seen.y, 6, colors::orange);
    let color = if world.wet { colors::darkblue } else { colors::maroon };
    draw_box(world.box, color);
}
