//! Measurements inside the real frame loop, each in a process of its own.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::sdl::display::Display;
use gamehost_host::desktop::sdl::window::{Renderer, Window};
use gamehost_host::desktop::terminal::Terminal;
use gamehost_host::frame_loop::FrameLoop;
use gamehost_host::run::{Run, RunOptions};

use crate::report::{MS, column, figure, median, percentile};
use crate::{Bench, load_options, seconds};

fn in_window(game: &str, renderer: Renderer, measure: impl FnOnce(&mut FrameLoop<'_>)) {
    let display = Display::connect().expect("the benchmark needs a display");
    let mut run = Run::new(
        &Desktop,
        Rc::new(Terminal),
        load_options(game),
        RunOptions { has_window: true, ..RunOptions::default() },
    );
    let mut window = Window::open(display, &run.config(), run.assets(), renderer).unwrap();
    measure(&mut FrameLoop::new(&mut run, &mut window, None));
    assert_eq!(run.finish(), 0);
}

/// Prints each frame's time, and the part of it before the renderer.
pub fn child_frames(game: &str, renderer: &str, count: &str) {
    in_window(game, if renderer == "gpu" { Renderer::Gpu } else { Renderer::Auto }, |frames| {
        let mut lines = Vec::new();
        for _ in 0..count.parse().unwrap() {
            let whole = seconds(|| assert!(frames.show_frame()));
            let times = frames.metrics().frames.back().unwrap();
            lines.push(format!("{whole} {}", times.tick + times.draw));
            frames.wait();
        }
        println!("{}", lines.join("\n"));
    });
}

/// Prints the time from each save until a frame of the new code has been presented.
pub fn child_reload(game: &str, saves: &str) {
    in_window(game, Renderer::Auto, |frames| {
        let code = |frames: &FrameLoop<'_>| frames.run().session.as_ref().unwrap().game().clone();
        for save in 0..saves.parse::<u64>().unwrap() {
            let (old, path, (sender, saved)) = (code(frames), PathBuf::from(game), channel());
            // From another thread and at odd moments, as an editor saves.
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_micros(100_000 + save * 7919 % 16_667));
                let text = std::fs::read_to_string(&path).unwrap() + "\n";
                sender.send(Instant::now()).unwrap();
                std::fs::write(path, text).unwrap();
            });
            while frames.show_frame() && Rc::ptr_eq(&old, &code(frames)) {
                frames.wait();
            }
            println!("{}", saved.recv().unwrap().elapsed().as_secs_f64());
        }
    });
}

pub fn reload(bench: &Bench) {
    for game in ["bouncing_ball.lua", "platformer/main.lua"] {
        let delays = column(&bench.child(&format!("reload scripts/{game} {}", bench.size(60, 1))), 0);
        figure(&format!("save to new frame, {game}"), &delays, MS);
        println!("    95th percentile {:.1} ms, target 50", percentile(&delays, 0.95) * 1000.0);
    }
}

pub fn pacing(bench: &Bench) {
    let game = bench.files.read("scripts/survivors/main.lua") + include_str!("../scenes/busiest.lua");
    bench.files.write("scripts/survivors/busiest.lua", game);
    let frames = bench.child(&format!("frames scripts/survivors/busiest.lua auto {}", bench.size(3000, 2)));
    // By then the crowd has closed in.
    let frames = &frames[frames.len() / 5..];
    for (what, times) in [("whole frames", column(frames, 0)), ("ticks and draws", column(frames, 1))] {
        let limit = 1.5 * median(&times);
        let slow = times.iter().filter(|time| **time > limit).count() as f64 / times.len() as f64;
        figure(&format!("the survivors game at its busiest, paced at 60: {what}"), &times, MS);
        println!("    {:.1}% are over 1.5x the median, target 1%", slow * 100.0);
    }
}
