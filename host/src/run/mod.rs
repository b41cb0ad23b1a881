//! One run of a game, whatever drives it: the headless loop, the window or `--control`.

mod crashes;
mod ending;
mod loading;
mod outputs;
mod recorder;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::game::{HiddenState, LoadOptions};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::Replay;
use outputs::Outputs;
use recorder::Recorder;

use crate::capture::GifWriter;
use crate::log::Log;
use crate::shell::shell_word;
use crate::system::{System, would_replace};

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
    /// Apart from `replay`, which a reload clears.
    pub replay_file: Option<PathBuf>,
}

impl RunOptions {
    fn output_files(&self) -> impl Iterator<Item = &Path> {
        [&self.screenshot, &self.gif, &self.record].into_iter().filter_map(Option::as_deref)
    }
}

pub struct Run {
    pub system: &'static dyn System,
    pub log: Rc<dyn Log>,
    pub options: RunOptions,
    /// Nothing until the game has loaded and `init` has succeeded.
    pub session: Option<Session>,
    /// The script error that has stopped the game.
    pub failure: Option<Fault>,
    /// Why the last save is not the code that is running.
    pub banner: Option<String>,
    pub paused: bool,
    /// The files of the last attempt to load, whether or not it worked.
    pub(crate) attempted: Rc<Assets>,
    pub(crate) outputs: Outputs,
    pub(crate) draw_failed: bool,
    pub(crate) step_failed: bool,
    /// The last error that was shown. Seeking to and fro meets it again and again, and it is said only once.
    reported: Option<Fault>,
    /// The alpha at which `draw` last failed.
    failed_alpha: Option<f64>,
    /// The events of `--input`.
    pub(crate) scripted: Vec<(u64, Event)>,
    /// What ends the run, in a window too: an output that cannot be written, or a replay that no longer matches.
    fatal: Option<Fault>,
    load_options: LoadOptions,
    seed: u64,
    first_tick: u64,
    recorder: Option<Recorder>,
    gif: Option<GifWriter>,
}

impl Run {
    /// Loads and starts the game. A script error is reported, and left in `failure`.
    pub fn new(
        system: &'static dyn System,
        log: Rc<dyn Log>,
        mut load_options: LoadOptions,
        options: RunOptions,
    ) -> Self {
        // Small enough to read out, and for a script's numbers.
        let random_seed = || system.random_number() >> 32;
        let mut outputs = Outputs::new(log.clone());
        outputs.prints_to_stderr = options.print_world || options.control;
        outputs.for_window = options.has_window.then(Outbox::new);
        if let Some(replay) = &options.replay {
            (load_options.rules, load_options.maths) = (replay.config.clone(), replay.maths);
        }
        if options.verify || (options.has_window && !options.is_packed) {
            load_options.hidden_state = Some(HiddenState::default());
        }
        let mut run = Self {
            system,
            log,
            session: None,
            failure: None,
            banner: None,
            paused: options.control,
            attempted: load_options.assets(),
            outputs,
            draw_failed: false,
            step_failed: false,
            reported: None,
            failed_alpha: None,
            scripted: Vec::new(),
            fatal: None,
            seed: options.seed.unwrap_or_else(|| if options.has_window { random_seed() } else { 0 }),
            first_tick: 0,
            recorder: options.record.clone().map(|path| Recorder::new(system, path)),
            gif: None,
            load_options,
            options,
        };
        let _ = run.reload();
        run
    }

    pub fn cancel(&self) -> &Cancel {
        &self.load_options.time_limit.cancel
    }

    pub fn name(&self) -> &str {
        &self.load_options.location.name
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

    /// Refuses to write `output` over a file that this run depends on.
    pub(crate) fn check_output(&self, output: &Path) -> Result<()> {
        let folder = self.load_options.location.source.folder();
        let game_files = self.assets().hashes().into_iter().filter_map(|(path, _)| Some(folder?.join(path)));
        let mut sources = (game_files.map(|file| (file, "one of the game's files")))
            .chain(self.options.input.clone().map(|file| (file, "the input file")))
            .chain(self.options.replay_file.clone().map(|file| (file, "the replay that is being played")));
        match sources.find(|(file, _)| self.system.is_same_file(file, output)) {
            Some((_, what)) => Err(would_replace(output, what)),
            None => Ok(()),
        }
    }

    pub fn has_fatal_error(&self) -> bool {
        self.fatal.is_some()
    }

    pub fn clear_failure(&mut self) {
        if self.session.is_some() {
            (self.failure, self.draw_failed, self.step_failed) = (None, false, false);
        }
    }

    fn warn_of_hidden_state(&self) {
        if let Some(hidden_state) = &self.load_options.hidden_state {
            hidden_state.take_warnings().iter().for_each(|line| self.log.say(line));
        }
    }

    fn report(&mut self, fault: Fault) {
        self.warn_of_hidden_state();
        if fault.is_usage {
            self.fatal = Some(fault);
            return;
        }
        if self.reported.replace(fault.clone()).as_ref() != Some(&fault) {
            self.log.say(&fault);
        }
        self.failure = Some(fault);
    }

    /// Stops the game on a script error, and writes the replay that leads to it.
    pub(crate) fn fail(&mut self, fault: Fault) {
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
        match self.outputs.saves.as_ref().map(|folder| crashes::write(self.system, folder.path(), replay)) {
            Some(Ok(path)) if self.options.is_packed => {
                self.log.say(&format_args!("Please send {} to the game's author.", path.display()))
            }
            Some(Ok(path)) => self
                .log
                .say(&format_args!("To see this happen again: gamehost replay {}{flag}", shell_word(&path))),
            Some(Err(problem)) => self.log.say(&problem),
            None => {}
        }
    }

    pub(crate) fn deliver(&mut self, outbox: Outbox) {
        self.warn_of_hidden_state();
        if let Err(fault) = self.outputs.deliver(outbox) {
            self.fatal.get_or_insert(fault);
        }
    }

    /// One live step. `variable_dt` is used if the game's step is variable, and none is recorded.
    pub fn step(&mut self, variable_dt: f64) {
        let Some(session) = &mut self.session else { return };
        if session.newest().config.variable_step && !session.is_in_the_past() && session.next_dt().is_none() {
            session.input(Event::Dt(variable_dt.min(gamehost_engine::sim::clock::LONGEST_DT)));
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
            (None, Some(path)) => GifWriter::begin(self.system, path, session.game(), session.now())
                .map(|gif| self.gif = Some(gif)),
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
            (session.now().sim.run.stopped && !self.paused)
                || self.options.ticks.is_some_and(|ticks| is_at(self.first_tick.saturating_add(ticks)))
                || self
                    .options
                    .replay
                    .as_ref()
                    .is_some_and(|replay| is_at(replay.end) && self.failure.is_none())
        };
        self.fatal.is_some() || self.cancel().is_requested() || self.session.as_ref().is_some_and(has_ended)
    }
}
