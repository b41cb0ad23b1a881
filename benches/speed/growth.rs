//! Work whose cost must follow what is done, and not the size of what it is done to.

use crate::report::{MIB, MS, column, ratio};
use crate::steps::{in_turn, per_step};
use crate::{Bench, peak_memory, session};

pub fn growth(bench: &Bench) {
    let compare = |what: &str, file: &str, game: &str, fills: [&str; 2], steps: u32, target: f64| {
        let [mut first, mut second] = fills.map(|fill| bench.start(file, &game.replace('@', fill)));
        let steps = bench.size(steps, 1);
        let (first, second) =
            in_turn(bench.size(9, 1), || per_step(&mut first, steps), || per_step(&mut second, steps));
        ratio(what, &first, &second, MS, target);
    };
    let cells = "fn init() { #{ g: grid::make(128, 128, 0) } } fn draw() {}
        fn tick(w) { let g = w.g; for n in 0..1200 { if grid::get(@, n % 40, n / 40) == 1 { throw n; } } w }";
    compare("Rhai's grid::get on a field, against on a variable", "a.rhai", cells, ["w.g", "g"], 10, 1.2);
    let timers = "function init() for i = 1, @ do timer.after(i % 60 / 60, 'ring', { id = i }) end return { n = 0 } end
        function ring(w, data) timer.after(1, 'ring', data) return { n = w.n + 1 } end
        function tick(w) return w end function draw() end";
    compare("9,000 timers in Lua, against 900", "a.lua", timers, ["9000", "900"], 60, 12.0);
    let timers = r#"fn init() { let all = []; for i in 0..@ { all.push(#{ x: i, hp: 0 }); timer::every(0.5 + i % 60 / 60.0, "ring", i); } #{ all: all } }
        fn ring(w, i) { w.all[i].hp += 1; w } fn tick(w) { w } fn draw() {}"#;
    compare(
        "1,000 timers over 1,000 things in Rhai, against 100",
        "a.rhai",
        timers,
        ["1000", "100"],
        120,
        12.0,
    );
    bench.map(100, "orthogonal");
    let digging = "function init() return 0 end function draw() end function tick()
        local points = {}
        for n = 0, @ - 1 do points[n + 1] = vec2(n % 100, n // 100) * 16 end
        local _ = tiles.set(assets.map('orthogonal100.tmx').layers.l, points, 0) return 0 end";
    compare("tiles.set of 2,000 points, against 200", "a.lua", digging, ["2000", "200"], 3, 12.0);
    bench.map(200, "orthogonal");
    let lua = "function init() return { layer = assets.map('orthogonal200.tmx').layers.l } end function draw() end
        function tick(w) local dug = w
        for n = 0, @ - 1 do dug = with(dug, { layer = tiles.set(dug.layer, vec2(n % 200, n // 200) * 16, 0) }) end
        return with(w, { dug = dug.layer }) end";
    let rhai = r#"fn init() { #{} } fn draw() {} fn tick(w) { w.layer = assets::map("orthogonal200.tmx").layers.l;
        for n in 0..@ { w.layer = tiles::set(w.layer, vec2(n % 200, n / 200) * 16, 0); } w }"#;
    for (file, game) in [("a.lua", lua), ("a.rhai", rhai)] {
        let row = format!("digging 30,000 tiles one call at a time in {file}, against 3,000");
        compare(&row, file, game, ["30000", "3000"], 3, 12.0);
    }
    let paths = "function init() return grid.make(@, @, 0) end function draw() end
        function tick(g) for i = 1, 20 do grid.path(g, { x = i, y = 1 }, { x = i + 3, y = 4 }) end return g end";
    compare("short paths on a 256x256 grid, against 80x80", "a.lua", paths, ["256", "80"], 50, 1.2);

    let samples = bench.size(20u32 << 20, 4096);
    let header = [
        b"RIFF".as_slice(),
        &(samples + 36).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xAC\0\0\x44\xAC\0\0\x01\0\x08\0data",
        &samples.to_le_bytes(),
    ];
    bench.files.write("long.wav", [header.concat(), vec![128; samples as usize]].concat());
    bench.files.write("music.lua", "function init() sound.music('long.wav') return 0 end function tick() return 0 end function draw() end");
    let memory = column(&bench.child("reloads music.lua"), 0);
    ratio(
        "memory after eight reloads beside 20 MB of music, against one",
        &memory[7..],
        &memory[..1],
        MIB,
        1.2,
    );
}

/// Prints the peak memory after each reload.
pub fn child_reloads(game: &str) {
    let mut session = session(game);
    for _ in 0..8 {
        std::fs::write(game, std::fs::read_to_string(game).unwrap() + "\n").unwrap();
        session.reload(session.game().assets().refreshed().0.into()).unwrap();
        session.step().unwrap();
        println!("{}", peak_memory(std::process::id()));
    }
}
