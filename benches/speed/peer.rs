//! gamehost and LÖVE, in turn.

use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::{Duration, Instant};

use crate::report::{MIB, MS, PERCENT, column, figure, mean, median, percentile, ratio};
use crate::{Bench, peak_memory, rows};

const WARM_UP_FRAMES: usize = 30;
/// The share of pixels that may differ plainly. It allows for smoothed edges, which LÖVE's circles lack.
const MOST_DIFFERENT: f64 = 0.1;

pub fn love(bench: &Bench, args: &str) -> Command {
    bench.files.copy("benches/love", "love");
    bench.files.copy("benches/scenes/sprite.png", "love/sprite.png");
    bench.command("love", &format!("love {args}"))
}

/// Each round's figures, in seconds.
#[derive(Default)]
pub struct Rounds {
    pub frame: Vec<f64>,
    pub cpu: Vec<f64>,
    slow_frame: Vec<f64>,
}

impl Rounds {
    pub fn add(&mut self, frames: &[Vec<f64>]) {
        let frames = &frames[WARM_UP_FRAMES.min(frames.len() / 2)..];
        self.frame.push(median(&column(frames, 0)));
        // A median would leave out the frames in which the collector works.
        self.cpu.push(mean(&column(frames, 1)));
        self.slow_frame.push(percentile(&column(frames, 0), 0.99));
    }
}

pub fn frames(bench: &Bench) {
    for shape in ["sprites", "circles"] {
        let scene = bench.balls(10_000, shape);
        let [mut ours, mut opengl, mut theirs] = [(); 3].map(|()| Rounds::default());
        for _ in 0..bench.size(5, 1) {
            ours.add(&bench.child(&format!("frames {scene} auto {}", bench.size(1000, 4))));
            if bench.is_full {
                theirs.add(&rows(&mut love(bench, &format!("{shape} 100"))));
            }
            if bench.is_full && shape == "sprites" {
                opengl.add(&bench.child(&format!("frames {scene} gpu 100")));
            }
        }
        if bench.is_full {
            check_same_scene(bench, &scene, 101);
        }
        if shape == "circles" {
            ratio("10,000 circles, whole frame", &ours.frame, &theirs.frame, MS, 0.25);
            continue;
        }
        ratio("10,000 sprites, whole frame", &ours.frame, &theirs.frame, MS, 0.5);
        if bench.is_full {
            ratio("the same, both on OpenGL", &opengl.frame, &theirs.frame, MS, 1.1);
        }
        ratio("the same, CPU before the renderer", &ours.cpu, &theirs.cpu, MS, 0.9);
    }
    variations(bench);
}

fn variations(bench: &Bench) {
    let upright = bench.balls(10_000, "sprites");
    let scene = bench.files.read(&upright);
    bench
        .files
        .write("turned.lua", scene.replace("ball.x, ball.y)", "ball.x, ball.y, { rotation = ball.dx })"));
    bench.files.write("capped.lua", scene.replace("fps = 0", "fps = 60"));
    let [mut still, mut turned, mut capped] = [(); 3].map(|()| Rounds::default());
    let frames = bench.size(400, 2);
    for _ in 0..bench.size(3, 1) {
        still.add(&bench.child(&format!("frames {upright} auto {frames}")));
        turned.add(&bench.child(&format!("frames turned.lua auto {frames}")));
        capped.add(&bench.child(&format!("frames capped.lua auto {}", 2 * frames)));
    }
    ratio("10,000 rotated sprites, whole frame, against upright ones", &turned.frame, &still.frame, MS, 3.0);
    figure("the upright sprites' 99th-percentile frame at a cap of 60 (target 16.7)", &capped.slow_frame, MS);
}

pub fn crowd(bench: &Bench) {
    bench.files.copy("benches/scenes/crowd.lua", "crowd.lua");
    let [ours, theirs] = both(bench, "crowd.lua", "crowd");
    ratio("a survivors scene, CPU before the renderer", &ours.cpu, &theirs.cpu, MS, 0.5);
}

