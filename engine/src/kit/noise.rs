//! Perlin's gradient noise, from integer hashes and the four operations that every system rounds alike.
//!
//! A coordinate is held as a whole cell and a fraction, so the noise never repeats, and is as smooth far away as the
//! coordinate itself is fine.

use crate::base::limits::NOISE_OCTAVES;
use crate::base::problem::Result;
use crate::value::Arg;

/// Just above the most that one octave can reach.
const HIGHEST: f64 = 1.0364;

#[derive(Clone, Copy)]
pub struct Noise {
    pub seed: i64,
    pub octaves: u32,
}

impl Default for Noise {
    fn default() -> Self {
        Self { seed: 0, octaves: 1 }
    }
}

impl Noise {
    pub const FIELDS: [&str; 2] = ["seed", "octaves"];

    /// From a script's options.
    pub fn read(options: Arg<'_>) -> Result<Self> {
        let mut noise = Self::default();
        options.each_option("option", &Self::FIELDS, |name, value| {
            match name {
                "seed" => noise.seed = value.integer()?,
                _ => noise.octaves = value.integer_between(1, NOISE_OCTAVES)? as u32,
            }
            Ok(())
        })?;
        Ok(noise)
    }

    /// From -1 to 1, for any finite point.
    pub fn at(self, point: [f64; 3]) -> f64 {
        let (mut place, mut key) = (point.map(Coordinate::new), self.seed as u64);
        let (mut sum, mut most, mut weight) = (0.0, 0.0, 1.0);
        for _ in 0..self.octaves {
            key = mixed(key);
            sum += weight * octave(place, key);
            most += weight * HIGHEST;
            weight /= 2.0;
            place = place.map(|Coordinate { cell, part }| Coordinate::carried(cell << 1, part * 2.0));
        }
        // Gradient noise seldom leaves the middle half of its range. This curve spreads it, and keeps -1 and 1.
        let value = sum / most;
        (value * (1.5 - 0.5 * value * value)).clamp(-1.0, 1.0)
    }
}

#[derive(Clone, Copy)]
struct Coordinate {
    /// It wraps round.
    cell: u64,
    /// From 0 to 1.
    part: f64,
}

impl Coordinate {
    fn new(number: f64) -> Self {
        let whole = number.floor();
        // Past the integers, neighbouring numbers are a thousand cells apart, and need only differ.
        let cell = if whole.abs() < 9e18 { whole as i64 as u64 } else { whole.to_bits() };
        Self { cell, part: number - whole }
    }

    /// `part` is from 0 to 2.
    fn carried(cell: u64, part: f64) -> Self {
        if part < 1.0 { Self { cell, part } } else { Self { cell: cell.wrapping_add(1), part: part - 1.0 } }
    }
}

/// One step of SplitMix64.
fn mixed(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

fn octave(place: [Coordinate; 3], key: u64) -> f64 {
    // The noise is 0 at each corner of its lattice, so the lattice is shifted well away from the whole numbers.
    let place = [0, 1, 2].map(|axis| {
        let shift = 0.25 + f64::from((key >> (16 * axis)) as u16) / 131_072.0;
        Coordinate::carried(place[axis].cell, place[axis].part + shift)
    });
    let fades = place.map(|Coordinate { part: t, .. }| t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    let mut sum = 0.0;
    for corner in 0..8u64 {
        let (mut hash, mut weight, mut from_corner) = (key, 1.0, [0.0; 3]);
        for (axis, Coordinate { cell, part }) in place.into_iter().enumerate() {
            let side = (corner >> axis) & 1;
            hash = mixed(hash ^ cell.wrapping_add(side));
            weight *= if side == 0 { 1.0 - fades[axis] } else { fades[axis] };
            from_corner[axis] = part - side as f64;
        }
        // The gradient points to the middle of one of a cube's twelve edges.
        let axis = ((hash >> 2) % 3) as usize;
        let signed = |bit: u64, length: f64| if hash & bit == 0 { length } else { -length };
        sum += weight * (signed(1, from_corner[axis]) + signed(2, from_corner[(axis + 1) % 3]));
    }
    sum
}
