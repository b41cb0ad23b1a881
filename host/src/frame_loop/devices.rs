//! Passing the player's input to a game that is not always listening.

use std::rc::Rc;

use gamehost_engine::sim::input::{Actions, Axis, Button, Event, InputState};

use super::FrameLoop;
use crate::screen::Viewport;

impl FrameLoop<'_> {
    pub(super) fn release_everything(&mut self) {
        let mut idle = InputState::default();
        idle.mouse = self.devices.mouse;
        for event in self.devices.events_to_match(&idle) {
            self.give_to_game(event);
        }
    }

    pub(super) fn pass_on(&mut self, event: Event) {
        let logical = |device| Viewport::fit(&self.config, self.screen.size()).to_logical(device);
        let event = match event {
            Event::Mouse(device) => Event::Mouse(logical(device)),
            Event::Touch(id, device) => Event::Touch(id, logical(device)),
            other => other,
        };
        let pad_in_use = match event {
            Event::Down(Button::Pad(pad, _)) => Some(pad),
            Event::Axis(Axis(pad, _), value) if value.abs() > 0.5 => Some(pad),
            Event::Down(_) => None,
            _ => self.labels.pad_in_use,
        };
        if pad_in_use != self.labels.pad_in_use {
            Rc::make_mut(&mut self.labels).pad_in_use = pad_in_use;
        }
        self.give_to_game(event);
    }

    fn give_to_game(&mut self, event: Event) {
        let run = &*self.run;
        let is_awake = run.status.is_playing() || run.options.listens_while_paused;
        let is_listening = is_awake && self.looped.is_none() && run.playback.is_none();
        // After a rewind the recorded input plays on, until the player presses something.
        let takes_over = |is_in_the_past: bool| !is_in_the_past || matches!(event, Event::Down(_));
        if is_listening && run.session.as_ref().is_some_and(|session| takes_over(session.is_in_the_past())) {
            if let Some(session) = &mut self.run.session {
                self.is_game_behind_devices |= session.drop_future();
            }
            self.catch_up_with_devices();
            if let Some(session) = &mut self.run.session {
                session.input(event.clone());
            }
        } else {
            self.is_game_behind_devices = true;
        }
        self.devices.latch(&[event], &Actions::new());
    }

    /// Releases what the game still thinks is held, and presses what it has missed.
    pub(super) fn catch_up_with_devices(&mut self) {
        let Some(session) = self.run.session.as_mut().filter(|_| self.is_game_behind_devices) else { return };
        let mut seen = session.now().sim.input.clone();
        seen.latch(session.next_input(), &Actions::new());
        // What `--input` holds is held too.
        let scripted = self.run.scripted.iter().take_while(|(tick, _)| *tick <= session.tick() + 1);
        let (mut script, mut held) = (InputState::default(), self.devices.clone());
        script.latch(&scripted.map(|(_, event)| event.clone()).collect::<Vec<_>>(), &Actions::new());
        held.latch(&InputState::default().events_to_match(&script), &Actions::new());
        for event in seen.events_to_match(&held) {
            session.input(event);
        }
        self.is_game_behind_devices = false;
    }
}
