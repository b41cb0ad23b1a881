//! The GPU backend against the rasteriser, on Mesa's OpenGL in a virtual X server.
#![cfg(target_os = "linux")]

use std::process::Command;

use gamehost_engine::draw::{SpriteOptions, TextStyle};
use gamehost_host::desktop::sdl::opengl::OpenGl;
use gamehost_host::gpu::Gpu;
use gamehost_host::screen::Viewport;
use image::GenericImageView;

use super::*;

/// Set in the process that has the virtual display.
const INSIDE: &str = "GAMEHOST_TEST_IN_XVFB";

#[test]
fn the_gpu_draws_what_the_rasteriser_does() {
    if std::env::var_os(INSIDE).is_none() {
        let output = Command::new("xvfb-run")
            .args(["--auto-servernum", "--server-args=-screen 0 1280x1024x24"])
            .arg(std::env::current_exe().unwrap())
            .args(["--exact", "gpu::the_gpu_draws_what_the_rasteriser_does"])
            .envs([(INSIDE, "1"), ("SDL_VIDEODRIVER", "x11")])
            .output()
            .expect("xvfb-run is installed");
        let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
        return assert!(output.status.success() && report.contains("1 passed"), "{report}");
    }
    let video = sdl2::init().unwrap().video().unwrap();
    let window = video.window("test", 1000, 750).opengl().build().unwrap();
    let mut opengl = OpenGl::new(&window, false).unwrap();
    assert_eq!((window.drawable_size(), opengl.gpu().is_emulated()), ((1000, 750), true));
    let mut painter = Painter::default();
    for (scale, pixel_art) in [(1.0, false), (1.5, false), (2.0, true), (1.0, true)] {
        painter.begin(sampler::view(scale, pixel_art));
        sampler::draw_with_post(&mut painter).unwrap();
        compare(opengl.gpu(), &painter);
        if scale == 2.0 {
            // As after a lost context.
            drop(opengl);
            opengl = OpenGl::new(&window, false).unwrap();
        }
    }
    passes::nested_layers(&mut painter).unwrap();
    compare(opengl.gpu(), &painter);
    painter.begin(view(300.0, 200.0));
    let giant =
        SpriteOptions { scale: vec2(1e6, 1e6), origin: vec2(0.5, 0.5), rotation: 0.2, ..Default::default() };
    painter.sprite(&sheet("RG"), vec2(0.0, 0.0), &giant).unwrap();
    painter.text("Newer glyphs", vec2(5.0, 5.0), 31.0, WHITE, &TextStyle::default()).unwrap();
    compare(opengl.gpu(), &painter);

    // No file may be this wide, but a GPU's limit may be as low as a quarter of what a file's is.
    painter.begin(view(300.0, 200.0));
    let too_wide = image::RgbaImage::from_pixel(40_000, 2, image::Rgba([255, 0, 0, 255]));
    let tall = SpriteOptions { scale: vec2(1.0, 20.0), ..Default::default() };
    painter.sprite(&Rc::new(Image::from_rgba(too_wide)), vec2(10.0, 10.0), &tall).unwrap();
    compare(opengl.gpu(), &painter);
    assert_eq!(opengl.gpu().read_back()[(100, 40)].0, [255, 0, 0]);
}

fn compare(gpu: &mut Gpu, painter: &Painter) {
    let wanted = Rasterizer::default().picture(&painter.frame());
    let view = Viewport { left: 20, top: 10, width: wanted.width(), height: wanted.height(), scale: 1.0 };
    gpu.draw((1000, 750), Some((&painter.frame(), view)), None);
    let window = gpu.read_back();
    assert!(!gpu.is_lost());
    let [left, top, right, bottom] = ink(&wanted);
    assert_eq!(ink(&window), [20 + left, 10 + top, 20 + right, 10 + bottom]);
    let got = window.view(20, 10, wanted.width(), wanted.height()).to_image();
    let differs =
        |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|part| a[part].abs_diff(b[part]) > 3);
    // A pixel whose centre is on an edge may go to either side.
    let strays = got.pixels().zip(wanted.pixels()).filter(differs).count();
    assert!(strays <= 10, "{strays} pixels differ at width {}", wanted.width());
}
