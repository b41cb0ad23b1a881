//! A space's `touching`, and its `contacts` and `separations`, which are how that changed in a step.

use super::cache::Work;
use super::ground::TILES;
use super::hash::{self, Hash};
use super::hull::Vector;
use super::space::{self, Bodies};
use crate::base::math::vec2;
use crate::base::problem::{Problem, Result};
use crate::value::{Arg, Key, Shape, Value};

/// Two bodies' places in the list, the lower first. The tiles come after the last.
pub type Places = [u32; 2];

/// What the solver found between two pieces.
pub struct Touch {
    pub bodies: Places,
    pub at: Vector,
    /// From the first towards the second.
    pub normal: Vector,
    pub impulse: f64,
    /// Enough to begin a contact. Otherwise it only keeps one from ending, so that none flickers.
    pub is_firm: bool,
    /// They were apart when the step began.
    pub is_arrival: bool,
    /// One began the step inside a sensor, and has left. That begins a contact, but does not keep one from ending.
    pub is_leaving: bool,
}

/// `touching`, as a step finds it.
#[derive(Default)]
pub struct Touching {
    /// In order. Each has the place of its item, if that can be used again as it is.
    pairs: Vec<(Places, Option<u32>)>,
    /// Those with a body that has been removed, which is second.
    gone: Vec<[Key; 2]>,
    /// Of the list. Nothing if the space has none.
    length: Option<usize>,
    /// An earlier release stepped it, and kept no list, so what touches already is not news.
    is_resumed: bool,
}

/// The three lists after a step.
pub struct Lists {
    /// Each item is a pair, or a run of the old list as its first place and its length. Nothing if that has not changed.
    pub touching: Value,
    pub contacts: Value,
    pub separations: Value,
    pub hash: u64,
}

impl Touching {
    pub fn read(space: Arg<'_>, bodies: &Bodies, work: &Work<'_>) -> Result<Self> {
        let mut found = Self::default();
        let read = space::field(space, "touching", |list| match list {
            Arg::Nil => Ok(()),
            Arg::Table(list) if list.shape() != Shape::Map => {
                let first = i64::from(list.shape() == Shape::Either);
                let mut count = 0u32;
                found.pairs.reserve(list.length());
                list.visit(&mut |key, item| {
                    work.spend(2)?;
                    count += 1;
                    // After a gap, an item is not at its place.
                    let place =
                        (key.integer().ok() == Some(first + i64::from(count - 1))).then_some(count - 1);
                    found.add(item, place, bodies)
                })?;
                found.length = Some(count as usize);
                Ok(())
            }
            _ => Err(list.mismatch("a list")),
        });
        read.map_err(|problem| problem.within("`touching`").hint(space::OURS))?;
        found.pairs.sort_by_key(|(places, _)| *places);
        found.pairs.dedup_by_key(|(places, _)| *places);
        found.is_resumed =
            found.length.is_none() && space::field(space, "separations", |list| Ok(!list.is_nil()))?;
        Ok(found)
    }

    fn add(&mut self, item: Arg<'_>, place: Option<u32>, bodies: &Bodies) -> Result<()> {
        let Arg::Table(fields) = item else { return Err(item.mismatch("a pair")) };
        // The ids of those that are no longer there, which is rare.
        let (mut ends, mut gone) = ([None; 2], [None, None]);
        fields.visit(&mut |name, id| {
            if let Arg::Text(name @ ("a" | "b")) = name {
                let side = usize::from(name == "b");
                ends[side] = hash::of_id(id).and_then(|hash| bodies.place_of(hash));
                if ends[side].is_none() {
                    gone[side] = Some(Key::read(id)?);
                }
            }
            Ok(())
        })?;
        if let [Some(a), Some(b)] = ends {
            self.pairs.push(([a.min(b), a.max(b)], place.filter(|_| a < b)));
            return Ok(());
        }
        let ids =
            ends.into_iter().flatten().map(|kept| id_at(bodies, kept)).chain(gone.into_iter().flatten());
        let pair = ids.collect::<Vec<_>>().try_into();
        self.gone.push(pair.map_err(|_| Problem::new("expected a pair, with `a` and `b`"))?);
        Ok(())
    }

    /// Whatever their order, as the last step left them.
    pub fn hash(&self, bodies: &Bodies) -> u64 {
        let kept = self.pairs.iter().map(|(places, _)| hash_of(bodies, *places));
        let gone = self.gone.iter().map(|ids| hash_of_ids(ids.each_ref().map(hash::of_key)));
        kept.chain(gone).fold(0, u64::wrapping_add)
    }

