//! Uses gamehost with no default features and none of its workspace's settings. It is a program, not a test, so that it
//! has its process's threads to itself.

use gamehost::{Builder, Error};

const GAMES: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { width = 16, height = 1 } function init() return { x = 0 } end
         function tick(w) return { x = walk.next(w.x) } end
         function draw(w) gfx.clear(0) gfx.rect(w.x, 0, 1, 1, 0xff0000) end
         function on_key(w) sound.music('tune.wav') return w end",
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 16, height: 1 }; fn init() { #{ x: 0 } }
         fn tick(w) { #{ x: walk::next(w.x) } }
         fn draw(w) { gfx::clear(0); gfx::rect(w.x, 0, 1, 1, 0xff0000); }
         fn on_key(w, key) { sound::music("tune.wav"); w }"#,
    ),
];

/// A second of a square wave, as 8-bit mono at 8,000 Hz.
fn tune() -> Vec<u8> {
    let format = [16, 0x1_0001, 8000, 8000, 0x8_0001].map(u32::to_le_bytes).concat();
    let samples: Vec<u8> = (0..8000).map(|index| if index % 20 < 10 { 64 } else { 192 }).collect();
    [&b"RIFF"[..], &8036u32.to_le_bytes(), b"WAVEfmt ", &format, b"data", &8000u32.to_le_bytes(), &samples]
        .concat()
}

fn play(main: &str, source: &str) -> Result<(), Error> {
    let mut game = Builder::from_memory([(main, source.into()), ("tune.wav", tune())])?
        .function("walk.next(x) -> integer", "Two to the right.", |x: u32| x + 2)?
        .load()?;
    game.input("press a")?;
    game.step(6)?;
    for (tick, x) in [(6, 12), (2, 4), (7, 14)] {
        game.seek(tick)?;
        let frame = game.frame(1.0)?;
        assert_eq!(frame.rgba.chunks(4).position(|pixel| pixel == [255, 0, 0, 255]), Some(x), "{main}");
    }
    let mut samples = [0.0; 9600];
    game.mix(&mut samples);
    assert!(samples.iter().any(|sample| sample.abs() > 0.1), "{main}");
    Ok(())
}

/// Nothing where the system has no such list.
fn threads() -> Option<usize> {
    std::fs::read_dir("/proc/self/task").ok().map(Iterator::count)
}

fn main() -> Result<(), Error> {
    for (main, source) in GAMES {
        play(main, source)?;
    }
    // A thread that has been joined is listed until the kernel has finished with it.
    let started = std::time::Instant::now();
    while threads().is_some_and(|count| count > 1) {
        assert!(started.elapsed().as_secs() < 2, "a thread outlived its games");
        std::thread::yield_now();
    }
    println!("A crate outside the workspace added a function, stepped, sought, and read pixels and samples.");
    Ok(())
}
