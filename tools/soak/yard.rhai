// For soak.py: bodies and joints come and go without end, and each has an id that none had before. yard.lua is the same.

const config = #{ id: "soak-yard", players: 4, width: 160, height: 120 };

const MOST = 24;
const SHAPES = [#{ w: 8, h: 8 }, #{ r: 4, bounce: 0.5 }, #{ r: 3, length: 6 }, #{ r: 2, bullet: true, vx: 400 }];

fn init() {
    let bodies = [
        #{ id: 1, kind: "static", x: 80, y: 110, w: 120, h: 10 },
        #{ id: 2, kind: "static", sensor: true, x: 80, y: 60, w: 160, h: 4 },
    ];
    #{ space: #{ gravity: 300, bodies: bodies, joints: [] }, made: 2, contacts: 0, joins: 0, most_players: 0 }
}

fn on_join(world, player) {
    // A room keeps real time, and this gets it further.
    if player == 4 { clock::set_scale(3); }
    world + #{ joins: world.joins + 1, most_players: max(world.most_players, players::list().len()) }
}

// The oldest loose body makes room for it, and every third is tied to the one before.
fn dropped(world, x) {
    world.made += 1;
    let id = world.made;
    let last = world.space.bodies[-1].id;
    world.space.bodies.push(rand::pick(SHAPES) + #{ id: id, x: x, y: 10 });
    if id % 3 == 0 { world.space.joints.push(#{ id: id, kind: "rope", a: last, b: id }); }
    if world.space.bodies.len() > MOST {
        let gone = world.space.bodies.remove(2).id;
        world.space.joints.retain(|joint| joint.a != gone && joint.b != gone);
    }
    world
}

fn on_key(world, key, player) {
    sound::play(#{ preset: "blip", seed: world.made % 8 });
    dropped(world, 30 * player)
}

fn tick(world) {
    if clock::ticks() % 6 == 0 { world = dropped(world, rand::range(30, 130)); }
    world.space = physics::step(world.space);
    world.contacts += world.space.contacts.len();
    world
}

fn draw(world) { gfx::physics(world.space); }
