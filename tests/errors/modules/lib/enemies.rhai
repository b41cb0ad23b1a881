fn add(world) {
    world.enemies[0]
}
