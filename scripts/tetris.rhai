// Tetris. Fill rows to clear them. Every ten rows is a level, and the pieces fall faster.

const config = #{
    title: "Tetris",
    id: "gamehost-tetris",
    width: 640,
    height: 480,
    background: 0x191b2e,
    pause_menu: true,
    actions: #{
        left: ["left", "a", "pad_left", "pad_stick_left"],
        right: ["right", "d", "pad_right", "pad_stick_right"],
        down: ["down", "s", "pad_down", "pad_stick_down"],
        turn: ["up", "w", "x", "pad_a"],
        turn_back: ["z", "q", "pad_b"],
        drop: ["space", "pad_up", "pad_y"],
        start: ["space", "enter", "mouse_left", "pad_a"],
    },
};

const SONG = #{
    tempo: 138,
    tracks: [
        #{ notes: "o4 l8 a4>ce d4c<b a4g+a b4e4 a4>ce f4ed c4<b>c< a2", duty: 0.25, volume: 0.2 },
        #{ notes: "o2 l8 [a>a<]4 [e>e<]4 [f>f<]4 e>e<e>e< a>a<a4", wave: "triangle", volume: 0.5 },
    ],
};

const COLUMNS = 10;
const ROWS = 20;
const CELL = 22;
const EMPTY_ROW = "..........";
const POINTS = [100, 300, 500, 800];
// These times are in steps.
const FALL_TIMES = [48, 38, 30, 23, 17, 13, 10, 8, 6, 5, 4, 3, 2];
const LOCK_TIME = 30;
const REPEAT_DELAY = 10;
const REPEAT_TIME = 3;
const WHITE = 0xf2f3ff;
const DIM = 0x9197c2;
const WELL = 0x0d0e1a;
const FRAME = 0x363b63;
const CENTER = #{ align: "center" };

const KINDS = ["I", "O", "T", "S", "Z", "J", "L"];
// A piece turns inside a square of `size` cells.
const PIECES = #{
    I: #{ color: 0x3fd8ff, size: 4, cells: [[0, 1], [1, 1], [2, 1], [3, 1]] },
    O: #{ color: 0xffd23f, size: 2, cells: [[0, 0], [1, 0], [0, 1], [1, 1]] },
    T: #{ color: 0xb86bff, size: 3, cells: [[1, 0], [0, 1], [1, 1], [2, 1]] },
    S: #{ color: 0x4fdc7b, size: 3, cells: [[1, 0], [2, 0], [0, 1], [1, 1]] },
    Z: #{ color: 0xff5470, size: 3, cells: [[0, 0], [1, 0], [1, 1], [2, 1]] },
    J: #{ color: 0x4f7dff, size: 3, cells: [[0, 0], [0, 1], [1, 1], [2, 1]] },
    L: #{ color: 0xff9440, size: 3, cells: [[2, 0], [0, 1], [1, 1], [2, 1]] },
};

// The nudges to try for a clockwise turn, from each of the four positions. Turning back reverses them.
const KICKS = [
    [[0, 0], [-1, 0], [-1, -1], [0, 2], [-1, 2]],
    [[0, 0], [1, 0], [1, 1], [0, -2], [1, -2]],
    [[0, 0], [1, 0], [1, -1], [0, 2], [1, 2]],
    [[0, 0], [-1, 0], [-1, 1], [0, -2], [-1, -2]],
];
const I_KICKS = [
    [[0, 0], [-2, 0], [1, 0], [-2, 1], [1, -2]],
    [[0, 0], [-1, 0], [2, 0], [-1, -2], [2, 1]],
    [[0, 0], [2, 0], [-1, 0], [2, -1], [-1, 2]],
    [[0, 0], [1, 0], [-2, 0], [1, 2], [-2, -1]],
];

// Rules

fn new_piece(kind) {
    let shape = PIECES[kind];
    #{ kind: kind, cells: shape.cells, turns: 0, x: (COLUMNS - shape.size) / 2, y: 0 }
}

// Pieces come in shuffled sets of all seven, so that no kind stays away for long.
fn deal(queue) {
    if queue.len() <= 3 {
        queue += rand::shuffled(KINDS);
    }
    #{ piece: new_piece(queue[0]), queue: queue.extract(1), falling: 0, resting: 0 }
}

// Adds empty rows at the top.
fn topped_up(rows) {
    let empty = [];
    empty.pad(ROWS - rows.len(), EMPTY_ROW);
    empty + rows
}

