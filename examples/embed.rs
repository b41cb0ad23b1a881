//! Loads a game, steps it, rewinds it and reads its world, with no window: `cargo run --example embed`.

use gamehost::Game;

fn main() -> anyhow::Result<()> {
    let path = std::env::args().nth(1).unwrap_or_else(|| "scripts/bouncing_ball.lua".to_owned());
    let mut game = Game::load(path)?;
    game.input("press space")?;
    game.step(180)?;
    println!("at tick {}: {}", game.tick(), game.world()?);
    game.seek(60)?;
    println!("at tick {}: {}", game.tick(), game.world()?);
    Ok(())
}
