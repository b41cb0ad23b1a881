//! How far a run has got.

use std::ops::RangeInclusive;

pub struct Extent {
    /// Where it began, even once the history no longer reaches there.
    first: u64,
    /// The last step that has been run on the logged input.
    end: u64,
    /// The last step that has been run under the code that now owns it. A reload in the past leaves it before `end`.
    played: u64,
    /// Steps whose effects have happened. A seek past the end leaves gaps.
    delivered: Vec<RangeInclusive<u64>>,
    /// Changes whenever what has been recorded stops being true.
    revision: u64,
}

impl Extent {
    pub fn at(tick: u64) -> Self {
        Self { first: tick, end: tick, played: tick, delivered: Vec::new(), revision: 0 }
    }

    /// For a run that takes the place of `old`, of which nothing that was recorded is true.
    pub fn succeed(&mut self, old: &Self) {
        self.revision = old.revision + 1;
    }

    pub fn first(&self) -> u64 {
        self.first
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn played(&self) -> u64 {
        self.played
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn reach(&mut self, tick: u64) {
        (self.end, self.played) = (self.end.max(tick), self.played.max(tick));
    }

    /// Says whether this step's effects are yet to happen, as they must at once.
    pub fn deliver(&mut self, tick: u64) -> bool {
        if self.delivered.iter().any(|steps| steps.contains(&tick)) {
            return false;
        }
        match self.delivered.iter_mut().find(|steps| *steps.end() + 1 == tick) {
            Some(steps) => *steps = *steps.start()..=tick,
            None => self.delivered.push(tick..=tick),
        }
        true
    }

    /// The steps after `tick` will give other worlds, on the same input.
    pub fn change_after(&mut self, tick: u64) {
        self.played = tick;
        self.delivered.retain(|steps| *steps.start() <= tick);
        for steps in &mut self.delivered {
            *steps = *steps.start()..=tick.min(*steps.end());
        }
        self.revision += 1;
    }

    /// The steps after `tick` never happened.
    pub fn cut_after(&mut self, tick: u64) {
        self.end = tick;
        self.change_after(tick);
    }
}
