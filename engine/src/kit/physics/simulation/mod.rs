//! One space inside rapier. Its state follows from its inputs alone, so a copy given the same inputs stays the same.

mod edits;
mod tiles;

use std::f64::consts::TAU;
use std::rc::Rc;

use rapier2d::prelude::{
    ColliderHandle, ImpulseJointHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::body::{Body, Kind, Motion, named};
use super::contacts::{Contact, Pair, Touching};
use super::ground::TILES;
use super::joint::Joint;
use super::pieces::{Piece, pose, vector};
use super::seams::Seams;
use crate::base::limits::{self, FARTHEST_BODY, FASTEST_BODY, PHYSICS_PAIRS};
use crate::base::math;
use crate::base::problem::Result;
use crate::kit::shapes::{BoxIndex, Cell, Point};
use crate::kit::tilemap::TileLayer;
use crate::value::Key;

/// What the solver takes for a metre, in pixels. Its tolerances are small shares of this.
const METRE: f32 = 32.0;
/// Of the body that tiles belong to.
const TILES_NUMBER: u64 = 0;

#[derive(Default)]
pub struct Input {
    pub dt: f64,
    pub gravity: Point,
    /// The space has been stepped before, by a solver that is gone, so what touches in it is not news.
    pub is_resumed: bool,
    /// If the list has changed: where in the old one each body was.
    pub sources: Option<Vec<Option<usize>>>,
    pub edits: Vec<Edit>,
    pub joints: Option<Vec<Joint>>,
    pub tiles: Option<Option<TileLayer>>,
}

pub struct Edit {
    pub place: usize,
    pub body: Body,
    /// If it is new, or more than its motion has changed.
    pub pieces: Option<Vec<Piece>>,
}

#[derive(Default)]
pub struct Output {
    /// By place.
    pub moved: Vec<(usize, Motion)>,
    pub contacts: Vec<([Key; 2], Contact)>,
    pub separations: Vec<[Key; 2]>,
}

#[derive(Clone)]
struct Entry {
    /// As the world has it.
    body: Body,
    handle: RigidBodyHandle,
    /// Never used again, unlike its id.
    number: u64,
    reach: f64,
    is_asleep: bool,
}

/// `PhysicsWorld`, with a `Clone`.
struct World(PhysicsWorld);

impl Clone for World {
    fn clone(&self) -> Self {
        let Self(world) = self;
        Self(PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            ..PhysicsWorld::new()
        })
    }
}

#[derive(Clone)]
pub struct Simulation {
    world: World,
    /// In the order of the space's list.
    entries: Vec<Entry>,
    places: Rc<FxHashMap<Key, usize>>,
    by_number: Rc<FxHashMap<u64, usize>>,
    last_number: u64,
    joints: Vec<(Joint, ImpulseJointHandle)>,
    tiles: Option<TileLayer>,
    tile_body: RigidBodyHandle,
    chunks: FxHashMap<Cell, Vec<ColliderHandle>>,
    /// By bit.
    groups: Vec<Key>,
    seams: Rc<Seams>,
    has_stale_seams: bool,
    touching: Touching,
    is_new: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        let parameters = &mut world.integration_parameters;
        parameters.length_unit = METRE;
        parameters.normalized_max_linear_velocity = FASTEST_BODY as f32 / METRE;
        // Gravity in pixels is strong for the size of things, and a stack would sag under the usual stiffness.
        parameters.contact_softness.natural_frequency = 75.0;
        parameters.static_contact_softness.natural_frequency = 120.0;
        parameters.warmstart_joints = true;
        Self {
            tile_body: world.insert_body(RigidBodyBuilder::fixed()),
            world: World(world),
            entries: Vec::new(),
            places: Rc::default(),
            by_number: Rc::default(),
            last_number: TILES_NUMBER,
            joints: Vec::new(),
            tiles: None,
            chunks: FxHashMap::default(),
            groups: vec!["default".into(), TILES.into()],
            seams: Rc::default(),
            has_stale_seams: false,
            touching: Touching::default(),
            is_new: true,
        }
    }
}

impl Simulation {
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn body(&self, place: usize) -> Option<&Body> {
        self.entries.get(place).map(|entry| &entry.body)
    }

