//! `gamehost check`.

use std::path::Path;

use gamehost_host::interrupt;
use gamehost_host::runner::{Run, RunOptions, headless};
use gamehost_host::terminal::print;

use super::{Status, recipe};

pub fn check(game: &Path) -> Status {
    let mut run = Run::new(recipe(game)?, RunOptions { verify: true, ..RunOptions::default() });
    run.options.ticks = Some(run.config().tick_rate.ceil() as u64);
    headless::play(&mut run, None);
    match run.finish() {
        0 if interrupt::is_requested() => Err(interrupt::fault()),
        0 => print(format_args!("{}: ok", game.display())).and(Ok(0)),
        status => Ok(status),
    }
}
