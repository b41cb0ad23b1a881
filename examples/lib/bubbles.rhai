// The bubbles of the modules example.

const SPEED = 150;

fn blow(world) {
    world.bubbles.push(#{ x: rand::int(40, 600), y: 520.0, radius: rand::int(12, 36) });
    world
}

fn rise(all, dt) {
    all.map(|bubble| bubble + #{ y: bubble.y - SPEED * dt }).filter(|bubble| bubble.y > -bubble.radius)
}

fn draw(all) {
    for bubble in all {
        gfx::circle(bubble.x, bubble.y, bubble.radius, colors::alpha(colors::skyblue, 0.3));
        gfx::circle_outline(bubble.x, bubble.y, bubble.radius, colors::skyblue, 2);
    }
}