    pub fn place_of(&self, id: &Key) -> Option<usize> {
        self.places.get(id).copied()
    }

    pub fn joints(&self) -> impl Iterator<Item = &Joint> {
        self.joints.iter().map(|(joint, _)| joint)
    }

    pub fn tiles(&self) -> Option<&TileLayer> {
        self.tiles.as_ref()
    }

    /// Roughly. The figures are from copies of heaps of boxes.
    pub fn bytes(&self) -> usize {
        let world = &self.world.0;
        4096 + 900 * world.bodies.len()
            + 500 * world.colliders.len()
            + 700 * self.pair_count()
            + 700 * self.joints.len()
    }

    /// Of what it remembers beyond the world's data: which bodies sleep, which touch, and how hard they press.
    pub fn checksum(&self) -> u64 {
        let sleeping = self.entries.iter().map(|entry| [0, entry.number, entry.is_asleep.into()]);
        let touching = self.touching.pairs().map(|[a, b]| [1, a, b]);
        let impulses = self.world.0.narrow_phase.contact_pairs().map(|pair| {
            let impulse = math::with_one_nan(pair.total_impulse_magnitude().into());
            [2, pair.collider1.into_raw_parts().0.into(), (impulse + 0.0).to_bits()]
        });
        // A sum, since a set's order differs between systems.
        let hash = |words: [u64; 3]| xxh3_64(words.map(u64::to_le_bytes).as_flattened());
        sleeping.chain(touching).chain(impulses).map(hash).fold(0, u64::wrapping_add)
    }

    fn pair_count(&self) -> usize {
        let narrow = &self.world.0.narrow_phase;
        narrow.contact_graph().raw_graph().raw_edges().len()
            + narrow.intersection_graph().raw_graph().raw_edges().len()
    }

    /// Whether a step with this input would change nothing.
    pub fn would_rest(&self, input: &Input) -> bool {
        let is_unedited = input.edits.is_empty()
            && input.sources.is_none()
            && input.joints.is_none()
            && input.tiles.is_none();
        is_unedited
            && !self.is_new
            && vector(input.gravity) == self.world.0.gravity
            && self.world.0.islands.num_active_bodies() == 0
    }

    /// After an error it is of no more use.
    pub fn step(&mut self, input: &Input) -> Result<Output> {
        let removed =
            input.sources.as_ref().map(|sources| self.reorder(sources, &input.edits)).unwrap_or_default();
        for edit in &input.edits {
            self.edit(edit).map_err(|problem| problem.within(named("body", &edit.body.id)))?;
        }
        if let Some(joints) = &input.joints {
            self.set_joints(joints);
        }
        if let Some(tiles) = &input.tiles {
            self.set_tiles(tiles.clone());
        }
        if std::mem::replace(&mut self.world.0.gravity, vector(input.gravity)) != vector(input.gravity) {
            self.world.0.wake_up_all(true);
        }
        self.load_tiles(input)?;
        self.check_crowding(input.edits.len())?;
        if std::mem::take(&mut self.has_stale_seams) {
            self.find_seams();
        }
        if std::mem::take(&mut self.is_new) && input.is_resumed {
            self.advance(0.0);
            self.touching.update(&self.world.0, true);
        }
        self.advance(input.dt);
        let (begun, ceased) = self.touching.update(&self.world.0, false);
        let contact = |(pair, contact): (Pair, Contact)| {
            let (ids, is_swapped) = self.ids(pair, &removed);
            (ids, Contact { normal: if is_swapped { -contact.normal } else { contact.normal }, ..contact })
        };
        let (contacts, separations) = (
            begun.into_iter().map(contact).collect(),
            ceased.into_iter().map(|pair| self.ids(pair, &removed).0).collect(),
        );
        Ok(Output { moved: self.collect_motion(input.dt), contacts, separations })
    }

    fn advance(&mut self, dt: f64) {
        self.world.0.integration_parameters.dt = dt as f32;
        self.world.0.step_with_events(&*self.seams, &());
    }

