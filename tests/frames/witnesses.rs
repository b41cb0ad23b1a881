//! A game in each language that notes what happens to it.

use gamehost_host::run::RunOptions;

use crate::player::{Player, play};
use crate::support::Sandbox;

pub const WITNESSES: [(&str, &str); 2] = [
    (
        "main.lua",
        r#"config = { title = "One", width = 64, height = 48 }
function init() return { x = 0, keys = "", typed = "", presses = 0, held = 0, luck = 0, reloads = 0, pointer = vec2(0, 0) } end
function on_key(w, key) sound.tone(440, 0.1) return with(w, { keys = w.keys .. key }) end
function on_text(w, text) return with(w, { typed = w.typed .. text }) end
function on_reload(w) return with(w, { reloads = w.reloads + 1 }) end
function tick(w)
  return with(w, {
    x = w.x + 1,
    presses = w.presses + (input.pressed("a") and 1 or 0),
    held = w.held + (input.down("a") and 1 or 0),
    luck = w.luck + rand.int(1, 9),
    pointer = input.mouse(),
  })
end
function draw(w) gfx.rect(rand.int(20, 40), 20, 4, 4, 0) gfx.rect(0, 0, 8, 8, 0xff0000) end
"#,
    ),
    (
        "main.rhai",
        r#"const config = #{ title: "One", width: 64, height: 48 };
fn init() { #{ x: 0, keys: "", typed: "", presses: 0, held: 0, luck: 0, reloads: 0, pointer: vec2(0, 0) } }
fn on_key(w, key) { sound::tone(440, 0.1); w.keys += key; w }
fn on_text(w, text) { w.typed += text; w }
fn on_reload(w) { w.reloads += 1; w }
fn tick(w) {
    w + #{
        x: w.x + 1,
        presses: w.presses + if input::pressed("a") { 1 } else { 0 },
        held: w.held + if input::down("a") { 1 } else { 0 },
        luck: w.luck + rand::int(1, 9),
        pointer: input::mouse(),
    }
}
fn draw(w) { gfx::rect(rand::int(20, 40), 20, 4, 4, 0); gfx::rect(0, 0, 8, 8, 0xff0000); }
"#,
    ),
];

/// Runs `test` on each witness, with its folder and file name.
pub fn with_witnesses(test: impl Fn(&mut Player<'_>, &Sandbox, &str)) {
    for (main, source) in WITNESSES {
        let folder = Sandbox::with(&[(main, source)]);
        play(&folder, main, RunOptions::default(), |player| test(player, &folder, main));
    }
}

/// The one of two texts that is in `main`'s language.
pub fn either<'a>(main: &str, lua: &'a str, rhai: &'a str) -> &'a str {
    if main.ends_with(".rhai") { rhai } else { lua }
}