    /// `touches` has all that there are of any body that `was_looked_at`. Other pairs stay as they were.
    pub fn after(self, touches: Vec<Touch>, bodies: &Bodies, was_looked_at: impl Fn(u32) -> bool) -> Lists {
        let joined = by_pair(touches, bodies);
        let (mut rest, mut begun) = (joined.iter().peekable(), Vec::new());
        let pair = |places: Places| {
            [("a", id_at(bodies, places[0]).to_value()), ("b", id_at(bodies, places[1]).to_value())]
        };
        let (mut now, mut separations) = (Vec::with_capacity(self.pairs.len()), Vec::new());
        for &(places, item) in &self.pairs {
            begun.extend(std::iter::from_fn(|| rest.next_if(|touch| touch.bodies < places)));
            if rest.next_if(|touch| touch.bodies == places).is_some_and(|touch| !touch.is_leaving)
                || !places.into_iter().any(&was_looked_at)
            {
                now.push((places, item));
            } else {
                separations.push(Value::map(pair(places)));
            }
        }
        separations
            .extend(self.gone.iter().map(|[a, b]| Value::map([("a", a.to_value()), ("b", b.to_value())])));
        begun.extend(rest);
        begun.retain(|touch| touch.is_firm);
        now.extend(begun.iter().map(|touch| (touch.bodies, None)));
        now.sort_by_key(|(places, _)| *places);

        let contact = |touch: &&Touch| {
            let plain = |number: f64| if number.is_finite() { number + 0.0 } else { 0.0 };
            let fields = [
                ("x", plain(touch.at.x).into()),
                ("y", plain(touch.at.y).into()),
                ("normal", vec2(plain(touch.normal.x) as f32, plain(touch.normal.y) as f32).into()),
                ("impulse", plain(touch.impulse).into()),
            ];
            Value::map(pair(touch.bodies).into_iter().chain(fields))
        };
        let is_same =
            self.length == Some(now.len()) && (0..).zip(&now).all(|(place, (_, item))| *item == Some(place));
        let runs = now.chunk_by(|(_, item), (_, next)| item.is_some_and(|item| *next == Some(item + 1)));
        let run = |run: &[(Places, Option<u32>)]| match run[0] {
            (_, Some(first)) => Value::list([first, run.len() as u32]),
            (places, None) => Value::map(pair(places)),
        };
        Lists {
            touching: if is_same { Value::Nil } else { Value::list(runs.map(run)) },
            contacts: Value::list(
                begun.iter().filter(|touch| touch.is_arrival || !self.is_resumed).map(contact),
            ),
            separations: Value::list(separations),
            hash: now.iter().fold(0, |sum, (places, _)| sum.wrapping_add(hash_of(bodies, *places))),
        }
    }
}

/// One touch for each pair of bodies, in order: that of the pieces which pushed hardest, with the impulse of them all.
fn by_pair(mut touches: Vec<Touch>, bodies: &Bodies) -> Vec<Touch> {
    for touch in &mut touches {
        touch.bodies = touch.bodies.map(|place| bodies.named_as(place));
        if touch.bodies[0] > touch.bodies[1] {
            touch.bodies.reverse();
            touch.normal = touch.normal * -1.0;
        }
    }
    touches.sort_by_key(|touch| touch.bodies);
    touches.dedup_by(|touch, kept| {
        if touch.bodies != kept.bodies {
            return false;
        }
        if (touch.is_firm, touch.impulse) > (kept.is_firm, kept.impulse) {
            std::mem::swap(touch, kept);
        }
        kept.impulse += touch.impulse;
        kept.is_arrival &= touch.is_arrival;
        kept.is_leaving &= touch.is_leaving;
        true
    });
    touches
}

fn id_at(bodies: &Bodies, place: u32) -> Key {
    bodies.list.get(place as usize).map_or_else(|| TILES.into(), |rigid| rigid.body.id.clone())
}

fn hash_of(bodies: &Bodies, [a, b]: Places) -> u64 {
    hash_of_ids([bodies.id_hash(a), bodies.id_hash(b)])
}

fn hash_of_ids([a, b]: [u64; 2]) -> u64 {
    Hash(a.min(b)).word(a.max(b)).0
}
