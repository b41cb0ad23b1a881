//! The loop with a window. A frame: poll events, reload, run the steps that are due, draw, present, wait.

mod devices;
mod marks;
mod pausing;
mod questions;
mod shortcuts;
mod touching;

use std::rc::Rc;
use std::time::Duration;

use gamehost_engine::draw::Painter;
use gamehost_engine::game::Listening;
use gamehost_engine::game::config::Config;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::sim::input::Labels;
use gamehost_engine::sim::menus::Mode;
pub use marks::Marks;
use pausing::Pausing;
use touching::Touching;

use crate::accumulator::{Accumulator, Due};
use crate::control::Driver;
use crate::metrics::{FrameTimes, Metrics};
use crate::overlay::{Overlay, RELOADED};
use crate::run::Run;
use crate::screen::{Screen, ScreenEvent, TextInput};
use crate::seats::Seats;
use crate::system::FileWatcher;

const DEFAULT_FPS: f64 = 60.0;
/// With vsync, the loop wakes this far through a frame: early enough to make the next one, and late enough that the
/// CPU stays idle if vsync stops waiting.
const VSYNC_WAKE: f64 = 0.9;
/// Some systems block in `present` for a second at a time when a window is covered, and send no event about it.
const STALLED_PRESENT: f64 = 0.4;

pub struct FrameLoop<'a> {
    run: &'a mut Run,
    screen: &'a mut dyn Screen,
    overlay: Overlay,
    /// The ticks that F10 plays over and over.
    looped: Option<(u64, u64)>,
    control: Option<Box<dyn Driver + 'a>>,
    watcher: Option<Box<dyn FileWatcher>>,
    watched_files: usize,
    accumulator: Accumulator,
    metrics: Metrics,
    /// What the window has been set up for.
    config: Rc<Config>,
    fps: Option<u32>,
    /// The devices as they really are, which the game lags behind while it is paused or replaying.
    seats: Seats,
    is_game_behind_devices: bool,
    labels: Rc<Labels>,
    /// As of the last frame's steps.
    listening: Listening,
    pausing: Pausing,
    touching: Touching,
    text_input: TextInput,
    is_visible: bool,
    is_focused: bool,
    stalled_presents: u32,
    first_frame: Option<f64>,
    last_frame: Option<f64>,
    wake_at: f64,
}

impl<'a> FrameLoop<'a> {
    /// `screen` has been opened for `run.config()`.
    pub fn new(run: &'a mut Run, screen: &'a mut dyn Screen, control: Option<Box<dyn Driver + 'a>>) -> Self {
        let config = run.config();
        Self {
            overlay: Overlay::new(run.options.metrics || config.show_metrics),
            looped: None,
            control,
            watcher: run
                .attempted
                .source()
                .folder()
                .filter(|_| !run.options.no_reload)
                .map(|folder| run.system.watch(folder)),
            watched_files: 0,
            accumulator: Accumulator::default(),
            metrics: Metrics::default(),
            fps: config.fps,
            seats: Seats::new(&config),
            config,
            is_game_behind_devices: false,
            labels: Rc::default(),
            listening: Listening::default(),
            pausing: Pausing::default(),
            touching: Touching::default(),
            text_input: TextInput::Off,
            is_visible: true,
            is_focused: true,
            stalled_presents: 0,
            first_frame: None,
            last_frame: None,
            wake_at: 0.0,
            run,
            screen,
        }
    }

    pub fn run(&self) -> &Run {
        self.run
    }

    pub fn run_mut(&mut self) -> &mut Run {
        self.run
    }

    /// After a time with no frames, which is not to be caught up with.
    pub fn forget_last_frame(&mut self) {
        self.last_frame = None;
    }

    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// Runs one frame and waits until the next is due. Says whether there should be another.
    pub fn frame(&mut self) -> bool {
        let goes_on = self.show_frame();
        if goes_on {
            self.wait();
        }
        goes_on
    }

    pub fn show_frame(&mut self) -> bool {
        let started = self.screen.now();
        let mut times = FrameTimes {
            interval: self.last_frame.replace(started).map_or(0.0, |last| started - last),
            ..Default::default()
        };
        let mut is_open = true;
        for event in self.screen.poll() {
            is_open &= event != ScreenEvent::Close;
            self.handle(event);
        }
        is_open &= self.control.as_mut().is_none_or(|control| control.serve(self.run, Duration::ZERO));
        self.reload_if_changed(started);
        self.follow_seating();
        self.follow_pause_menu();

        let mut lap_start = self.screen.now();
        let mut lap = |screen: &dyn Screen| {
            let now = screen.now();
            now - std::mem::replace(&mut lap_start, now)
        };
        times.steps = self.run_due_steps(times.interval);
        times.steps += self.follow_room(times.interval, started);
        self.follow_game();
        times.tick = lap(self.screen);
        if self.is_visible && self.stalled_presents < 2 {
            let has_frame = self.draw();
            times.draw = lap(self.screen);
            self.present(has_frame);
            times.present = lap(self.screen);
            let has_stalled = times.present > STALLED_PRESENT && self.screen.has_vsync() && !self.is_focused;
            self.stalled_presents = if has_stalled { self.stalled_presents + 1 } else { 0 };
        }
        if let Some(session) = self.run.session.as_ref().filter(|_| times.steps > 0) {
            self.metrics.note_pace(session, &times);
        }
        self.metrics.record(times);

        let shown_for = self.screen.now() - *self.first_frame.get_or_insert(self.screen.now());
        let options = &self.run.options;
        let is_time_up =
            options.auto_quit_ms.is_some_and(|milliseconds| shown_for * 1000.0 >= milliseconds as f64);
        // Steps that an error has stopped will never add up to `--ticks`, and only a debugger has somebody to mend it.
        let is_stuck = self.run.status.fault().is_some()
            && options.ticks.is_some()
            && options.auto_quit_ms.is_none()
            && self.run.outputs.tripwire.is_none();
        is_open && !self.pausing.has_quit && !is_time_up && !is_stuck && !self.run.is_over()
    }

