// Shows physics: a car on sprung wheels, over hills and through a stack of crates. Left and Right drive.

const config = #{ background: 0xbfe3f5 };

fn hills() {
    let points = [3000, 600, -400, 600];
    for x in range(-400, 3001, 40) {
        points += [x, 380 + cos(x / 130.0) * min(max(x - 500, 0) / 20.0, 40.0)];
    }
    points
}

fn wheel(id, x) {
    #{ id: id, x: x, y: 360, r: 15, friction: 2 }
}

fn axle(id) {
    #{ id: id, kind: "wheel", a: "car", b: id, force: 9e7 }
}

fn init() {
    let bodies = [
        #{ id: "hills", kind: "static", x: 0, y: 0, points: hills() },
        #{ id: "car", x: 100, y: 340, w: 90, h: 22 },
        wheel("back", 70),
        wheel("front", 130),
    ];
    for n in 0..4 {
        bodies.push(#{ id: n, x: 400, y: 370 - n * 20, w: 20, h: 20, density: 0.2 });
    }
    #{ space: #{ gravity: vec2(0, 900), bodies: bodies, joints: [axle("back"), axle("front")] } }
}

fn tick(world) {
    let speed = input::vector("left", "right", "up", "down").x * 22;
    world.space.joints = world.space.joints.map(|axle| axle + #{ motor: speed });
    world.space = physics::step(world.space);
    camera::follow(world.space.bodies[1].x + 120, 280);
    world
}

fn draw(world) {
    gfx::polygon(world.space.bodies[0].points, 0x8fca72);
    gfx::physics(world.space);
}
