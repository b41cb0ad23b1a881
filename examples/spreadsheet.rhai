// Shows a CSV file, which reloads when you save it from a spreadsheet. Up and Down choose, and Space buys.

const config = #{ background: 0x141428 };

const SHOP = "assets/shop.csv";

fn init() {
    #{ row: 0, gold: 100, load: 0.0 }
}

fn tick(world) {
    let items = assets::csv(SHOP);
    if input::pressed("down") { world.row += 1; }
    if input::pressed("up") { world.row += items.len() - 1; }
    world.row %= items.len();
    let item = items[world.row];
    if input::pressed("space") && item.price <= world.gold {
        world.gold -= item.price;
        // An empty cell is left out of its row.
        world.load += item.get("weight") ?? 0.0;
    }
    world
}

fn draw(world) {
    gfx::text("Gold: " + world.gold, 60, 40, 28, colors::gold);
    gfx::rect(50, 104 + world.row * 40, 540, 36, colors::darkblue);
    for (item, index) in assets::csv(SHOP) {
        let y = 110 + index * 40;
        gfx::text(item.code, 60, y, 24, colors::gray);
        gfx::text(item.name, 140, y, 24, if item.magic { colors::purple } else { colors::white });
        gfx::text(`${item.price} gold`, 580, y, 24, colors::lightgray, #{ align: "right" });
    }
}
