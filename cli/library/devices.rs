//! The caller's own keyboard and pads, seated as gamehost's window seats them.

use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::sim::input::{Actions, Event};
use gamehost_host::seats::Holdings;

use super::error::Error;
use super::game::Game;

impl Game {
    /// As [`Game::input`], for what a device has done, such as `"down pad2_a"`. In a game with `config.players`, it goes
    /// to the player who has that pad or key, and a press may seat a new one.
    ///
    /// # Errors
    /// If the event is malformed, names an unknown key or button, or is not one that a device gives.
    pub fn device_input(&mut self, event: &str) -> Result<(), Error> {
        let events = Event::parse(event, &Actions::new()).map_err(Error::usage)?;
        if !events.iter().all(Event::is_personal) {
            let problem = Problem::new(format!("{} is not a device's event", quoted(event)));
            return Err(Error::usage(problem.hint("give it to `Game::input`")));
        }
        self.catch_up_with_devices();
        for event in events {
            let bindings = &self.session.now().sim.players.bindings;
            let room = self
                .rooms
                .visit
                .as_ref()
                .filter(|visit| visit.peer.is_open())
                .map(|visit| &visit.peer.seats().0);
            let routed = self
                .seats
                .route(&event, &|seat| bindings.get(room.map_or(Some(&seat), |room| room.get(&seat))?));
            self.give(routed);
        }
        Ok(())
    }

    /// Lets go of all that a pad held. If it had seated a player, they leave. Pads count from 1.
    pub fn unplug_pad(&mut self, pad: u8) {
        self.catch_up_with_devices();
        let events = self.seats.unplug(pad);
        self.give(events);
    }

    pub(super) fn follow_seating(&mut self) {
        let events = self.seats.configure(&self.session.newest().config);
        if self.session.is_in_the_past() && self.visit().is_none() {
            self.is_behind_devices = true;
        } else {
            self.give(events);
        }
    }

    fn catch_up_with_devices(&mut self) {
        // A room keeps its own account of what the game has missed.
        if std::mem::take(&mut self.is_behind_devices) && self.visit().is_none() {
            // This ends a replay.
            self.give([]);
            self.session.drop_future();
            let mut seen = Holdings::of(&self.session.now().sim);
            self.session.next_input().iter().for_each(|event| seen.apply(event));
            self.give(seen.events_to_match(self.seats.held()));
        }
    }
}
