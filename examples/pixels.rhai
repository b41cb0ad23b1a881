// Shows a grid drawn as an image: falling sand. The mouse's button pours more.

const config = #{ width: 64, height: 48, scale: 10, pixel_art: true, background: 0x241b3a };

const EMPTY = 0;
const SAND = 1;
const CLAY = 2;
// A map's keys are strings, and these stand for the numbers.
const PALETTE = #{ "1": 0xffd95a, "2": 0xf58a33 };

fn init() {
    #{ box: grid::make(64, 48, EMPTY) }
}

fn tick(world) {
    let cells = world.box.cells;
    // From the bottom up, so that a grain moves only once.
    for at in range(64 * 47 - 1, -1, -1) {
        if cells[at] != EMPTY {
            let aside = at + 64 + clamp(at % 64 + rand::int(-1, 1), 0, 63) - at % 64;
            let to = if cells[at + 64] == EMPTY { at + 64 } else { aside };
            if cells[to] == EMPTY {
                cells[to] = cells[at];
                cells[at] = EMPTY;
            }
        }
    }
    world.box.cells = cells;
    let spout = if input::down("mouse_left") { input::mouse() } else { vec2(rand::int(29, 34), 0) };
    let x = floor(spout.x);
    let y = floor(spout.y);
    if !grid::inside(world.box, x, y) { return world; }
    #{ box: grid::set(world.box, x, y, if clock::ticks() % 120 < 60 { SAND } else { CLAY }) }
}

fn draw(world) {
    gfx::pixels(world.box, 0, 0, PALETTE);
}
