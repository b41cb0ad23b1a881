// A ball that bounces off the walls. Change its speed, its size or its colour: it goes on from where it was.

const config = #{ title: "Bouncing ball", width: 640, height: 480 };

const RADIUS = 20.0;
const SPEED = 220.0;

// `dx` and `dy` say which way it is going: 1 is right or down, and -1 is left or up.
fn init() {
    #{ x: 20.0, y: 240.0, dx: 1, dy: 1 }
}

// Moves along one axis. Past a wall, the ball is put back at that wall, heading away from it.
fn moved(position, way, size, dt) {
    position += way * SPEED * dt;
    if position < RADIUS {
        #{ position: RADIUS, way: 1 }
    } else if position > size - RADIUS {
        #{ position: size - RADIUS, way: -1 }
    } else {
        #{ position: position, way: way }
    }
}

fn tick(world, dt) {
    // A click or a tap puts the ball there.
    if input::pressed("mouse_left") {
        return world + #{ x: input::mouse().x, y: input::mouse().y };
    }
    let across = moved(world.x, world.dx, config.width, dt);
    let down = moved(world.y, world.dy, config.height, dt);
    if across.way != world.dx || down.way != world.dy {
        sound::play(#{ preset: "blip", wave: "sine" }, #{ volume: 0.3 });
    }
    world + #{ x: across.position, y: down.position, dx: across.way, dy: down.way }
}

fn draw(world) {
    gfx::circle(world.x, world.y, RADIUS, colors::maroon);
}