    fn handle(&mut self, event: ScreenEvent) {
        self.stalled_presents = 0;
        match event {
            ScreenEvent::Input(event) if !self.use_as_shortcut(&event) => self.pass_on(event),
            ScreenEvent::Finger => self.touching.is_in_use = true,
            ScreenEvent::KeyRepeat(key) => self.repeat_shortcut(key),
            ScreenEvent::KeyLabel(key, typed) => _ = Rc::make_mut(&mut self.labels).keys.insert(key, typed),
            ScreenEvent::PadConnected(pad, maker) => {
                _ = Rc::make_mut(&mut self.labels).pads.insert(pad, maker)
            }
            ScreenEvent::PadDisconnected(pad) => self.unplug(pad),
            ScreenEvent::Visible(is_visible) => self.is_visible = is_visible,
            ScreenEvent::Focus(is_focused) => {
                self.is_focused = is_focused;
                if !is_focused {
                    self.release_everything();
                }
            }
            ScreenEvent::Input(_) | ScreenEvent::Close => {}
        }
    }

    fn reload_if_changed(&mut self, now: f64) {
        let Some(watcher) = &mut self.watcher else { return };
        let in_use = self.run.assets();
        if std::mem::replace(&mut self.watched_files, in_use.file_count()) != in_use.file_count() {
            watcher.include(in_use);
        }
        if watcher.has_changes(now) && !self.run.is_guest() {
            if self.run.reload().is_ok() {
                self.overlay.toast(RELOADED, now);
            }
            watcher.include(&self.run.attempted);
        }
    }

    fn run_due_steps(&mut self, seconds: f64) -> u32 {
        let is_due = self.run.status.is_playing() && !self.run.is_online() && !self.is_held_by_menu();
        let Some(session) = self.run.session.as_ref().filter(|_| is_due) else { return 0 };
        let variable_dt = seconds * session.now().sim.clock.scale;
        let Due { steps, dropped_seconds } = self.accumulator.due(session, seconds);
        self.metrics.dropped_seconds += dropped_seconds;
        let mut done = 0;
        while done < steps && !self.run.is_online() && self.run.status.is_playing() && !self.run.is_over() {
            self.step(variable_dt);
            done += 1;
        }
        done
    }

    fn follow_room(&mut self, seconds: f64, now: f64) -> u32 {
        let session = self.run.session.as_ref().filter(|_| self.run.is_online());
        let steps = session.map_or(0, |session| self.accumulator.due_in_room(session, seconds));
        // A jump to another machine's world is no steps.
        let taken = self.run.follow_room(steps.into()).min(u64::from(steps) + 2);
        self.is_game_behind_devices |= std::mem::take(&mut self.run.rooms.has_changed_hands);
        if let Some(notice) = self.run.rooms.notice.take() {
            self.overlay.notice(&notice, now);
        }
        taken as u32
    }

    fn step(&mut self, variable_dt: f64) {
        let Some(session) = &self.run.session else { return };
        match self.looped {
            // The room's own pace will take it.
            _ if self.run.is_online() && self.run.status.is_playing() => return,
            _ if self.run.is_online() => {}
            Some((first, last)) if session.tick() >= last => self.seek(first),
            _ if session.is_in_the_past() || self.run.playback.is_some() => {
                self.is_game_behind_devices = true
            }
            _ if !self.run.options.control => self.catch_up_with_devices(),
            _ => {}
        }
        self.run.step(variable_dt);
        // The newest code may stop the game inside the loop, which must not close the window.
        let has_stopped = self.run.session.as_ref().is_some_and(|session| session.now().sim.run.stopped);
        if let Some((first, _)) = self.looped.filter(|_| has_stopped) {
            self.seek(first);
        }
    }

