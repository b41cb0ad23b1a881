//! Gives rapier what the game changed in its bodies and joints.

use std::collections::BTreeMap;
use std::rc::Rc;

use rapier2d::prelude::{
    ActiveCollisionTypes, ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group,
    ImpulseJointHandle, InteractionGroups, InteractionTestMode, RigidBodyBuilder, RigidBodyHandle,
    RigidBodyType,
};
use rustc_hash::FxHashMap;

use super::{Edit, Entry, Simulation};
use crate::base::limits::{self, PHYSICS_GROUPS, PHYSICS_PIECES};
use crate::base::problem::Result;
use crate::kit::physics::body::{Body, Build, Kind};
use crate::kit::physics::joint::Joint;
use crate::kit::physics::pieces::{Piece, pose, vector};
use crate::kit::physics::seams::{HOOKS, ONE_WAY};
use crate::value::Key;

impl Simulation {
    /// Gives the ids of those that have gone, by their numbers.
    pub(super) fn reorder(&mut self, sources: &[Option<usize>], edits: &[Edit]) -> FxHashMap<u64, Key> {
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

    pub(super) fn edit(&mut self, Edit { place, body, pieces }: &Edit) -> Result<()> {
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

    pub(super) fn add_collider(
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

    pub(super) fn set_joints(&mut self, joints: &[Joint]) {
        let world = &mut self.world.0;
        let mut old: BTreeMap<_, _> =
            self.joints.drain(..).map(|(joint, handle)| (joint.id.clone(), (joint, handle))).collect();
        for joint in joints {
            let [a, b] = joint.bodies.each_ref().map(|id| self.entries[self.places[id]].handle);
            let still_joins = |handle: ImpulseJointHandle| {
                world.impulse_joints.get(handle).is_some_and(|old| [old.body1(), old.body2()] == [a, b])
            };
            let is_kept = old.get(&joint.id).is_some_and(|(_, handle)| still_joins(*handle));
            let kept = if is_kept { old.remove(&joint.id) } else { None };
            let handle = match kept {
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
}

fn body_type(body: &Body) -> RigidBodyType {
    match body.build.kind {
        Kind::Dynamic => RigidBodyType::Dynamic,
        Kind::Static => RigidBodyType::Fixed,
        Kind::Kinematic => RigidBodyType::KinematicVelocityBased,
    }
}
