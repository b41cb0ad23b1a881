//! A joint as constraints.
//!
//! Each is a row: one way in which the two bodies can move against each other. Every row is made independent of those
//! that the joint locks, so one pass solves a joint exactly, however small the body or long the arm.

use std::f64::consts::TAU;

use super::actor::{Actor, Mover};
use super::contact::{Pass, Softness};
use crate::kit::physics::hash;
use crate::kit::physics::hull::{Vector, ZERO, across, of_point, vector};
use crate::kit::physics::joint::{Joint, Kind};
use crate::kit::physics::memory::{JOINT_ROWS, force};

/// The first rows are the locked ones.
const LOCKS: usize = 3;
const SPRING: usize = 3;
const MOTOR: usize = 4;
const LOW: usize = 5;
const HIGH: usize = 6;

#[derive(Clone, Copy, Default)]
struct Row {
    along: Vector,
    /// The turn that it gives each body.
    a: f64,
    b: f64,
    error: f64,
    /// 0 if the joint does not have this row, or it can move neither body.
    mass: f64,
    /// How much of each locked row was taken out of it.
    shares: [f64; LOCKS],
}

impl Row {
    fn new(along: Vector, a: f64, b: f64, error: f64) -> Self {
        Self { along, a, b, error, ..Self::default() }
    }

    fn reversed(self, error: f64) -> Self {
        Self::new(self.along * -1.0, -self.a, -self.b, error)
    }

    /// How much a unit impulse on it changes the speed along `other`.
    fn effect(&self, other: &Self, a: &Mover, b: &Mover) -> f64 {
        (a.inverse_mass + b.inverse_mass) * self.along.dot(other.along)
            + a.inverse_inertia * self.a * other.a
            + b.inverse_inertia * self.b * other.b
    }

    fn speed(&self, a: &Mover, b: &Mover) -> f64 {
        self.along.dot(b.velocity - a.velocity) + self.b * b.spin - self.a * a.spin
    }

    fn push(&self, impulse: f64, a: &mut Mover, b: &mut Mover) {
        a.velocity = a.velocity - self.along * (impulse * a.inverse_mass);
        a.spin -= self.a * impulse * a.inverse_inertia;
        b.velocity = b.velocity + self.along * (impulse * b.inverse_mass);
        b.spin += self.b * impulse * b.inverse_inertia;
    }
}

pub struct Link<'a> {
    joint: &'a Joint,
    pub id: u64,
    pub state: u32,
    pub bodies: [u32; 2],
    /// What it is remembered with, until it is first solved.
    pub resting_forces: Option<[f32; JOINT_ROWS]>,
    rows: [Row; JOINT_ROWS],
    impulses: [f64; JOINT_ROWS],
    /// The motor's speed, or less where that would pass a limit.
    drive: f64,
    /// The joint's, and the whole turns that the game has given one body and not the other.
    rest_angle: f64,
}

impl<'a> Link<'a> {
    pub fn new(joint: &'a Joint, bodies: [u32; 2]) -> Self {
        Self {
            joint,
            id: hash::of_key(&joint.id),
            state: joint.state(),
            bodies,
            resting_forces: Some([0.0; JOINT_ROWS]),
            rows: Default::default(),
            impulses: [0.0; JOINT_ROWS],
            drive: 0.0,
            rest_angle: joint.rest_angle,
        }
    }

    pub fn is_driving(&self) -> bool {
        self.drive.abs() > 1e-6 && self.joint.force != Some(0.0)
    }

    pub fn forces(&self, h: f64) -> [f32; JOINT_ROWS] {
        self.resting_forces.unwrap_or_else(|| self.plain_impulses().map(|impulse| force(impulse / h)))
    }

    /// On the rows as they were before they were made independent, which change less as the bodies turn.
    fn plain_impulses(&self) -> [f64; JOINT_ROWS] {
        let mut plain = self.impulses;
        for lock in (0..LOCKS).rev() {
            plain[lock] -=
                (lock + 1..JOINT_ROWS).map(|row| self.rows[row].shares[lock] * plain[row]).sum::<f64>();
        }
        plain
    }

