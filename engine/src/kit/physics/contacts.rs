//! Which bodies began to touch in a step, and which ceased to.

use std::collections::BTreeMap;

use rapier2d::prelude::{ColliderHandle, PhysicsWorld, Vector};
use rustc_hash::FxHashSet;

/// Two bodies by their numbers, the lower first.
pub type Pair = [u64; 2];

#[derive(Clone, Copy)]
pub struct Contact {
    pub point: Vector,
    /// From the first towards the second.
    pub normal: Vector,
    pub impulse: f32,
}

#[derive(Clone, Default)]
pub struct Touching(FxHashSet<Pair>);

impl Touching {
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.0.iter().copied()
    }

    /// Those that began, and those that ceased, in order. The solver has a contact a little before the bodies meet,
    /// so one begins when it first pushes or overlaps. With `takes_all`, none is new.
    pub fn update(&mut self, world: &PhysicsWorld, takes_all: bool) -> (BTreeMap<Pair, Contact>, Vec<Pair>) {
        let mut now = FxHashSet::with_capacity_and_hasher(self.0.len(), Default::default());
        let mut begun = BTreeMap::<Pair, Contact>::new();
        let mut note = |colliders: [ColliderHandle; 2], describe: &dyn Fn() -> Option<Contact>| {
            let [Some(a), Some(b)] =
                colliders.map(|handle| world.colliders.get(handle).map(|collider| collider.user_data as u64))
            else {
                return;
            };
            let pair = [a.min(b), a.max(b)];
            if takes_all || self.0.contains(&pair) {
                now.insert(pair);
            } else if let Some(contact) = describe() {
                now.insert(pair);
                let contact =
                    Contact { normal: if a < b { contact.normal } else { -contact.normal }, ..contact };
                begun.entry(pair).and_modify(|first| first.impulse += contact.impulse).or_insert(contact);
            }
        };
        for pair in world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            note([pair.collider1, pair.collider2], &|| {
                let manifold = &pair
                    .solver_manifolds()
                    .iter()
                    .find(|manifold| !manifold.data.solver_contacts.is_empty())?
                    .data;
                let (contacts, impulse) = (&manifold.solver_contacts, pair.total_impulse_magnitude());
                (impulse > 0.0 || contacts.iter().any(|contact| contact.dist <= 0.0)).then(|| {
                    let sum: Vector = contacts
                        .iter()
                        .map(|contact| manifold.solver_contact_world_points(contact, &world.bodies))
                        .map(|(a, b)| {
                            // The side that cannot have moved on since.
                            if manifold.relative_dominance < 0 { b } else { a }
                        })
                        .sum();
                    Contact { point: sum / contacts.len() as f32, normal: manifold.normal, impulse }
                })
            });
        }
        for (first, second, _) in world.narrow_phase.intersection_pairs().filter(|(.., overlaps)| *overlaps) {
            note([first, second], &|| {
                let visitor =
                    &world.colliders[if world.colliders[first].is_sensor() { second } else { first }];
                Some(Contact { point: visitor.translation(), normal: Vector::ZERO, impulse: 0.0 })
            });
        }
        let has_all = now.len() - begun.len() == self.0.len();
        let mut ceased: Vec<_> =
            if has_all { Vec::new() } else { self.0.difference(&now).copied().collect() };
        ceased.sort_unstable();
        self.0 = now;
        (begun, ceased)
    }
}
