// What the functions that need no state return. Maps that a later release may add to are read field by field.

// Thousandths, since sin, cos and exp differ in their last bits from one system to another.
fn rounded(number) {
    return (number * 1000.0 + 0.5).floor().to_int();
}

fn curves(t) {
    let values = [
        ease::linear(t), ease::sine_in(t), ease::sine_out(t),
        ease::sine_in_out(t), ease::quad_in(t), ease::quad_out(t),
        ease::quad_in_out(t), ease::cubic_in(t), ease::cubic_out(t),
        ease::cubic_in_out(t), ease::quart_in(t), ease::quart_out(t),
        ease::quart_in_out(t), ease::quint_in(t), ease::quint_out(t),
        ease::quint_in_out(t), ease::expo_in(t), ease::expo_out(t),
        ease::expo_in_out(t), ease::circ_in(t), ease::circ_out(t),
        ease::circ_in_out(t), ease::back_in(t), ease::back_out(t),
        ease::back_in_out(t), ease::elastic_in(t), ease::elastic_out(t),
        ease::elastic_in_out(t), ease::bounce_in(t), ease::bounce_out(t),
        ease::bounce_in_out(t),
    ];
    return values.map(|value| rounded(value));
}

fn palette() {
    return [
        colors::lightgray, colors::gray, colors::darkgray, colors::yellow, colors::gold,
        colors::orange, colors::pink, colors::red, colors::maroon, colors::green,
        colors::lime, colors::darkgreen, colors::skyblue, colors::blue, colors::darkblue,
        colors::purple, colors::violet, colors::darkpurple, colors::beige, colors::brown,
        colors::darkbrown, colors::white, colors::black, colors::blank, colors::magenta,
        colors::raywhite,
        rgb(1, 2, 3), rgb(300, 2.6, -4, 128), colors::alpha("#f80", 0.25), colors::alpha("#10203040", 1),
        colors::mix("#102030", 0xffffff, 0.25),
    ];
}

