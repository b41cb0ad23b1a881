//! What a game's files show through a script, in each language.

use image::{Rgba, RgbaImage};

use crate::scripted::{start, written_in};
use crate::support::Sandbox;

const SHEET: &str = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}],
    "meta": {"image": "a.png", "frameTags": [{"name": "die", "from": 0, "to": 1, "repeat": "1"},
    {"name": "nod", "from": 0, "to": 1, "direction": "pingpong"}]}}"#;
const MAP: &str = r##"<map width="1" height="1" tilewidth="4" tileheight="4" backgroundcolor="#3366cc"/>"##;
const SHADER: &str = "extern float amount; extern Image noise; float level = amount > 0.5 ? 1.0 : 0.25;
    vec4 effect(vec4 color, Image tex, vec2 uv, vec2 at) { return vec4(Texel(noise, vec2(0.25, 0.75)).rgb * level, 1.0); }";

#[test]
fn both_languages_draw_what_the_files_say() {
    let sandbox = Sandbox::with(&[("a.json", SHEET), ("a.tmx", MAP), ("a.glsl", SHADER)]);
    let pixels = [[[255, 0, 0, 255], [0, 255, 0, 255]], [[10, 20, 30, 0], [0, 0, 255, 255]]];
    RgbaImage::from_fn(2, 2, |x, y| Rgba(pixels[y as usize][x as usize]))
        .save(sandbox.path("a.png"))
        .unwrap();
    for (drawing, wanted) in [
        (r#"gfx.map("a.tmx")"#, [0x33, 0x66, 0xCC]),
        (r#"gfx.rect(0, 0, 2, 2, assets.map("a.tmx").background)"#, [0x33, 0x66, 0xCC]),
        (r#"gfx.sprite("a.json", 1, 0, #{ anim: "die", time: 0.25 })"#, [0, 255, 0]),
        (r#"gfx.sprite("a.json", 1, 0, #{ anim: "nod", time: 5.1, once: true })"#, [255, 0, 0]),
        (r#"gfx.sprite("a.png", 0, 0, #{ size: 9, border: 1 })"#, [255, 0, 0]),
        (r#"gfx.sprites("a.png", [#{ x: 0, y: 0, flip_y: true }])"#, [0, 0, 255]),
        (r#"gfx.shader("a.glsl", #{ amount: 1, noise: "a.png" }); gfx.rect(0, 0, 2, 2, 0)"#, [10, 20, 30]),
    ] {
        for (language, game) in [
            (
                "lua",
                "function init() return {} end function tick(world) return world end function draw() DRAW end",
            ),
            ("rhai", "fn init() { #{} } fn tick(world) { world } fn draw() { DRAW; }"),
        ] {
            let (game, now) =
                start(&sandbox, language, &game.replace("DRAW", &written_in(language, drawing)));
            let picture = game.picture(&now).unwrap_or_else(|fault| panic!("{fault}"));
            assert_eq!(picture[(1, 0)].0, wanted, "{language}: {drawing}");
        }
    }
}
