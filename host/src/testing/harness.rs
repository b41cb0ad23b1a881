//! The games that one test has loaded.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::budget::Budget;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::{self, MESSAGE_BYTES};
use gamehost_engine::base::playground::worded;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::harness::{Harness, StartOptions};
use gamehost_engine::game::outbox::{Effect, Outbox};
use gamehost_engine::game::sound::SoundCommand;
use gamehost_engine::game::{GameCode, Given, LoadOptions, Runtime};
use gamehost_engine::sim::SimState;
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::replay::Origin;
use gamehost_engine::timeline::{Session, check_step_count};
use gamehost_engine::value::Value;

use super::{TestOptions, snapshot};
use crate::log::Silent;
use crate::machines::{Machines, Network, check_players};
use crate::replay_files;
use crate::run::{Outputs, StepError};
use crate::system::beside;

/// A test's own code has a handler's budget. With its games' time included, it has this many budgets.
const BUDGETS_A_TEST: u32 = 30;
const MOST_GAMES: usize = 1000;
const MESSAGE_BYTES_KEPT: usize = 64 * limits::MIB;
const MOST_PRINTS_KEPT: usize = 1000;

struct Played {
    session: Session,
    /// With `lag`, they decide its input.
    machines: Option<Machines>,
    outputs: Outputs,
    sounds: Vec<String>,
    music: Option<u32>,
    messages: Vec<Value>,
    /// Of every message, kept or not.
    message_bytes: usize,
}

impl Played {
    fn new(mut session: Session, outbox: Outbox, output: &mut Outbox) -> Self {
        session.verify = true;
        let mut outputs = Outputs::new(Rc::new(Silent));
        (outputs.for_window, outputs.messages) = (Some(Outbox::new()), Some(Vec::new()));
        (outputs.shows_notes, outputs.says_warnings) = (true, false);
        let _ = outputs.deliver(outbox);
        let (sounds, music, messages, message_bytes) = Default::default();
        let mut played = Self { session, machines: None, outputs, sounds, music, messages, message_bytes };
        played.collect(output);
        played
    }

    /// Asking for the music that is playing starts nothing.
    fn hear(&mut self, command: &SoundCommand) {
        match command {
            SoundCommand::Music { music, .. } if self.music.replace(music.id()) == Some(music.id()) => return,
            SoundCommand::StopMusic { .. } => self.music = None,
            _ => {}
        }
        self.sounds.extend(command.played());
    }

    fn step(&mut self, output: &mut Outbox) -> Result<(), Fault> {
        self.machines.iter_mut().try_for_each(|machines| machines.prepare_step(&mut self.session))?;
        let stepped = self.outputs.step(&mut self.session, None);
        self.collect(output);
        stepped
            .map_err(|(StepError::Failed(fault) | StepError::After(fault))| after_prints(fault, output))?;
        self.machines.iter_mut().try_for_each(|machines| machines.check_step(&self.session))
    }

    /// Keeps what has been delivered, for the test to ask about.
    fn collect(&mut self, output: &mut Outbox) {
        for message in self.outputs.messages.iter_mut().flat_map(std::mem::take) {
            self.message_bytes += message.json_length(MESSAGE_BYTES).unwrap_or(MESSAGE_BYTES);
            self.messages.extend((self.message_bytes <= MESSAGE_BYTES_KEPT).then_some(message));
        }
        for effect in self.outputs.for_window.replace(Outbox::new()).unwrap_or_default() {
            match effect {
                Effect::Sound(command) => self.hear(&command),
                Effect::Print(_) | Effect::Warning(_) if output.len() < MOST_PRINTS_KEPT => {
                    output.push(effect)
                }
                _ => {}
            }
        }
    }
}

pub struct TestGames {
    test_file: PathBuf,
    options: TestOptions,
    budget: Budget,
    started: f64,
    games: Vec<Played>,
    /// Of every game that was asked for, whether or not it loaded.
    assets: Vec<Rc<Assets>>,
    pub(super) updated: Vec<PathBuf>,
}

/// A game's fault, as the failure of the test's call.
fn failed(fault: Fault) -> Problem {
    let problem = Problem::new(fault.without_hint().to_string().replace('\n', "\n  "));
    Problem { hint: fault.problem.hint.clone(), ..problem }
}

fn after_prints(fault: Fault, output: &mut Outbox) -> Fault {
    output.extend(fault.printed.iter().take(MOST_PRINTS_KEPT).cloned().map(Effect::Print));
    fault
}

impl TestGames {
    pub(super) fn new(test_file: &Path, options: TestOptions, runtime: &Runtime) -> Self {
        Self {
            test_file: test_file.to_owned(),
            budget: runtime.budget.clone(),
            started: options.system.seconds(),
            options,
            games: Vec::new(),
            assets: Vec::new(),
            updated: Vec::new(),
        }
    }

    pub(super) fn game_files(&self) -> Vec<PathBuf> {
        let files = |assets: &Rc<Assets>| {
            assets.hashes().iter().map(|(path, _)| assets.source().display(path).into()).collect::<Vec<_>>()
        };
        self.assets.iter().flat_map(files).collect()
    }

    fn beside_test(&self, path: &str) -> PathBuf {
        beside(&self.test_file, path.replace('\\', "/"))
    }

    fn check_time(&self) -> Result<()> {
        let limit =
            Duration::from_millis(self.options.time_limit.milliseconds).saturating_mul(BUDGETS_A_TEST);
        if self.options.time_limit.cancel.is_requested() {
            return Err(Problem::new("interrupted"));
        }
        if !limit.is_zero() && self.options.system.seconds() - self.started > limit.as_secs_f64() {
            return Err(limits::exceeded(
                "the time taken by this test",
                format_args!("{} s", limit.as_secs_f64()),
            )
            .hint(worded(
                "look for a loop that waits for something that never happens, or raise `--timeout-ms`",
                "look for a loop that waits for something that never happens, or split the test",
            )));
        }
        Ok(())
    }

