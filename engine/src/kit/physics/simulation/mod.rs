//! The solver. It is made from a space for one step, and then dropped.
//!
//! The method is Erin Catto's "soft step": many short substeps, each with one pass of impulses in which contacts and
//! joints are stiff springs, and one more after the bodies have moved, which takes back the speed that those added.
//! It uses only arithmetic, square roots and our own `sin_cos`, in an order that the space decides, so every system
//! gives the same bits.

mod actor;
mod broad;
mod contact;
mod guard;
mod link;
mod narrow;
mod sleep;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Kind, Motion};
use super::cache::Work;
use super::ground::Ground;
use super::hull::{Corner, Vector};
use super::joint::Joint;
use super::memory::{BodyMemory, ContactMemory, GROUND, JointMemory, Memory};
use super::space::Bodies;
use crate::base::problem::Result;
use actor::{Actor, Groups, Mover, Part, Stride};
use broad::Broad;
use contact::{Contact, Pass};
use link::Link;
use narrow::Pair;
use sleep::Islands;

pub use narrow::ONE_WAY_SLOPE;

/// Gravity in pixels is strong for the size of things, and with fewer a tall stack would buckle before it slept.
const SUBSTEPS_A_SECOND: f64 = 360.0;
const MOST_SUBSTEPS: f64 = 90.0;

pub struct Scene<'a> {
    pub gravity: Vector,
    pub bodies: &'a Bodies,
    /// Each with the places of its bodies.
    pub joints: &'a [(Rc<Joint>, [u32; 2])],
    pub ground: Option<Ground>,
    /// Something has changed that any body may feel.
    pub is_disturbed: bool,
}

/// Two bodies' places, and the hash of two of their pieces.
type ContactKey = ([u32; 2], u32);

pub struct Simulation<'a> {
    work: &'a Work<'a>,
    gravity: Vector,
    ground: Option<Ground>,
    dt: f64,
    /// The length of a substep.
    h: f64,
    substeps_left: u32,
    /// These three are in the order of the space's bodies, with the tiles last.
    actors: Vec<Actor<'a>>,
    movers: Vec<Mover>,
    strides: Vec<Stride>,
    /// The places of those that are awake, and not static.
    moving: Vec<u32>,
    parts: Vec<Part>,
    /// Of all the parts: where they are now, and from their bodies' centres.
    corners: Vec<Corner>,
    own_corners: Vec<Corner>,
    broad: Broad,
    /// Pairs of parts that may meet.
    pairs: Vec<Pair>,
    /// The places among those of the ones that must never pass through each other.
    guarded: Vec<u32>,
    sensor_pairs: Vec<Pair>,
    contacts: Vec<Contact>,
    links: Vec<Link<'a>>,
    /// Pairs of bodies that a joint keeps from colliding.
    joined: FxHashSet<[u32; 2]>,
    /// The last step's contacts, in their order, and the place of each.
    remembered: Vec<(ContactKey, [f32; 3])>,
    remembered_places: FxHashMap<ContactKey, u32>,
    /// Those that sleep together, and so wake together.
    islands: Islands,
}

impl<'a> Simulation<'a> {
    pub fn new(scene: Scene<'a>, memory: &Memory, dt: f64, work: &'a Work<'a>) -> Result<Self> {
        let substeps = (dt * SUBSTEPS_A_SECOND - 1e-6).ceil().clamp(0.0, MOST_SUBSTEPS);
        let h = dt / substeps.max(1.0);
        let (mut groups, count) = (Groups::default(), scene.bodies.list.len() + 1);
        let (mut actors, mut movers) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for rigid in &scene.bodies.list {
            actors.push(Actor::new(rigid, &mut groups)?);
            movers.push(Mover::new(rigid));
        }
        actors.push(Actor::ground(scene.bodies.id_hash(actors.len() as u32)));
        movers.push(Mover::default());
        let apart = scene.joints.iter().filter(|(joint, _)| !joint.collide);
        let mut simulation = Self {
            work,
            gravity: scene.gravity,
            ground: scene.ground,
            dt,
            h,
            substeps_left: substeps as u32,
            strides: vec![Stride::default(); actors.len()],
            islands: Islands::new(actors.len()),
            actors,
            movers,
            moving: Vec::new(),
            parts: Vec::new(),
            corners: Vec::new(),
            own_corners: Vec::new(),
            broad: Broad::default(),
            pairs: Vec::new(),
            guarded: Vec::new(),
            sensor_pairs: Vec::new(),
            contacts: Vec::new(),
            links: scene.joints.iter().map(|(joint, bodies)| Link::new(joint, *bodies)).collect(),
            joined: apart.map(|&(_, [a, b])| [a.min(b), a.max(b)]).collect(),
            remembered: Vec::new(),
            remembered_places: FxHashMap::default(),
        };
        simulation.recall(memory, scene.bodies, scene.is_disturbed);
        Ok(simulation)
    }

    /// Whether no step, however long, would move anything.
    pub fn is_resting(&self) -> bool {
        self.actors.iter().all(|actor| !actor.is_awake)
    }

    /// Whether all that the body touches has been looked for.
    pub fn was_awake(&self, place: u32) -> bool {
        self.actors[place as usize].is_awake && !self.parts.is_empty()
    }

