//! `gamehost check`, and what every run with gamehost's own loop starts from.

use std::process::ExitCode;
use std::rc::Rc;

use gamehost_engine::game::LoadOptions;
use gamehost_engine::sim::Saves;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{Terminal, say};
use gamehost_host::headless;
use gamehost_host::run::{Run, RunOptions};

use super::builder::{Builder, Files};
use super::error::Error;
use super::on_deep_stack;

impl Builder {
    /// Runs a second of the game with no window, each step twice, as `gamehost check` does. Prints go to stdout, and the
    /// game's errors and warnings to stderr. Gives the status that the program would end with.
    ///
    /// # Errors
    /// Once cancelled.
    pub fn check(&self) -> Result<ExitCode, Error> {
        on_deep_stack(|| {
            let mut run =
                self.start_run(self.load_options(), RunOptions { verify: true, ..RunOptions::default() });
            run.options.ticks = Some(run.config().tick_rate.ceil() as u64);
            headless::play(&mut run, None);
            match run.finish() {
                0 => self.cancel.0.check().and(Ok(ExitCode::SUCCESS)),
                status => Ok(status.into()),
            }
        })
    }

    pub(super) fn start_run(&self, load_options: LoadOptions, options: RunOptions) -> Run {
        for warning in self.replay_warnings() {
            say(warning);
        }
        let options = RunOptions {
            seed: self.seed,
            world: self.world.clone(),
            saves: Saves::clone(&self.saves),
            save_dir: self.save_folder.clone(),
            is_packed: options.is_packed || matches!(self.files, Files::Pack),
            replay: self.replay.as_ref().map(|replay| replay.contents.clone()),
            replay_file: self.replay.as_ref().and_then(|replay| replay.file.clone()),
            ..options
        };
        Run::new(&Desktop, Rc::new(Terminal), load_options, options)
    }
}
