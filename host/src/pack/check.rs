//! What stops a pack before anyone gets it.

use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use gamehost_engine::assets::pack::Pack;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::playground::{self, worded};
use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::{GameCode, LoadOptions, Location};

use super::choose::Choice;
use super::files::Files;
use super::id::needs_id;
use crate::headless;
use crate::log::Log;
use crate::run::{Run, RunOptions};
use crate::system::System;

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

/// All that is known to be wrong before anything is written.
pub fn refusals(system: &dyn System, game: &GameCode, choice: &Choice) -> Vec<Fault> {
    let unnamed_saves = choice.saves_at.as_ref().filter(|_| !game.config.has_id);
    let no_id = unnamed_saves.map(|place| needs_id(system, game, place));
    choice.missing.errors.iter().cloned().chain(no_id).collect()
}

/// Runs a second of `pack`, which was made of `choice` from `game`'s `folder`. It reads and writes no saves.
pub fn check(
    system: &'static dyn System,
    pack: Pack,
    game: &GameCode,
    folder: &dyn Files,
    choice: &Choice,
) -> Result<(), Fault> {
    let location = Location { source: Rc::new(pack), ..game.options.location.clone() };
    let (said, ticks) = (Rc::new(Said::default()), Some(game.config.tick_rate.ceil() as u64));
    let options = RunOptions { is_packed: true, ticks, ..RunOptions::default() };
    let mut run = Run::new(system, said.clone(), LoadOptions { location, ..game.options.clone() }, options);
    headless::play(&mut run, None);
    let status = run.finish();
    game.cancel().check()?;
    // A game may catch the error, and then be another game than its author's.
    let is_lost = |path: &str| folder.is_file(path.as_ref()) && (status != 0 || !choice.removes(path));
    let lost = run.assets().hashes().into_iter().find(|(path, hash)| hash.is_none() && is_lost(path));
    let problem = match lost {
        Some((path, _)) => Problem::new(format!("the game reads {}, which would be left out", quoted(&path)))
            .hint(format!(
                "add {}, or a pattern for it and its like, at the end of `config.files`",
                quoted(&path)
            )),
        None if status == 0 => return Ok(()),
        None => {
            let mut lines = said.0.take();
            // There a run leaves its error unsaid.
            lines.extend(run.status.fault().filter(|_| playground::is_linked()).map(Fault::to_string));
            Problem::new(format!("the packed game fails in its first second:\n{}", lines.join("\n")))
        }
    };
    Err(game.blame("", problem.within(worded("nothing was packed", "nothing was exported"))))
}
