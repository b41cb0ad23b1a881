import "lib/shapes/init" as shapes;

const HEALTH = 5;

fn add(world, kind) {
    world.enemies.push(#{ kind: kind, health: HEALTH, sides: shapes::sides(), speed: SPEEDS[0] });
    world
}
