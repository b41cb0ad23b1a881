//! Particles, shaders, lights and `gfx.pixels`.

use gamehost_engine::draw::{Rasterizer, Target};
use gamehost_engine::timeline::Session;

use crate::peer::both;
use crate::report::{MS, US, ratio};
use crate::{Bench, seconds};

const IDLE: &str = "function init() return {} end function tick(world) return world end";

pub fn drawing(bench: &Bench) {
    particles(bench);
    crt(bench);
    pixels(bench);
    lights(bench);
}

fn particles(bench: &Bench) {
    bench.files.copy("benches/scenes/spark.png", "spark.png");
    let scene = include_str!("../scenes/particles.lua").replace("step = \"variable\", ", "");
    let mut sessions =
        [bench.start("many.lua", &scene), bench.start("none.lua", &scene.replace("1, 100 do", "1, 0 do"))];
    let (mut times, steps) = ([Vec::new(), Vec::new()], bench.size(3000, 2));
    for _ in 0..bench.size(15, 1) {
        for (session, times) in sessions.iter_mut().zip(&mut times) {
            times.push(seconds(|| (0..steps).for_each(|_| drop(session.step().unwrap()))) / f64::from(steps));
        }
    }
    ratio("a step and its keyframes with 100,000 particles, against none", &times[0], &times[1], US, 1.1);

    bench.files.copy("benches/scenes/particles.lua", "particles.lua");
    let [ours, theirs] = both(bench, "particles.lua", "particles");
    ratio("100,000 particles, whole frame", &ours.frame, &theirs.frame, MS, 0.5);
    ratio("the same, CPU before the renderer", &ours.cpu, &theirs.cpu, MS, 0.5);
}

fn crt(bench: &Bench) {
    let pixel = |x: u32, y: u32| image::Rgb([x as u8, y as u8, (x ^ y) as u8]);
    bench.files.copy("engine/src/draw/shader/built_in/crt.glsl", "love/crt.glsl");
    for name in ["scene.png", "love/scene.png"] {
        image::RgbImage::from_fn(640, 360, pixel).save(bench.files.path(name)).unwrap();
    }
    let game = "config = { width = 640, height = 360, step = 'variable', fps = 0 }
        function draw() gfx.shader('crt') gfx.sprite('scene.png', 0, 0) end";
    bench.files.write("crt.lua", format!("{IDLE} {game}"));
    let [ours, theirs] = both(bench, "crt.lua", "crt");
    ratio("the CRT shader at 640x360, against llvmpipe", &ours.frame, &theirs.frame, MS, 3.0);
}

fn pixels(bench: &Bench) {
    let game = |draw: &str| {
        format!(
            "config = {{ width = 320, height = 240 }}
            function init()
              return {{ width = 320, height = 240, cells = list.map(list.range(320 * 240), function(n) return n * 211 end) }}
            end
            function tick(world) return world end
            function draw(world) {draw} end"
        )
    };
    let rects =
        "for y = 0, 239 do for x = 0, 319 do gfx.rect(x, y, 1, 1, world.cells[y * 320 + x + 1]) end end";
    let sessions =
        [bench.start("pixels.lua", &game("gfx.pixels(world, 0, 0)")), bench.start("rects.lua", &game(rects))];
    let mut rasterizer = Rasterizer::default();
    let mut frame = |session: &Session| {
        session.game().draw(session.now(), 0.0, 1.0).unwrap();
        rasterizer.pixels(&session.game().painter().frame(), 0)
    };
    assert!(frame(&sessions[0]) == frame(&sessions[1]), "the two sides draw different scenes");
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..bench.size(200, 1) {
        for (session, times) in sessions.iter().zip(&mut times) {
            times.push(seconds(|| drop(frame(session))));
        }
    }
    ratio("gfx.pixels of 320x240, against a gfx.rect for each cell", &times[0], &times[1], MS, 0.05);
}

fn lights(bench: &Bench) {
    let (width, height) = (1280, 720);
    let (mut rasterizer, mut pixels) = (Rasterizer::default(), vec![0; width * height]);
    for (language, scene) in
        [("lua", include_str!("../scenes/lights.lua")), ("rhai", include_str!("../scenes/lights.rhai"))]
    {
        let (mut session, mut times) = (bench.start(&format!("lights.{language}"), scene), Vec::new());
        for _ in 0..bench.size(300, 1) {
            times.push(seconds(|| {
                drop(session.step().unwrap());
                session.game().draw(session.now(), 0.0, 1.0).unwrap();
                let target = Target { pixels: &mut pixels, width, height, stride: width };
                rasterizer.render(&session.game().painter().frame(), target);
            }));
        }
        let what = format!(
            "50 lights among 500 obstacles at 1280x720 on the rasteriser, in {language}, against a frame"
        );
        ratio(&what, &times, &[1.0 / 60.0], MS, 1.0);
    }
}
