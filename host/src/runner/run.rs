//! One run of a game, whatever drives it: the headless loop, the window or `--control`.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::crashes;
use super::outputs::Outputs;
use crate::assets::Assets;
use crate::capture::{GifWriter, write_png};
use crate::config::Config;
use crate::fault::Fault;
use crate::game::{Game, Recipe};
use crate::limits::INPUT_FILE_BYTES;
use crate::outbox::Outbox;
use crate::saves::SaveFolder;
use crate::sim::input::{Event, script};
use crate::terminal::{self, say, shell_word};
use crate::timeline::Session;
use crate::timeline::recorder::Recorder;
use crate::timeline::replay::{Origin, Replay};
use crate::{disk, interrupt};

#[derive(Clone, Default)]
pub struct RunOptions {
    pub has_window: bool,
    pub auto_quit_ms: Option<u64>,
    pub ticks: Option<u64>,
    pub seed: Option<u64>,
    pub input: Option<PathBuf>,
    pub print_world: bool,
    pub screenshot: Option<PathBuf>,
    pub gif: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub control: bool,
    pub verify: bool,
    pub save_dir: Option<PathBuf>,
    pub metrics: bool,
    pub no_reload: bool,
    /// A packed game has no development key but F11.
    pub is_packed: bool,
    pub replay: Option<Rc<Replay>>,
}

pub struct Run {
    pub options: RunOptions,
    /// Nothing until the game has loaded and `init` has succeeded.
    pub session: Option<Session>,
    /// The script error that has stopped the game.
    pub failure: Option<Fault>,
    /// Why the last save is not the code that is running.
    pub banner: Option<String>,
    pub paused: bool,
    /// The files of the last attempt to load, whether or not it worked.
    pub(super) attempted: Rc<Assets>,
    pub(super) outputs: Outputs,
    pub(super) draw_failed: bool,
    pub(super) step_failed: bool,
    /// The last error that was shown. Seeking to and fro meets it again and again, and it is said only once.
    reported: Option<Fault>,
    /// The alpha at which `draw` last failed.
    failed_alpha: Option<f64>,
    /// The events of `--input`.
    pub(super) scripted: Vec<(u64, Event)>,
    /// What ends the run, in a window too: an output that cannot be written, or a replay that no longer matches.
    fatal: Option<Fault>,
    recipe: Recipe,
    seed: u64,
    first_tick: u64,
    recorder: Option<Recorder>,
    gif: Option<GifWriter>,
}

impl Run {
    /// Loads and starts the game. A script error is reported, and left in `failure`.
    pub fn new(mut recipe: Recipe, options: RunOptions) -> Self {
        // Small enough to read out, and for a script's numbers.
        let random_seed = || RandomState::new().hash_one(0) >> 32;
        let mut outputs = Outputs::default();
        outputs.prints_to_stderr = options.print_world || options.control;
        outputs.for_window = options.has_window.then(Outbox::new);
        recipe.rules = options.replay.as_ref().map(|replay| replay.config.clone()).unwrap_or_default();
        let mut run = Self {
            session: None,
            failure: None,
            banner: None,
            paused: options.control,
            attempted: recipe.assets(),
            outputs,
            draw_failed: false,
            step_failed: false,
            reported: None,
            failed_alpha: None,
            scripted: Vec::new(),
            fatal: None,
            seed: options.seed.unwrap_or_else(|| if options.has_window { random_seed() } else { 0 }),
            first_tick: 0,
            recorder: options.record.clone().map(Recorder::new),
            gif: None,
            recipe,
            options,
        };
        let _ = run.reload();
        run
    }

    pub fn name(&self) -> &str {
        &self.recipe.location.name
    }

    /// The running game's, or the defaults while there is none.
    pub fn config(&self) -> Rc<Config> {
        self.session
            .as_ref()
            .map_or_else(|| Rc::new(Config::new(self.name())), |session| session.game().config.clone())
    }

    pub fn assets(&self) -> &Assets {
        self.session.as_ref().map_or(&self.attempted, |session| session.newest().assets())
    }

    pub fn has_fatal_error(&self) -> bool {
        self.fatal.is_some()
    }

    fn start(&mut self) -> Result<(), Fault> {
        self.attempted = self.recipe.assets();
        let (game, loaded) = Game::load(&self.recipe, self.attempted.clone())?;
        self.deliver(loaded);
        self.scripted = self.scripted_input(&game)?;
        let origin = self.origin(&game);
        let (mut session, started) = Session::start(game.clone(), &origin).inspect_err(|fault| {
            self.report(fault.clone());
            self.write_crash(&Replay::new(&game, origin.clone()));
        })?;
        session.verify = self.options.verify;
        session.schedule(
            self.options
                .replay
                .iter()
                .flat_map(|replay| replay.events.iter().cloned())
                .chain(self.scripted.iter().cloned()),
        );
        self.first_tick = session.tick();
        self.deliver(started);
        if let Some(replay) = &self.options.replay {
            let shown_from = replay
                .check(&session)
                .and_then(|()| session.seek(replay.show_from.clamp(session.tick(), replay.end)));
            self.fatal = self.fatal.take().or(shown_from.err());
        }
        self.session = Some(session);
        Ok(())
    }

