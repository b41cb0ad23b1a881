//! One space inside rapier. Its state follows from its inputs alone, so a copy given the same inputs stays the same.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::rc::Rc;

use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group,
    ImpulseJointHandle, InteractionGroups, InteractionTestMode, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle, RigidBodyType,
};
use rustc_hash::FxHashMap;

use super::body::{Body, Build, Kind, Motion, named};
use super::contacts::{Contact, Pair, Touching};
use super::ground::{self, TILES};
use super::joint::Joint;
use super::pieces::{Piece, pose, vector};
use super::seams::{HOOKS, ONE_WAY, Seams};
use crate::base::limits::{self, FARTHEST_BODY, FASTEST_BODY, PHYSICS_GROUPS, PHYSICS_PAIRS, PHYSICS_PIECES};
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

    /// Gives the ids of those that have gone, by their numbers.
    fn reorder(&mut self, sources: &[Option<usize>], edits: &[Edit]) -> FxHashMap<u64, Key> {
        let mut old: Vec<_> = std::mem::take(&mut self.entries).into_iter().map(Some).collect();
        let mut new = edits.iter().filter(|edit| sources[edit.place].is_none());
        for source in sources {
            let entry = match source {
                Some(source) => old[*source].take(),
                None => new.next().map(|Edit { body, .. }| {
                    self.last_number += 1;
                    let [x, y, angle, ..] = body.motion;
                    let handle = self.world.0.insert_body(
                        RigidBodyBuilder::new(body_type(body))
                            .pose(pose([x, y], angle))
                            .allow_fast_rotation(true),
                    );
                    let unmoving = Body { motion: [x, y, angle, 0.0, 0.0, 0.0], ..body.clone() };
                    Entry { body: unmoving, handle, number: self.last_number, reach: 0.0, is_asleep: false }
                }),
            };
            self.entries.extend(entry);
        }
        self.places = Rc::new(
            self.entries.iter().enumerate().map(|(place, entry)| (entry.body.id.clone(), place)).collect(),
        );
        self.by_number =
            Rc::new(self.entries.iter().enumerate().map(|(place, entry)| (entry.number, place)).collect());
        let remove = |Entry { body, handle, number, .. }| {
            self.has_stale_seams |= body.build.kind == Kind::Static;
            self.world.0.remove_body(handle);
            (number, body.id)
        };
        old.into_iter().flatten().map(remove).collect()
    }

    fn edit(&mut self, Edit { place, body, pieces }: &Edit) -> Result<()> {
        let (handle, number, build) = (self.entries[*place].handle, self.entries[*place].number, &body.build);
        let before = std::mem::replace(&mut self.entries[*place].body, body.clone());
        self.entries[*place].is_asleep = false;
        if let Some(pieces) = pieces {
            self.entries[*place].reach = build.reach();
            for collider in self.world.0.bodies[handle].colliders().to_vec() {
                self.world.0.remove_collider(collider);
            }
            let rigid = &mut self.world.0.bodies[handle];
            rigid.set_body_type(body_type(body), true);
            rigid.set_linear_damping(build.damping as f32);
            rigid.set_angular_damping(build.damping as f32);
            rigid.set_gravity_scale(build.gravity_scale as f32, true);
            rigid.lock_rotations(build.upright, true);
            rigid.enable_ccd(build.bullet);
            let groups = self.groups_of(build)?;
            for piece in pieces {
                self.add_collider(piece, build, groups, handle, number)?;
            }
        }
        let ([x, y, angle, vx, vy, spin], rigid) = (body.motion, &mut self.world.0.bodies[handle]);
        let has_moved = before.motion[..3] != body.motion[..3];
        if has_moved {
            rigid.set_position(pose([x, y], angle), true);
        }
        if build.kind != Kind::Static {
            rigid.set_linvel(vector([vx, vy]), true);
            rigid.set_angvel(if build.upright { 0.0 } else { spin as f32 }, true);
            rigid.wake_up(true);
        }
        self.has_stale_seams |=
            [before.build.kind, build.kind].contains(&Kind::Static) && (has_moved || pieces.is_some());
        Ok(())
    }

    fn groups_of(&mut self, build: &Build) -> Result<InteractionGroups> {
        let mut bit = |name: &Key| {
            let place = self.groups.iter().position(|known| known == name).unwrap_or(self.groups.len());
            limits::check_count("the number of groups", place as u64 + 1, PHYSICS_GROUPS)?;
            self.groups.extend((place == self.groups.len()).then(|| name.clone()));
            Result::Ok(Group::from_bits_retain(1 << place))
        };
        let own = build.group.as_ref().map_or(Ok(Group::GROUP_1), &mut bit)?;
        let hits = build
            .hits
            .as_ref()
            .map_or(Ok(Group::ALL), |names| names.iter().map(bit).collect::<Result<Group>>())?;
        Ok(InteractionGroups::new(own, hits, InteractionTestMode::And))
    }

    fn add_collider(
        &mut self,
        (at, shape): &Piece,
        build: &Build,
        groups: InteractionGroups,
        body: RigidBodyHandle,
        number: u64,
    ) -> Result<ColliderHandle> {
        limits::check_count(
            "the number of convex pieces",
            self.world.0.colliders.len() as u64 + 1,
            PHYSICS_PIECES,
        )?;
        let felt = ActiveCollisionTypes::KINEMATIC_FIXED | ActiveCollisionTypes::KINEMATIC_KINEMATIC;
        let collider = ColliderBuilder::new(shape.clone())
            .position(*at)
            .density(build.density as f32)
            .friction(build.friction as f32)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(build.bounce as f32)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .sensor(build.sensor)
            .collision_groups(groups)
            .active_collision_types(
                ActiveCollisionTypes::default()
                    | if build.sensor { felt } else { ActiveCollisionTypes::empty() },
            )
            .active_hooks(if build.one_way { HOOKS } else { ActiveHooks::empty() })
            .user_data(u128::from(number) | if build.one_way { ONE_WAY } else { 0 });
        Ok(self.world.0.insert_collider(collider, Some(body)))
    }

    fn set_joints(&mut self, joints: &[Joint]) {
        let world = &mut self.world.0;
        let mut old: BTreeMap<_, _> =
            self.joints.drain(..).map(|(joint, handle)| (joint.id.clone(), (joint, handle))).collect();
        for joint in joints {
            let [a, b] = joint.bodies.each_ref().map(|id| self.entries[self.places[id]].handle);
            let still_joins = |handle: ImpulseJointHandle| {
                world.impulse_joints.get(handle).is_some_and(|old| [old.body1(), old.body2()] == [a, b])
            };
            let handle = match old
                .get(&joint.id)
                .filter(|(_, handle)| still_joins(*handle))
                .is_some()
                .then(|| old.remove(&joint.id))
                .flatten()
            {
                Some((before, handle)) if before == *joint => handle,
                Some((_, handle)) => {
                    if let Some(known) = world.impulse_joints.get_mut(handle, true) {
                        known.data = joint.for_solver();
                    }
                    handle
                }
                None => world.impulse_joints.insert(a, b, joint.for_solver(), true),
            };
            self.joints.push((joint.clone(), handle));
        }
        for (_, handle) in old.into_values() {
            world.impulse_joints.remove(handle, true);
        }
    }

    fn set_tiles(&mut self, tiles: Option<TileLayer>) {
        let mut stale: Vec<Cell> = match (&self.tiles, &tiles) {
            (Some(old), Some(new)) if old.is_same_layer(new) => {
                let cells = old.changes.keys().chain(new.changes.keys());
                cells
                    .filter(|cell| old.changes.get(*cell) != new.changes.get(*cell))
                    .copied()
                    .map(ground::chunk_of)
                    .collect()
            }
            _ => self.chunks.keys().copied().collect(),
        };
        // The order of a hash map differs between systems.
        stale.sort_unstable();
        for collider in stale.iter().filter_map(|chunk| self.chunks.remove(chunk)).flatten() {
            self.world.0.remove_collider(collider);
        }
        self.entries.iter_mut().for_each(|entry| entry.is_asleep = false);
        (self.tiles, self.has_stale_seams) = (tiles, true);
    }

    /// Those that a body may reach in this step.
    fn load_tiles(&mut self, Input { dt, gravity, .. }: &Input) -> Result<()> {
        let Some(layer) = self.tiles.clone() else { return Ok(()) };
        let mut wanted = Vec::new();
        for Entry { body, reach, .. } in
            self.entries.iter().filter(|entry| entry.body.build.kind != Kind::Static && !entry.is_asleep)
        {
            let [x, y, _, vx, vy, _] = body.motion;
            let reach = reach
                + f64::from(METRE)
                + (vx.abs() + vy.abs() + (gravity[0].abs() + gravity[1].abs()) * dt) * dt;
            for chunk in ground::chunks_over(&layer, [x - reach, y - reach], [x + reach, y + reach]) {
                self.chunks.entry(chunk).or_insert_with(|| {
                    wanted.push(chunk);
                    Vec::new()
                });
            }
        }
        let groups = InteractionGroups::all().with_memberships(Group::GROUP_1 | Group::GROUP_2);
        for chunk in wanted {
            let add = |(piece, one_way)| {
                self.add_collider(
                    &piece,
                    &Build { one_way, ..Build::of(Kind::Static) },
                    groups,
                    self.tile_body,
                    TILES_NUMBER,
                )
            };
            let colliders =
                ground::pieces_of(&layer, chunk).into_iter().map(add).collect::<Result<Vec<_>>>()?;
            self.has_stale_seams |= !colliders.is_empty();
            self.chunks.insert(chunk, colliders);
        }
        Ok(())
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

fn body_type(body: &Body) -> RigidBodyType {
    match body.build.kind {
        Kind::Dynamic => RigidBodyType::Dynamic,
        Kind::Static => RigidBodyType::Fixed,
        Kind::Kinematic => RigidBodyType::KinematicVelocityBased,
    }
}
