//! Passing the players' input to a game that is not always listening.

use std::rc::Rc;

use gamehost_engine::sim::input::{Actions, Event};
use gamehost_engine::sim::players::pad_in_use;

use super::FrameLoop;
use crate::pause_menu::PauseMenu;
use crate::seats::Holdings;

impl FrameLoop<'_> {
    pub(super) fn release_everything(&mut self) {
        self.touching.disown_fingers();
        self.pausing.settings.remap.forget_held();
        self.pausing.menu.iter_mut().for_each(PauseMenu::release_all);
        self.give_to_game(false, |frames| frames.seats.release_all());
    }

    pub(super) fn unplug(&mut self, pad: u8) {
        self.give_to_game(false, |frames| frames.seats.unplug(pad));
    }

    /// A reload may change how many can sit here.
    pub(super) fn follow_seating(&mut self) {
        let config = self.run.session.as_ref().map(|session| session.newest().config.clone());
        if let Some(config) = config.filter(|config| !self.seats.suits(config)) {
            self.give_to_game(false, |frames| frames.seats.configure(&config));
        }
    }

    /// From a real device. The on-screen pad and the pause menu have their share first.
    pub(super) fn pass_on(&mut self, event: Event) {
        let pad_in_use = pad_in_use(self.labels.pad_in_use, &event);
        if pad_in_use != self.labels.pad_in_use {
            Rc::make_mut(&mut self.labels).pad_in_use = pad_in_use;
        }
        match self.take_for_touch(event).and_then(|event| self.take_for_pause_menu(event)) {
            Some(Event::Mouse(device)) => self.route(Event::Mouse(self.viewport().to_logical(device))),
            Some(Event::Touch(id, device)) => {
                self.route(Event::Touch(id, self.viewport().to_logical(device)))
            }
            Some(other) => self.route(other),
            None => {}
        }
    }

    /// To the player whose it is.
    pub(super) fn route(&mut self, event: Event) {
        self.give_to_game(matches!(event, Event::Down(_)), |frames| {
            let players: Vec<_> =
                frames.seats.held().players().map(|seat| (seat, frames.player_in(seat))).collect();
            let session = frames.run.session.as_ref();
            frames.seats.route(&event, &|seat| {
                let player = players.iter().find(|(known, _)| *known == seat)?.1?;
                session?.now().sim.players.bindings.get(&player)
            })
        });
    }

    /// `seat` is one of this machine's, or nothing for every pad.
    pub(super) fn rumble(&mut self, seat: Option<u8>, strength: f64, seconds: f64) {
        for pad in self.seats.pads(seat) {
            self.screen.rumble(pad, strength, seconds);
        }
    }

    /// Those in force for whoever sits at this one of `config.keyboards`, counted from 1.
    pub(super) fn actions_on(&self, keyboard: u8) -> Actions {
        let Some(session) = &self.run.session else { return Actions::new() };
        let (game, now) = (session.game(), self.run.shown(session));
        let mut players = self.seats.held().players().filter_map(|seat| self.player_in(seat));
        let player = players.find(|player| now.sim.players.keyboard(*player) == keyboard);
        game.actions_of(now, player.unwrap_or(0), keyboard)
    }

    /// The number that the game knows one of this machine's seats by.
    fn player_in(&self, seat: u8) -> Option<u8> {
        match self.run.visit().filter(|_| self.run.is_online()) {
            Some(visit) => visit.peer.seats().0.get(&seat).copied(),
            None => Some(seat),
        }
    }

    fn submit(&mut self, events: Vec<Event>) {
        if let Some(session) = &mut self.run.session {
            events.into_iter().for_each(|event| session.input(event));
        }
    }

    /// `change` always runs, and gives the events for a game that is listening.
    fn give_to_game(&mut self, is_press: bool, change: impl FnOnce(&mut Self) -> Vec<Event>) {
        // A room keeps its own account of what the game has missed.
        if self.run.is_online() {
            return change(self).into_iter().for_each(|event| self.run.give_from_device(event));
        }
        let run = &*self.run;
        let is_awake = run.status.is_playing() || run.options.listens_while_paused;
        let is_listening = is_awake && self.looped.is_none() && run.playback.is_none();
        // After a rewind the recorded input plays on, until a player presses something.
        match self
            .run
            .session
            .as_mut()
            .filter(|session| is_listening && (is_press || !session.is_in_the_past()))
        {
            Some(session) => {
                self.is_game_behind_devices |= session.drop_future();
                self.catch_up_with_devices();
                let events = change(self);
                self.submit(events);
            }
            None => self.is_game_behind_devices |= !change(self).is_empty(),
        }
    }

    /// Seats and unseats whom the game has missed, releases what it still thinks is held, and presses the rest.
    pub(super) fn catch_up_with_devices(&mut self) {
        let Some(session) = self.run.session.as_ref().filter(|_| self.is_game_behind_devices) else { return };
        let has_players = session.newest().config.players.is_some();
        let after = |mut holdings: Holdings, events: &mut dyn Iterator<Item = &Event>| {
            for event in events {
                match event.split().1 {
                    _ if has_players => holdings.apply(event),
                    Event::Join(..) | Event::Leave(_) | Event::Keyboard(_) => {}
                    common => holdings.apply(common),
                }
            }
            holdings
        };
        let seen = after(Holdings::of(&session.now().sim), &mut session.next_input().iter());
        // Whom `--input` has seated stays, with what it holds, and so does anyone whom a driver may have.
        let scripted = self.run.scripted.iter().take_while(|(tick, _)| *tick <= session.tick() + 1);
        let mut real = self.seats.held().clone();
        real.add(&after(Holdings::first_player(), &mut scripted.map(|(_, event)| event)));
        if self.run.options.control {
            real.add(&seen.idle().without(self.seats.ever_taken()));
        }
        self.submit(seen.events_to_match(&real));
        self.is_game_behind_devices = false;
    }
}
