//! Turning pairs of parts into contacts.
//!
//! A contact is made a little before two parts meet, and stops them from closing by more than their gap. For a fast pair
//! it is made where a cast says that they will meet, so a near miss is no hit. A pair is looked at again only once its
//! bodies have drifted far enough to matter.

use super::Simulation;
use super::actor::{Actor, Mover, Part, Stride};
use super::contact::Contact;
use crate::base::problem::Result;
use crate::kit::physics::hash::Hash;
use crate::kit::physics::hull::{Convex, Vector, ZERO, lone, vector};
use crate::kit::physics::manifold::Manifold;
use crate::kit::physics::separation::{cast, cost, overlaps, separation};
use crate::kit::physics::touching::Touch;

/// Parts this near each other have a contact.
pub const MARGIN: f64 = 1.0;
/// Bodies that touch go on touching until they are this far apart.
const TOUCH: f64 = 0.25;
/// Pieces this near each other have a seam.
const SEAM: f64 = 0.05;
/// The cosine of how far from straight up a one-way platform still pushes.
pub const ONE_WAY_SLOPE: f64 = 0.7;
/// How far into a one-way platform a falling body may be, and still land on it.
const ONE_WAY_DEPTH: f64 = 2.0;

pub struct Pair {
    pub parts: [u32; 2],
    pub bodies: [u32; 2],
    arms: [f64; 2],
    /// The second's `shift` less the first's, and how far each had turned, when it was last looked at.
    seen_shift: Vector,
    seen_turns: [f64; 2],
    /// How far they may drift from that before it is looked at again.
    slack: f64,
    pub contact: Option<u32>,
    /// They touch at a seam, where they have no contact.
    pub is_hidden: bool,
    /// Nothing until it is first looked at.
    began_apart: Option<bool>,
    /// Of a sensor: where the visitor was when it was first seen inside.
    met_at: Option<Vector>,
    /// Of a sensor: the visitor came in during this step.
    has_entered: bool,
}

impl Pair {
    #[inline]
    pub fn new(parts: [u32; 2], bodies: [u32; 2], arms: [f64; 2]) -> Self {
        Self {
            parts,
            bodies,
            arms,
            seen_shift: ZERO,
            seen_turns: [0.0; 2],
            slack: -1.0,
            contact: None,
            is_hidden: false,
            began_apart: None,
            met_at: None,
            has_entered: false,
        }
    }

    /// Whether what was last seen may be wrong by the end of the planned strides.
    #[inline(always)]
    pub fn is_stale(&self, movers: &[Mover], strides: &[Stride]) -> bool {
        let [a, b] = [self.bodies[0] as usize, self.bodies[1] as usize];
        let drift = movers[b].shift + strides[b].shift - movers[a].shift - strides[a].shift - self.seen_shift;
        let swing = (movers[a].turned + strides[a].turn - self.seen_turns[0]).abs() * self.arms[0]
            + (movers[b].turned + strides[b].turn - self.seen_turns[1]).abs() * self.arms[1];
        drift.x.abs() + drift.y.abs() + swing > self.slack
    }

    /// Notes where the bodies are. Gives the second's stride less the first's, and how far their turning moves a corner.
    #[inline(always)]
    fn begin_look(&mut self, movers: &[Mover], strides: &[Stride]) -> (Vector, f64) {
        let [a, b] = self.bodies.map(|place| place as usize);
        (self.seen_shift, self.seen_turns) =
            (movers[b].shift - movers[a].shift, [movers[a].turned, movers[b].turned]);
        let swing =
            strides[a].turn.abs().min(2.0) * self.arms[0] + strides[b].turn.abs().min(2.0) * self.arms[1];
        (strides[b].shift - strides[a].shift, swing)
    }
}

