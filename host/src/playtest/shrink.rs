//! Making a failing play as short as it can be.

use super::Breakage;
use super::player::Gesture;

/// Steps to spend on shrinking, so that the time is bounded and the result does not depend on the machine.
const STEP_BUDGET: u64 = 1_000_000;

struct Shrinker<F> {
    gestures: Vec<Gesture>,
    breakage: Breakage,
    play: F,
    /// What one of its steps counts as.
    step_cost: u64,
    steps_spent: u64,
}

/// `play` tries some gestures for some ticks.
pub(super) fn shrink(
    gestures: Vec<Gesture>,
    breakage: Breakage,
    step_cost: u64,
    play: impl Fn(&[Gesture], u64) -> Option<Breakage>,
) -> (Vec<Gesture>, Breakage) {
    let mut shrinker = Shrinker { gestures, breakage, play, step_cost, steps_spent: 0 };
    shrinker.trim();
    while shrinker.drop_gestures() | shrinker.close_gaps() {}
    shrinker.drop_releases();
    (shrinker.gestures, shrinker.breakage)
}

impl<F: Fn(&[Gesture], u64) -> Option<Breakage>> Shrinker<F> {
    fn trim(&mut self) {
        self.gestures.retain(|gesture| gesture.tick <= self.breakage.tick);
    }

    /// Keeps `candidate` if it fails in the same place, and no later.
    fn accept(&mut self, candidate: Vec<Gesture>) -> bool {
        if self.steps_spent > STEP_BUDGET || candidate == self.gestures {
            return false;
        }
        self.steps_spent += (self.breakage.tick + 100) * self.step_cost;
        let place = |breakage: &Breakage| (breakage.fault.path.clone(), breakage.fault.line);
        let Some(breakage) =
            (self.play)(&candidate, self.breakage.tick).filter(|found| place(found) == place(&self.breakage))
        else {
            return false;
        };
        (self.gestures, self.breakage) = (candidate, breakage);
        self.trim();
        true
    }

    /// Tries to drop halves, then quarters, and so on down to single gestures.
    fn drop_gestures(&mut self) -> bool {
        let (mut size, before) = (self.gestures.len(), self.gestures.len());
        while size > 0 {
            let mut start = 0;
            while start < self.gestures.len() {
                let mut candidate = self.gestures.clone();
                candidate.drain(start..(start + size).min(candidate.len()));
                start += if self.accept(candidate) { 0 } else { size };
            }
            size /= 2;
        }
        self.gestures.len() < before
    }

    /// Tries to bring each gesture, with all that follow it, closer to the one before.
    fn close_gaps(&mut self) -> bool {
        let (mut place, mut has_closed) = (0, false);
        while place < self.gestures.len() {
            let earliest = place.checked_sub(1).map_or(1, |before| self.gestures[before].tick + 1);
            let gap = self.gestures[place].tick.saturating_sub(earliest);
            let is_closer = [gap, gap / 2].into_iter().any(|shift| {
                let mut candidate = self.gestures.clone();
                for gesture in candidate[place..].iter_mut() {
                    gesture.tick -= shift;
                }
                self.accept(candidate)
            });
            has_closed |= is_closer;
            place += usize::from(!is_closer);
        }
        has_closed
    }

    fn drop_releases(&mut self) {
        for place in (0..self.gestures.len()).rev() {
            let mut candidate = self.gestures.clone();
            if let Some(gesture) = candidate.get_mut(place) {
                gesture.held_for = None;
            }
            self.accept(candidate);
        }
    }
}