fn values() {
    let v = vec2(3, 4);
    let turned = vec::rotate(v, 0.7);
    let before = #{ x: 0, hp: 1, items: [#{ id: 1, pos: vec2(0, 0) }, #{ id: 2, y: 8 }] };
    let after = #{ x: 8, hp: 5, items: [#{ id: 2, y: 16 }, #{ id: 1, pos: vec2(4, 8) }] };
    return #{
        operators: [v + v, v - vec2(1, 1), v * 2, v / 2, v == vec2(3, 4), v.x, v.y],
        measures: [vec::length(v), vec::distance(v, #{ x: 9, y: 12 }), vec::dot(v, vec2(2, -1))],
        directions: [vec::normalize(vec2(0, -5)), vec::normalize(vec2(0, 0))],
        angles: [rounded(vec::angle(v)), rounded(turned.x), rounded(turned.y)],
        between: [lerp(2, 10, 1.5), lerp(v, vec2(5, 0), 0.5), clamp(12, 0, 10), clamp(-0.5, 0.25, 1)],
        blended: blend(before, after, 0.25),
    };
}

fn lists() {
    let items = [3, 1, 2];
    return #{
        mapped: items.map(|item, index| item * (index + 1)),
        kept: items.filter(|item, index| item > index + 1),
        found: [items.find(|item| item < 2), items.index_of(1) + 1],
        joined: items + [9],
        removed: list::removed(items, 1),
        copies: [#{ a: 3, b: [5, 6] }, #{ a: 1 }, vec2(1, 7), #{ a: 2, b: [5, 6] }],
        deep: [#{ a: 1, b: [5, 0] }, #{ a: 4, b: [5, 6] }],
        folded: list::fold(items, 7, |total, item| total * 10 + item),
        ranges: [list::range(3), list::range(2, 4), list::range(9, 1, -4)],
        appended: list::appended(items, 4),
        sorted: list::sorted_by(items, |item| -item),
    };
}

fn moved(box, delta, obstacles) {
    let result = collide::move(box, delta, obstacles);
    return [result.x, result.y, result.floor, result.ceiling, result.left, result.right];
}

fn collisions(ground) {
    let box = #{ x: 18, y: 34, w: 8, h: 8 };
    let wall = #{ x: 0, y: 0, w: 4, h: 64 };
    let roof = #{ x: 0, y: 0, w: 64, h: 2 };
    let ledge = #{ x: 0, y: 10, w: 64, h: 2, one_way: true };
    let hit = collide::raycast(vec2(8, 40), vec2(72, 40), ground);
    return #{
        boxes: [collide::overlaps(wall, roof), collide::overlaps(box, wall)],
        points: [collide::contains(box, vec2(18, 34)), collide::contains(box, vec2(26, 42))],
        circles: [collide::circle_box(vec2(6, 6), 3, wall), collide::circles(vec2(0, 0), 2, vec2(3, 4), 3)],
        down: moved(box, vec2(64, 64), ground),
        up: moved(box, vec2(-64, -64), [wall, roof, ledge, ground]),
        hit: [hit.x, hit.y, hit.normal, hit.distance],
        missed: collide::raycast(vec2(8, 8), vec2(9, 9), [wall]) == (),
    };
}

fn maps(level) {
    let ground = level.layers.ground;
    let start = level.objects[0];
    let found = tiles::find(ground, #{ x: 17, y: 17, w: 4, h: 4 })[0];
    return #{
        size: [level.width, level.height, level.tile_width, level.tile_height, level.properties.gravity],
        start: [start.id, start.name, start.class, start.x, start.y, start.w, start.h, start.properties.mood],
        at: [tiles::at(ground, vec2(20, 4)), tiles::at(ground, vec2(-1, 0))],
        found: [found.x, found.y, found.w, found.h, found.tile],
        count: tiles::find(ground).len(),
        properties: [tiles::properties(ground).depth, tiles::properties(ground, 37).class],
        path: grid::path(ground, vec2(40, 24), vec2(72, 24)),
    };
}

fn grids() {
    let maze = grid::parse([".#.", ".#.", "..."]);
    let field = grid::set(grid::make(3, 3, 0), 2, 0, 7);
    return #{
        field: field,
        cells: [grid::get(maze, 1, 0), grid::get(maze, 3, 0) == (), grid::inside(maze, 2, 2)],
        neighbours: [grid::neighbors(maze, 1, 1), grid::neighbors(maze, 0, 0, #{ diagonal: true })],
        round: grid::path(maze, #{ x: 0, y: 0 }, vec2(2, 0)),
        across: grid::path(field, vec2(0, 0), vec2(2, 2), #{ walls: [7], diagonal: true }),
        walled_in: grid::path(field, vec2(0, 0), vec2(2, 0), #{ walls: [7] }) == (),
    };
}

fn files() {
    let words = gfx::text_size("one two three", 8, #{ font: "assets/pixel.ttf", wrap: 40, align: "left" });
    let line = gfx::text_size(120, 10);
    return #{
        data: assets::json("assets/data.json"),
        note: assets::text("assets/note.txt"),
        sizes: [assets::image_size("assets/tiles.png"), assets::image_size("assets/hero.json"), gfx::size()],
        run: rounded(assets::anim_length("assets/hero.json", "run")),
        sheet: rounded(assets::anim_length("assets/hero.json")),
        text: [rounded(words.x), rounded(words.y), rounded(line.x), rounded(line.y)],
    };
}

fn gather(level) {
    return #{
        curves: [curves(0.3), curves(0.8)],
        palette: palette(),
        values: values(),
        lists: lists(),
        collisions: collisions(level.layers.ground),
        maps: maps(level),
        grids: grids(),
        files: files(),
    };
}

// For a timer, which names it through its module.
fn count(world, amount) {
    return world + #{ beats: world.beats + amount };
}
