//! Loading a run's game, at its start and at each reload.

use std::rc::Rc;

use gamehost_engine::assets::{Assets, content_hash};
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::limits::INPUT_FILE_BYTES;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::config::Config;
use gamehost_engine::game::{GameCode, Given};
use gamehost_engine::sim::input::{Event, script};
use gamehost_engine::timeline::Session;
use gamehost_engine::timeline::replay::{Origin, Replay};

use super::{Cause, Run};
use crate::save_folder::read_at_start;

impl Run {
    fn start(&mut self) -> Result<(), Fault> {
        self.attempted = self.load_options.assets();
        let (game, loaded) = GameCode::load(&self.load_options, self.attempted.clone())?;
        self.deliver(loaded);
        // A room that it starts in is given them instead.
        let is_for_room = self.start_option().is_some();
        self.scripted =
            self.scripted_input(&game).map(|script| if is_for_room { Vec::new() } else { script })?;
        let origin = self.origin(&game);
        let world = self.options.world.clone().filter(|_| self.options.replay.is_none());
        let (mut session, started) =
            Session::start_with(game.clone(), &origin, Given { world: world.as_ref(), scene: None })
                .inspect_err(|fault| {
                    self.report(fault.clone(), Cause::Elsewhere);
                    self.write_crash(&Replay::new(&game, origin.clone()));
                })?;
        for output in self.observers.iter().filter_map(|observer| observer.output()) {
            self.check_output(output).map_err(Fault::usage)?;
        }
        session.verify = self.options.verify;
        if self.outputs.saves.is_some() && self.options.save_dir.is_none() {
            let (folders, log) = (self.save_folders.clone(), self.log.clone());
            session.read_saves = Some(Box::new(move |config| folders.read_for_new_id(config, &*log)));
        }
        session.schedule(
            self.options
                .replay
                .iter()
                .flat_map(|replay| replay.events.iter().cloned())
                .chain(self.scripted.iter().cloned()),
        );
        self.deliver(started);
        if let Some(playback) = &self.playback {
            let shown_from = (self.outputs.check_playback(&session, Some(playback)))
                .and_then(|()| session.seek(playback.show_from.clamp(session.tick(), playback.end)));
            self.fatal = self.fatal.take().or(shown_from.err());
        }
        self.session = Some(session);
        Ok(())
    }

    pub(super) fn scripted_input(&self, game: &GameCode) -> Result<Vec<(u64, Event)>, Fault> {
        let Some(path) = &self.options.input else { return Ok(Vec::new()) };
        let bytes = self.system.read(path, INPUT_FILE_BYTES).map_err(|problem| {
            Fault::in_file(path, None, problem.hint("give a text file with lines such as `10 down right`"))
        })?;
        script::parse_with_keyboards(&bytes, |keyboard| game.config.actions_on(keyboard))
            .map_err(|(line, problem)| Fault::in_file(path, Some(line), problem))
    }

    /// Also chooses the save folder, which depends on the game's `config`.
    fn origin(&mut self, game: &GameCode) -> Origin {
        if let Some(replay) = &self.options.replay {
            return replay.origin.clone();
        }
        self.choose_save_folder(&game.config);
        let mut saves = read_at_start(self.outputs.saves.as_ref(), game, &*self.log);
        saves.extend(self.options.saves.clone());
        Origin::Init { seed: self.options.seed.unwrap_or(0), saves: saves.into() }
    }

    /// Goes on saving, if this run does, in the folder of the game with this `config`.
    pub(crate) fn follow_id(&mut self, config: &Config) {
        if self.outputs.saves.is_some() {
            self.choose_save_folder(config);
        }
    }

    pub(super) fn choose_save_folder(&mut self, config: &Config) {
        let keeps_saves = self.options.has_window || self.options.save_dir.is_some();
        let folder = || match self.rooms.is_downloaded {
            true => self.save_folders.for_download(config, !self.only_visits()),
            false => self.save_folders.for_config(config),
        };
        self.outputs.save_in(keeps_saves.then(folder).flatten());
    }

    /// Since the last attempt to load them.
    pub(super) fn has_changed_files(&self) -> bool {
        let now = Assets::new(self.attempted.source().clone());
        let hash_now = |path: &str| now.find(path).ok().flatten().map(|bytes| content_hash(&bytes));
        self.attempted.hashes().into_iter().any(|(path, hash)| hash_now(&path) != hash)
    }

    /// Loads the files as they are now. If that fails, the old code goes on under a banner. A page that hosts
    /// does it a few frames later, once its room has settled.
    pub fn reload(&mut self) -> Result<(), Fault> {
        let deadline = self.rooms.reload_by.take();
        self.check_not_guest()?;
        if self.only_visits() {
            return Err(Fault::usage(Problem::new("this game is a room's, and the room has ended")));
        }
        if self.is_online() && self.status.is_playing() && !self.settle_for_reload(deadline) {
            return Ok(());
        }
        let Some(session) = &mut self.session else {
            self.status.recover();
            self.reported = None;
            self.start().inspect_err(|fault| _ = self.report(fault.clone(), Cause::Elsewhere))?;
            self.follow(false);
            self.enter_first_room();
            return Ok(());
        };
        let (assets, stale) = session.newest().assets().refreshed();
        self.attempted = Rc::new(assets);
        self.refused_reload = None;
        let failed_at = session.tick();
        if let Some(tick) = self.status.fault().and_then(|fault| fault.last_good_tick) {
            let _ = session.seek(tick);
        }
        let reloaded = session.reload(self.attempted.clone());
        if reloaded.is_err() && session.tick() != failed_at {
            let _ = session.seek(failed_at);
        }
        let game = session.newest().clone();
        let outbox = reloaded.inspect_err(|fault| {
            self.refused_reload = Some(fault.clone());
            self.say_fault(fault);
            self.banner = Some(format!("{}\nThe old code is still running.", fault.without_stack()));
        })?;
        self.banner =
            stale.first().map(|problem| format!("{}\nThe old version is still in use.", problem.message));
        if let Some(banner) = &self.banner {
            self.log.say(banner);
        }
        self.follow_id(&game.config);
        self.outputs.note_code(&game);
        (self.playback, self.reported) = (None, None);
        self.clear_failure();
        self.deliver(outbox);
        self.follow(false);
        Ok(())
    }
}
