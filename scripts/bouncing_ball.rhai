// A ball that bounces off the walls. Change its speed, its size or its colour: it goes on from where it was.

const config = #{ title: "Bouncing ball", width: 640, height: 480 };

const RADIUS = 20.0;
const SPEED = 220.0;

// It starts off right and down. From then on, `dx` and `dy` are SPEED or -SPEED.
fn init() {
    #{ x: 20.0, y: 240.0, dx: 1.0, dy: 1.0 }
}

// Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
fn moved(position, last_speed, size, dt) {
    let speed = if last_speed < 0.0 { -SPEED } else { SPEED };
    position += speed * dt;
    if position < RADIUS {
        #{ position: RADIUS, speed: SPEED }
    } else if position > size - RADIUS {
        #{ position: size - RADIUS, speed: -SPEED }
    } else {
        #{ position: position, speed: speed }
    }
}

fn tick(world, dt) {
    // A click or a tap puts the ball there.
    if input::pressed("mouse_left") {
        return world + #{ x: input::mouse().x, y: input::mouse().y };
    }
    let across = moved(world.x, world.dx, config.width, dt);
    let down = moved(world.y, world.dy, config.height, dt);
    if across.speed * world.dx < 0.0 || down.speed * world.dy < 0.0 {
        sound::play(#{ preset: "blip", wave: "sine" }, #{ volume: 0.3 });
    }
    world + #{ x: across.position, y: down.position, dx: across.speed, dy: down.speed }
}

fn draw(world) {
    gfx::circle(world.x, world.y, RADIUS, colors::maroon);
}
