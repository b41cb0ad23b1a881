// A ball that bounces off the walls. Change a number or the colour and save: it goes on from where it was.

const config = #{ title: "Bouncing ball", width: 640, height: 480 };

const RADIUS = 20.0;

fn init() {
    #{ x: 20.0, y: 240.0, dx: 220.0, dy: 220.0 }
}

// Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
fn moved(position, speed, size, dt) {
    position += speed * dt;
    if position < RADIUS {
        #{ position: RADIUS, speed: abs(speed) }
    } else if position > size - RADIUS {
        #{ position: size - RADIUS, speed: -abs(speed) }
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
    if across.speed != world.dx || down.speed != world.dy {
        sound::play(#{ preset: "blip", wave: "sine" }, #{ volume: 0.3 });
    }
    world + #{ x: across.position, y: down.position, dx: across.speed, dy: down.speed }
}

fn draw(world) {
    gfx::circle(world.x, world.y, RADIUS, colors::maroon);
}