    fn scripted_input(&self, game: &Game) -> Result<Vec<(u64, Event)>, Fault> {
        let Some(path) = &self.options.input else { return Ok(Vec::new()) };
        let bytes = disk::read(path, INPUT_FILE_BYTES).map_err(|problem| {
            Fault::in_file(path, None, problem.hint("give a text file with lines such as `10 down right`"))
        })?;
        script::parse(&bytes, &game.config.actions)
            .map_err(|(line, problem)| Fault::in_file(path, Some(line), problem))
    }

    /// Also chooses the save folder, which depends on the game's `config`.
    fn origin(&mut self, game: &Game) -> Origin {
        if let Some(replay) = &self.options.replay {
            return replay.origin.clone();
        }
        self.choose_save_folder(&game.config);
        let (saves, warnings) = self.outputs.saves.as_ref().map(SaveFolder::read_all).unwrap_or_default();
        warnings.iter().for_each(say);
        Origin::Init { seed: self.seed, saves: Arc::new(saves) }
    }

    fn choose_save_folder(&mut self, config: &Config) {
        let users_folder = || self.options.has_window.then(|| SaveFolder::for_game(&config.id)).flatten();
        self.outputs.save_in(self.options.save_dir.clone().map(SaveFolder::new).or_else(users_folder));
    }

    /// Loads the files as they are now. If that fails, the old code goes on under a banner.
    pub fn reload(&mut self) -> Result<(), Fault> {
        let Some(session) = &mut self.session else {
            (self.failure, self.reported) = (None, None);
            let started = self.start();
            started.iter().for_each(|()| self.follow(false));
            return started.inspect_err(|fault| self.report(fault.clone()));
        };
        let (assets, stale) = session.newest().assets().refreshed();
        self.attempted = Rc::new(assets);
        let outbox = session.reload(self.attempted.clone()).inspect_err(|fault| {
            say(fault);
            self.banner = Some(format!("{}\nThe old code is still running.", fault.without_stack()));
        })?;
        self.banner =
            stale.first().map(|problem| format!("{}\nThe old version is still in use.", problem.message));
        self.banner.iter().for_each(say);
        if self.outputs.saves.is_some() {
            self.choose_save_folder(&self.config());
        }
        (self.options.replay, self.reported) = (None, None);
        self.clear_failure();
        self.deliver(outbox);
        self.follow(false);
        Ok(())
    }

    pub fn clear_failure(&mut self) {
        if self.session.is_some() {
            (self.failure, self.draw_failed, self.step_failed) = (None, false, false);
        }
    }

    fn report(&mut self, fault: Fault) {
        if fault.is_usage {
            self.fatal = Some(fault);
            return;
        }
        if self.reported.replace(fault.clone()).as_ref() != Some(&fault) {
            say(&fault);
        }
        self.failure = Some(fault);
    }

    /// Stops the game on a script error, and writes the replay that leads to it.
    pub(super) fn fail(&mut self, fault: Fault) {
        let is_new = !fault.is_usage && self.reported.as_ref() != Some(&fault);
        self.report(fault);
        if let Some(session) = self.session.as_ref().filter(|_| is_new && self.outputs.saves.is_some())
            && let Ok(replay) = session.replay(session.tick() + u64::from(self.step_failed))
        {
            self.write_crash(&Replay {
                last_alpha: self.failed_alpha.filter(|_| self.draw_failed),
                ..replay
            });
        }
    }

    fn write_crash(&self, replay: &Replay) {
        let flag = if self.options.verify { " --verify" } else { "" };
        match self.outputs.saves.as_ref().map(|folder| crashes::write(folder.path(), replay)) {
            Some(Ok(path)) if self.options.is_packed => {
                say(format_args!("Please send {} to the game's author.", path.display()))
            }
            Some(Ok(path)) => {
                say(format_args!("To see this happen again: gamehost replay {}{flag}", shell_word(&path)))
            }
            Some(Err(problem)) => say(problem),
            None => {}
        }
    }

    pub(super) fn deliver(&mut self, outbox: Outbox) {
        if let Err(fault) = self.outputs.deliver(outbox) {
            self.fatal.get_or_insert(fault);
        }
    }

    /// One live step. `variable_dt` is used if the game's step is variable, and none is recorded.
    pub fn step(&mut self, variable_dt: f64) {
        let Some(session) = &mut self.session else { return };
        if session.newest().config.variable_step && !session.is_in_the_past() && session.next_dt().is_none() {
            session.input(Event::Dt(variable_dt.min(crate::sim::clock::LONGEST_DT)));
        }
        match session.step() {
            Ok(outbox) => {
                let mismatch = self.options.replay.as_ref().and_then(|replay| replay.check(session).err());
                self.fatal = self.fatal.take().or(mismatch);
                self.deliver(outbox);
                self.follow(true);
            }
            Err(fault) => {
                self.step_failed = true;
                self.fail(fault);
            }
        }
    }

