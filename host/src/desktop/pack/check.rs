//! Playing the start of a pack before anyone gets it.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::{GameCode, LoadOptions, Location};

use super::choose::Choice;
use crate::desktop::Desktop;
use crate::headless;
use crate::log::Log;
use crate::run::{Run, RunOptions};

/// Drops the game's prints, and keeps the rest in case it fails.
#[derive(Default)]
struct Said(RefCell<Vec<String>>);

impl Log for Said {
    fn print(&self, _: &dyn Display) -> Result<(), Fault> {
        Ok(())
    }

    fn say(&self, line: &dyn Display) {
        self.0.borrow_mut().push(line.to_string());
    }
}

/// Runs a second of `pack`, which was made of `choice` from `game`'s folder. It reads and writes no saves.
pub fn check(pack: Pack, game: &GameCode, choice: &Choice) -> Result<(), Fault> {
    let original = &game.options.location;
    let location = Location { source: Rc::new(pack), ..original.clone() };
    let (said, ticks) = (Rc::new(Said::default()), Some(game.config.tick_rate.ceil() as u64));
    let options = RunOptions { is_packed: true, ticks, ..RunOptions::default() };
    let mut run = Run::new(&Desktop, said.clone(), LoadOptions { location, ..game.options.clone() }, options);
    headless::play(&mut run, None);
    let status = run.finish();
    game.cancel().check()?;
    let is_on_disk = |path: &str| original.source.folder().is_some_and(|folder| folder.join(path).is_file());
    // A game may catch the error, and then be another game than its author's.
    let is_lost = |path: &str| is_on_disk(path) && (status != 0 || !choice.removes(path));
    let lost = run.assets().hashes().into_iter().find(|(path, hash)| hash.is_none() && is_lost(path));
    let problem = match lost {
        Some((path, _)) => Problem::new(format!("the game reads {}, which would be left out", quoted(&path)))
            .hint(format!(
                "add {}, or a pattern for it and its like, at the end of `config.files`",
                quoted(&path)
            )),
        None if status == 0 => return Ok(()),
        None => {
            Problem::new(format!("the packed game fails in its first second:\n{}", said.0.take().join("\n")))
        }
    };
    Err(game.blame("", problem.within("nothing was packed")))
}
