//! A body during a step.

use std::ops::Range;

use super::Simulation;
use crate::base::limits::{self, FARTHEST_BODY, FASTEST_BODY, PHYSICS_GROUPS};
use crate::base::problem::Result;
use crate::kit::physics::body::{Body, Build, Kind, Motion, named};
use crate::kit::physics::ground::TILES;
use crate::kit::physics::hull::{Convex, Corner, Hull, Rotation, Vector, ZERO, vector};
use crate::kit::physics::rigid::Rigid;
use crate::kit::shapes::Point;
use crate::value::Key;

/// What constraints read and change, apart from the rest so that it stays in the processor's cache.
#[derive(Clone, Copy, Default)]
pub struct Mover {
    pub velocity: Vector,
    pub spin: f64,
    /// How far its centre has gone in this step.
    pub shift: Vector,
    pub turned: f64,
    /// Both are 0 for what nothing can push.
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

impl Mover {
    pub fn new(Rigid { body: Body { build, motion, .. }, figure, .. }: &Rigid) -> Self {
        let (mut mover, mass) = (Self::default(), figure.mass);
        if build.kind != Kind::Static {
            mover.velocity = vector(motion[3], motion[4]);
            mover.spin = if build.upright { 0.0 } else { motion[5] };
        }
        if build.kind == Kind::Dynamic {
            mover.inverse_mass = 1.0 / (mass.area * build.density);
            mover.inverse_inertia = if build.upright { 0.0 } else { 1.0 / (mass.inertia * build.density) };
        }
        mover
    }

    /// So that what we give back is something that we take.
    #[inline]
    pub fn limit_speed(&mut self) {
        for speed in [&mut self.velocity.x, &mut self.velocity.y, &mut self.spin] {
            if !(..=FASTEST_BODY).contains(&speed.abs()) {
                std::hint::cold_path();
                *speed = if speed.is_nan() { 0.0 } else { FASTEST_BODY.copysign(*speed) };
            }
        }
    }
}

/// A body's motion in one substep.
#[derive(Clone, Copy, Default)]
pub struct Stride {
    pub shift: Vector,
    pub turn: f64,
}

impl Stride {
    /// That of a point so far from its centre.
    pub fn at(self, arm: Vector) -> Vector {
        self.shift + Rotation::of(self.turn).apply(arm) - arm
    }
}

/// The names of groups, by their bits.
pub struct Groups(Vec<Key>);

impl Default for Groups {
    fn default() -> Self {
        Self(vec!["default".into(), TILES.into()])
    }
}

impl Groups {
    fn bit(&mut self, name: &Key) -> Result<u32> {
        let place = self.0.iter().position(|known| known == name).unwrap_or(self.0.len());
        limits::check_count("the number of groups", place as u64 + 1, PHYSICS_GROUPS)?;
        self.0.extend((place == self.0.len()).then(|| name.clone()));
        Ok(1 << place)
    }

    /// Its own, and those that it hits.
    fn of(&mut self, build: &Build) -> Result<(u32, u32)> {
        let own = build.group.as_ref().map_or(Ok(1), |name| self.bit(name))?;
        let Some(names) = &build.hits else { return Ok((own, u32::MAX)) };
        Ok((own, names.iter().try_fold(0, |bits, name| self.bit(name).map(|bit| bits | bit))?))
    }
}

pub struct Actor<'a> {
    /// Nothing for the tiles.
    pub rigid: Option<&'a Rigid>,
    pub id_hash: u64,
    pub kind: Kind,
    pub is_sensor: bool,
    pub is_bullet: bool,
    pub friction: f64,
    pub bounce: f64,
    pub damping: f64,
    pub gravity_scale: f64,
    group: u32,
    hits: u32,
    /// Of its mass, when the step began.
    start: Vector,
    pub rotation: Rotation,
    /// How far any corner moves when it turns by a radian. A circle's edge stays where it is.
    pub arm: f64,
    pub parts: Range<usize>,
    /// Whether they have been put where it now is, which is left until one is looked at.
    is_placed: bool,
    /// A static or kinematic body is awake in a step in which it is new, changed or moving.
    pub is_awake: bool,
    /// As `BodyMemory` has it.
    pub calm: u16,
}

impl<'a> Actor<'a> {
    pub fn new(rigid: &'a Rigid, groups: &mut Groups) -> Result<Self> {
        let Body { id, build, motion: [x, y, angle, ..], .. } = &rigid.body;
        let (group, hits) = groups.of(build).map_err(|problem| problem.within(named("body", id)))?;
        let rotation = Rotation::of(*angle);
        let start = vector(*x, *y) + rotation.apply(rigid.figure.mass.centre);
        Ok(Self { rigid: Some(rigid), group, hits, start, rotation, ..Self::of(build, rigid.id_hash) })
    }

    pub fn ground(id_hash: u64) -> Self {
        Self::of(&Build::of(Kind::Static), id_hash)
    }

