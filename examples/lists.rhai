// Shows making new lists from old. A adds, R removes the first, S sorts, F keeps the tall, H halves.

fn init() {
    #{ bars: list::range(8).map(|n| n * 37 % 100) }
}

fn on_key(world, key) {
    let bars = world.bars;
    world.bars = switch key {
        "a" if bars.len() < 12 => list::appended(bars, rand::int(10, 99)),
        "r" if bars.len() > 0 => list::removed(bars, 0),
        "s" => list::sorted_by(bars, |bar| bar),
        "f" => bars.filter(|bar| bar >= 50),
        "h" => bars.map(|bar| bar / 2),
        _ => bars,
    };
    world
}

fn tick(world) {
    world
}

fn draw(world) {
    gfx::text("A adds, R removes, S sorts, F filters, H halves", 20, 20, 20, colors::darkgray);
    for (bar, index) in world.bars {
        let x = 22 + index * 50;
        gfx::rect(x, 410 - bar * 3, 44, bar * 3, colors::mix(colors::gold, colors::maroon, bar / 100.0));
        gfx::text(bar, x + 22, 385 - bar * 3, 18, colors::darkgray, #{ align: "center" });
    }
    let total = list::fold(world.bars, 0, |sum, bar| sum + bar);
    gfx::text("Total: " + total, 20, 436, 20, colors::gray);
}