fn init(phase) {
    deal([]) + #{
        phase: phase ?? "title",
        board: topped_up([]), // a string for each row, with a letter for each block
        held: 0,
        cleared: #{ rows: [], born: 0 },
        lines: 0,
        score: 0,
        best: save::read("best", 0),
    }
}

fn level_at(lines) {
    lines / 10 + 1
}

fn shifted(piece, dx, dy) {
    piece.x += dx;
    piece.y += dy;
    piece
}

// There is room above the board, for a piece that is kicked upwards.
fn fits(board, piece) {
    for cell in piece.cells {
        let x = piece.x + cell[0];
        let y = piece.y + cell[1];
        if x < 0 || x >= COLUMNS || y >= ROWS || (y >= 0 && board[y][x] != '.') {
            return false;
        }
    }
    true
}

fn landed(board, piece) {
    while fits(board, shifted(piece, 0, 1)) {
        piece.y += 1;
    }
    piece
}

// `way` is 1 for clockwise and -1 for back.
fn rotated(piece, way) {
    let last = PIECES[piece.kind].size - 1;
    let cells = piece.cells.map(|cell| {
        if way > 0 { [last - cell[1], cell[0]] } else { [cell[1], last - cell[0]] }
    });
    piece + #{ cells: cells, turns: (piece.turns + way + 4) % 4 }
}

fn turn(board, piece, way) {
    let turned = rotated(piece, way);
    let kicks = if piece.kind == "I" { I_KICKS } else { KICKS };
    for kick in kicks[if way > 0 { piece.turns } else { turned.turns }] {
        let kicked = shifted(turned, kick[0] * way, kick[1] * way);
        if fits(board, kicked) {
            sound::tone(440, 0.04, "triangle");
            return kicked;
        }
    }
    piece
}

fn slide(board, piece, dx) {
    let moved = shifted(piece, dx, 0);
    if fits(board, moved) { moved } else { piece }
}

fn stamped(board, piece) {
    for cell in piece.cells {
        board[piece.y + cell[1]][piece.x + cell[0]] = piece.kind[0];
    }
    board
}

fn clear_rows(world) {
    let board = world.board;
    let full = list::range(0, ROWS - 1).filter(|y| '.' !in board[y]);
    let count = full.len();
    if count == 0 {
        return world;
    }
    sound::tone(440 + 110 * count, 0.25);
    camera::shake(3 * count, 0.3);
    if count == 4 || level_at(world.lines + count) > level_at(world.lines) {
        fx::flash(colors::alpha(WHITE, 0.5), 0.3);
    }
    world + #{
        board: topped_up(board.filter(|row| '.' in row)),
        cleared: #{ rows: full, born: clock::ticks() },
        lines: world.lines + count,
        score: world.score + POINTS[count - 1] * level_at(world.lines),
    }
}