    /// Does to the window what the game's `config` and calls ask for.
    fn follow_game(&mut self) {
        let config = self.run.config();
        if let Some(session) = self.run.session.as_ref().filter(|_| !Rc::ptr_eq(&config, &self.config)) {
            self.screen.configure(&self.config, &config, session.game().assets());
            if config.fps != self.config.fps {
                self.fps = config.fps;
            }
            if config.show_metrics != self.config.show_metrics {
                self.overlay.shows_metrics = config.show_metrics;
            }
            self.config = config;
            self.overlay.notes.drop_warnings();
        }
        for effect in self.run.outputs.for_window.as_mut().map(std::mem::take).unwrap_or_default() {
            match &effect {
                Effect::Rumble { player, strength, seconds } => self.rumble(*player, *strength, *seconds),
                Effect::OpenPauseMenu if self.can_pause() && self.is_played_by_hand() => {
                    self.open_pause_menu()
                }
                Effect::Restarted => self.pausing.owes_choices = true,
                Effect::SetFps(fps) => self.fps = Some(*fps),
                Effect::Print(text) | Effect::Warning(text) => {
                    self.overlay.notes.add(text, matches!(effect, Effect::Warning(_)), self.screen.now());
                    continue;
                }
                _ => {}
            }
            self.screen.apply(effect);
        }
        let shown = self.run.session.as_ref().map(|session| (session.game(), self.run.shown(session)));
        self.listening = shown.map(|(game, now)| game.listening(now)).unwrap_or_default();
        self.follow_touch();
        let text_input = self.wanted_text_input();
        if std::mem::replace(&mut self.text_input, text_input) != text_input {
            self.screen.set_text_input(text_input);
        }
        self.screen.set_silent(
            self.run.status.fault().is_some() || (self.run.status.is_paused() && !self.run.options.control),
        );
    }

    /// On a phone this brings up the keyboard, so there the focus alone is not enough.
    fn wanted_text_input(&self) -> TextInput {
        let (may_type, is_typing) = match self.pausing.menu.as_ref().map(|menu| menu.state()) {
            Some(state) => (state.takes_text, matches!(state.mode, Mode::Typing(..))),
            None => (self.listening.may_type, self.listening.is_typing),
        };
        if is_typing || (may_type && !self.touching.is_in_use) || self.overlay.is_typing() {
            return TextInput::Composed;
        }
        let session = self.run.session.as_ref().filter(|_| self.pausing.menu.is_none());
        match session.filter(|session| session.newest().handles(&session.now().sim, "on_text")) {
            Some(session) if session.game().steers_by_letters(self.run.shown(session)) => TextInput::Plain,
            Some(_) => TextInput::Composed,
            None => TextInput::Off,
        }
    }

    fn draw(&mut self) -> bool {
        if let Some(session) = &self.run.session {
            session.game().set_labels(&self.labels);
        }
        self.overlay.follow(self.run);
        self.run.last_call = self.overlay.answer.as_ref().and_then(|answer| answer.last_call());
        let is_live = self.run.status.is_playing();
        let scale = self.viewport().scale;
        let is_moving = is_live && !self.run.is_room_held();
        self.run.draw(
            if is_moving { self.accumulator.alpha() } else { 0.0 },
            scale,
            is_moving && !self.is_held_by_menu(),
        )
    }

    fn present(&mut self, has_frame: bool) {
        let (size, view, unit, corners) = (self.screen.size(), self.viewport(), self.unit(), self.corners());
        let (pad, Pausing { menu, settings, situation, .. }) = (&self.touching.pad, &self.pausing);
        let (menu, labels) = (menu.as_ref().map(|menu| (menu, self.menu_fit(menu))), &self.labels);
        // A theme can ask for more than a frame may hold. What was drawn by then is all that can be shown.
        let for_player = |painter: &mut Painter| {
            let _ = pad.paint(painter, unit);
            let _ = corners.iter().try_for_each(|(corner, middle)| corner.paint(painter, *middle, unit));
            let _ = menu.map(|(menu, fit)| menu.paint(painter, settings, situation, fit, labels));
        };
        let has_any = menu.is_some() || !corners.is_empty() || !pad.placed().is_empty();
        let under = has_any.then_some::<&dyn Fn(&mut Painter)>(&for_player);
        let overlay =
            self.overlay.paint(self.run, &self.metrics, self.looped, size, self.screen.now(), under);
        let painter = self.run.session.as_ref().filter(|_| has_frame).map(|session| session.game().painter());
        let frame = painter.as_ref().map(|painter| painter.frame());
        self.screen.present(frame.as_ref().map(|frame| (frame, view)), overlay.as_ref());
    }

    pub fn wait(&mut self) {
        let frame_started = self.last_frame.unwrap_or(0.0);
        let is_shown = self.is_visible && self.stalled_presents < 2;
        let display = self.screen.refresh_rate().unwrap_or(DEFAULT_FPS);
        let fps = match self.fps {
            Some(0) if is_shown && self.run.status.is_playing() => return,
            Some(fps @ 1..) => f64::from(fps),
            _ => display,
        };
        let now = self.screen.now();
        self.wake_at = if is_shown && self.screen.has_vsync() && fps >= display {
            frame_started + VSYNC_WAKE / fps
        } else if self.wake_at + 1.0 / fps < frame_started {
            frame_started + 1.0 / fps
        } else {
            // From the last deadline rather than from now, so that oversleeping does not lower the rate.
            self.wake_at.min(frame_started) + 1.0 / fps
        };
        if self.wake_at > now {
            self.screen.sleep(self.wake_at - now);
        }
    }
}
