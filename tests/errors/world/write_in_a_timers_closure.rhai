fn init() {
    let enemy = #{ hp: 3 };
    timer::after(0, |world| {
        enemy.hp = 0;
        world
    });
    #{ enemy: enemy }
}
fn tick(world, dt) { world }
fn draw(world) {}
