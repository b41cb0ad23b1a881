// It starts with 1,020 cells dug. A player who holds Down digs the next in each step, and Up fills the last again.
const config = #{ players: 3, width: 64, height: 48 };

fn cell(number) { vec2(number % 72 * 16 + 8, number / 72 * 16 + 8) }

fn init() {
    let cells = [];
    for number in 0..1020 { cells.push(cell(number)); }
    #{ rock: tiles::set(assets::map("data/quarry.tmj").layers.rock, cells, 0), dug: 1020 }
}

fn tick(world) {
    for player in players::list() {
        if input::down("down", player) {
            world.rock = tiles::set(world.rock, cell(world.dug), 0);
            world.dug += 1;
        } else if input::down("up", player) {
            world.dug -= 1;
            world.rock = tiles::set(world.rock, cell(world.dug), 1);
        }
    }
    world
}

fn draw(world) { gfx::map(world.rock); }
