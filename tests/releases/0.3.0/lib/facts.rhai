// What the new functions of plain data give.

const WALL = #{ x: 30, y: -10, w: 10, h: 20 };

fn all() {
    let yard = assets::map("assets/world.ldtk", "Yard");
    let mine = assets::map("assets/mine.tmj");
    let walls = yard.remove("layers").Walls;
    let space = #{ bodies: [#{ id: "post", kind: "static", x: 50, y: 0, w: 10, h: 40 }] };
    let hit = physics::shapecast(space, #{ r: 5 }, vec2(0, 0), vec2(100, 0));
    let seen = collide::visible(vec2(0, 0), 50, [WALL]);
    #{
        noise: [noise::at(0.3), noise::at(0.3, 1.7, #{ seed: 4 }), noise::at(0.3, 1.7, -2.2, #{ octaves: 3 })],
        shop: assets::csv("assets/shop.csv"),
        yard: yard,
        cave: assets::map("assets/world.ldtk", "Cave").path,
        plank: tiles::properties(walls, tiles::at(walls, vec2(20, 12))),
        mine: #{ background: mine.background, sign: mine.objects[0].text },
        recipe: sound::recipe(#{ preset: "laser", seed: 3 }),
        seen: [seen.len(), seen[0]],
        hit: [hit.id, round(hit.distance), hit.normal],
        blink: assets::anim_length("assets/blink.json", "twice"),
        scaled: vec2(2, 3) * vec2(4, 5) / vec2(2, 2),
    }
}

// Over 1,024 changes, in more than one block of each size.
fn dug() {
    let rock = assets::map("assets/mine.tmj").layers.rock;
    tiles::set(rock, tiles::find(rock, #{ x: 0, y: 0, w: 280, h: 60 }), 0)
}

fn of_layer(layer) {
    let sum = 0;
    for cell in tiles::find(layer) { sum += cell.tile * (cell.x + cell.y); }
    #{ sum: sum, dug: tiles::at(layer, vec2(270, 58)), left: tiles::at(layer, vec2(282, 58)) }
}