    /// In the order of the list, with tiles and what has been removed last. Also says whether that swapped them.
    fn ids(&self, pair: Pair, removed: &FxHashMap<u64, Key>) -> ([Key; 2], bool) {
        let [a, b] = pair.map(|number| match self.by_number.get(&number) {
            Some(place) => (*place, self.entries[*place].body.id.clone()),
            None => (usize::MAX, removed.get(&number).cloned().unwrap_or_else(|| TILES.into())),
        });
        if a.0 <= b.0 { ([a.1, b.1], false) } else { ([b.1, a.1], true) }
    }

    fn find_seams(&mut self) {
        let PhysicsWorld { bodies, colliders, .. } = &mut self.world.0;
        bodies.propagate_modified_body_positions_to_colliders(colliders);
        let solids = colliders.iter().filter(|(_, collider)| {
            !collider.is_sensor() && collider.parent().is_some_and(|body| bodies[body].is_fixed())
        });
        self.seams =
            Rc::new(Seams::between(&solids.map(|(handle, _)| handle).collect::<Vec<_>>(), colliders));
    }

    /// The solver works on every pair of shapes that are near each other, and cannot be stopped once it has begun.
    fn check_crowding(&mut self, edits: usize) -> Result<()> {
        let mut pairs = self.pair_count();
        let PhysicsWorld { bodies, colliders, .. } = &mut self.world.0;
        let may_be_many = edits > 0 && colliders.len().saturating_mul(colliders.len()) > 2 * PHYSICS_PAIRS;
        if may_be_many
            && (self.is_new || edits * 8 > self.entries.len() || colliders.len() > 2 * self.entries.len())
        {
            bodies.propagate_modified_body_positions_to_colliders(colliders);
            let corners = |(_, collider): (_, &rapier2d::prelude::Collider)| {
                let bounds = collider.compute_aabb();
                [bounds.mins, bounds.maxs].map(|corner| [corner.x.into(), corner.y.into()])
            };
            let boxes: Vec<_> = colliders.iter().map(corners).collect();
            let mut found = 0;
            if let Some(index) = BoxIndex::new(boxes.iter().copied()) {
                for bounds in &boxes {
                    index.visit(*bounds, |_| {
                        found += 1;
                        found < 3 * PHYSICS_PAIRS
                    });
                }
            }
            pairs = pairs.max(found.saturating_sub(boxes.len()) / 2);
        }
        limits::check_count("the number of pairs of shapes that touch", pairs as u64, PHYSICS_PAIRS)
            .map_err(|problem| problem.hint("look for many bodies that are put in one place"))
    }

    fn collect_motion(&mut self, dt: f64) -> Vec<(usize, Motion)> {
        let mut moved = Vec::new();
        for (place, entry) in
            self.entries.iter_mut().enumerate().filter(|(_, entry)| entry.body.build.kind != Kind::Static)
        {
            let rigid = &self.world.0.bodies[entry.handle];
            if std::mem::replace(&mut entry.is_asleep, rigid.is_sleeping()) && rigid.is_sleeping() {
                continue;
            }
            let (old, at, turn, velocity) =
                (entry.body.motion, rigid.translation(), rigid.rotation(), rigid.linvel());
            let spin = f64::from(rigid.angvel());
            // The solver's angle goes round, and ours goes on counting, so that it can be blended.
            let angle =
                if entry.body.build.upright { old[2] } else { math::atan2(turn.im.into(), turn.re.into()) };
            let angle = angle + TAU * ((old[2] + spin * dt - angle) / TAU).round();
            let mut new = [at.x.into(), at.y.into(), angle, velocity.x.into(), velocity.y.into(), spin];
            let is_sound = new.iter().all(|part| part.is_finite()) && rigid.is_enabled();
            if !is_sound || new[0].abs().max(new[1].abs()) > FARTHEST_BODY || spin.abs() > FASTEST_BODY {
                // It stops where it last was, so that what we give back is something that we take.
                new = [old[0], old[1], old[2], 0.0, 0.0, 0.0];
                let rigid = &mut self.world.0.bodies[entry.handle];
                rigid.set_enabled(true);
                rigid.set_position(pose([new[0], new[1]], new[2]), false);
                rigid.set_vels(Default::default(), false);
            }
            if new != old || !entry.body.is_complete {
                (entry.body.motion, entry.body.is_complete) = (new, true);
                moved.push((place, new));
            }
        }
        moved
    }
}
