//! Finding the pairs of parts that may meet.
//!
//! Each part has an envelope: a box round where it is expected to go. Parts whose envelopes overlap are a pair for the
//! rest of the step. A body that is knocked off its course, or is woken, gets new envelopes and looks again.

use rustc_hash::FxHashSet;

use super::Simulation;
use super::actor::Part;
use super::narrow::{MARGIN, Pair};
use crate::base::limits::{self, PHYSICS_PAIRS};
use crate::base::problem::Result;
use crate::kit::physics::body::Kind;
use crate::kit::physics::ground;
use crate::kit::physics::hull::{Vector, ZERO, vector};
use crate::kit::physics::pieces::check_piece_count;
use crate::kit::shapes::{BoxIndex, Cell, Point, X, Y};

/// An envelope looks no further ahead than this or one substep, or a crowd of fast bodies would all be pairs.
const LONGEST_ENVELOPE: f64 = 32.0;

/// How a body may move and stay in its parts' envelopes.
#[derive(Clone, Copy, Default)]
struct Leash {
    /// The least and the most of its `shift`.
    low: Vector,
    high: Vector,
    turned: f64,
    /// How far beyond that any of its corners may go.
    spare: f64,
}

#[derive(Default)]
pub struct Broad {
    leashes: Vec<Leash>,
    /// Bodies that are yet to look for their pairs.
    pub waiting: Vec<u32>,
    /// Of the envelopes that the step began with.
    index: Option<BoxIndex>,
    /// Parts that have had a new one since, and an index of those.
    strays: Vec<u32>,
    is_stray: Vec<bool>,
    stray_index: Option<BoxIndex>,
    chunks: FxHashSet<Cell>,
    /// Every pair so far, as `may_meet` gives it, in order.
    found: Vec<u64>,
}

impl Broad {
    /// Gives `each` every part whose envelope touches `bounds`, and perhaps a few more.
    #[inline]
    pub fn visit(&self, bounds: [Point; 2], mut each: impl FnMut(u32)) {
        if let Some(index) = &self.index {
            index.visit(bounds, |part| {
                if !self.is_stray[part] {
                    each(part as u32);
                }
                true
            });
        }
        if let Some(index) = &self.stray_index {
            index.visit(bounds, |place| {
                each(self.strays[place]);
                true
            });
        }
    }
}

