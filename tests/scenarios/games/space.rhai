// Steps the space that its world holds. Space pushes the last body.

fn init() {
    let bodies = [
        #{ id: "floor", kind: "static", x: 320, y: 400, w: 4000, h: 20 },
        #{ id: "pin", kind: "static", x: 200, y: 100, r: 4 },
        #{ id: "bob", x: 400, y: 100, r: 20 },
        #{ id: "crate", x: 180, y: 300, w: 40, h: 90, angle: 0.3 },
    ];
    let joints = [#{ id: "rope", kind: "rope", a: "pin", b: "bob", length: 250 }];
    #{ space: #{ gravity: vec2(0, 900), bodies: bodies, joints: joints }, began: [], ended: [] }
}

fn tick(world) {
    if input::pressed("space") {
        let last = world.space.bodies[-1];
        world.space.bodies[-1] = physics::impulse(last, vec2(100 * physics::mass(last), 0));
    }
    world.space = physics::step(world.space);
    world.began += world.space.contacts;
    world.ended += world.space.separations;
    world
}

fn draw(world) { gfx::physics(world.space); }
