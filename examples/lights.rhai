// Shows lights with shadows, and what a guard can see. The mouse is a torch.

const config = #{ background: 0xd8d0c0 };

const WALLS = [
    #{ x: 120, y: 100, w: 40, h: 120 }, #{ x: 260, y: 180, w: 50, h: 50 }, #{ x: 400, y: 90, w: 120, h: 24 },
    #{ x: 420, y: 290, w: 30, h: 30 }, #{ x: 180, y: 340, w: 140, h: 24 }, #{ x: 540, y: 330, w: 24, h: 90 },
];
const FIRE = vec2(90, 280);
const GUARD = vec2(480, 370);
const SIGHT = 170;

fn init() {
    #{ torch: vec2(340, 150) }
}

fn tick(world) {
    if input::mouse() == vec2(0, 0) { return world; }
    #{ torch: input::mouse() }
}

fn draw(world) {
    gfx::layer(#{ clear: 0x181830, mode: "multiply" });
    gfx::light(FIRE.x, FIRE.y, 240 + 20 * noise::at(clock::seconds() * 6), colors::orange, WALLS);
    gfx::light(world.torch.x, world.torch.y, 320, colors::white, WALLS);
    gfx::pop();

    // A wall is in its own shadow, so the walls go over the dark.
    for wall in WALLS {
        gfx::rect(wall.x, wall.y, wall.w, wall.h, 0x4a4a68);
    }
    gfx::polygon(collide::visible(GUARD, SIGHT, WALLS), colors::alpha(colors::red, 0.2));
    gfx::circle(GUARD.x, GUARD.y, 8, colors::red);
    gfx::circle(FIRE.x, FIRE.y, 6, colors::yellow);
}
