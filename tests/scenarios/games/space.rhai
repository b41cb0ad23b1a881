// Steps the space that its world holds. Space pushes the last body.

fn init() { #{ space: #{ bodies: [] }, began: [], ended: [] } }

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