    pub fn run(&mut self) -> Result<()> {
        if self.substeps_left == 0 {
            return Ok(());
        }
        self.add_parts();
        self.remembered_places = self.remembered.iter().map(|(key, _)| *key).zip(0..).collect();
        let [soft, rigid] = Pass::both(self.h);
        let has_bounce = self.actors.iter().any(|actor| actor.bounce > 0.0);
        while self.substeps_left > 0 {
            self.plan_strides();
            self.find_contacts()?;
            if has_bounce {
                self.note_approaches();
            }
            self.accelerate();
            self.warm_start();
            self.solve(&soft)?;
            self.plan_strides();
            self.guard()?;
            self.sense()?;
            self.advance();
            self.solve(&rigid)?;
            if has_bounce {
                self.bounce();
            }
            self.substeps_left -= 1;
        }
        self.fall_asleep();
        Ok(())
    }

    /// How far each body would go in this substep, at the speed that it has.
    fn plan_strides(&mut self) {
        for &place in &self.moving {
            let mover = &mut self.movers[place as usize];
            mover.limit_speed();
            self.strides[place as usize] =
                Stride { shift: mover.velocity * self.h, turn: mover.spin * self.h };
        }
    }

    fn note_approaches(&mut self) {
        for contact in self.contacts.iter_mut().filter(|contact| contact.bounces()) {
            contact.note_approach(&self.movers);
        }
    }

    fn accelerate(&mut self) {
        for &place in &self.moving {
            let (actor, mover) = (&self.actors[place as usize], &mut self.movers[place as usize]);
            if actor.kind == Kind::Dynamic {
                mover.velocity = mover.velocity + self.gravity * (actor.gravity_scale * self.h);
                if actor.damping > 0.0 {
                    let kept = 1.0 / (1.0 + self.h * actor.damping);
                    (mover.velocity, mover.spin) = (mover.velocity * kept, mover.spin * kept);
                }
            }
        }
    }

    /// Each constraint begins with the impulse that it ended the last substep with.
    fn warm_start(&mut self) {
        for link in &mut self.links {
            link.warm_start(&self.actors, &mut self.movers, self.h);
        }
        for contact in &self.contacts {
            contact.warm_start(&mut self.movers);
        }
    }

    fn solve(&mut self, pass: &Pass) -> Result<()> {
        for link in &mut self.links {
            link.solve(&mut self.movers, pass);
        }
        for contact in &mut self.contacts {
            contact.solve(&mut self.movers, pass);
        }
        self.work.spend(self.contacts.len() + 4 * self.links.len() + self.corners.len() + self.pairs.len())
    }

    fn advance(&mut self) {
        for at in 0..self.moving.len() {
            let place = self.moving[at] as usize;
            self.actors[place].advance(&mut self.movers[place], self.strides[place]);
            // Any pair may look for a seam in one of these.
            if !self.actors[place].is_dynamic() {
                self.place_parts(place);
            }
        }
        for at in 0..self.sensor_pairs.len() {
            self.sensor_pairs[at].bodies.into_iter().for_each(|body| self.place_parts(body as usize));
        }
        for link in &mut self.links {
            link.follow(&self.actors, &self.movers, self.h);
        }
    }

    fn bounce(&mut self) {
        // Gravity alone gives a resting body half of this, and it must not hop.
        let slowest = (self.gravity.length() / 30.0).max(0.01);
        for contact in &mut self.contacts {
            contact.bounce(&mut self.movers, slowest);
        }
    }

    /// The motion of each body that has changed, by its place, and what to remember but for its `setting`.
    pub fn finish(self) -> (Vec<(u32, Motion)>, Memory) {
        let (mut moved, mut memory) = (Vec::with_capacity(self.moving.len()), Memory::default());
        memory.bodies.reserve(self.actors.len());
        let has_run = !self.parts.is_empty();
        for (place, (actor, mover)) in (0..).zip(self.actors.iter().zip(&self.movers)) {
            let Some(rigid) = actor.rigid else { continue };
            let is_written = actor.kind != Kind::Static && (actor.is_awake || !rigid.body.is_complete);
            let motion = if is_written { actor.motion(rigid, mover) } else { rigid.body.motion };
            if is_written && (motion != rigid.body.motion || !rigid.body.is_complete) {
                moved.push((place, motion));
            }
            // A change that no time has passed for is still to be felt.
            let state = rigid.state(&motion) ^ u32::from(actor.is_awake && !has_run);
            memory.bodies.push(BodyMemory { id: rigid.id_hash, state, calm: actor.calm });
        }
        let number = |place: u32| if place as usize == memory.bodies.len() { GROUND } else { place as u16 };
        let kept = self
            .remembered
            .iter()
            .filter(|((bodies, _), _)| !bodies.iter().any(|place| self.was_awake(*place)));
        let found = self.contacts.iter().filter_map(|contact| Some((contact.key, contact.forces(self.h)?)));
        let contacts = (kept.copied().chain(found))
            .map(|((bodies, pieces), forces)| ContactMemory { bodies: bodies.map(number), pieces, forces })
            .collect();
        let joints = (self.links.iter())
            .map(|link| JointMemory {
                id: link.id,
                state: link.state,
                bodies: link.bodies.map(number),
                forces: link.forces(self.h),
            })
            .collect();
        (moved, Memory { contacts, joints, ..memory })
    }
}