impl Simulation<'_> {
    /// Brings every contact up to date. One may wake bodies, which then look for their own.
    pub(super) fn find_contacts(&mut self) -> Result<()> {
        let mut done = 0;
        loop {
            self.find_pairs()?;
            for place in done..self.pairs.len() {
                if self.pairs[place].is_stale(&self.movers, &self.strides) {
                    self.look(place, true)?;
                }
            }
            done = self.pairs.len();
            if self.broad.waiting.is_empty() {
                return Ok(());
            }
        }
    }

    /// Makes, renews or empties a pair's contact. Only one that is made `before_solving` can start from an old force.
    pub(super) fn look(&mut self, place: usize, before_solving: bool) -> Result<()> {
        self.pairs[place].bodies.into_iter().for_each(|body| self.place_parts(body as usize));
        let pair = &mut self.pairs[place];
        let (way, swing) = pair.begin_look(&self.movers, &self.strides);
        let parts = pair.parts.map(|part| &self.parts[part as usize]);
        let (a, b) = (parts[0].convex(&self.corners), parts[1].convex(&self.corners));
        self.work.spend(cost(a, b))?;
        let length = way.length();
        let reach = MARGIN + swing + length;
        let apart = separation(a, b, ZERO, reach);
        let is_first_look = pair.began_apart.is_none();
        pair.began_apart.get_or_insert(apart.distance > TOUCH);
        let meeting = if apart.distance > reach {
            pair.slack = apart.distance - TOUCH;
            None
        } else if apart.distance > TOUCH + swing && length > TOUCH {
            pair.slack = 0.0;
            self.work.spend(4 * cost(a, b))?;
            cast(a, b, way, swing)
        } else {
            pair.slack = (MARGIN - TOUCH).min(parts[0].depth.min(parts[1].depth) / 2.0);
            Some((0.0, apart))
        };
        let (bodies, known) = (pair.bodies, pair.contact);
        let key = (bodies, Hash(parts[0].key.into()).word(parts[1].key.into()).short());
        let remembered = || Some(self.remembered[*self.remembered_places.get(&key)? as usize].1);
        let mut is_hidden = false;
        let found = meeting.and_then(|(share, apart)| {
            let manifold = Manifold::new(a, b, way * share, apart, reach);
            let was_pushing = || match known {
                Some(contact) => self.contacts[contact as usize].is_pushing(),
                None => {
                    is_first_look && remembered().is_some_and(|[first, second, _]| first.max(second) > 0.0)
                }
            };
            let has_platform = parts[0].is_one_way || parts[1].is_one_way;
            if has_platform && !self.one_way_holds(parts, apart.normal, apart.distance, way, was_pushing) {
                return None;
            }
            is_hidden = self.is_at_seam(self.pairs[place].parts, &manifold, way * share, apart.distance);
            (!is_hidden).then_some((manifold, share))
        });
        let forces = (found.is_some() && known.is_none() && before_solving).then(remembered).flatten();
        let pair = &mut self.pairs[place];
        pair.is_hidden = is_hidden;
        let Some((manifold, share)) = found else {
            if meeting.is_some() {
                pair.slack = 0.0;
            }
            if let Some(contact) = known {
                self.contacts[contact as usize].empty();
            }
            return Ok(());
        };
        let [first, second] = bodies.map(|place| &self.actors[place as usize]);
        let contact = *pair.contact.get_or_insert_with(|| {
            self.contacts.push(Contact::new(key, [first, second], forces, self.h));
            self.contacts.len() as u32 - 1
        });
        let movers = bodies.map(|place| &self.movers[place as usize]);
        let centres = [first.centre(movers[0]), second.centre(movers[1]) + way * share];
        let carried = self.strides[bodies[0] as usize].shift * share;
        self.contacts[contact as usize].renew(&manifold, centres, way * share, carried, movers);
        if !before_solving {
            self.contacts[contact as usize].note_approach(&self.movers);
        }
        bodies.into_iter().for_each(|body| self.wake(body));
        Ok(())
    }

    /// Whether neither part is a one-way platform that lets the other through.
    fn one_way_holds(
        &self,
        parts: [&Part; 2],
        normal: Vector,
        gap: f64,
        way: Vector,
        was_pushing: impl Fn() -> bool,
    ) -> bool {
        [(parts[0], parts[1], 1.0), (parts[1], parts[0], -1.0)].into_iter().all(
            |(platform, other, outwards)| {
                if !platform.is_one_way {
                    return true;
                }
                let up = self.actors[platform.body as usize].rotation.apply(vector(0.0, -1.0));
                let is_landing = gap > -ONE_WAY_DEPTH.min(other.depth) && normal.dot(way) <= self.h;
                normal.dot(up) * outwards >= ONE_WAY_SLOPE && (is_landing || was_pushing())
            },
        )
    }

    /// A body that slides along a floor sinks into it a little, and so meets the side of the next piece. That side is
    /// covered by the piece underfoot, which is how such a contact is known.
    fn is_at_seam(&self, [a, b]: [u32; 2], manifold: &Manifold, offset: Vector, gap: f64) -> bool {
        let (normal, spots) = (manifold.normal, manifold.spots());
        let has_seams = |part: u32| {
            let actor = &self.actors[self.parts[part as usize].body as usize];
            !actor.is_dynamic() || actor.parts.len() > 1
        };
        // One that has sunk deeper than that needs every contact that it can get.
        let is_shallow = |part: u32| gap > -MARGIN.min(self.parts[part as usize].depth / 2.0);
        (has_seams(a) && is_shallow(b) && spots.iter().all(|spot| self.is_covered(a, b, spot.at, normal)))
            || (has_seams(b)
                && is_shallow(a)
                && spots
                    .iter()
                    .all(|spot| self.is_covered(b, a, spot.at + normal * spot.gap - offset, normal * -1.0)))
    }

    /// Whether another piece stands between a point on `solid`'s edge and `visitor`, which is along `normal`.
    fn is_covered(&self, solid: u32, visitor: u32, at: Vector, normal: Vector) -> bool {
        let own = &self.parts[solid as usize];
        let [owner, visitor] =
            [own, &self.parts[visitor as usize]].map(|part| &self.actors[part.body as usize]);
        let is_face =
            own.convex(&self.corners).faces().iter().any(|face| face.normal.dot(normal) > 0.999_999);
        // A face is covered where another piece lies just in front of it, and a corner by one that reaches past it.
        let probe = if is_face { at + normal * (5.0 * SEAM) } else { at };
        let mut is_covered = false;
        self.broad.visit([[at.x, at.y]; 2], |place| {
            let other = &self.parts[place as usize];
            let actor = &self.actors[other.body as usize];
            let is_one_floor = other.body == own.body || !(owner.is_dynamic() || actor.is_dynamic());
            let stops = !actor.is_sensor && actor.hits(visitor) && (own.is_one_way || !other.is_one_way);
            self.work.owe(other.convex(&self.corners).corners.len());
            if place != solid && is_one_floor && stops && !is_covered {
                let convex = other.convex(&self.corners);
                let holds = |point: Vector| {
                    separation(convex, Convex::point(&lone(point)), ZERO, SEAM).distance <= SEAM
                };
                let is_all_in_front = || convex.lowest(normal) - convex.radius >= normal.dot(at) - SEAM;
                is_covered = convex.extent(normal) - normal.dot(at) > SEAM / 50.0
                    && (holds(probe) || (is_all_in_front() && holds(at)));
            }
        });
        is_covered
    }

    /// Notes which sensors the strides pass through.
    pub(super) fn sense(&mut self) -> Result<()> {
        for pair in self.sensor_pairs.iter_mut().filter(|pair| !pair.has_entered) {
            if !pair.is_stale(&self.movers, &self.strides) {
                continue;
            }
            let (way, swing) = pair.begin_look(&self.movers, &self.strides);
            let [a, b] = pair.parts.map(|part| self.parts[part as usize].convex(&self.corners));
            self.work.spend(4 * cost(a, b))?;
            let reach = way.length() + swing;
            let distance = separation(a, b, ZERO, reach).distance;
            pair.began_apart.get_or_insert(distance > 0.0);
            pair.slack = distance.abs();
            let share = match distance {
                ..=0.0 => Some(0.0),
                _ if distance <= reach => cast(a, b, way, 0.0).map(|(share, _)| share),
                _ => None,
            };
            if let Some(share) = share {
                let visitor = visitor(pair, &self.actors) as usize;
                let at =
                    self.actors[visitor].centre(&self.movers[visitor]) + self.strides[visitor].shift * share;
                pair.met_at.get_or_insert(at);
                pair.has_entered = distance > 0.0;
            }
        }
        self.work.spend(self.sensor_pairs.len())
    }

    /// After the step.
    pub fn touches(&self) -> Vec<Touch> {
        let solid = self.pairs.iter().filter_map(|pair| {
            let contact = &self.contacts[pair.contact? as usize];
            let (gap, (at, normal)) = (contact.gap(&self.movers), contact.meeting());
            (contact.total > 0.0 || gap <= TOUCH).then_some(Touch {
                bodies: pair.bodies,
                at,
                normal,
                impulse: contact.total,
                is_firm: contact.total > 0.0 || gap <= 1e-6,
                is_arrival: pair.began_apart != Some(false),
                is_leaving: false,
            })
        });
        let sensed = self.sensor_pairs.iter().filter_map(|pair| {
            let parts = pair.parts.map(|part| &self.parts[part as usize]);
            let is_inside =
                pair.has_entered || overlaps(parts[0].convex(&self.corners), parts[1].convex(&self.corners));
            let visitor = visitor(pair, &self.actors) as usize;
            Some(Touch {
                bodies: pair.bodies,
                at: pair.met_at.or(is_inside.then(|| self.actors[visitor].centre(&self.movers[visitor])))?,
                normal: ZERO,
                impulse: 0.0,
                is_firm: true,
                is_arrival: pair.began_apart != Some(false),
                is_leaving: !is_inside,
            })
        });
        let mut touches = Vec::with_capacity(self.contacts.len() + self.sensor_pairs.len());
        touches.extend(solid.chain(sensed));
        touches
    }
}

/// The body that is in a sensor, or else the sensor that is in the tiles, which have no place of their own.
fn visitor(pair: &Pair, actors: &[Actor<'_>]) -> u32 {
    let [first, second] = [pair.bodies[0].min(pair.bodies[1]), pair.bodies[0].max(pair.bodies[1])];
    if actors[first as usize].is_sensor && actors[second as usize].rigid.is_some() { second } else { first }
}
