//! A contact as a constraint: it pushes two bodies apart at one or two spots, and holds them by friction.

use std::f64::consts::TAU;

use super::ContactKey;
use super::actor::{Actor, Mover};
use crate::kit::physics::hull::{Vector, ZERO, across};
use crate::kit::physics::manifold::Manifold;
use crate::kit::physics::memory::force;

/// In pixels a second. Bodies that overlap are eased apart no faster.
const FASTEST_PUSH: f64 = 120.0;
/// A bias that no speed overcomes, so that its spot takes no impulse.
const NEVER: f64 = 1e30;

/// A spring, as one implicit substep of it comes out.
#[derive(Clone, Copy)]
pub struct Softness {
    /// The speed that it asks for, for each unit of error.
    pub rate: f64,
    /// The share of its impulse that it gives way by.
    pub give: f64,
}

impl Softness {
    const RIGID: Self = Self { rate: 0.0, give: 0.0 };

    pub fn new(hertz: f64, damping: f64, h: f64) -> Self {
        let omega = TAU * hertz;
        let resistance = 2.0 * damping + h * omega;
        Self { rate: omega / resistance, give: 1.0 / (h * omega * resistance) }
    }
}

/// One pass over the constraints.
pub struct Pass {
    pub h: f64,
    per_h: f64,
    /// Whether it is the pass after the bodies have moved.
    is_relaxing: bool,
    contacts: Softness,
    pub joints: Softness,
}

impl Pass {
    /// The one before the bodies move, and the one after.
    pub fn both(h: f64) -> [Self; 2] {
        // Any stiffer for its substep, and a stack would sway for ever.
        let hertz = (0.23 / h).min(83.0);
        let contacts = Softness::new(hertz, 20.0, h);
        let soft =
            Self { h, per_h: 1.0 / h, is_relaxing: false, contacts, joints: Softness::new(hertz, 2.0, h) };
        let rigid = Self { is_relaxing: true, contacts: Softness::RIGID, joints: Softness::RIGID, ..soft };
        [soft, rigid]
    }
}

/// A direction in which two bodies push each other, by the turn that it gives each.
#[derive(Clone, Copy, Default)]
struct Lever {
    a: f64,
    b: f64,
}

impl Lever {
    /// How fast they part, given how fast their centres do.
    #[inline(always)]
    fn speed(self, centres: f64, a: &Mover, b: &Mover) -> f64 {
        centres + self.b * b.spin - self.a * a.spin
    }

    /// How much a unit impulse here changes the speed at `other`.
    #[inline(always)]
    fn effect(self, other: Self, a: &Mover, b: &Mover) -> f64 {
        a.inverse_mass
            + b.inverse_mass
            + a.inverse_inertia * self.a * other.a
            + b.inverse_inertia * self.b * other.b
    }
}

pub struct Contact {
    pub key: ContactKey,
    /// From the first body towards the second.
    pub normal: Vector,
    /// Of its spots. It has none while the parts are apart.
    count: u8,
    levers: [Lever; 2],
    /// The gap at each spot, less what the bodies' `shift` and `turned` add to it.
    bases: [f64; 2],
    impulses: [f64; 2],
    /// Of each spot's impulse on itself, and of either's on the other.
    effects: [f64; 3],
    /// Both spots lie on one line, so friction needs only one lever.
    grip: Lever,
    grip_mass: f64,
    grip_impulse: f64,
    friction: f64,
    bounce: f64,
    /// How fast each spot was parting before this substep.
    approaches: [f64; 2],
    /// Of its impulses in this step.
    pub total: f64,
    /// Where they met, and the normal there. It changes no more once they have pushed.
    meeting: (Vector, Vector),
}

