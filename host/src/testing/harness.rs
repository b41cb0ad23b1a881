//! The games that one test has loaded.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{TestOptions, snapshot};
use crate::assets::Assets;
use crate::audio::SoundCommand;
use crate::fault::Fault;
use crate::game::{Game, Language, Location, Recipe};
use crate::limits;
use crate::outbox::{Effect, Outbox};
use crate::problem::{Problem, Result};
use crate::sim::Saves;
use crate::sim::input::Event;
use crate::timeline::replay::Replay;
use crate::timeline::{Session, check_step_count};
use crate::value::Value;
use crate::watchdog::Watchdog;

/// A test's own code has a handler's budget. With its games' time included, it has this many budgets.
const BUDGETS_A_TEST: u32 = 30;
const MOST_GAMES: usize = 1000;
const MOST_PRINTS_KEPT: usize = 1000;

#[derive(Default)]
pub struct LoadOptions {
    pub seed: u64,
    pub world: Option<Value>,
    pub saves: Saves,
}

pub struct Played {
    pub session: Session,
    pub sounds: Vec<String>,
    music: Option<String>,
}

impl Played {
    fn new(mut session: Session, outbox: Outbox, output: &mut Outbox) -> Self {
        session.verify = true;
        let mut played = Self { session, sounds: Vec::new(), music: None };
        played.deliver(outbox, output);
        played
    }

    /// Asking for the music that is playing starts nothing.
    fn hear(&mut self, command: &SoundCommand) {
        let started = command.played();
        match command {
            SoundCommand::Music { .. } if self.music == started => return,
            SoundCommand::Music { .. } | SoundCommand::StopMusic { .. } => self.music.clone_from(&started),
            _ => {}
        }
        self.sounds.extend(started);
    }

    fn deliver(&mut self, outbox: Outbox, output: &mut Outbox) {
        for effect in outbox {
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

pub struct Harness {
    test_file: PathBuf,
    options: TestOptions,
    watchdog: Watchdog,
    started: Instant,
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

impl Harness {
    pub(super) fn new(test_file: &Path, options: TestOptions, watchdog: Watchdog) -> Self {
        Self {
            test_file: test_file.to_owned(),
            options,
            watchdog,
            started: Instant::now(),
            games: Vec::new(),
            assets: Vec::new(),
            updated: Vec::new(),
        }
    }

    /// The test file's language, whatever its games are written in.
    pub fn language(&self) -> Language {
        Language::of(&self.test_file.to_string_lossy()).unwrap_or(Language::Lua)
    }

    pub(super) fn game_files(&self) -> Vec<PathBuf> {
        let files = |assets: &Rc<Assets>| {
            assets.hashes().iter().map(|(path, _)| assets.source().display(path).into()).collect::<Vec<_>>()
        };
        self.assets.iter().flat_map(files).collect()
    }

    fn beside_test(&self, path: &str) -> PathBuf {
        self.test_file.with_file_name("").join(path.replace('\\', "/"))
    }

    fn check_time(&self) -> Result<()> {
        let limit = Duration::from_millis(self.options.timeout_ms).saturating_mul(BUDGETS_A_TEST);
        if crate::interrupt::is_requested() {
            return Err(Problem::new("interrupted"));
        }
        if !limit.is_zero() && self.started.elapsed() > limit {
            return Err(limits::exceeded(
                "the time taken by this test",
                format_args!("{} s", limit.as_secs_f64()),
            )
            .hint("look for a loop that waits for something that never happens, or raise `--timeout-ms`"));
        }
        Ok(())
    }

    pub fn game(&mut self, id: i64) -> Result<&mut Played> {
        self.check_time()?;
        let found = usize::try_from(id).ok().and_then(|id| self.games.get_mut(id));
        found.ok_or_else(|| Problem::new("this is not a game from `sim.load`"))
    }

    /// Works on a game in time that is not the test's own.
    fn play<T>(&mut self, id: i64, work: impl FnOnce(&mut Played) -> Result<T, Fault>) -> Result<T> {
        self.watchdog.clone().excused(|| work(self.game(id)?).map_err(failed))
    }

    /// Gives the game's id. What games print goes to `output`.
    pub fn load(&mut self, path: &str, options: LoadOptions, output: &mut Outbox) -> Result<i64> {
        self.check_time()?;
        if self.games.len() >= MOST_GAMES {
            return Err(
                limits::exceeded("the number of games in one test", MOST_GAMES).hint("split the test")
            );
        }
        let recipe =
            Recipe::new(Location::find(&self.beside_test(path)).map_err(failed)?, self.options.loader);
        let recipe = Recipe {
            timeout_ms: self.options.timeout_ms,
            hidden_state: Some(self.options.hidden_state.clone()),
            ..recipe
        };
        let assets = recipe.assets();
        self.assets.push(assets.clone());
        let load = || {
            let (game, loaded) = Game::load(&recipe, assets)?;
            let (first, started) =
                game.start(options.seed, Arc::new(options.saves), options.world.as_ref())?;
            Ok(Played::new(Session::starting_at(game, first), [loaded, started].concat(), output))
        };
        self.games.push(self.watchdog.excused(load).map_err(failed)?);
        Ok(self.games.len() as i64 - 1)
    }

    pub fn input(&mut self, id: i64, line: &str) -> Result<()> {
        let session = &mut self.game(id)?.session;
        Event::parse(line, &session.game().config.actions)?
            .into_iter()
            .for_each(|event| session.input(event));
        Ok(())
    }

    /// Ends with one `draw`, so that a test also catches a world that cannot be drawn.
    pub fn step(&mut self, id: i64, steps: u64, output: &mut Outbox) -> Result<()> {
        check_step_count(steps)?;
        for _ in 0..steps {
            if self.game(id)?.session.now().sim.stopped {
                break;
            }
            self.play(id, |game| game.session.step().map(|outbox| game.deliver(outbox, output)))?;
        }
        self.draw(id)
    }

    fn draw(&mut self, id: i64) -> Result<()> {
        self.play(id, |game| game.session.game().draw(game.session.now(), 0.0, 1.0).map(drop))
    }

    pub fn seek(&mut self, id: i64, tick: u64) -> Result<()> {
        self.play(id, |game| game.session.seek(tick))?;
        self.draw(id)
    }

    pub fn world(&mut self, id: i64) -> Result<Value> {
        self.play(id, |game| game.session.world())
    }

    /// Plays a recording's start and input to its end. Its checks are ignored, so that it outlives a fix.
    pub fn replay(&mut self, id: i64, path: &str, output: &mut Outbox) -> Result<()> {
        let path = self.beside_test(path);
        let steps = self.play(id, |played| {
            let replay = Replay::read(&path)?;
            let (session, outbox) = replay.begin(&played.session.game().recipe)?;
            *played = Played::new(session, outbox, output);
            Ok(replay.end - replay.origin.tick())
        })?;
        self.step(id, steps, output)
    }

    pub fn expect_frame(&mut self, id: i64, name: &str) -> Result<()> {
        let picture = self.play(id, |game| game.session.game().picture(game.session.now()))?;
        let path = snapshot::path(&self.test_file, name)?;
        let was_written = self.watchdog.excused(|| snapshot::expect(&path, &picture, self.options.update))?;
        self.updated.extend(was_written.then_some(path));
        Ok(())
    }
}