    pub fn warm_start(&mut self, actors: &[Actor<'_>], movers: &mut [Mover], h: f64) {
        let places = self.bodies.map(|place| place as usize);
        if let Some(forces) = self.resting_forces {
            if !places.iter().any(|place| actors[*place].is_dynamic() && actors[*place].is_awake) {
                return;
            }
            self.resting_forces = None;
            self.impulses = forces.map(|force| f64::from(force) * h);
            let [a, b] = places.map(|place| actors[place].angle(&movers[place]));
            let [low, high] =
                self.joint.limits.filter(|_| self.joint.kind == Kind::Hinge).unwrap_or_default();
            let angle = b - a - self.rest_angle;
            if angle < low - TAU / 4.0 || angle > high + TAU / 4.0 {
                self.rest_angle += TAU * ((angle - (low + high) / 2.0) / TAU).round();
            }
            self.follow(actors, movers, h);
        }
        if let Ok([a, b]) = movers.get_disjoint_mut(places) {
            self.rows.iter().zip(self.impulses).for_each(|(row, impulse)| row.push(impulse, a, b));
        }
    }

    /// Makes its rows for where the bodies are.
    pub fn follow(&mut self, actors: &[Actor<'_>], movers: &[Mover], h: f64) {
        if self.resting_forces.is_some() {
            return;
        }
        let mut plain = self.plain_impulses();
        let [a, b] = self.bodies.map(|place| &movers[place as usize]);
        for (place, row) in self.plain_rows(actors, [a, b], h).into_iter().enumerate() {
            let Some(mut row) = row else {
                (self.rows[place], plain[place]) = (Row::default(), 0.0);
                continue;
            };
            let whole = row.effect(&row, a, b);
            for (lock, locked) in self.rows[..place.min(LOCKS)].iter().enumerate() {
                let share = row.effect(locked, a, b) * locked.mass;
                (row.along, row.a, row.b) =
                    (row.along - locked.along * share, row.a - locked.a * share, row.b - locked.b * share);
                row.error -= if place < LOCKS { locked.error * share } else { 0.0 };
                row.shares[lock] = share;
            }
            match row.effect(&row, a, b) {
                left if left > 1e-12 * whole => row.mass = 1.0 / left,
                _ => plain[place] = 0.0,
            }
            self.rows[place] = row;
        }
        self.impulses = plain;
        for lock in 0..LOCKS {
            self.impulses[lock] +=
                (lock + 1..JOINT_ROWS).map(|row| self.rows[row].shares[lock] * plain[row]).sum::<f64>();
        }
    }

    fn plain_rows(&mut self, actors: &[Actor<'_>], movers: [&Mover; 2], h: f64) -> [Option<Row>; JOINT_ROWS] {
        let (joint, [a, b]) = (self.joint, self.bodies.map(|place| &actors[place as usize]));
        let arms = [a.arm_to(joint.anchors[0]), b.arm_to(joint.anchors[1])];
        let apart = b.centre(movers[1]) + arms[1] - a.centre(movers[0]) - arms[0];
        let pin =
            |along: Vector| Row::new(along, arms[0].cross(along), arms[1].cross(along), along.dot(apart));
        // Its direction turns with the first body.
        let rail = |along: Vector| Row { a: (arms[0] + apart).cross(along), ..pin(along) };
        let unit = |line: Vector| if line == ZERO { vector(1.0, 0.0) } else { across(line.normal()) };
        let axis = || a.rotation.apply(unit(of_point(joint.axis)));
        let angle = Row::new(ZERO, 1.0, 1.0, b.angle(movers[1]) - a.angle(movers[0]) - self.rest_angle);
        let (right, down) = (vector(1.0, 0.0), vector(0.0, 1.0));
        let (locks, limited, driven) = match joint.kind {
            Kind::Hinge => ([Some(pin(right)), Some(pin(down)), None], Some(angle), Some(angle)),
            Kind::Weld => ([Some(angle), Some(pin(right)), Some(pin(down))], None, None),
            Kind::Slider => {
                ([Some(angle), Some(rail(across(axis()))), None], Some(rail(axis())), Some(rail(axis())))
            }
            Kind::Wheel => ([Some(rail(across(axis()))), None, None], Some(rail(axis())), Some(angle)),
            Kind::Rope | Kind::Spring => ([None; LOCKS], None, None),
        };
        let mut rows =
            [locks[0], locks[1], locks[2], None, driven.filter(|_| joint.motor.is_some()), None, None];
        let line = || pin(unit(apart));
        match joint.kind {
            Kind::Rope => rows[HIGH] = Some(line().reversed(joint.length - line().error)),
            Kind::Spring => rows[SPRING] = Some(Row { error: line().error - joint.length, ..line() }),
            Kind::Wheel => rows[SPRING] = limited,
            _ => {}
        }
        self.drive = driven.and(joint.motor).unwrap_or(0.0);
        if let Some((row, [low, high])) = limited.zip(joint.limits) {
            let (above, below) = (row.error - low, high - row.error);
            (rows[LOW], rows[HIGH]) = (Some(Row { error: above, ..row }), Some(row.reversed(below)));
            // A motor with no limit to its force would otherwise win in the end.
            if joint.kind != Kind::Wheel {
                self.drive = self.drive.max(-above.max(0.0) / h).min(below.max(0.0) / h);
            }
        }
        rows
    }

    pub fn solve(&mut self, movers: &mut [Mover], pass: &Pass) {
        let Ok([a, b]) = movers.get_disjoint_mut(self.bodies.map(|place| place as usize)) else { return };
        for place in [SPRING, MOTOR, LOW, HIGH, 0, 1, 2] {
            let row = &self.rows[place];
            if row.mass == 0.0 {
                continue;
            }
            let soft = |Softness { rate, give }| (row.error * rate, give);
            let ((bias, give), least, most) = match place {
                SPRING => (
                    soft(Softness::new(self.joint.frequency, self.joint.damping, pass.h)),
                    f64::MIN,
                    f64::MAX,
                ),
                MOTOR => {
                    let most = self.joint.force.map_or(f64::MAX, |force| force * pass.h);
                    ((-self.drive, 0.0), -most, most)
                }
                LOW | HIGH if row.error > 0.0 => ((row.error / pass.h, 0.0), 0.0, f64::MAX),
                LOW | HIGH => (soft(pass.joints), 0.0, f64::MAX),
                _ => (soft(pass.joints), f64::MIN, f64::MAX),
            };
            let impulse = (self.impulses[place] - row.mass * (row.speed(a, b) + bias)) / (1.0 + give);
            let impulse = impulse.max(least).min(most);
            row.push(impulse - self.impulses[place], a, b);
            self.impulses[place] = impulse;
        }
    }
}
