//! `gamehost diff`.

use std::path::Path;

use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::game::Warnings;
use gamehost_engine::timeline::comparison::{Comparison, compare};
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{print, say};
use gamehost_host::replay_files;

use super::{Status, load_options};

pub fn diff(file: &Path, old: &Path, new: &Path, cancel: &Cancel) -> Status {
    let replay = replay_files::read(&Desktop, file)?;
    let (old, new) = (load_options(old, cancel)?, load_options(new, cancel)?);
    let comparison = compare(&replay, &old, &new);
    new.warnings.iter().flat_map(Warnings::take).for_each(say);
    match comparison? {
        Comparison::Same => print(format_args!("No difference, up to tick {}.", replay.end)).and(Ok(0)),
        Comparison::Different(difference) => print(difference).and(Ok(1)),
        Comparison::BothFail { tick, fault } => {
            say(format_args!(
                "The two agree up to tick {tick}, and both fail in the next step. The new one says:"
            ));
            Err(fault)
        }
    }
}
