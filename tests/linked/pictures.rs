//! The rasteriser's pictures, against OpenGL's and against LÖVE's, on Mesa in a virtual X server.
#![cfg(target_os = "linux")]

use std::process::Command;
use std::rc::Rc;

use gamehost_engine::draw::Rasterizer;
use gamehost_engine::game::{GameCode, Moment};
use gamehost_host::desktop::sdl::opengl::OpenGl;
use gamehost_host::gpu::Gpu;
use gamehost_host::screen::Viewport;
use image::{GenericImageView, Rgb, RgbImage};

use crate::scripted::start;
use crate::support::{Outcome, Sandbox, project};

/// Set in the process that has the virtual display.
const INSIDE: &str = "GAMEHOST_TEST_IN_XVFB";
const WINDOW: (u32, u32) = (1000, 750);
/// docs/drawing.md states these: of 255 in each channel, and the share of pixels that may be further off.
const TOLERANCE: (u8, f64) = (4, 0.002);

#[track_caller]
fn assert_alike(what: &str, got: &RgbImage, wanted: &RgbImage) {
    let differs = |(a, b): &(&Rgb<u8>, &Rgb<u8>)| (0..3).any(|part| a[part].abs_diff(b[part]) > TOLERANCE.0);
    let share =
        got.pixels().zip(wanted.pixels()).filter(differs).count() as f64 / wanted.pixels().len() as f64;
    println!("{what}: {:.3}% of pixels differ", share * 100.0);
    assert!(got.dimensions() == wanted.dimensions() && share <= TOLERANCE.1, "{what} is not the same");
    assert!(wanted.pixels().any(|pixel| *pixel != wanted[(0, 0)]), "{what} is blank");
}

/// With `picture.png`, which has gradients, edges a translucent corner and a transparent one.
fn shaders() -> (Sandbox, Vec<String>) {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/shaders", ".");
    let pixel = |x: u32, y: u32| {
        let alpha = if x > 80 && y > 48 {
            200
        } else if x < 24 && y < 12 {
            x / 8 * 9
        } else {
            255
        };
        image::Rgba([x * 2 + 40, y * 3 + 30, (x / 12 + y / 16) % 2 * 140 + 60, alpha].map(|part| part as u8))
    };
    image::RgbaImage::from_fn(96, 64, pixel).save(sandbox.path("picture.png")).unwrap();
    let names = project("tests/shaders").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    (sandbox, names.map(|name| name.into_string().unwrap()).filter(|name| name.ends_with(".glsl")).collect())
}

fn shading(sandbox: &Sandbox, shader: &str, drawing: &str) -> (Rc<GameCode>, Moment) {
    let uniforms = if shader == "uniforms.glsl" { "require('values')" } else { "nil" };
    let game = format!(
        "config = {{ width = 96, height = 64, background = 0x0000ff }}
        local uniforms = {uniforms}
        function init() return {{}} end
        function tick(world) return world end
        function draw() gfx.shader('{shader}', uniforms) {drawing} end"
    );
    start(sandbox, "lua", &game)
}

const PICTURE: &str = "gfx.sprite('picture.png', 0, 0)";

#[test]
fn shaders_give_the_pixels_that_love_does() {
    let (sandbox, names) = shaders();
    Outcome::of(
        sandbox.program("xvfb-run", "--auto-servernum love .").args(&names).env_remove("SDL_VIDEODRIVER"),
    )
    .exits(0);
    for name in names {
        let (game, now) = shading(&sandbox, &name, PICTURE);
        let theirs = image::open(sandbox.path(&format!("{name}.png"))).unwrap().into_rgb8();
        assert_alike(&name, &game.picture(&now).unwrap_or_else(|fault| panic!("{fault}")), &theirs);
    }
}

fn compare(gpu: &mut Gpu, what: &str, (game, now): &(Rc<GameCode>, Moment), scale: f32) {
    game.draw(now, 0.5, scale).unwrap_or_else(|fault| panic!("{fault}"));
    let painter = game.painter();
    let wanted = Rasterizer::default().picture(&painter.frame());
    let view = Viewport { left: 20, top: 10, width: wanted.width(), height: wanted.height(), scale: 1.0 };
    gpu.draw(WINDOW, Some((&painter.frame(), view)), None);
    let got = gpu.read_back().view(20, 10, wanted.width(), wanted.height()).to_image();
    assert_alike(&format!("{what} at scale {scale}"), &got, &wanted);
}

