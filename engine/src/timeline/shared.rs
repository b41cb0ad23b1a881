//! A session that a room shares with other machines.

use super::Session;
use super::replay::Origin;
use crate::base::fault::Fault;
use crate::game::Moment;
use crate::game::ambience::Ambience;
use crate::game::outbox::Outbox;
use crate::sim::input::Event;

/// It differs once a session has gone to another tick, or to another world at the same one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    tick: u64,
    revision: u64,
}

impl Session {
    pub fn mark(&self) -> Mark {
        Mark { tick: self.tick(), revision: self.extent.revision() }
    }

    pub fn ambience(&self) -> &Ambience {
        &self.ambience
    }

    /// What another session can start from, to be at this tick.
    pub fn origin_now(&self) -> Result<Origin, Fault> {
        let epoch = self.history.epoch_at(self.tick());
        if epoch.start() == self.tick() {
            return epoch.origin();
        }
        Ok(Origin::State {
            world: self.game.stored(&self.now.world, &self.now.sim)?,
            state: self.now.sim.clone(),
        })
    }

    /// Takes the place of `old`, in a game that sounds like `ambience`.
    pub fn succeed(&mut self, old: Option<&mut Self>, ambience: Ambience) {
        self.ambience = ambience;
        if let Some(old) = old {
            self.extent.succeed(&old.extent);
            (self.verify, self.read_saves) = (old.verify, old.read_saves.take());
        }
    }

    /// One live step with just these events. `predicted` is its result, if it has been run already.
    pub fn step_with(
        &mut self,
        events: Vec<Event>,
        predicted: Option<(Moment, Outbox)>,
    ) -> Result<Outbox, Fault> {
        self.drop_scheduled_input();
        events.into_iter().for_each(|event| self.input(event));
        self.step_or_take(predicted)
    }
}