    fn game(&mut self, id: i64) -> Result<&mut Played> {
        self.check_time()?;
        let found = usize::try_from(id).ok().and_then(|id| self.games.get_mut(id));
        found.ok_or_else(|| Problem::new("this is not a game from `sim.load`"))
    }

    /// Works on a game in time that is not the test's own.
    fn play<T>(&mut self, id: i64, work: impl FnOnce(&mut Played) -> Result<T, Fault>) -> Result<T> {
        self.budget.clone().untimed(|| work(self.game(id)?).map_err(failed))
    }

    fn draw(&mut self, id: i64, output: &mut Outbox) -> Result<()> {
        self.play(id, |Played { session, .. }| {
            let drawn = session.game().draw(session.now(), 0.0, 1.0);
            drawn.map(drop).map_err(|fault| after_prints(session.explain(fault), output))
        })
    }
}

impl Harness for TestGames {
    fn state(&mut self, id: i64) -> Result<&SimState> {
        Ok(&self.game(id)?.session.now().sim)
    }

    fn messages(&mut self, id: i64) -> Result<&[Value]> {
        let game = self.game(id)?;
        limits::check_bytes(
            "the size of all that the game has sent",
            game.message_bytes as u64,
            MESSAGE_BYTES_KEPT,
        )?;
        Ok(&game.messages)
    }

    fn sounds(&mut self, id: i64) -> Result<&[String]> {
        Ok(&self.game(id)?.sounds)
    }

    fn load(&mut self, path: &str, options: StartOptions, output: &mut Outbox) -> Result<i64> {
        self.check_time()?;
        if self.games.len() >= MOST_GAMES {
            return Err(
                limits::exceeded("the number of games in one test", MOST_GAMES).hint("split the test")
            );
        }
        let path = self.options.game.clone().unwrap_or_else(|| self.beside_test(path));
        let load_options = self.options.load_options(&path).map_err(failed)?;
        let load_options = LoadOptions { warnings: Some(self.options.warnings.clone()), ..load_options };
        let assets = load_options.assets();
        self.assets.push(assets.clone());
        let origin = Origin::Init { seed: options.seed, saves: options.saves.into() };
        let start = || {
            let (game, loaded) = GameCode::load(&load_options, assets.clone())?;
            let given = Given { world: options.world.as_ref(), scene: options.scene.as_deref() };
            let (session, started) = Session::start_with(game, &origin, given)?;
            Ok::<_, Fault>((session, [loaded, started].concat()))
        };
        let load = || {
            let (session, outbox) = start()?;
            let (config, mut played) = (session.game().config.clone(), Played::new(session, outbox, output));
            if let Some(lag) = options.lag {
                let network = Network { players: options.players, lag, languages: self.options.languages };
                let count = network.count(&config).map_err(Fault::failure)?;
                played.machines = Some(Machines::new(start()?.0, count, network));
            } else if let Some(count) = options.players {
                check_players(count, &config).map_err(Fault::failure)?;
                (2..=count).for_each(|player| played.session.input(Event::Join(player, None)));
            }
            Ok(played)
        };
        let played = self.budget.untimed(load);
        self.games.push(played.map_err(|fault| failed(after_prints(fault, output)))?);
        Ok(self.games.len() as i64 - 1)
    }

    fn input(&mut self, id: i64, line: &str) -> Result<()> {
        let Played { session, machines, .. } = self.game(id)?;
        for event in session.read_event(line)? {
            match machines {
                Some(machines) => machines.give(event)?,
                None => session.input(event),
            }
        }
        Ok(())
    }

    fn step(&mut self, id: i64, steps: u64, output: &mut Outbox) -> Result<()> {
        check_step_count(steps)?;
        for _ in 0..steps {
            if self.game(id)?.session.now().sim.run.stopped {
                break;
            }
            self.play(id, |game| game.step(output))?;
        }
        self.draw(id, output)
    }

    fn seek(&mut self, id: i64, tick: u64) -> Result<()> {
        if self.game(id)?.machines.is_some() {
            return Err(Problem::new("a game that was loaded with `lag` cannot seek")
                .hint("use `step`, or leave out `lag`"));
        }
        self.play(id, |game| game.session.seek(tick))?;
        self.draw(id, &mut Outbox::new())
    }

    fn world(&mut self, id: i64) -> Result<Value> {
        self.play(id, |game| game.session.game().exact(&game.session.now().world))
    }

    fn replay(&mut self, id: i64, path: &str, output: &mut Outbox) -> Result<()> {
        let (system, path) = (self.options.system, self.beside_test(path));
        let steps = self.play(id, |played| {
            let replay = replay_files::read(system, &path)?;
            let (session, outbox) = replay.begin(&played.session.game().options)?;
            *played = Played::new(session, outbox, output);
            Ok(replay.end - replay.origin.tick())
        })?;
        self.step(id, steps, output)
    }

    fn expect_frame(&mut self, id: i64, name: &str) -> Result<()> {
        let picture = self.play(id, |game| game.session.game().picture(game.session.now()))?;
        let path = snapshot::path(&self.test_file, name)?;
        let was_written = self
            .budget
            .untimed(|| snapshot::expect(self.options.system, &path, &picture, self.options.update))?;
        self.updated.extend(was_written.then_some(path));
        Ok(())
    }
}
