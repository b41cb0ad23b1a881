//! The last word on passing through things.
//!
//! Contacts stop nearly everything. But a body may be knocked towards a wall after they were made, or be pressed by
//! something far heavier. So before anything moves, a stride that would take the middle of a part into a wall, or a
//! bullet into a body, is cut short.

use rustc_hash::FxHashMap;

use super::Simulation;
use super::actor::Stride;
use super::narrow::Pair;
use crate::base::problem::Result;
use crate::kit::physics::hull::{Convex, Vector, ZERO, lone};
use crate::kit::physics::separation::{Separation, cast, cost, separation};

/// The share of a part's depth that is kept clear round its middle.
const CORE: f64 = 0.25;
/// A body is first stopped where it hits. If it is then in the way of something else, it does not move at all.
const PINNED: u8 = 2;

struct Crossing {
    /// Of their strides, which the two may take.
    share: f64,
    /// The way out, for a part that is as near as it may be already.
    squeeze: Option<Vector>,
}

impl Simulation<'_> {
    pub(super) fn guard(&mut self) -> Result<()> {
        let mut stops = FxHashMap::<u32, u8>::default();
        loop {
            let known = self.pairs.len();
            self.find_pairs()?;
            // A body that has only just woken must not seem to have left its neighbours.
            (known..self.pairs.len()).try_for_each(|place| self.look(place, false))?;
            let mut has_cut = false;
            for at in 0..self.guarded.len() {
                let place = self.guarded[at] as usize;
                self.pairs[place].bodies.into_iter().for_each(|body| self.place_parts(body as usize));
                let pair = &self.pairs[place];
                let has_spots =
                    pair.contact.is_some_and(|contact| !self.contacts[contact as usize].is_empty());
                if !has_spots && pair.is_stale(&self.movers, &self.strides) {
                    self.look(place, false)?;
                }
                for side in 0..2 {
                    let Some(Crossing { share, squeeze }) = self.crossing(&self.pairs[place], side)? else {
                        continue;
                    };
                    let bodies = [side, 1 - side].map(|side| self.pairs[place].bodies[side]);
                    has_cut |= self.cut(bodies, share, &mut stops);
                    // Its contact may point some other way, and would then never free it.
                    if let Some(normal) = squeeze.filter(|_| !self.actors[bodies[1] as usize].is_dynamic()) {
                        let [own, wall] = bodies.map(|place| self.movers[place as usize].velocity);
                        self.movers[bodies[0] as usize].velocity =
                            own - normal * normal.dot(own - wall).min(0.0);
                    }
                }
            }
            self.work.spend(self.guarded.len() + self.moving.len())?;
            if !has_cut && self.broad.waiting.is_empty() {
                return Ok(());
            }
        }
    }

    /// Whether the middle of one side of a pair would get too near the other.
    #[inline]
    fn crossing(&self, pair: &Pair, side: usize) -> Result<Option<Crossing>> {
        let contact = pair
            .contact
            .map(|contact| &self.contacts[contact as usize])
            .filter(|contact| !contact.is_empty());
        let [own, wall] = [side, 1 - side].map(|side| &self.parts[pair.parts[side] as usize]);
        if (contact.is_none() && !pair.is_hidden) || !self.actors[own.body as usize].is_dynamic() {
            return Ok(None);
        }
        let stride_of = |body: u32| {
            let centre = self.actors[body as usize].centre(&self.movers[body as usize]);
            self.strides[body as usize].at(own.middle - centre)
        };
        let (way, core) = (stride_of(own.body) - stride_of(wall.body), CORE * own.depth);
        let gap = contact.map_or(0.0, |contact| contact.gap(&self.movers));
        if gap > -core && way.length() < core {
            return Ok(None);
        }
        let (solid, middle) = (wall.convex(&self.corners), lone(own.middle));
        self.work.spend(4 * cost(solid, Convex::point(&middle)))?;
        // All of the wall is behind the contact's plane. This stops a body at a slit that its middle would fit.
        if let Some(contact) = contact {
            let normal = contact.normal * if side == 0 { -1.0 } else { 1.0 };
            let (room, closing) = (normal.dot(own.middle) - solid.extent(normal) - core, -normal.dot(way));
            if room > 0.0 && closing > room {
                return Ok(Some(Crossing { share: (room.min(gap) / closing).max(0.0), squeeze: None }));
            }
        }
        let Separation { distance, normal, .. } = separation(solid, Convex::point(&middle), ZERO, f64::MAX);
        if distance <= 1.01 * core {
            let is_closing = distance > 0.0 && normal.dot(way) < -1e-9;
            return Ok(is_closing.then_some(Crossing { share: 0.0, squeeze: Some(normal) }));
        }
        let share = cast(solid, Convex::point(&middle), way, core).map(|(share, _)| share);
        Ok(share.map(|share| Crossing {
            share: (share - (own.depth - core) / way.length()).max(0.0),
            squeeze: None,
        }))
    }

    /// Says whether that changed anything, which it can do only twice for each body.
    fn cut(&mut self, bodies: [u32; 2], share: f64, stops: &mut FxHashMap<u32, u8>) -> bool {
        let is_first = bodies.iter().all(|body| !stops.contains_key(body));
        let mut has_changed = false;
        for [body, other] in [bodies, [bodies[1], bodies[0]]] {
            if !self.actors[body as usize].is_dynamic() || stops.get(&body) == Some(&PINNED) {
                continue;
            }
            let mut stride = Stride::default();
            if is_first {
                let Stride { shift, turn } = self.strides[body as usize];
                stride = Stride { shift: shift * share, turn: turn * share };
                // A kinematic body goes on, and takes this one with it.
                if !self.actors[other as usize].is_dynamic() {
                    let [own, other_centre] = [body, other]
                        .map(|place| self.actors[place as usize].centre(&self.movers[place as usize]));
                    stride.shift =
                        stride.shift + self.strides[other as usize].at(own - other_centre) * (1.0 - share);
                }
            }
            self.strides[body as usize] = stride;
            stops.insert(body, if is_first { 1 } else { PINNED });
            has_changed = true;
        }
        has_changed
    }
}
