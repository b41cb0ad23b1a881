//! Contacts that are not real: those at the seam between two static shapes, and those under a one-way platform.
//!
//! A box that slides along a floor sinks into it a little, and so meets the side of the next piece. That side is covered
//! by the piece underfoot, which is how such a contact is known.

use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderHandle, ColliderSet, ContactModificationContext, PairFilterContext,
    PhysicsHooks, Pose, SolverFlags, Vector,
};
use rustc_hash::FxHashMap;

use crate::kit::shapes::BoxIndex;

/// Shapes this near each other have a seam.
const GAP: f32 = 0.05;
/// How far from a contact to look for another shape.
const PROBE: f32 = 1.0;
/// How far into a shape a body may be, and still be sliding along it.
const SKIN: f32 = 0.5;
pub const HOOKS: ActiveHooks = ActiveHooks::MODIFY_SOLVER_CONTACTS.union(ActiveHooks::FILTER_CONTACT_PAIRS);
const MOST_NEIGHBOURS: usize = 24;
/// How far from straight up a one-way platform still pushes.
const ONE_WAY_ANGLE: f32 = 0.8;
/// In a collider's `user_data`, above its body's number.
pub const ONE_WAY: u128 = 1 << 64;

#[derive(Default)]
pub struct Seams(FxHashMap<ColliderHandle, Vec<ColliderHandle>>);

fn is_one_way(collider: &Collider) -> bool {
    collider.user_data & ONE_WAY != 0
}

impl Seams {
    /// Also has the solver ask about the contacts of each that has a seam.
    pub fn between(solids: &[ColliderHandle], colliders: &mut ColliderSet) -> Self {
        let bounds = |handle: &ColliderHandle| {
            let bounds = colliders[*handle].compute_aabb();
            [bounds.mins - GAP, bounds.maxs + GAP].map(|corner| [corner.x.into(), corner.y.into()])
        };
        let (boxes, mut seams) = (solids.iter().map(bounds).collect::<Vec<_>>(), Self::default());
        let Some(index) = BoxIndex::new(boxes.iter().copied()) else { return seams };
        for (handle, bounds) in solids.iter().zip(boxes) {
            let mut neighbours = Vec::new();
            index.visit(bounds, |other| {
                neighbours.extend(Some(solids[other]).filter(|other| other != handle));
                neighbours.len() < MOST_NEIGHBOURS
            });
            if !neighbours.is_empty() && colliders[*handle].active_hooks().is_empty() {
                colliders[*handle].set_active_hooks(HOOKS);
            }
            seams.0.extend((!neighbours.is_empty()).then_some((*handle, neighbours)));
        }
        seams
    }

    /// `normal` points out of `solid`, at `point`, towards `mover`.
    fn is_hidden(
        &self,
        colliders: &ColliderSet,
        [solid, mover]: [ColliderHandle; 2],
        point: Vector,
        normal: Vector,
    ) -> bool {
        let (Some(neighbours), own, mover) = (self.0.get(&solid), &colliders[solid], &colliders[mover])
        else {
            return false;
        };
        let stops = |other: &&Collider| {
            other.collision_groups().test(mover.collision_groups()) && (is_one_way(own) || !is_one_way(other))
        };
        let is_near = |probe: Vector, within: f32| {
            let mut others = neighbours.iter().filter_map(|handle| colliders.get(*handle)).filter(stops);
            others.any(|other| other.shape().distance_to_point(other.position(), probe, true) <= within)
        };
        // A body that has sunk past its middle needs every contact that it can get.
        if normal.dot(mover.translation() - point) <= 0.0 {
            return false;
        }
        if is_face(own, normal) {
            return is_near(point + normal * PROBE / 4.0, GAP);
        }
        // A corner is real only if nothing beside it stands in front of it.
        [normal.perp(), -normal.perp()].into_iter().any(|side| {
            is_near(point + side * PROBE + normal * 0.005, 0.0)
                || is_near(point + (side + normal) * PROBE / 2.0, 0.0)
        })
    }
}

fn is_face(collider: &Collider, normal: Vector) -> bool {
    const PARALLEL: f32 = 0.99999;
    let own = collider.rotation().inverse() * normal;
    match (collider.shape().as_cuboid(), collider.shape().as_convex_polygon()) {
        (Some(_), _) => own.abs().max_element() > PARALLEL,
        (_, Some(polygon)) => polygon.normals().iter().any(|face| face.dot(own) > PARALLEL),
        _ => false,
    }
}

/// Whether `mover` stays outside one of `solid`'s faces all the way to `end`, or passes a one-way `solid` upwards.
fn slides_past(solid: &Collider, mover: &Collider, end: &Pose) -> bool {
    if is_one_way(solid) && (end.translation - mover.translation()).dot(solid.rotation() * Vector::Y) <= 0.0 {
        return true;
    }
    let (Some(own), Some(other)) = (solid.shape().as_support_map(), mover.shape().as_support_map()) else {
        return false;
    };
    let is_outside = |normal: &Vector| {
        let normal = solid.rotation() * *normal;
        let face = own.support_point(solid.position(), normal).dot(normal);
        [mover.position(), end]
            .into_iter()
            .all(|at| other.support_point(at, -normal).dot(normal) >= face - SKIN)
    };
    match solid.shape().as_convex_polygon() {
        Some(polygon) => polygon.normals().iter().any(is_outside),
        None => [Vector::X, Vector::Y, Vector::NEG_X, Vector::NEG_Y].iter().any(is_outside),
    }
}

impl PhysicsHooks for Seams {
    /// The solver stops a fast body where it first meets a shape, which would cost it part of a step at each seam. Only
    /// during that search has a body a next position.
    fn filter_contact_pair(&self, context: &PairFilterContext<'_>) -> Option<SolverFlags> {
        let (mover, solid) = (&context.colliders[context.collider1], &context.colliders[context.collider2]);
        let swept = context
            .rigid_body1
            .map(|body| &context.bodies[body])
            .filter(|body| body.next_position() != body.position());
        let end = swept.zip(mover.position_wrt_parent()).map(|(body, offset)| body.next_position() * offset);
        (!end.is_some_and(|end| slides_past(solid, mover, &end))).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, context: &mut ContactModificationContext<'_>) {
        let (colliders, first, second) = (context.colliders, context.collider1, context.collider2);
        for (solid, mover, outwards) in [(first, second, 1.0), (second, first, -1.0)] {
            if let Some(body) = colliders[solid].parent().filter(|_| is_one_way(&colliders[solid])) {
                let up = *context.bodies[body].rotation() * Vector::NEG_Y;
                context.update_as_oneway_platform(
                    colliders[first].rotation().inverse() * up * outwards,
                    ONE_WAY_ANGLE,
                );
            }
            let Some(contacts) = context.rigid_mut() else { return };
            let normal = *contacts.normal * outwards;
            let mut points = contacts
                .solver_contacts
                .iter()
                .map(|contact| if solid == first { contact.anchor1 } else { contact.anchor2 });
            if points.all(|point| self.is_hidden(colliders, [solid, mover], point, normal)) {
                contacts.solver_contacts.clear();
            }
        }
    }
}