/// Ours in a window, and LÖVE's, in turn.
pub fn both(bench: &Bench, game: &str, theirs: &str) -> [Rounds; 2] {
    bench
        .files
        .copy("benches/scenes/spark.png", "spark.png")
        .copy("benches/scenes/spark.png", "love/spark.png");
    let mut rounds = [(); 2].map(|()| Rounds::default());
    for _ in 0..bench.size(5, 1) {
        rounds[0].add(&bench.child(&format!("frames {game} auto {}", bench.size(100, 2))));
        if bench.is_full {
            rounds[1].add(&rows(&mut love(bench, &format!("{theirs} 100"))));
        }
    }
    rounds
}

fn check_same_scene(bench: &Bench, scene: &str, ticks: u32) {
    rows(&mut bench.command(
        env!("CARGO_BIN_EXE_gamehost"),
        &format!("run {scene} --headless --ticks {ticks} --screenshot ours.png"),
    ));
    let [ours, theirs] =
        ["ours.png", "love.png"].map(|name| image::open(bench.files.path(name)).unwrap().into_rgb8());
    let pairs = ours.pixels().zip(theirs.pixels());
    let share = pairs.filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 64)).count()
        as f64
        / (640.0 * 480.0);
    println!("  the two pictures differ plainly in {:.2}% of pixels", share * 100.0);
    assert!(
        ours.dimensions() == theirs.dimensions() && share < MOST_DIFFERENT,
        "the two sides draw different scenes"
    );
}

/// Seconds until the program prints a line, its peak memory a second later, and the share of a core that it uses.
fn observe(command: &mut Command, watch_for: Duration) -> Vec<f64> {
    let started = Instant::now();
    let mut process = command.spawn().unwrap();
    assert!(
        BufReader::new(process.stdout.as_mut().unwrap()).lines().next().is_some(),
        "{command:?} printed nothing"
    );
    let launch = started.elapsed().as_secs_f64();
    let busy = || {
        let statistics =
            std::fs::read_to_string(format!("/proc/{}/schedstat", process.id())).unwrap_or_default();
        statistics.split(' ').next().and_then(|nanoseconds| nanoseconds.parse().ok()).unwrap_or(f64::NAN)
            * 1e-9
    };
    let busy_before = busy();
    std::thread::sleep(watch_for);
    let figures = vec![launch, peak_memory(process.id()), (busy() - busy_before) / watch_for.as_secs_f64()];
    process.kill().and_then(|()| process.wait()).unwrap();
    figures
}

pub fn launch(bench: &Bench) {
    // With `--ticks 0`, `on_quit` runs just after the first frame is presented. Otherwise the first step speaks.
    let ball = std::fs::read_to_string(bench.files.path("scripts/bouncing_ball.lua")).unwrap();
    bench.files.write("ball.lua", &(ball + "function on_quit() print('shown') end function stop_when() return clock.ticks() == 1 and print('playing') end"));
    let ours = |args: &str| bench.command(env!("CARGO_BIN_EXE_gamehost"), &format!("run ball.lua {args}"));
    let watch_for = Duration::from_millis(bench.size(1000, 10));
    let (mut launches, mut playing, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..bench.size(7, 1) {
        launches.push(observe(&mut ours("--ticks 0"), Duration::ZERO));
        playing.push(observe(&mut ours(""), watch_for));
        if bench.is_full {
            theirs.push(observe(&mut love(bench, "ball 1000000"), watch_for));
        }
    }
    ratio("launch to first frame", &column(&launches, 0), &column(&theirs, 0), MS, 0.5);
    ratio("peak memory for the ball", &column(&playing, 1), &column(&theirs, 1), MIB, 0.5);
    figure("the ball's share of a core", &column(&playing, 2), PERCENT);
}
