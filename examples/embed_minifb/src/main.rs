//! Shows a game in a loop and a window of its own, with no SDL:
//! `cargo run --manifest-path examples/embed_minifb/Cargo.toml -- scripts/bouncing_ball.lua`.

use std::time::Instant;

use gamehost::Game;
use minifb::{Key, KeyRepeat, MouseMode, Window, WindowOptions};

const KEYS: [(Key, &str); 6] = [
    (Key::Left, "left"),
    (Key::Right, "right"),
    (Key::Up, "up"),
    (Key::Down, "down"),
    (Key::Space, "space"),
    (Key::Enter, "enter"),
];

fn main() -> anyhow::Result<()> {
    let mut game = Game::load(std::env::args().nth(1).as_deref().unwrap_or("scripts/bouncing_ball.lua"))?;
    let (width, height) = game.size();
    let mut window = Window::new(game.title(), width as usize, height as usize, WindowOptions::default())?;
    window.set_target_fps(60);
    let (mut last_frame, mut last_mouse) = (Instant::now(), None);
    while window.is_open() && !window.is_key_down(Key::Escape) && !game.has_stopped() {
        for (key, name) in KEYS {
            if window.is_key_pressed(key, KeyRepeat::No) {
                game.input(&format!("down {name}"))?;
            }
            if window.is_key_released(key) {
                game.input(&format!("up {name}"))?;
            }
        }
        let mouse = window.get_mouse_pos(MouseMode::Clamp);
        if let Some((x, y)) = mouse.filter(|_| mouse != last_mouse) {
            game.input(&format!("mouse {x} {y}"))?;
        }
        last_mouse = mouse;

        game.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed())?;
        let frame = game.frame(1.0)?;
        let pixels: Vec<u32> =
            frame.rgba.as_chunks().0.iter().map(|rgba| u32::from_be_bytes(*rgba) >> 8).collect();
        window.update_with_buffer(&pixels, frame.width as usize, frame.height as usize)?;
        for line in game.take_printed() {
            println!("{line}");
        }
    }
    Ok(game.quit()?)
}