    fn of(build: &Build, id_hash: u64) -> Self {
        let &Build { kind, sensor, bullet, friction, bounce, damping, gravity_scale, .. } = build;
        Self {
            rigid: None,
            id_hash,
            kind,
            is_sensor: sensor,
            is_bullet: bullet,
            friction,
            bounce,
            damping,
            gravity_scale,
            // The tiles are in both of the first two groups.
            group: 0b11,
            hits: u32::MAX,
            start: ZERO,
            rotation: Rotation::of(0.0),
            arm: 0.0,
            parts: 0..0,
            is_placed: false,
            is_awake: false,
            calm: 0,
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.kind == Kind::Dynamic
    }

    #[inline]
    pub fn hits(&self, other: &Self) -> bool {
        self.hits & other.group != 0 && other.hits & self.group != 0
    }

    #[inline]
    pub fn centre(&self, mover: &Mover) -> Vector {
        self.start + mover.shift
    }

    /// From its centre to a point in its own coordinates.
    pub fn arm_to(&self, [x, y]: Point) -> Vector {
        self.rotation.apply(vector(x, y) - self.rigid.map_or(ZERO, |rigid| rigid.figure.mass.centre))
    }

    pub fn angle(&self, mover: &Mover) -> f64 {
        self.rigid.map_or(0.0, |rigid| rigid.body.motion[2]) + mover.turned
    }

    #[inline]
    pub fn advance(&mut self, mover: &mut Mover, Stride { shift, turn }: Stride) {
        (mover.shift, mover.turned) = (mover.shift + shift, mover.turned + turn);
        (self.rotation, self.is_placed) = (self.rotation.then(Rotation::of(turn)), false);
    }

    /// As the game will have it.
    pub fn motion(&self, rigid: &Rigid, mover: &Mover) -> Motion {
        let ([x, y, angle, ..], mut mover) = (rigid.body.motion, *mover);
        mover.limit_speed();
        let mut at = vector(x, y) + mover.shift;
        if mover.turned != 0.0 && rigid.figure.mass.centre != ZERO {
            at = self.centre(&mover) - Rotation::of(angle + mover.turned).apply(rigid.figure.mass.centre);
        }
        if !(at.x.abs() <= FARTHEST_BODY && at.y.abs() <= FARTHEST_BODY) {
            return [x, y, angle, 0.0, 0.0, 0.0];
        }
        [at.x, at.y, angle + mover.turned, mover.velocity.x, mover.velocity.y, mover.spin]
            .map(|part| part + 0.0)
    }
}

/// A convex piece of a body, or of the tiles.
pub struct Part {
    pub body: u32,
    /// The same from step to step.
    pub key: u32,
    corners: Range<usize>,
    radius: f64,
    pub middle: Vector,
    /// The same, from its body's centre and before that is turned.
    own_middle: Vector,
    /// From its middle to its edge.
    pub depth: f64,
    pub is_one_way: bool,
    /// It stays in this box until its body's leash is renewed.
    pub envelope: [Point; 2],
}

impl Part {
    #[inline(always)]
    pub fn convex<'a>(&self, corners: &'a [Corner]) -> Convex<'a> {
        Convex { corners: &corners[self.corners.clone()], radius: self.radius }
    }
}

impl Simulation<'_> {
    pub(super) fn add_parts(&mut self) {
        self.parts.reserve(self.actors.len());
        self.corners.reserve(4 * self.actors.len());
        self.own_corners.reserve(4 * self.actors.len());
        for place in 0..self.actors.len() {
            let Some(rigid) = self.actors[place].rigid else { continue };
            let (first_part, first_corner) = (self.parts.len(), self.corners.len());
            for (key, hull) in (0..).zip(&rigid.figure.hulls) {
                self.add_part(place as u32, key, hull, rigid.body.build.one_way, rigid.figure.mass.centre);
            }
            let farthest = self.own_corners[first_corner..].iter().map(|corner| corner.at.dot(corner.at));
            self.actors[place].arm = farthest.fold(0.0, f64::max).sqrt();
            self.actors[place].parts = first_part..self.parts.len();
            self.place_parts(place);
        }
    }

    /// `centre` is that of its body, in the hull's coordinates.
    pub(super) fn add_part(&mut self, body: u32, key: u32, hull: &Hull, is_one_way: bool, centre: Vector) {
        let corners = self.corners.len()..self.corners.len() + hull.corners.len();
        self.corners.extend_from_slice(&hull.corners);
        self.own_corners
            .extend(hull.corners.iter().map(|corner| Corner { at: corner.at - centre, ..*corner }));
        let &Hull { radius, depth, mass, .. } = hull;
        let (middle, own_middle, envelope) = (mass.centre, mass.centre - centre, [[0.0; 2]; 2]);
        self.parts.push(Part { body, key, corners, radius, middle, own_middle, depth, is_one_way, envelope });
    }

    /// Puts a body's parts where it is.
    #[inline(always)]
    pub(super) fn place_parts(&mut self, body: usize) {
        if !std::mem::replace(&mut self.actors[body].is_placed, true) {
            self.move_parts(body);
        }
    }

    fn move_parts(&mut self, body: usize) {
        let actor = &self.actors[body];
        let centre = actor.centre(&self.movers[body]);
        for part in &mut self.parts[actor.parts.clone()] {
            part.middle = centre + actor.rotation.apply(part.own_middle);
            let own = &self.own_corners[part.corners.clone()];
            for (placed, corner) in self.corners[part.corners.clone()].iter_mut().zip(own) {
                *placed = corner.placed(centre, actor.rotation);
            }
        }
    }
}
