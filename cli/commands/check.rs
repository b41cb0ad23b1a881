//! `gamehost check`.

use std::path::Path;

use gamehost_host::runner::{Run, RunOptions, headless};
use gamehost_host::terminal::print;

use super::{Status, recipe};

pub fn check(game: &Path) -> Status {
    let mut run = Run::new(
        recipe(game)?,
        RunOptions { auto_quit_ms: Some(1000), verify: true, ..RunOptions::default() },
    );
    headless::play(&mut run, None);
    match run.finish() {
        0 => print(format_args!("{}: ok", game.display())).and(Ok(0)),
        status => Ok(status),
    }
}
