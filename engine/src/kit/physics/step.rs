//! `physics.step`: reads a space, simulates it, and says what to change in it.

use super::cache::{Work, name_of};
use super::hash::Hash;
use super::hull::of_point;
use super::memory::Memory;
use super::simulation::{Scene, Simulation};
use super::space::{self, Bodies, Joints};
use super::touching::Touching;
use crate::base::problem::Result;
use crate::value::{Arg, Value};

/// Gives what to change in `space`, or nothing if it is at rest.
///
/// | Field | |
/// | --- | --- |
/// | `moved` | Seven numbers for each body: its place from 0, and its motion |
/// | `joints` | Pairs of a place and the fields to add |
/// | `touching` | If it has changed: new items, and runs of the old ones as a first place and a length |
/// | `contacts`, `separations`, `solver` | Their new values |
pub fn step(space: Arg<'_>, dt: f64, work: &Work<'_>) -> Result<Value> {
    if name_of(space).is_some_and(|name| work.cache.resting.get(&name).is_some()) {
        return Ok(Value::Nil);
    }
    let (gravity, ground) = (space::gravity(space)?, space::ground(space, work)?);
    let bodies = Bodies::read(space, work)?;
    let Joints { list: joints, measured } = Joints::read(space, &bodies, work)?;
    let (touching, memory) = (Touching::read(space, &bodies, work)?, space::memory(space)?);

    let surroundings =
        Hash::default().numbers(&gravity).word(ground.as_ref().map_or(0, |ground| ground.hash()));
    let is_disturbed = memory.setting != surroundings.word(touching.hash(&bodies)).short();
    let scene = Scene { gravity: of_point(gravity), bodies: &bodies, joints: &joints, ground, is_disturbed };
    let mut simulation = Simulation::new(scene, &memory, dt, work)?;
    let is_resting = simulation.is_resting();
    if !is_resting {
        simulation.run()?;
    }
    let lists = touching.after(simulation.touches(), &bodies, |place| simulation.was_awake(place));
    let (moved, next) = simulation.finish();
    let solver = Memory { setting: surroundings.word(lists.hash).short(), ..next }.text();

    let is_empty =
        |name| space::field(space, name, |list| Ok(matches!(list, Arg::Table(list) if list.count() == 0)));
    if is_resting
        && moved.is_empty()
        && measured.is_empty()
        && lists.touching.as_arg().is_nil()
        && is_empty("contacts")?
        && is_empty("separations")?
        && space::field(space, "solver", |old| Ok(matches!(old, Arg::Text(old) if old == solver)))?
    {
        work.cache.name(space).into_iter().for_each(|name| work.cache.resting.keep(name, (), 1));
        return Ok(Value::Nil);
    }
    let mut numbers = Vec::with_capacity(7 * moved.len());
    for (place, motion) in moved {
        numbers.push(Value::from(place));
        numbers.extend(motion.iter().map(|number| Value::Float(*number)));
    }
    Ok(Value::map([
        ("moved", Value::List(numbers.into())),
        ("joints", Value::list(measured)),
        ("touching", lists.touching),
        ("contacts", lists.contacts),
        ("separations", lists.separations),
        ("solver", solver.into()),
    ]))
}
