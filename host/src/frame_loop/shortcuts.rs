//! What the development keys do. None of them reaches the game.

use std::path::{Path, PathBuf};

use gamehost_engine::base::extras;
use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::playground::worded;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::sim::input::{Button, Event};
use gamehost_engine::timeline::Session;

use super::FrameLoop;
use crate::capture::{GifWriter, write_png};
use crate::overlay::Reaction;
use crate::replay_files;
use crate::run::{Cause, Command};
use crate::save_folder::safe_file_name;
use crate::system::System;

const LOOP_SECONDS: f64 = 3.0;
const CLIP_SECONDS: f64 = 10.0;

impl FrameLoop<'_> {
    /// Says whether the event was for the host rather than the game.
    pub(super) fn use_as_shortcut(&mut self, event: &Event) -> bool {
        let is_packed = self.run.options.is_packed;
        if let Event::Down(Button::Key(key)) | Event::Up(Button::Key(key)) = event
            && (*key == "f11" || (!is_packed && Button::Key(key).is_development_key()))
        {
            match event {
                Event::Down(_) if *key == "f11" => {
                    self.screen.apply(Effect::SetFullscreen(!self.screen.is_fullscreen()))
                }
                Event::Down(_) if extras::are_linked() => self.perform(key),
                _ => {}
            }
            return true;
        }
        // A packed game has none of the rest.
        if is_packed || !extras::are_linked() {
            return false;
        }
        match self.overlay.react(event, self.run) {
            Reaction::Ignored => return false,
            Reaction::Used => {}
            Reaction::Seek(tick) => self.seek(tick),
            Reaction::Ask(question) => self.ask(question),
            Reaction::Pick(device) => {
                self.pick(device);
                return !self.run.options.listens_while_paused;
            }
            Reaction::Line(line) => {
                if self.overlay.console.run(line, self.run) {
                    self.take_input_now();
                }
            }
        }
        true
    }

    pub(super) fn repeat_shortcut(&mut self, key: Button) {
        if matches!(key, Button::Key("f7" | "f8" | "backspace" | "left" | "right")) {
            self.use_as_shortcut(&Event::Down(key));
        }
    }

    fn perform(&mut self, key: &str) {
        let system = self.run.system;
        match key {
            "f2" | "f3" | "f6" if self.run.session.is_none() => {}
            "f5" | "f6" | "f7" | "f8" | "f10" if let Err(refusal) = self.run.check_not_guest() => {
                self.overlay.toast(&refusal.headline(), self.screen.now())
            }
            "f10" if self.run.is_online() => {
                self.overlay.toast("A loop plays only offline", self.screen.now())
            }
            "f1" => self.overlay.shows_help ^= true,
            "f2" => {
                self.overlay.toggle_inspector();
                self.release_everything();
            }
            "f3" => self.overlay.shows_metrics ^= true,
            "f5" => self.restart(),
            "f6" => self.run.status.set_paused(!self.run.status.is_paused()),
            "f7" | "f8" => self.nudge(key == "f8"),
            "f9" => {
                let next_step_failed = self.run.status.next_step_fails();
                self.save("gif", |session, path| save_clip(system, session, path, next_step_failed));
            }
            "f10" => self.toggle_loop(),
            _ => self.save("png", |session, path| {
                write_png(system, path, &session.game().picture(session.now())?).map_err(Fault::usage)?;
                Ok(path.display().to_string())
            }),
        }
    }

    /// An assignment is input for the next step, so a game that is stopped takes that step now.
    fn take_input_now(&mut self) {
        let Some(session) = &self.run.session else { return };
        let dt = 1.0 / session.now().sim.clock.rate();
        self.looped = None;
        if !self.run.status.is_playing() {
            self.run.clear_failure();
            self.step(dt);
        }
    }

    fn restart(&mut self) {
        if self.run.perform(Command::Input { event: Event::Restart.to_string() }).is_err() {
            return drop(self.run.reload());
        }
        self.looped = None;
        self.run.clear_failure();
        self.step(0.0);
    }

    /// One tick back or forward. Past the end of what is recorded, forward is a live step.
    fn nudge(&mut self, is_forward: bool) {
        let Some(session) = &self.run.session else { return };
        self.run.status.set_paused(true);
        match is_forward {
            false => self.seek(session.tick().saturating_sub(1)),
            true if session.is_in_the_past() => self.seek(session.tick() + 1),
            true if self.run.status.fault().is_none() => self.step(1.0 / session.now().sim.clock.rate()),
            true => {}
        }
    }

    pub(super) fn seek(&mut self, tick: u64) {
        let Some(session) = &mut self.run.session else { return };
        match session.seek(tick.max(*session.recorded().start())) {
            Ok(()) => self.run.clear_failure(),
            Err(fault) => {
                // Stopping just before the step that fails shows where it is, and lets a crash replay reach it.
                let is_just_before = fault.step.is_some_and(|tick| session.seek(tick - 1).is_ok());
                let fault = if is_just_before { session.explain(fault) } else { fault };
                self.run.fail(fault, if is_just_before { Cause::NextStep } else { Cause::Elsewhere });
            }
        }
        self.screen.apply(Effect::Restarted);
    }

    fn toggle_loop(&mut self) {
        let Some(session) = &self.run.session else { return };
        let (first, last) = (ticks_before(session, LOOP_SECONDS), session.tick());
        if self.looped.take().is_none() && first < last {
            self.looped = Some((first, last));
            self.run.status.set_paused(false);
            self.seek(first);
        }
    }

    /// Writes a file named after the game, in the current folder, and says where it is.
    fn save(&mut self, extension: &str, write: impl Fn(&mut Session, &Path) -> Result<String, Fault>) {
        let name = safe_file_name(self.run.name());
        let Some(session) = &mut self.run.session else { return };
        let is_free = |path: &PathBuf| {
            let exists = |path: &Path| self.run.system.kind(path).is_some();
            !exists(path) && (extension == "png" || !exists(&path.with_extension("replay")))
        };
        let path = (1..)
            .map(|number| PathBuf::from(format!("{name}-{number}.{extension}")))
            .find(is_free)
            .unwrap_or_default();
        let done = worded("Saved", "Downloaded");
        let news =
            write(session, &path).map_or_else(|fault| fault.headline(), |files| format!("{done} {files}"));
        self.run.log.say(&news);
        self.overlay.toast(&news, self.screen.now());
    }
}

fn ticks_before(session: &Session, seconds: f64) -> u64 {
    let ticks = (seconds * session.now().sim.clock.rate()).round() as u64;
    session.tick().saturating_sub(ticks).max(*session.recorded().start())
}

fn save_clip(
    system: &dyn System,
    session: &mut Session,
    gif_path: &Path,
    next_step_failed: bool,
) -> Result<String, Fault> {
    let (first, last) = (ticks_before(session, CLIP_SECONDS), session.tick());
    let replay_path = gif_path.with_extension("replay");
    let mut replay = session.replay(last + u64::from(next_step_failed))?;
    replay.show_from = first;
    replay_files::write(system, &replay_path, &replay).map_err(Fault::usage)?;
    let mut film = || {
        session.seek(first)?;
        let mut gif = GifWriter::begin(system, gif_path, session.game(), session.now())?;
        for tick in first + 1..=last {
            session.seek(tick)?;
            gif.follow(session.game(), session.now())?;
        }
        gif.finish()
    };
    let filmed = film();
    session.seek(last).and(filmed)?;
    let caveat = if replay.origin.tick() > first { ", which starts at the last reload" } else { "" };
    Ok(format!("{} and {}{caveat}", gif_path.display(), replay_path.display()))
}
