//! Adds two functions to the script API, and opens gamehost's window: `cargo run --example embed_window`.
//! Give it a game's path to play that one instead, with hot reload.

use std::process::ExitCode;

use gamehost::{Builder, Error, Vec2};

const GAME: &str = r#"
config = { title = "Sunflower" }
function init() return { seeds = 0 } end
function tick(world) return { seeds = math.min(world.seeds + 4, 600) } end
function on_key(world, key)
  journal.write(key, world.seeds)
  return init()
end
function draw(world)
  for number = 1, world.seeds do
    local at = garden.seed(number, vec2(320, 250))
    gfx.circle(at.x, at.y, 5, colors.orange)
  end
  gfx.text("Press a key to pick it", 10, 10, 20, colors.darkgray)
end
"#;

/// Only arithmetic and a square root, which give the same bits everywhere. Rust's `sin` and `cos` do not.
fn seed(number: u32, centre: Vec2) -> Vec2 {
    let (cos, sin) = (-0.737_368_9, 0.675_490_3);
    let (x, y) = (0..number).fold((1.0, 0.0), |(x, y), _| (x * cos - y * sin, x * sin + y * cos));
    let radius = 8.5 * (number as f32).sqrt();
    Vec2 { x: centre.x + radius * x, y: centre.y + radius * y }
}

fn main() -> Result<ExitCode, Error> {
    let game = match std::env::args().nth(1) {
        Some(path) => Builder::from_path(path)?,
        None => Builder::from_memory([("sunflower.lua", GAME)])?,
    };
    game.function("garden.seed(number, centre) -> vec2", "Where a sunflower's seed grows.", seed)?
        .effect("journal.write(key, seeds)", "Notes a harvest.", |key: String, seeds: u32| {
            println!("Picked {seeds} seeds with {key}.");
        })?
        .run()
}
