//! Every event of a run, by the step that sees it.

use crate::sim::input::Event;

/// Two parallel lists, so that one step's events are a slice. An event costs 40 bytes.
#[derive(Clone, Default)]
pub struct InputLog {
    ticks: Vec<u64>,
    events: Vec<Event>,
}

impl InputLog {
    /// The number of events up to and including `tick`.
    fn count_through(&self, tick: u64) -> usize {
        self.ticks.partition_point(|at| *at <= tick)
    }

    pub fn at(&self, tick: u64) -> &[Event] {
        &self.events[self.ticks.partition_point(|at| *at < tick)..self.count_through(tick)]
    }

    /// The events of the steps after `after`, up to and including `through`.
    pub fn between(&self, after: u64, through: u64) -> impl Iterator<Item = (u64, Event)> {
        (self.count_through(after)..self.count_through(through))
            .map(|place| (self.ticks[place], self.events[place].clone()))
    }

    pub fn add(&mut self, tick: u64, event: Event) {
        let place = self.count_through(tick);
        // A step sees only where the mouse ended up, and a gaming mouse reports a thousand times a second.
        if let (Event::Mouse(_), Some(Event::Mouse(_))) = (&event, self.at(tick).last()) {
            self.events[place - 1] = event;
            return;
        }
        self.ticks.insert(place, tick);
        self.events.insert(place, event);
    }

    pub fn drop_after(&mut self, tick: u64) {
        let kept = self.count_through(tick);
        self.ticks.truncate(kept);
        self.events.truncate(kept);
    }

    pub fn drop_through(&mut self, tick: u64) {
        let dropped = self.count_through(tick);
        self.ticks.drain(..dropped);
        self.events.drain(..dropped);
    }
}
