//! One run of a game, whatever drives it: the headless loop, the window or `--control`.

mod command;
mod crashes;
mod ending;
mod loading;
mod messages;
mod observers;
mod options;
mod outputs;
mod questions;
mod room;
mod rooms;
mod state;
mod status;
mod step;
mod suspending;
mod unpacked;
mod volumes;

use std::path::Path;
use std::rc::Rc;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::cancel::Cancel;
use gamehost_engine::base::fault::{Fault, Place};
use gamehost_engine::base::problem::Result;
use gamehost_engine::base::{extras, playground};
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Outbox;
use gamehost_engine::game::sound::PlayerVolumes;
use gamehost_engine::game::{Language, LoadOptions};
use gamehost_engine::sim::input::Event;
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::{Playback, Replay};
use observers::Observer;
use rooms::Rooms;
use unpacked::Unpacked;

use crate::log::Log;
use crate::online::PlainLog;
use crate::save_folder::SaveFolders;
use crate::system::{System, would_replace};

pub use command::{Answer, Command};
pub use options::RunOptions;
pub use outputs::{Outputs, Tripwire};
pub use questions::{Question, WorldPlace, first_word};
pub use state::{Field, State, raw};
pub use status::{Cause, Status};
pub use step::StepError;

pub struct Run {
    pub system: &'static dyn System,
    pub log: Rc<dyn Log>,
    pub options: RunOptions,
    /// Nothing until the game has loaded and `init` has succeeded.
    pub session: Option<Session>,
    pub status: Status,
    /// Why the last save is not the code that is running.
    pub banner: Option<String>,
    /// What stopped the last reload, if that failed.
    pub refused_reload: Option<Fault>,
    /// The number of the last call to draw, while a frame is being built up.
    pub(crate) last_call: Option<u32>,
    /// The files of the last attempt to load, whether or not it worked.
    pub(crate) attempted: Rc<Assets>,
    pub(crate) outputs: Outputs,
    /// The events of `--input`.
    pub(crate) scripted: Vec<(u64, Event)>,
    /// The replay that is playing, until a reload or new input takes over.
    pub(crate) playback: Option<Playback>,
    pub(crate) rooms: Rooms,
    plain_log: Rc<PlainLog>,
    load_options: LoadOptions,
    save_folders: Rc<SaveFolders>,
    unpacked: Unpacked,
    player_volumes: PlayerVolumes,
    observers: Vec<Observer>,
    /// The last error that was shown. Seeking to and fro meets it again and again, and it is said only once.
    reported: Option<Fault>,
    /// What ends the run, in a window too: an output that cannot be written, or a replay that no longer matches.
    fatal: Option<Fault>,
}

impl Run {
    /// Loads and starts the game. A script error is reported, and left in `status`.
    pub fn new(
        system: &'static dyn System,
        log: Rc<dyn Log>,
        mut load_options: LoadOptions,
        mut options: RunOptions,
    ) -> Self {
        // Small enough to read out, and for a script's numbers.
        options.seed = options.seed.or_else(|| options.has_window.then(|| system.random_number() >> 32));
        let plain_log = Rc::new(PlainLog::new(log));
        let log: Rc<dyn Log> = plain_log.clone();
        let mut outputs = Outputs::new(log.clone());
        outputs.prints_to_stderr = options.print_world || options.control;
        outputs.for_window = options.has_window.then(Outbox::new);
        outputs.heard = options.wav.is_some().then(Outbox::new);
        outputs.shows_notes = !options.is_packed;
        outputs.transcript = options.control.then(Default::default);
        outputs.says_warnings = !options.is_packed || options.verify;
        outputs.messages = (options.control || options.outbox.is_some()).then(Vec::new);
        if let Some(replay) = &options.replay {
            load_options.rules = replay.config.clone();
        }
        // A player has no use for warnings, and no way to go back.
        if !outputs.says_warnings
            && !options.control
            && options.online.as_ref().is_none_or(|it| it.start.is_none())
        {
            load_options.warnings = None;
        }
        let mut run = Self {
            session: None,
            status: if options.control { Status::Paused } else { Status::Playing },
            banner: None,
            refused_reload: None,
            last_call: None,
            attempted: load_options.assets(),
            outputs,
            scripted: Vec::new(),
            save_folders: SaveFolders::new(system, load_options.location.clone(), options.save_dir.clone())
                .into(),
            unpacked: Unpacked::default(),
            player_volumes: PlayerVolumes::default(),
            observers: Observer::for_options(&options),
            reported: None,
            playback: options.replay.clone().map(Playback::from),
            fatal: None,
            rooms: Rooms::default(),
            plain_log,
            system,
            log,
            load_options,
            options,
        };
        if run.only_visits() {
            run.enter_first_room();
        } else {
            let _ = run.reload();
        }
        run
    }

    pub fn cancel(&self) -> &Cancel {
        &self.load_options.time_limit.cancel
    }

    pub fn name(&self) -> &str {
        self.session.as_ref().map_or(&self.load_options.location.name, |it| &it.game().options.location.name)
    }

