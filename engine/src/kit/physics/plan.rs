//! What a game has changed in a space since the solver last saw it. All that can be wrong with it is found here, before
//! anything is touched.

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Motion, named};
use super::joint::Joint;
use super::pieces::{Piece, pieces};
use super::simulation::{Edit, Input, Simulation};
use super::space;
use crate::assets::Assets;
use crate::base::limits::{self, BODIES, JOINTS, PHYSICS_PIECES};
use crate::base::problem::{Problem, Result};
use crate::kit::tilemap::TileLayer;
use crate::value::{Arg, Key, Stamp, Value, Watch};

/// The frozen tables that are known to say what the simulation has, so that they need not be read.
#[derive(Default)]
pub struct Seen {
    /// In the simulation's order.
    pub bodies: Vec<Option<Stamp>>,
    /// The whole list, if that holds for all of them.
    pub list: Option<Stamp>,
    joints: Option<Stamp>,
}

/// Only a frozen table is worth it: any other is new in each step.
fn stamp(arg: Arg<'_>) -> Option<Stamp> {
    let Arg::Table(table) = arg else { return None };
    table.is_frozen().then(|| table.watch(Watch::Physics))?;
    table.stamp(Watch::Physics)
}

fn is_known(arg: Arg<'_>, known: Option<Stamp>) -> bool {
    matches!(arg, Arg::Table(table) if known.is_some() && table.stamp(Watch::Physics) == known)
}

pub struct Plan {
    pub input: Input,
    /// For each joint that lacks some, its place and the fields to add.
    pub joint_fields: Vec<(usize, Value)>,
    pub seen: Seen,
}

pub fn plan(space: Arg<'_>, dt: f64, old: &Simulation, mut seen: Seen, assets: &Assets) -> Result<Plan> {
    let mut input = Input { dt, gravity: space::gravity(space)?, ..Input::default() };
    input.is_resumed = old.is_new() && space::field(space, "contacts", |contacts| Ok(!contacts.is_nil()))?;
    if !space::field(space, "bodies", |list| Ok(is_known(list, seen.list)))? {
        seen.bodies = read_bodies(space, old, &seen.bodies, &mut input)?;
        seen.list = space::field(space, "bodies", |list| Ok(stamp(list)))?;
    }
    let mut joint_fields = Vec::new();
    if input.sources.is_some() || !space::field(space, "joints", |list| Ok(is_known(list, seen.joints)))? {
        let joints = read_joints(space, old, &input, &mut joint_fields)?;
        input.joints = (input.sources.is_some() || !old.joints().eq(&joints)).then_some(joints);
        seen.joints =
            space::field(space, "joints", |list| Ok(stamp(list).filter(|_| joint_fields.is_empty())))?;
    }
    let tiles = space::tiles(space, assets)?;
    let is_same = |(new, old): (&TileLayer, &TileLayer)| new.is_same_layer(old) && new.changes == old.changes;
    if tiles.is_some() != old.tiles().is_some()
        || tiles.as_ref().zip(old.tiles()).is_some_and(|both| !is_same(both))
    {
        input.tiles = Some(tiles);
    }
    Ok(Plan { input, joint_fields, seen })
}

fn read_bodies(
    space: Arg<'_>,
    old: &Simulation,
    seen: &[Option<Stamp>],
    input: &mut Input,
) -> Result<Vec<Option<Stamp>>> {
    let (mut stamps, mut sources, mut new_ids, mut piece_count) =
        (Vec::with_capacity(seen.len()), Vec::new(), FxHashSet::default(), 0);
    space::each_of(space, ["bodies", "body"], BODIES, |table| {
        let place = sources.len();
        if let Some(known) = seen.get(place).filter(|known| is_known(table, **known)) {
            stamps.push(*known);
            sources.push(Some(place));
            return Ok(());
        }
        let body = Body::read(table)?;
        let source = if old.body(place).is_some_and(|old| old.id == body.id) {
            Some(place)
        } else {
            old.place_of(&body.id)
        };
        if source.is_none() && !new_ids.insert(body.id.clone()) {
            return Err(repeated());
        }
        let before = source.and_then(|source| old.body(source));
        if before != Some(&body) {
            let is_rebuilt = before.is_none_or(|before| before.build != body.build);
            let pieces: Option<Vec<Piece>> = is_rebuilt.then(|| pieces(&body.build.shapes)).transpose()?;
            piece_count += pieces.as_ref().map_or(0, Vec::len);
            limits::check_count("the number of convex pieces", piece_count as u64, PHYSICS_PIECES)?;
            input.edits.push(Edit { place, body, pieces });
        }
        stamps.push(stamp(table));
        sources.push(source);
        Ok(())
    })?;
    if sources.len() != old.len() || sources.iter().enumerate().any(|(place, source)| *source != Some(place))
    {
        let mut is_used = vec![false; old.len()];
        for &source in sources.iter().flatten() {
            if let Some(body) = old.body(source).filter(|_| std::mem::replace(&mut is_used[source], true)) {
                return Err(repeated().within(named("body", &body.id)));
            }
        }
        input.sources = Some(sources);
    }
    Ok(stamps)
}

fn repeated() -> Problem {
    Problem::new("another has the same `id`").hint("count them in the world, and give each the next number")
}

fn read_joints(
    space: Arg<'_>,
    old: &Simulation,
    input: &Input,
    fields: &mut Vec<(usize, Value)>,
) -> Result<Vec<Joint>> {
    let index = std::cell::OnceCell::new();
    let make_index = || {
        let edited: FxHashMap<&Key, Motion> =
            input.edits.iter().map(|edit| (&edit.body.id, edit.body.motion)).collect();
        (
            edited,
            input.sources.as_ref().map(|sources| sources.iter().flatten().copied().collect::<FxHashSet<_>>()),
        )
    };
    let find = |id: &Key| {
        let (edited, kept) = index.get_or_init(make_index);
        let is_kept = |place: &usize| kept.as_ref().is_none_or(|kept| kept.contains(place));
        edited.get(id).copied().or_else(|| Some(old.body(old.place_of(id).filter(is_kept)?)?.motion))
    };
    let (mut joints, mut ids) = (Vec::new(), FxHashSet::default());
    space::each_of(space, ["joints", "joint"], JOINTS, |table| {
        let (joint, added) = Joint::read(table, &find)?;
        if !ids.insert(joint.id.clone()) {
            return Err(repeated());
        }
        fields.extend((!added.is_empty()).then(|| (joints.len(), Value::map(added))));
        joints.push(joint);
        Ok(())
    })?;
    Ok(joints)
}