    /// Keeps the recording and the GIF up to date.
    fn follow(&mut self, has_stepped: bool) {
        let Some(session) = &self.session else { return };
        if let Some(Err(fault)) = self.recorder.as_mut().map(|recorder| recorder.follow(session)) {
            self.recorder = None;
            self.fatal.get_or_insert(fault);
        }
        let filmed = match (&mut self.gif, &self.options.gif) {
            (Some(gif), _) if has_stepped => gif.follow(session.game(), session.now()),
            (None, Some(path)) => {
                GifWriter::begin(path, session.game(), session.now()).map(|gif| self.gif = Some(gif))
            }
            _ => Ok(()),
        };
        if let Err(fault) = filmed {
            self.draw_failed = !fault.is_usage;
            self.fail(fault);
        }
    }

    /// Says whether there is a frame. What `draw` prints is shown only when `is_live`.
    pub fn draw(&mut self, alpha: f64, scale: f32, is_live: bool) -> bool {
        let Some(session) = self.session.as_ref().filter(|_| !self.draw_failed) else { return false };
        let replay = self.options.replay.as_ref().filter(|replay| replay.end == session.tick());
        let alpha = replay.and_then(|replay| replay.last_alpha).unwrap_or(alpha);
        match session.game().draw(session.now(), alpha, scale) {
            Ok(outbox) if is_live => self.deliver(outbox),
            Ok(_) => {}
            Err(fault) => {
                (self.draw_failed, self.failed_alpha) = (true, Some(alpha));
                if self.failure.is_none() {
                    self.fail(fault);
                }
            }
        }
        !self.draw_failed
    }

    /// Whether the run has come to an end of its own, apart from `--auto-quit-ms`.
    pub fn is_over(&self) -> bool {
        let has_ended = |session: &Session| {
            // Under `--control` or F6, a seek may pass an end that a live step has not reached.
            let is_at = |tick: u64| session.tick() >= tick && !self.paused;
            (session.now().sim.stopped && !self.paused)
                || self.options.ticks.is_some_and(|ticks| is_at(self.first_tick.saturating_add(ticks)))
                || self
                    .options
                    .replay
                    .as_ref()
                    .is_some_and(|replay| is_at(replay.end) && self.failure.is_none())
        };
        self.fatal.is_some() || interrupt::is_requested() || self.session.as_ref().is_some_and(has_ended)
    }

    /// Runs `on_quit` and writes what the flags asked for. Gives the exit status.
    pub fn finish(mut self) -> u8 {
        let mut faults = Vec::new();
        let has_started = self.session.is_some();
        if let Some(session) = self.session.take() {
            if self.failure.is_none() {
                match session.game().quit(session.now()) {
                    Ok(outbox) => self.deliver(outbox),
                    Err(fault) => faults.push(fault),
                }
            }
            faults.extend(self.stopped_early(&session));
            faults.extend(self.write_results(&session).into_iter().filter_map(Result::err));
        }
        if let Some(profile) = &self.recipe.profile {
            say(profile.borrow().report(&self.attempted));
        }
        faults.splice(0..0, self.fatal);
        faults.dedup();
        faults.iter().for_each(say);
        let is_unattended = self.options.has_window && self.options.auto_quit_ms.is_some();
        // A program that drives the game has had its errors as responses.
        let counts_failure = !self.options.control || !has_started || is_unattended;
        let is_showing_error =
            (self.failure.is_some() && counts_failure) || (self.banner.is_some() && is_unattended);
        if is_showing_error { 1 } else { faults.first().map_or(0, Fault::exit_status) }
    }

    fn stopped_early(&self, session: &Session) -> Option<Fault> {
        let replay = self
            .options
            .replay
            .as_ref()
            .filter(|replay| session.now().sim.stopped && session.tick() < replay.end)?;
        Some(replay.mismatch(
            session,
            &format!(
                "the game stopped at tick {}, and the recording goes on to tick {}",
                session.tick(),
                replay.end
            ),
        ))
    }

    fn write_results(&mut self, session: &Session) -> [Result<(), Fault>; 4] {
        let screenshot = self.options.screenshot.as_ref().filter(|_| !self.draw_failed);
        [
            self.recorder.take().map_or(Ok(()), |mut recorder| recorder.finish(session, self.step_failed)),
            self.gif.take().map_or(Ok(()), GifWriter::finish),
            screenshot.map_or(Ok(()), |path| {
                write_png(path, &session.game().picture(session.now())?).map_err(Fault::usage)
            }),
            if self.options.print_world { session.world().and_then(terminal::print) } else { Ok(()) },
        ]
    }
}