impl Contact {
    pub fn new(key: ContactKey, [a, b]: [&Actor<'_>; 2], forces: Option<[f32; 3]>, h: f64) -> Self {
        let [first, second, grip] = forces.unwrap_or_default().map(|force| f64::from(force) * h);
        Self {
            key,
            normal: ZERO,
            count: if second < 0.0 { 1 } else { 2 },
            levers: Default::default(),
            bases: [0.0; 2],
            impulses: [first.max(0.0), second.max(0.0)],
            effects: [0.0; 3],
            grip: Lever::default(),
            grip_mass: 0.0,
            grip_impulse: if first.max(second) > 0.0 { grip } else { 0.0 },
            friction: (a.friction * b.friction).sqrt(),
            bounce: a.bounce.max(b.bounce),
            approaches: [0.0; 2],
            total: 0.0,
            meeting: (ZERO, ZERO),
        }
    }

    /// `manifold` and `centres` are with the second body moved by `offset`. By then the first has been `carried`.
    pub fn renew(
        &mut self,
        manifold: &Manifold,
        centres: [Vector; 2],
        offset: Vector,
        carried: Vector,
        [a, b]: [&Mover; 2],
    ) {
        let (normal, spots, middle) = (manifold.normal, manifold.spots(), manifold.middle());
        let sum = self.impulses[0] + self.impulses[1];
        match (self.count, spots) {
            (2, [_]) => self.impulses = [sum, 0.0],
            (1, [first, second]) if second.gap < first.gap => self.impulses = [0.0, sum],
            _ => {}
        }
        (self.normal, self.count) = (normal, spots.len() as u8);
        let shifted = normal.dot(b.shift - a.shift + offset);
        for (place, spot) in spots.iter().enumerate() {
            let lever =
                Lever { a: (spot.at - centres[0]).cross(normal), b: (spot.at - centres[1]).cross(normal) };
            self.levers[place] = lever;
            self.bases[place] = spot.gap - shifted - lever.b * b.turned + lever.a * a.turned;
        }
        let [first, second] = self.levers;
        self.effects = [first.effect(first, a, b), second.effect(second, a, b), first.effect(second, a, b)];
        let (along, on_second) = (across(normal), middle.at + normal * middle.gap);
        self.grip =
            Lever { a: (middle.at - centres[0]).cross(along), b: (on_second - centres[1]).cross(along) };
        self.grip_mass = 1.0 / self.grip.effect(self.grip, a, b);
        if self.total == 0.0 {
            let nearest = spots.iter().map(|spot| spot.gap).fold(f64::MAX, f64::min);
            // A box that lands on one corner meets the floor there.
            let spot = spots
                .iter()
                .find(|spot| spot.gap == nearest && middle.gap - nearest > 0.1)
                .unwrap_or(&middle);
            let on_edge = if b.inverse_mass == 0.0 { spot.at + normal * spot.gap } else { spot.at };
            self.meeting = (on_edge + carried, normal);
        }
    }

    pub fn empty(&mut self) {
        (self.count, self.impulses, self.grip_impulse) = (0, [0.0; 2], 0.0);
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn is_pushing(&self) -> bool {
        self.impulses != [0.0; 2]
    }

    /// Whether friction is keeping it from sliding.
    pub fn is_gripping(&self) -> bool {
        self.grip_impulse.abs() < self.friction * (self.impulses[0] + self.impulses[1])
    }

    #[inline]
    pub fn bounces(&self) -> bool {
        self.bounce > 0.0 && self.count > 0
    }

    pub fn meeting(&self) -> (Vector, Vector) {
        self.meeting
    }

    /// As `ContactMemory` has them.
    pub fn forces(&self, h: f64) -> Option<[f32; 3]> {
        let second = if self.count == 2 { force(self.impulses[1] / h) } else { -1.0 };
        (self.count > 0).then(|| [force(self.impulses[0] / h), second, force(self.grip_impulse / h)])
    }

    #[inline(always)]
    fn places(&self) -> [usize; 2] {
        [self.key.0[0] as usize, self.key.0[1] as usize]
    }

    #[inline(always)]
    fn gap_at(&self, spot: usize, a: &Mover, b: &Mover) -> f64 {
        let lever = self.levers[spot];
        self.bases[spot] + self.normal.dot(b.shift - a.shift) + lever.b * b.turned - lever.a * a.turned
    }

    /// The least, or infinity if it has no spots.
    pub fn gap(&self, movers: &[Mover]) -> f64 {
        let [a, b] = self.places().map(|place| &movers[place]);
        (0..self.count.into()).map(|spot| self.gap_at(spot, a, b)).fold(f64::INFINITY, f64::min)
    }

    #[inline(always)]
    fn speeds(&self, a: &Mover, b: &Mover) -> [f64; 2] {
        let centres = self.normal.dot(b.velocity - a.velocity);
        [self.levers[0].speed(centres, a, b), self.levers[1].speed(centres, a, b)]
    }

    pub fn note_approach(&mut self, movers: &[Mover]) {
        let [a, b] = self.places();
        self.approaches = self.speeds(&movers[a], &movers[b]);
    }

    #[inline(always)]
    fn push(&self, [first, second]: [f64; 2], a: &mut Mover, b: &mut Mover) {
        let [one, two] = self.levers;
        let turns = Lever { a: one.a * first + two.a * second, b: one.b * first + two.b * second };
        apply(self.normal * (first + second), turns, a, b);
    }

    #[inline(always)]
    fn drag(&self, impulse: f64, a: &mut Mover, b: &mut Mover) {
        apply(
            across(self.normal) * impulse,
            Lever { a: self.grip.a * impulse, b: self.grip.b * impulse },
            a,
            b,
        );
    }

    #[inline]
    pub fn warm_start(&self, movers: &mut [Mover]) {
        if self.is_pushing()
            && let Ok([a, b]) = movers.get_disjoint_mut(self.places())
        {
            self.push(self.impulses, a, b);
            self.drag(self.grip_impulse, a, b);
        }
    }

    /// The impulses, none of them a pull, that leave no spot closing faster than its bias allows. Two spots are solved
    /// together, or a box that lands flat would be set spinning.
    #[inline(always)]
    fn balance(&self, a: &Mover, b: &Mover, biases: [f64; 2], gives: [f64; 2]) -> [f64; 2] {
        let ([own, other, shared], [first, second], speeds) =
            (self.effects, self.impulses, self.speeds(a, b));
        let positive = |impulse: f64| if impulse > 0.0 { impulse } else { 0.0 };
        // How fast each would be closing with no impulse at all.
        let need = own * first + shared * second - speeds[0] - biases[0];
        let own = own * (1.0 + gives[0]);
        if self.count == 1 {
            return [positive(need * own.recip()), 0.0];
        }
        let other_need = shared * first + other * second - speeds[1] - biases[1];
        let other = other * (1.0 + gives[1]);
        let determinant = own * other - shared * shared;
        let both = [other * need - shared * other_need, own * other_need - shared * need];
        if both[0] >= 0.0 && both[1] >= 0.0 && determinant > 1e-9 * own * other {
            return [both[0] * determinant.recip(), both[1] * determinant.recip()];
        }
        let alone = positive(need * own.recip());
        if shared * alone >= other_need { [alone, 0.0] } else { [0.0, positive(other_need * other.recip())] }
    }

    #[inline(always)]
    pub fn solve(&mut self, movers: &mut [Mover], pass: &Pass) {
        let Ok([a, b]) = movers.get_disjoint_mut(self.places()) else { return };
        // Stopping them now for the next substep's sake would make them bounce before they meet.
        let is_idle = pass.is_relaxing && !self.is_pushing();
        let gaps = [self.gap_at(0, a, b), self.gap_at(1, a, b)];
        if self.count == 0 || (is_idle && gaps[0] > 0.01 && (self.count == 1 || gaps[1] > 0.01)) {
            return;
        }
        let softness = pass.contacts;
        let terms = |gap: f64| match gap * softness.rate {
            _ if gap > 0.0 => (gap * pass.per_h, 0.0),
            push if push < -FASTEST_PUSH => (-FASTEST_PUSH, softness.give),
            push => (push, softness.give),
        };
        let (first, second) = (terms(gaps[0]), terms(gaps[1]));
        let impulses = self.balance(a, b, [first.0, second.0], [first.1, second.1]);
        if impulses == [0.0; 2] && !self.is_pushing() {
            return;
        }
        self.push([impulses[0] - self.impulses[0], impulses[1] - self.impulses[1]], a, b);
        self.impulses = impulses;
        if pass.is_relaxing {
            self.total += impulses[0] + impulses[1];
        }

        let most = self.friction * (impulses[0] + impulses[1]);
        let slip = self.grip.speed(across(self.normal).dot(b.velocity - a.velocity), a, b);
        let wanted = self.grip_impulse - slip * self.grip_mass;
        let impulse = if wanted > most {
            most
        } else if wanted < -most {
            -most
        } else {
            wanted
        };
        self.drag(impulse - self.grip_impulse, a, b);
        self.grip_impulse = impulse;
    }

    /// Bounces, if it has just stopped bodies that were closing faster than `slowest`.
    #[inline]
    pub fn bounce(&mut self, movers: &mut [Mover], slowest: f64) {
        let hits = |spot: usize| self.impulses[spot] > 0.0 && self.approaches[spot] < -slowest;
        if self.bounces()
            && (hits(0) || hits(1))
            && let Ok([a, b]) = movers.get_disjoint_mut(self.places())
        {
            let biases =
                [0, 1].map(|spot| if hits(spot) { self.bounce * self.approaches[spot] } else { NEVER });
            let impulses = self.balance(a, b, biases, [0.0; 2]);
            self.push([impulses[0] - self.impulses[0], impulses[1] - self.impulses[1]], a, b);
            self.total += impulses[0] + impulses[1] - self.impulses[0] - self.impulses[1];
            // They are parting, so it has nothing to start the next substep with.
            (self.impulses, self.grip_impulse) = ([0.0; 2], 0.0);
        }
    }
}

#[inline(always)]
fn apply(impulse: Vector, turns: Lever, a: &mut Mover, b: &mut Mover) {
    a.velocity = a.velocity - impulse * a.inverse_mass;
    a.spin -= turns.a * a.inverse_inertia;
    b.velocity = b.velocity + impulse * b.inverse_mass;
    b.spin += turns.b * b.inverse_inertia;
}
