//! `gamehost check`, and what every run with gamehost's own loop starts from.

use std::process::ExitCode;
use std::rc::Rc;
use std::time::Duration;

use gamehost_bindings::LANGUAGES;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, SIMULATED_LAG};
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::LoadOptions;
use gamehost_engine::game::config::Config;
use gamehost_engine::sim::Saves;
use gamehost_engine::sim::input::Event;
use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::{Terminal, say};
use gamehost_host::headless;
use gamehost_host::machines::{Machines, Network};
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
        on_deep_stack(|| self.check_at_one_machine(|_| Ok(1)))
    }

    /// As [`Builder::check`], with `players` who all join in step 1: by default `config.players`, or two. It then runs that
    /// second again with each at a simulated machine, `lag` apart there and back, and fails if their worlds differ.
    ///
    /// # Errors
    /// If the game does not take that many, if `lag` is over two seconds, or once cancelled.
    pub fn check_together(&self, players: Option<u8>, lag: Duration) -> Result<ExitCode, Error> {
        if lag > Duration::from_millis(SIMULATED_LAG) {
            return Err(Error::usage(limits::exceeded("the lag", format_args!("{SIMULATED_LAG} ms"))));
        }
        let network = Network { players, lag: lag.as_secs_f64(), languages: LANGUAGES };
        let status = on_deep_stack(|| self.check_at_one_machine(|config| network.count(config)))?;
        if status != ExitCode::SUCCESS {
            return Ok(status);
        }
        let (mut session, host) = (self.load()?.session, self.load()?.session);
        on_deep_stack(|| {
            let config = session.game().config.clone();
            let mut machines = Machines::new(host, network.count(&config).map_err(Fault::usage)?, network);
            let mut play = || {
                for _ in 0..config.tick_rate.ceil() as u64 {
                    if !session.now().sim.run.stopped {
                        machines.prepare_step(&mut session)?;
                        session.step()?;
                        machines.check_step(&session)?;
                    }
                }
                Ok(())
            };
            let outcome: Result<(), Fault> = play();
            self.cancel.0.check()?;
            Ok(outcome
                .inspect_err(|fault| say(fault))
                .map_or_else(|fault| fault.exit_status().into(), |()| ExitCode::SUCCESS))
        })
    }

    fn check_at_one_machine(
        &self,
        count_players: impl Fn(&Config) -> Result<u8, Problem>,
    ) -> Result<ExitCode, Fault> {
        let mut run =
            self.start_run(self.load_options(), RunOptions { verify: true, ..RunOptions::default() });
        run.options.ticks = Some(run.config().tick_rate.ceil() as u64);
        if let Some(session) = &mut run.session {
            let count = count_players(&session.game().config).map_err(Fault::usage)?;
            (2..=count).for_each(|player| session.input(Event::Join(player, None)));
        }
        headless::play(&mut run, None);
        match run.finish() {
            0 => self.cancel.0.check().and(Ok(ExitCode::SUCCESS)),
            status => Ok(status.into()),
        }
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
