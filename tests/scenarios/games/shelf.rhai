// Each message is where to put a new shelf and a crate on a rope, which the next step is the first to see.
fn init() { #{} }

fn on_message(world, x) {
    let bodies = [#{ id: "shelf", kind: "static", x: x, y: 0, w: 2, h: 2 }, #{ id: x, x: x, y: 50, r: 1 }];
    #{ next: #{ bodies: bodies, joints: [#{ id: 1, kind: "rope", a: "shelf", b: x }] } }
}

fn tick(world) {
    if clock::ticks() == 1 || "next" !in world { return world; }
    #{ hit: physics::raycast(physics::step(world.next), vec2(-10, 0), vec2(5000, 0)).x }
}

fn draw() {}
