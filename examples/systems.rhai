// Shows systems: functions that run every step until they are detached. W turns the wind on and off.

fn init() {
    systems::attach("fall", 90);
    let flakes = list::range(120).map(|n| vec2(rand::int(0, 639), rand::int(0, 479)));
    #{ flakes: flakes, wind: false }
}

fn drift(flakes, by) {
    flakes.map(|flake| {
        let moved = flake + by;
        vec2(moved.x % 640, moved.y % 480)
    })
}

fn fall(world, dt, speed) {
    world + #{ flakes: drift(world.flakes, vec2(0, speed * dt)) }
}

fn blow(world, dt, speed) {
    world + #{ flakes: drift(world.flakes, vec2(speed * dt, 0)) }
}

fn tick(world) {
    if !input::pressed("w") { return world; }
    if world.wind == false { return world + #{ wind: systems::attach("blow", 180) }; }
    systems::detach(world.wind);
    world + #{ wind: false }
}

fn draw(world) {
    gfx::clear(0x243b6b);
    for flake in world.flakes {
        gfx::circle(flake.x, flake.y, 3, colors::white);
    }
    gfx::text("W turns the wind on and off", 20, 20, 20, colors::skyblue);
}
