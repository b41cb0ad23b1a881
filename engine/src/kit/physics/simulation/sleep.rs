//! Which bodies need no work. An island of bodies that touch or are joined sleeps once all of them have come to rest,
//! and wakes when the game changes one of them or anything that they lean on, or when something runs into one.

use rustc_hash::FxHashMap;

use super::Simulation;
use super::contact::Contact;
use crate::kit::physics::body::Kind;
use crate::kit::physics::hull::ZERO;
use crate::kit::physics::memory::{ASLEEP, GROUND, Memory};
use crate::kit::physics::space::Bodies;

/// A body is at rest if no point of it has this speed, in pixels a second. What would stop it soon anyway allows more.
const WHEN_GRIPPED: f64 = 2.0;
const WHEN_HELD: f64 = 0.1;
const WHEN_FREE: f64 = 1e-9;
const MILLISECONDS_TO_SLEEP: u16 = 500;

/// Sets of bodies, each of which is also a ring.
pub struct Islands {
    parents: Vec<u32>,
    next: Vec<u32>,
}

impl Islands {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect(), next: (0..count as u32).collect() }
    }

    fn root(&mut self, mut body: u32) -> usize {
        while self.parents[body as usize] != body {
            let grandparent = self.parents[self.parents[body as usize] as usize];
            (self.parents[body as usize], body) = (grandparent, grandparent);
        }
        body as usize
    }

    fn join(&mut self, [a, b]: [u32; 2]) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b)] = a.min(b) as u32;
            self.next.swap(a, b);
        }
    }
}