// The banner comes a moment later, so that one more drop does not start a new game.
fn top_out(world) {
    sound::play(#{ preset: "explosion" });
    fx::flash(colors::alpha(PIECES.Z.color, 0.4), 0.4);
    camera::shake(10, 0.4);
    timer::after(0.8, "game_over");
    if world.score > world.best {
        save::write("best", world.score);
    }
    world + #{ phase: "full" }
}

fn game_over(world) {
    world + #{ phase: "over" }
}

fn lock(world) {
    let top = world.piece.y;
    if world.piece.cells.some(|cell| top + cell[1] < 0) {
        return top_out(world);
    }
    sound::play(#{ preset: "hit" });
    world.board = stamped(world.board, world.piece);
    world = clear_rows(world) + deal(world.queue);
    if fits(world.board, world.piece) { world } else { top_out(world) }
}

fn hard_drop(world) {
    camera::shake(2, 0.1);
    let piece = landed(world.board, world.piece);
    lock(world + #{ piece: piece, score: world.score + 2 * (piece.y - world.piece.y) })
}

// For how many steps left or right has been down. It is negative for left.
fn count_held(held) {
    let way = if input::down("right") { 1 } else { 0 } - if input::down("left") { 1 } else { 0 };
    if held * way > 0 { held + way } else { way }
}

fn fall_time(lines) {
    if input::down("down") { 2 } else { FALL_TIMES[min(level_at(lines), FALL_TIMES.len()) - 1] }
}

fn tick(world) {
    if world.phase != "play" {
        return world;
    }
    world.held = count_held(world.held);
    if abs(world.held) > REPEAT_DELAY && world.held % REPEAT_TIME == 0 {
        world.piece = slide(world.board, world.piece, sign(world.held));
    }
    if !fits(world.board, shifted(world.piece, 0, 1)) {
        if world.resting >= LOCK_TIME {
            return lock(world);
        }
        world.resting += 1;
    } else if world.falling + 1 < fall_time(world.lines) {
        world.falling += 1;
    } else {
        world.piece.y += 1;
        world.falling = 0;
        world.score += if input::down("down") { 1 } else { 0 };
    }
    world
}

fn on_action(world, action) {
    if action == "start" && world.phase in ["title", "over"] {
        sound::music(SONG);
        app::restart("play");
    }
    if world.phase != "play" {
        return world;
    }
    switch action {
        "left" => world + #{ piece: slide(world.board, world.piece, -1), held: 0 },
        "right" => world + #{ piece: slide(world.board, world.piece, 1), held: 0 },
        "turn" => world + #{ piece: turn(world.board, world.piece, 1) },
        "turn_back" => world + #{ piece: turn(world.board, world.piece, -1) },
        "drop" => hard_drop(world),
        _ => world,
    }
}

fn check_world(world) {
    if world.board.len() != ROWS {
        throw "the board gained or lost a row";
    }
    if world.phase == "play" && !fits(world.board, world.piece) {
        throw "the piece is inside something";
    }
}

// Drawing

fn draw_block(column, row, color) {
    gfx::rect(column * CELL, row * CELL, CELL - 1, CELL - 1, colors::mix(color, WELL, 0.35));
    gfx::rect(column * CELL, row * CELL, CELL - 4, CELL - 4, color);
}

fn draw_piece(piece, color) {
    for cell in piece.cells {
        draw_block(piece.x + cell[0], piece.y + cell[1], color);
    }
}

fn draw_board(board, is_alive) {
    gfx::rect(-4, -4, COLUMNS * CELL + 7, ROWS * CELL + 7, FRAME);
    gfx::rect(-1, -1, COLUMNS * CELL + 1, ROWS * CELL + 1, WELL);
    for column in 1..COLUMNS {
        gfx::rect(column * CELL - 1, 0, 1, ROWS * CELL, config.background);
    }
    for (row, y) in board {
        for (kind, x) in row {
            if kind != '.' {
                draw_block(x, y, if is_alive { PIECES[kind.to_string()].color } else { DIM });
            }
        }
    }
}

fn draw_cleared(cleared) {
    let fade = max(1 - (clock::ticks() - cleared.born) / 20.0, 0.0);
    for y in cleared.rows {
        gfx::rect(0, (y + 0.5 - fade / 2) * CELL, COLUMNS * CELL, CELL * fade, colors::alpha(WHITE, fade));
    }
}

fn draw_preview(queue) {
    gfx::text("NEXT", 325, 10, 16, DIM, CENTER);
    for place in 0..3 {
        let shape = PIECES[queue[place]];
        draw_piece(#{ cells: shape.cells, x: 14.8 - shape.size / 2.0, y: place * 3 + 2 }, shape.color);
    }
    gfx::text("← →  move\n↑  turn\nZ  turn back\n↓  hurry\nSpace  drop", 325, 340, 15, DIM, CENTER);
}

fn draw_figure(label, value, y) {
    gfx::text(label, -105, y, 16, DIM, CENTER);
    gfx::text(value, -105, y + 20, 34, WHITE, CENTER);
}

fn draw_banner(heading, message) {
    gfx::rect(-60, 130, 340, 170, config.background);
    gfx::rect_outline(-60, 130, 340, 170, PIECES.T.color, 2);
    gfx::text(heading, 110, 146, 46, WHITE, CENTER);
    gfx::text(message, 110, 212, 18, DIM, CENTER);
    gfx::text("Space, or tap", 110, 252, 22, PIECES.O.color, CENTER);
}

fn draw(world) {
    gfx::translate(210, 20);
    draw_board(world.board, world.phase == "play");
    if world.phase == "play" {
        let color = PIECES[world.piece.kind].color;
        draw_piece(landed(world.board, world.piece), colors::mix(color, WELL, 0.68));
        draw_piece(world.piece, color);
    }
    draw_cleared(world.cleared);
    draw_preview(world.queue);
    draw_figure("SCORE", world.score, 10);
    draw_figure("LEVEL", level_at(world.lines), 130);
    draw_figure("LINES", world.lines, 250);
    draw_figure("BEST", max(world.best, world.score), 370);
    let verdict = if world.score > world.best { "NEW BEST!" } else { "GAME OVER" };
    switch world.phase {
        "title" => draw_banner("TETRIS", "Fill rows to clear them"),
        "over" => draw_banner(verdict, `You scored ${world.score}`),
    }
}
