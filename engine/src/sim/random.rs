//! The random stream. Replays depend on every number that it gives, so nothing here may change its results.

use rand_core::RngCore;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::part::{CopyOnWrite, Part};
use super::stored::Stored;
use crate::base::problem::Result;

const GAME_STREAM: u64 = 54;
const DRAW_STREAM: u64 = 55;

#[derive(Clone, Debug, PartialEq)]
pub struct Random {
    seed: u64,
    /// 64-bit numbers taken so far.
    taken: u64,
    generator: Pcg32,
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Random {
    pub fn new(seed: u64) -> Self {
        Self { seed, taken: 0, generator: Pcg32::new(seed, GAME_STREAM) }
    }

    /// The stream that `draw` sees at `tick`.
    pub fn for_drawing(tick: u64) -> Self {
        Self { seed: tick, taken: 0, generator: Pcg32::new(tick, DRAW_STREAM) }
    }

    pub fn bits(&mut self) -> u64 {
        self.taken = self.taken.wrapping_add(1);
        self.generator.next_u64()
    }

    /// From 0 up to, but not including, 1.
    pub fn float(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From `low` to `high`, both included. `low` must not be above `high`.
    pub fn integer(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(high.abs_diff(low)) + 1;
        low.wrapping_add_unsigned(((u128::from(self.bits()) * count) >> 64) as u64)
    }

    /// A place in a list of `length` items, which must not be empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.integer(0, length as i64 - 1) as usize
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.float() < probability
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

impl Part for Random {
    const DESCRIPTION: &str = "the random stream";

    /// It goes on, so that each play differs.
    fn restart(_: &mut CopyOnWrite<Self>, _: f64) {}
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RandomForm {
    seed: u64,
    taken: u64,
}

impl Stored for Random {
    type Form = RandomForm;

    fn store(&self) -> Self::Form {
        RandomForm { seed: self.seed, taken: self.taken }
    }

    fn restore(RandomForm { seed, taken }: Self::Form) -> Result<Self> {
        let mut random = Self { taken, ..Self::new(seed) };
        random.generator.advance(taken.wrapping_mul(2));
        Ok(random)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_pcg32s_published_one() {
        let mut random = Random::new(42);
        assert_eq!([random.bits(), random.bits()], [0x7b47_f409_a15c_02b7, 0x83d2_f293_ba1d_3330]);
    }

    #[test]
    fn a_stored_stream_goes_on_where_it_was() {
        let mut random = Random::new(7);
        random.shuffle(&mut [0; 10]);
        let mut stored = Random::restore(random.store()).unwrap();
        assert_eq!(stored.bits(), random.bits());
    }
}