impl Simulation<'_> {
    /// Takes up the last step's forces, and wakes what must be awake.
    pub(super) fn recall(&mut self, memory: &Memory, bodies: &Bodies, is_disturbed: bool) {
        let tiles = self.actors.len() as u32 - 1;
        let places: Vec<_> = memory
            .bodies
            .iter()
            .map(|body| bodies.place_of(body.id).filter(|place| *place != tiles))
            .collect();
        let place_of =
            |number: u16| if number == GROUND { Some(tiles) } else { *places.get(usize::from(number))? };
        // New and changed bodies, and those that have lost or gained a neighbour.
        let mut is_roused = vec![true; self.actors.len()];
        is_roused[tiles as usize] = false;
        for (body, place) in memory.bodies.iter().zip(&places) {
            let Some(place) = place.map(|place| place as usize) else { continue };
            let is_same =
                self.actors[place].rigid.is_some_and(|rigid| rigid.state(&rigid.body.motion) == body.state);
            let is_driven = self.actors[place].kind == Kind::Kinematic
                && (self.movers[place].velocity != ZERO || self.movers[place].spin != 0.0);
            (is_roused[place], self.actors[place].calm) = (is_disturbed || !is_same || is_driven, body.calm);
        }
        let mut neighbours = Vec::new();
        self.remembered.reserve(memory.contacts.len());
        for contact in &memory.contacts {
            match contact.bodies.map(place_of) {
                [Some(a), Some(b)] => self.remembered.push((([a, b], contact.pieces), contact.forces)),
                ends => neighbours.extend(ends.into_iter().flatten()),
            }
        }
        let mut joints: FxHashMap<_, _> = memory.joints.iter().map(|joint| (joint.id, joint)).collect();
        for link in &mut self.links {
            let old = joints.remove(&link.id);
            let ends = old.map_or([None; 2], |old| old.bodies.map(place_of));
            link.resting_forces =
                old.filter(|_| ends == link.bodies.map(Some)).map(|old| old.forces).or(link.resting_forces);
            if old.is_none_or(|old| old.state != link.state) {
                neighbours.extend(link.bodies.into_iter().chain(ends.into_iter().flatten()));
            }
        }
        neighbours.extend(joints.values().flat_map(|removed| removed.bodies.map(place_of)).flatten());

        let edges = self
            .remembered
            .iter()
            .map(|((bodies, _), _)| *bodies)
            .chain(self.links.iter().map(|link| link.bodies));
        for [a, b] in edges {
            let (first, second) = (&self.actors[a as usize], &self.actors[b as usize]);
            match [first.is_dynamic(), second.is_dynamic()] {
                // Islands are only for waking.
                [true, true] if first.calm != ASLEEP && second.calm != ASLEEP => {}
                [true, true] => self.islands.join([a, b]),
                _ if is_roused[a as usize] || is_roused[b as usize] => neighbours.extend([a, b]),
                _ => {}
            }
        }
        for place in neighbours {
            is_roused[place as usize] |= self.actors[place as usize].is_dynamic();
        }
        for (place, is_roused) in (0..).zip(is_roused) {
            let actor = &mut self.actors[place as usize];
            if is_roused {
                actor.calm = 0;
            }
            if actor.is_dynamic() && actor.calm != ASLEEP {
                self.wake(place);
            } else if is_roused {
                self.wake_one(place);
            }
        }
    }

    /// With its island, if it is dynamic.
    #[inline]
    pub(super) fn wake(&mut self, mut body: u32) {
        while !self.actors[body as usize].is_awake && self.actors[body as usize].is_dynamic() {
            self.wake_one(body);
            body = self.islands.next[body as usize];
        }
    }

    fn wake_one(&mut self, body: u32) {
        let actor = &mut self.actors[body as usize];
        actor.is_awake = true;
        actor.calm = if actor.calm == ASLEEP { 0 } else { actor.calm };
        self.broad.waiting.push(body);
        self.moving.extend((actor.kind != Kind::Static).then_some(body));
    }

    pub(super) fn fall_asleep(&mut self) {
        let mut islands = Islands::new(self.actors.len());
        let (mut slowest, mut is_stirred) =
            (vec![WHEN_FREE; self.actors.len()], vec![false; self.actors.len()]);
        let allowed = |contact: &Contact| match (contact.is_gripping(), contact.is_pushing()) {
            (true, _) => WHEN_GRIPPED,
            (_, true) => WHEN_HELD,
            _ => WHEN_FREE,
        };
        let contacts = self.contacts.iter().filter(|contact| !contact.is_empty());
        let edges = (contacts.map(|contact| (contact.key.0, allowed(contact), false)))
            .chain(self.links.iter().map(|link| (link.bodies, WHEN_HELD, link.is_driving())));
        for (bodies, speed, drives) in edges {
            let [a, b] = bodies.map(|place| &self.actors[place as usize]);
            if a.is_dynamic() && b.is_dynamic() {
                islands.join(bodies);
            }
            let stirs = drives || [a, b].iter().any(|actor| actor.is_awake && !actor.is_dynamic());
            for place in bodies {
                slowest[place as usize] = slowest[place as usize].max(speed);
                is_stirred[place as usize] |= stirs;
            }
        }
        let moving = || self.moving.iter().map(|place| *place as usize);
        let mut is_restless = vec![false; self.actors.len()];
        for place in moving() {
            let (actor, mover) = (&mut self.actors[place], &self.movers[place]);
            let radius = self.parts[actor.parts.start].depth;
            let speed = mover.velocity.length() + mover.spin.abs() * (actor.arm + radius);
            let slowest = slowest[place].max(if actor.damping > 0.0 { WHEN_HELD } else { 0.0 });
            let is_calm = actor.is_dynamic() && speed < slowest && !is_stirred[place];
            let calm = actor.calm.saturating_add((self.dt * 1000.0).ceil() as u16).min(MILLISECONDS_TO_SLEEP);
            actor.calm = if is_calm { calm } else { 0 };
            is_restless[islands.root(place as u32)] |= actor.calm < MILLISECONDS_TO_SLEEP;
        }
        for place in moving().filter(|place| !is_restless[islands.root(*place as u32)]) {
            self.actors[place].calm = ASLEEP;
            (self.movers[place].velocity, self.movers[place].spin) = (ZERO, 0.0);
        }
    }
}
