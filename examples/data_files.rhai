// Shows JSON and text files, which reload when you save them. Space chooses the next planet.

const config = #{ background: 0x141428 };

fn init() {
    #{ chosen: assets::json("assets/planets.json")[0].name }
}

fn tick(world) {
    if !input::pressed("space") { return world; }
    let planets = assets::json("assets/planets.json");
    let index = planets.index_of(|planet| planet.name == world.chosen);
    #{ chosen: planets[(index + 1) % planets.len()].name }
}

fn draw(world) {
    gfx::text(assets::text("assets/caption.txt"), 20, 20, 20, colors::lightgray);
    gfx::circle(320, 275, 28, colors::gold);
    for planet in assets::json("assets/planets.json") {
        let at = vec2(320, 275) + vec::rotate(vec2(planet.orbit, 0), clock::seconds() / planet.years);
        gfx::circle_outline(320, 275, planet.orbit, colors::darkgray);
        gfx::circle(at.x, at.y, planet.radius, planet.color);
        if planet.name == world.chosen {
            gfx::text(planet.name, at.x + 18, at.y - 12, 20, colors::white);
        }
    }
}
