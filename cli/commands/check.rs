//! `gamehost check`.

use std::path::Path;
use std::rc::Rc;

use gamehost_engine::base::cancel::Cancel;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{Terminal, print};
use gamehost_host::headless;
use gamehost_host::run::{Run, RunOptions};

use super::{Status, load_options};

pub fn check(game: &Path, cancel: &Cancel) -> Status {
    let mut run = Run::new(
        &Desktop,
        Rc::new(Terminal),
        load_options(game, cancel)?,
        RunOptions { verify: true, ..RunOptions::default() },
    );
    run.options.ticks = Some(run.config().tick_rate.ceil() as u64);
    headless::play(&mut run, None);
    match run.finish() {
        0 => cancel.check().and_then(|()| print(format_args!("{}: ok", game.display()))).and(Ok(0)),
        status => Ok(status),
    }
}