impl Simulation<'_> {
    /// Adds the pairs that the planned strides may bring together.
    pub(super) fn find_pairs(&mut self) -> Result<()> {
        let is_first = self.broad.leashes.is_empty();
        let mut seekers = std::mem::take(&mut self.broad.waiting);
        if is_first {
            self.broad.leashes = vec![Leash::default(); self.actors.len()];
            self.pairs.reserve(2 * self.remembered.len());
            self.contacts.reserve(self.remembered.len() * 5 / 4);
        } else {
            seekers.extend(self.moving.iter().filter(|place| self.strains_leash(**place as usize)));
        }
        seekers.sort_unstable();
        seekers.dedup();
        if seekers.is_empty() {
            return Ok(());
        }
        let known_parts = self.parts.len();
        if is_first {
            (0..self.actors.len()).for_each(|place| self.renew_leash(place));
        } else {
            seekers.iter().for_each(|place| self.renew_leash(*place as usize));
        }
        self.load_tiles(&seekers)?;
        self.broad.is_stray.resize(self.parts.len(), false);
        if is_first {
            self.broad.index = BoxIndex::new(self.parts.iter().map(|part| part.envelope));
        } else {
            let renewed = seekers.iter().flat_map(|place| self.actors[*place as usize].parts.clone());
            for part in renewed.chain(known_parts..self.parts.len()) {
                if !std::mem::replace(&mut self.broad.is_stray[part], true) {
                    self.broad.strays.push(part as u32);
                }
            }
            let envelopes = self.broad.strays.iter().map(|part| self.parts[*part as usize].envelope);
            self.broad.stray_index = BoxIndex::new(envelopes);
            self.work.spend(4 * self.broad.strays.len())?;
        }
        // The order in which they are found is no part of the result.
        let mut near = if is_first && 4 * seekers.len() > self.parts.len() {
            self.sweep()?
        } else {
            self.search(&seekers)?
        };
        near.sort_unstable();
        near.dedup();
        near.retain(|parts| self.broad.found.binary_search(parts).is_err());
        if !near.is_empty() {
            self.broad.found.extend(&near);
            self.broad.found.sort();
        }
        check_pair_count(self.broad.found.len())?;
        near.into_iter().for_each(|parts| self.add_pair([(parts >> 32) as u32, parts as u32]));
        Ok(())
    }

    /// The pairs of these bodies' parts.
    fn search(&self, bodies: &[u32]) -> Result<Vec<u64>> {
        let mut near = Vec::new();
        for part in bodies.iter().flat_map(|body| self.actors[*body as usize].parts.clone()) {
            let mut count = 0;
            self.broad.visit(self.parts[part].envelope, |other| {
                near.extend(self.may_meet(part as u32, other));
                count += 1;
            });
            self.work.spend(8 + count)?;
            // Each may be found from both sides.
            check_pair_count(near.len() / 2)?;
        }
        Ok(near)
    }

    /// The same for all that are awake. Where most are, going through them from left to right is several times faster.
    fn sweep(&self) -> Result<Vec<u64>> {
        let spread = |axis: usize| {
            let mean =
                self.parts.iter().map(|part| part.envelope[0][axis]).sum::<f64>() / self.parts.len() as f64;
            self.parts.iter().map(|part| (part.envelope[0][axis] - mean).abs()).sum::<f64>()
        };
        let (along, across) = if spread(X) >= spread(Y) { (X, Y) } else { (Y, X) };
        let sides = |(place, Part { envelope: [low, high], .. }): (u32, &Part)| {
            ([low[along], high[along], low[across], high[across]], place)
        };
        let mut sorted: Vec<_> = (0..).zip(&self.parts).map(sides).collect();
        sorted.sort_unstable_by(|a, b| a.0[0].total_cmp(&b.0[0]));
        let (mut near, mut crossing) = (Vec::with_capacity(2 * self.remembered.len()), vec![0; sorted.len()]);
        for (place, &([_, end, low, high], part)) in sorted.iter().enumerate() {
            let (mut passed, mut count) = (0, 0);
            for (sides, other) in sorted[place + 1..].iter().take_while(|(sides, _)| sides[0] <= end) {
                // With no branch, which would be a guess.
                crossing[count] = *other;
                count += usize::from((sides[2] <= high) & (low <= sides[3]));
                passed += 1;
            }
            near.extend(crossing[..count].iter().filter_map(|other| self.may_meet(part, *other)));
            self.work.spend(1 + count + passed / 16)?;
            check_pair_count(near.len())?;
        }
        Ok(near)
    }

    /// The two parts in one number, the lower first, unless their bodies pass through each other or are both at rest.
    #[inline(always)]
    fn may_meet(&self, first: u32, second: u32) -> Option<u64> {
        let bodies = [self.parts[first as usize].body, self.parts[second as usize].body];
        let (a, b) = (&self.actors[bodies[0] as usize], &self.actors[bodies[1] as usize]);
        let can_meet = if a.is_sensor || b.is_sensor {
            a.kind != Kind::Static || b.kind != Kind::Static
        } else {
            (a.is_dynamic() || b.is_dynamic())
                && (self.joined.is_empty()
                    || !self.joined.contains(&[bodies[0].min(bodies[1]), bodies[0].max(bodies[1])]))
        };
        (can_meet && bodies[0] != bodies[1] && (a.is_awake || b.is_awake) && a.hits(b))
            .then(|| u64::from(first.min(second)) << 32 | u64::from(first.max(second)))
    }

    #[inline(always)]
    fn strains_leash(&self, place: usize) -> bool {
        let (leash, mover, stride) = (&self.broad.leashes[place], &self.movers[place], self.strides[place]);
        let (under, over) = (leash.low - mover.shift - stride.shift, mover.shift + stride.shift - leash.high);
        let swing = (mover.turned + stride.turn - leash.turned).abs().min(2.0) * self.actors[place].arm;
        let spare = leash.spare - swing;
        spare < 0.0 || under.x > spare || under.y > spare || over.x > spare || over.y > spare
    }

    fn renew_leash(&mut self, place: usize) {
        self.place_parts(place);
        let (actor, mover, stride) = (&self.actors[place], &self.movers[place], self.strides[place]);
        let length = stride.shift.length();
        let substeps = f64::from(self.substeps_left).min(LONGEST_ENVELOPE / length).max(1.0);
        let (way, seconds) = (stride.shift * substeps, substeps * self.h);
        let mut spare = (stride.turn.abs() * substeps).min(2.0) * actor.arm;
        if actor.kind != Kind::Static {
            let fall = self.gravity.length() * actor.gravity_scale.abs() * seconds * seconds / 2.0;
            spare +=
                0.5 + fall.min(LONGEST_ENVELOPE / 8.0) + (length * substeps).min(LONGEST_ENVELOPE) / 16.0;
        }
        let (back, on) = (vector(way.x.min(0.0), way.y.min(0.0)), vector(way.x.max(0.0), way.y.max(0.0)));
        self.broad.leashes[place] =
            Leash { low: mover.shift + back, high: mover.shift + on, turned: mover.turned, spare };
        let pad = spare + MARGIN / 2.0;
        for part in &mut self.parts[actor.parts.clone()] {
            let [low, high] = part.convex(&self.corners).bounds();
            part.envelope = [
                [low[X] + back.x - pad, low[Y] + back.y - pad],
                [high[X] + on.x + pad, high[Y] + on.y + pad],
            ];
        }
    }

    /// Makes parts of the tiles that are near these bodies.
    fn load_tiles(&mut self, bodies: &[u32]) -> Result<()> {
        let Some(ground) = self.ground.take() else { return Ok(()) };
        let widened =
            |[low, high]: [Point; 2], by: f64| [low.map(|side| side - by), high.map(|side| side + by)];
        let tiles = self.actors.len() - 1;
        for &body in bodies {
            let actor = &self.actors[body as usize];
            if actor.kind == Kind::Static || !actor.hits(&self.actors[tiles]) {
                continue;
            }
            for part in actor.parts.clone() {
                for chunk in ground.chunks_over(widened(self.parts[part].envelope, MARGIN)) {
                    self.work.spend(1)?;
                    if !self.broad.chunks.insert(chunk) {
                        continue;
                    }
                    for (place, (hull, is_one_way)) in (0..).zip(ground.chunk(chunk, self.work)?.iter()) {
                        self.add_part(
                            tiles as u32,
                            ground::hash_of(chunk).word(place).short(),
                            hull,
                            *is_one_way,
                            ZERO,
                        );
                        let added = self.parts.len() - 1;
                        self.parts[added].envelope = widened(hull.convex().bounds(), MARGIN / 2.0);
                    }
                    check_piece_count(self.parts.len())?;
                }
            }
        }
        self.work.cache.chunks.make_room(self.broad.chunks.len() + self.parts.len());
        self.ground = Some(ground);
        Ok(())
    }

    fn add_pair(&mut self, parts: [u32; 2]) {
        let bodies = parts.map(|part| self.parts[part as usize].body);
        let (a, b) = (&self.actors[bodies[0] as usize], &self.actors[bodies[1] as usize]);
        let is_sensor = a.is_sensor || b.is_sensor;
        let is_guarded = !a.is_dynamic() || !b.is_dynamic() || a.is_bullet || b.is_bullet;
        // By their ids, so that a game that sorts its bodies keeps their contacts.
        let first = usize::from((a.id_hash, bodies[0]) > (b.id_hash, bodies[1]));
        let pair = Pair::new(
            starting_at(first, parts),
            starting_at(first, bodies),
            starting_at(first, [a.arm, b.arm]),
        );
        if is_guarded && !is_sensor {
            self.guarded.push(self.pairs.len() as u32);
        }
        let list = if is_sensor { &mut self.sensor_pairs } else { &mut self.pairs };
        list.push(pair);
        if is_sensor {
            bodies.into_iter().for_each(|body| self.place_parts(body as usize));
        }
    }
}

#[inline(always)]
fn starting_at<T: Copy>(first: usize, both: [T; 2]) -> [T; 2] {
    [both[first], both[1 - first]]
}

#[inline]
fn check_pair_count(count: usize) -> Result<()> {
    limits::check_count("the number of pairs of shapes that touch", count as u64, PHYSICS_PAIRS)
        .map_err(|problem| problem.hint("look for many bodies that are put in one place, or rush to one"))
}
