//! `gamehost diff`.

use std::path::Path;

use gamehost_host::terminal::print;
use gamehost_host::timeline::comparison::first_difference;
use gamehost_host::timeline::replay::Replay;

use super::{Status, recipe};

pub fn diff(file: &Path, old: &Path, new: &Path) -> Status {
    let replay = Replay::read(file)?;
    match first_difference(&replay, &recipe(old)?, &recipe(new)?)? {
        Some(difference) => print(difference).and(Ok(1)),
        None => print(format_args!("No difference, up to tick {}.", replay.end)).and(Ok(0)),
    }
}