    pub fn language(&self) -> &'static Language {
        self.session.as_ref().map_or(self.load_options.location.language, |it| it.game().language())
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
    pub fn check_output(&self, output: &Path) -> Result<()> {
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

    pub fn take_fatal_error(&mut self) -> Option<Fault> {
        self.fatal.take()
    }

    pub fn clear_failure(&mut self) {
        if self.session.is_some() {
            self.status.recover();
        }
    }

    fn say_warnings(&mut self) {
        if let Some(warnings) = self.load_options.warnings.as_ref().filter(|_| self.outputs.says_warnings) {
            self.outputs.warn(warnings.take());
        }
    }

    fn say_fault(&mut self, fault: &Fault) {
        self.outputs.print_before(fault);
        // The playground shows it for as long as it is true, which a line of the log would outlast.
        if !playground::is_linked() {
            self.log.say(fault);
        }
    }

    /// Says whether it is a script error that has not just been shown.
    fn report(&mut self, fault: Fault, cause: Cause) -> bool {
        self.say_warnings();
        if fault.is_usage {
            self.fatal = Some(fault);
            return false;
        }
        let is_new = self.reported.replace(fault.clone()).as_ref() != Some(&fault);
        if is_new {
            self.say_fault(&fault);
        }
        self.status.fail(fault, cause);
        is_new
    }

    /// Stops the game on a script error, and writes the replay that leads to it.
    pub(crate) fn fail(&mut self, fault: Fault, cause: Cause) {
        if self.report(fault, cause)
            && self.outputs.saves.is_some()
            && let Some(session) = &self.session
            && let Ok(replay) = session.replay(session.tick() + u64::from(cause == Cause::NextStep))
        {
            let last_alpha = if let Cause::Draw { alpha } = cause { Some(alpha) } else { None };
            self.write_crash(&Replay { last_alpha, ..replay });
        }
    }

    pub(crate) fn deliver(&mut self, outbox: Outbox) {
        self.say_warnings();
        if let Err(fault) = self.outputs.deliver(outbox) {
            self.fatal.get_or_insert(fault);
        }
        self.follow_up();
    }

    fn follow_up(&mut self) {
        if let Some(session) = self.session.as_ref().filter(|_| !self.options.is_packed) {
            let _ = self.outputs.deliver(self.unpacked.new_warnings(self.system, session.newest()));
        }
        // The step has succeeded, so the game goes on.
        for problem in std::mem::take(&mut self.outputs.failed_calls) {
            let fault = self.attempted.fault(&Place::new(&self.load_options.location.main, None), problem);
            self.log.say(&fault);
            self.banner = Some(fault.to_string());
        }
        // A driver's come after `ready`, and before the response that they belong to.
        if !self.options.control {
            self.pass_on_messages();
        }
    }

    /// One live step. `variable_dt` is used if the game's step is variable, and none is recorded.
    pub fn step(&mut self, variable_dt: f64) {
        self.receive_messages();
        if self.is_online() {
            return self.step_in_room();
        }
        let Some(session) = &mut self.session else { return };
        session.offer_dt(variable_dt);
        match self.outputs.step(session, self.playback.as_ref()) {
            Ok(()) => {}
            Err(StepError::After(fault)) => _ = self.fatal.get_or_insert(fault),
            Err(StepError::Failed(fault)) => return self.fail(fault, Cause::NextStep),
        }
        if std::mem::take(&mut self.outputs.has_tripped) {
            self.status.set_paused(true);
        }
        self.follow_up();
        self.follow(true);
        self.act_on_room_requests();
    }

    fn follow(&mut self, has_stepped: bool) {
        let Some(session) = &self.session else { return };
        let mut draw_fault = None;
        let mut heard = self.outputs.heard.as_mut().map(std::mem::take).unwrap_or_default();
        self.observers.retain_mut(|observer| {
            match observer.follow(self.system, session, has_stepped, &mut heard) {
                Ok(()) => true,
                // Only a GIF calls `draw`, whose error is the game's own.
                Err(fault) if matches!(observer, Observer::Gif(..)) && !fault.is_usage => {
                    draw_fault = Some(session.explain(fault));
                    true
                }
                Err(fault) => {
                    self.fatal.get_or_insert(fault);
                    false
                }
            }
        });
        if let Some(fault) = draw_fault {
            self.fail(fault, Cause::Draw { alpha: 0.0 });
        }
    }

    /// Says whether there is a frame. What `draw` prints is shown only when `is_live`.
    pub fn draw(&mut self, alpha: f64, scale: f32, is_live: bool) -> bool {
        let Some(session) = self.session.as_ref().filter(|_| self.status.can_draw()) else { return false };
        let replay = self.playback.as_ref().filter(|replay| replay.end == session.tick());
        let alpha = replay.and_then(|replay| replay.last_alpha).unwrap_or(alpha);
        self.show_room_to_game();
        let drawn = match self.last_call.filter(|_| extras::are_linked()) {
            Some(last) => session.game().draw_up_to(session.now(), scale, last).map(|_| Outbox::new()),
            None => session.game().draw(self.shown(session), alpha, scale),
        };
        match drawn {
            Ok(outbox) if is_live => self.deliver(outbox),
            Ok(_) => {}
            Err(fault) => match &mut self.status {
                Status::Failed(earlier) => earlier.can_draw = false,
                _ => self.fail(session.explain(fault), Cause::Draw { alpha }),
            },
        }
        self.status.can_draw()
    }

    /// Whether the run has come to an end of its own, apart from `--auto-quit-ms`.
    pub fn is_over(&self) -> bool {
        let has_ended = |session: &Session| {
            let replay = self.playback.as_ref().filter(|_| self.status.fault().is_none());
            // Online, `--ticks` is a tick of the room's.
            let first = if self.is_online() { 0 } else { session.first_tick() };
            let is_in_room = !self.is_online() || self.rooms.has_opened;
            // Under `--control` or F6, a seek may pass an end that a live step has not reached.
            is_in_room
                && !self.status.is_paused()
                && (session.now().sim.run.stopped
                    || self.options.ticks.is_some_and(|ticks| session.tick() - first >= ticks)
                    || replay.is_some_and(|replay| session.tick() >= replay.end))
        };
        self.fatal.is_some()
            || self.rooms.has_left
            || self.cancel().is_requested()
            || self.session.as_ref().is_some_and(has_ended)
    }
}
