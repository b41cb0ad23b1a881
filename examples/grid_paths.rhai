// Shows a grid and the shortest path across it. A click adds or removes a wall, and D allows diagonals.

const CELL = 64;
const START = #{ x: 0, y: 0 };
const GOAL = #{ x: 9, y: 5 };
const MAZE = [
    "..#.......",
    "..#..###..",
    "..#....#..",
    "..###..#..",
    ".......#.#",
    "....#..#..",
];

fn solved(maze, diagonal) {
    let path = grid::path(maze, START, GOAL, #{ diagonal: diagonal });
    #{ maze: maze, diagonal: diagonal, path: path ?? [] }
}

fn init() {
    solved(grid::parse(MAZE), false)
}

fn tick(world) {
    if input::pressed("d") { return solved(world.maze, !world.diagonal); }
    let x = floor(input::mouse().x / CELL).to_int();
    let y = floor(input::mouse().y / CELL).to_int();
    if input::pressed("mouse_left") && grid::inside(world.maze, x, y) {
        let other = if grid::get(world.maze, x, y) == "#" { "." } else { "#" };
        return solved(grid::set(world.maze, x, y, other), world.diagonal);
    }
    world
}

fn draw_dot(place, radius, color) {
    gfx::circle((place.x + 0.5) * CELL, (place.y + 0.5) * CELL, radius, color);
}

fn draw(world) {
    for y in 0..=5 {
        for x in 0..=9 {
            let color = if grid::get(world.maze, x, y) == "#" { colors::darkblue } else { 0xe0e6ee };
            gfx::rect(x * CELL + 1, y * CELL + 1, CELL - 2, CELL - 2, color);
        }
    }
    for place in world.path {
        draw_dot(place, 9, colors::orange);
    }
    draw_dot(START, 20, colors::lime);
    draw_dot(GOAL, 20, colors::maroon);
    gfx::text("Click to add or remove a wall. D allows diagonals", 20, 420, 20, colors::darkgray);
}
