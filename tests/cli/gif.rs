//! `--gif`.

use crate::support::Sandbox;

#[test]
fn a_gif_has_the_runs_length_and_exact_colours() {
    let sandbox = Sandbox::new();
    sandbox
        .copy("scripts/bouncing_ball.lua", "ball.lua")
        .run("run ball.lua --headless --ticks 120 --gif a.gif --screenshot a.png")
        .exits(0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(sandbox.path("a.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (image::RgbaImage::new(640, 480), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch =
            image::RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
                .unwrap();
        image::imageops::overlay(&mut shown, &patch, frame.left.into(), frame.top.into());
        delays.push(frame.delay);
    }
    assert!(delays.len() == 61 && delays.iter().all(|delay| *delay >= 2), "{delays:?}");
    assert_eq!(delays[..60].iter().sum::<u16>(), 200);
    assert!(shown == image::open(sandbox.path("a.png")).unwrap().into_rgba8());
}