#[test]
fn opengl_draws_each_feature_as_the_rasteriser_does() {
    if std::env::var_os(INSIDE).is_none() {
        let mut inside = Command::new("xvfb-run");
        inside
            .args(["--auto-servernum", "--server-args=-screen 0 1280x1024x24"])
            .arg(std::env::current_exe().unwrap())
            .args(["--nocapture", "--exact", "pictures::opengl_draws_each_feature_as_the_rasteriser_does"])
            .envs([(INSIDE, "1"), ("SDL_VIDEODRIVER", "x11")]);
        let outcome = Outcome::of(&mut inside).exits(0).says("1 passed");
        // A shader that the driver refuses is drawn by the rasteriser, and so would match.
        assert!(!outcome.stderr.contains("warning"), "{}", outcome.stderr);
        return println!("{}", outcome.stdout);
    }
    let video = sdl2::init().unwrap().video().unwrap();
    let window = video.window("test", WINDOW.0, WINDOW.1).opengl().build().unwrap();
    let mut opengl = OpenGl::new(&window, false).unwrap();

    let examples = Sandbox::new();
    examples.copy("examples/assets", "assets");
    let shown = [
        "curves",
        "depth",
        "layers",
        "ldtk",
        "lights",
        "low_res",
        "particles",
        "pixels",
        "rich_text",
        "sprite_effects",
    ];
    for (name, presses) in
        shown.map(|name| (name, 1)).into_iter().chain((0..7).map(|presses| ("shaders", presses)))
    {
        let source = std::fs::read_to_string(project(&format!("examples/{name}.lua"))).unwrap();
        let (game, mut now) =
            start(&examples, "lua", &source.replace("presses = 0", &format!("presses = {presses}")));
        for tick in 0..80 {
            let keys = if tick == 70 { "press mouse_left" } else { "mouse 200 150" };
            let events = gamehost_engine::sim::input::Event::parse(keys, &game.config.actions).unwrap();
            now = game.step(&now, &events, &mut |_, _| {}).unwrap().0;
        }
        let larger = if game.config.pixel_art { 3.0 } else { 1.5 };
        for scale in [1.0, larger] {
            compare(opengl.gpu(), &format!("{name} {presses}"), &(game.clone(), now.clone()), scale);
        }
    }

    let (sandbox, names) = shaders();
    for name in names {
        compare(opengl.gpu(), &name, &shading(&sandbox, &name, PICTURE), 1.0);
    }
    let everything = "gfx.rect(2, 2, 20, 20, '#ff8000bf') gfx.circle(40, 12, 10, 0xffffff) gfx.text('Ag', 56, 0, 24, 0xffffff)
        gfx.polygon({ 2, 30, 30, 34, 10, 60 }, 0x00ff00) gfx.gradient(30, 30, 20, 30, 0xff0000, colors.blank)
        gfx.sprite('picture.png', 70, 28, { scale = 0.3, rotation = 0.5, flash = '#ffffff7f' })";
    for name in ["tint.glsl", "lights.glsl"] {
        compare(opengl.gpu(), &format!("{name} on everything"), &shading(&sandbox, name, everything), 2.0);
    }
    let panels = "gfx.shader() for i, border in { 32, 48, 99, { 96, 0 }, { 0, 64, 0, 0 } } do
        gfx.sprite('picture.png', i * 19 - 18, 2, { size = { 170, 600 }, border = border, scale = 0.1 }) end";
    compare(opengl.gpu(), "panels with no middle", &shading(&sandbox, "tint.glsl", panels), 10.0);
    // Whether this loop ends depends on the pixel, so it is not refused beforehand.
    sandbox.write(
        "endless.glsl",
        "vec4 effect(vec4 c, Image t, vec2 uv, vec2 at) { while (at.x < 4.0 && at.y < 2.0) c.r += 1.0; return c; }",
    );
    compare(opengl.gpu(), "an endless loop", &shading(&sandbox, "endless.glsl", PICTURE), 1.0);
}
