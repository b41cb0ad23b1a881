//! A space's own fields.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, blame};
use super::cache::{Work, name_of};
use super::ground::{Ground, TILES};
use super::hash;
use super::joint::Joint;
use super::memory::Memory;
use super::pieces::check_piece_count;
use super::rigid::Rigid;
use crate::base::limits::{self, BODIES, JOINTS};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Point, read_point};
use crate::kit::tilemap::TileLayer;
use crate::value::{Arg, Key, Shape, Value};

/// Those that are read here. A game may keep any other in a space.
pub const SPACE_FIELDS: [&str; 5] = ["gravity", "bodies", "joints", "tiles", "solver"];

/// For a field that a game has taken for itself.
pub const OURS: &str =
    "`physics.step` writes this field of a space. If it is the game's own, give it another name";

/// What `read` gives for the field, or for nothing if there is none.
pub fn field<T>(space: Arg<'_>, name: &str, mut read: impl FnMut(Arg<'_>) -> Result<T>) -> Result<T> {
    let Arg::Table(_) = space else {
        return Err(space.mismatch("a space").hint("give a map with `gravity` and `bodies`"));
    };
    let mut found = None;
    space.with_field(&name.into(), &mut |value| found = Some(read(value)));
    found.unwrap_or_else(|| read(Arg::Nil))
}

fn optional<T>(space: Arg<'_>, name: &str, read: impl Fn(Arg<'_>) -> Result<T>) -> Result<Option<T>> {
    field(space, name, |value| {
        (!value.is_nil())
            .then(|| read(value))
            .transpose()
            .map_err(|problem| problem.within(format_args!("`{name}`")))
    })
}

/// A number is downwards.
pub fn gravity(space: Arg<'_>) -> Result<Point> {
    let read = |gravity: Arg<'_>| {
        let [x, y] = if let Ok(down) = gravity.any_number() { [0.0, down] } else { read_point(gravity)? };
        Ok([Arg::Float(x).between(-1e6, 1e6)?, Arg::Float(y).between(-1e6, 1e6)?])
    };
    Ok(optional(space, "gravity", read)?.unwrap_or_default())
}

pub fn ground(space: Arg<'_>, work: &Work<'_>) -> Result<Option<Ground>> {
    optional(space, "tiles", |layer| TileLayer::read_square(layer, work.assets).map(Ground::new))
}

pub fn memory(space: Arg<'_>) -> Result<Memory> {
    let read = |text: Arg<'_>| text.text().map(Memory::parse).map_err(|problem| problem.hint(OURS));
    Ok(optional(space, "solver", read)?.flatten().unwrap_or_default())
}

/// Calls `each` with every item of the list `name`, and blames the item for what goes wrong.
pub fn each_of(
    space: Arg<'_>,
    [name, what]: [&str; 2],
    most: usize,
    mut each: impl FnMut(Arg<'_>) -> Result<()>,
) -> Result<()> {
    field(space, name, |list| {
        let list = match list {
            Arg::Nil if what == "joint" => return Ok(()),
            Arg::Table(list) if list.shape() != Shape::Map => list,
            _ => return Err(list.mismatch("a list").within(format_args!("`{name}`"))),
        };
        let (mut count, first) = (0, i64::from(list.shape() == Shape::Either));
        list.visit(&mut |place, item| {
            if place.integer().ok() != Some(first + count) {
                return Err(Problem::new(format!("`{name}` must be a list with no gaps"))
                    .hint("remove an item with `list.filter` or `list.removed`"));
            }
            count += 1;
            limits::check_count(
                if what == "joint" { "the number of joints" } else { "the number of bodies" },
                count as u64,
                most,
            )?;
            each(item).map_err(|problem| blame(what, item, place, problem))
        })
    })
}

pub fn each_body(space: Arg<'_>, mut each: impl FnMut(Body) -> Result<()>) -> Result<()> {
    each_of(space, ["bodies", "body"], BODIES, |body| each(Body::read(body)?))
}

pub struct Bodies {
    pub list: Vec<Rigid>,
    /// Of their ids, with that of the tiles last.
    id_hashes: Vec<u64>,
    /// By the hash of an id.
    places: FxHashMap<u64, u32>,
}

impl Bodies {
    pub fn read(space: Arg<'_>, work: &Work<'_>) -> Result<Self> {
        let count =
            field(space, "bodies", |list| Ok(if let Arg::Table(list) = list { list.length() } else { 0 }))?;
        let (mut list, mut pieces) = (Vec::with_capacity(count.min(BODIES)), 0);
        each_of(space, ["bodies", "body"], BODIES, |body| {
            let rigid = work.read_rigid(body)?;
            pieces += rigid.figure.hulls.len();
            list.push(rigid);
            check_piece_count(pieces)
        })?;
        let corners = list.iter().map(|rigid| rigid.figure.corner_count).sum();
        work.cache.bodies.make_room(corners);
        work.cache.figures.make_room(corners);
        let tiles_hash = hash::of_key(&TILES.into());
        let id_hashes = list.iter().map(|rigid| rigid.id_hash).chain([tiles_hash]).collect();
        let mut places = FxHashMap::with_capacity_and_hasher(list.len() + 1, Default::default());
        for (place, rigid) in (0..).zip(&list) {
            if places.insert(rigid.id_hash, place).is_some() {
                return Err(repeated().within(super::body::named("body", &rigid.body.id)));
            }
        }
        places.entry(tiles_hash).or_insert(list.len() as u32);
        Ok(Self { list, id_hashes, places })
    }

    /// The tiles come after the last body.
    #[inline]
    pub fn place_of(&self, id_hash: u64) -> Option<u32> {
        self.places.get(&id_hash).copied()
    }

    #[inline]
    pub fn id_hash(&self, place: u32) -> u64 {
        self.id_hashes[place as usize]
    }

    /// The same place, unless it is that of the tiles and a body has taken their id.
    pub fn named_as(&self, place: u32) -> u32 {
        if (place as usize) < self.list.len() { place } else { self.places[&self.id_hash(place)] }
    }

    fn find(&self, id: &Key) -> Option<(u32, &Rigid)> {
        let place = self.place_of(hash::of_key(id))?;
        Some((place, self.list.get(place as usize)?))
    }
}

pub struct Joints {
    /// Each with the places of its bodies.
    pub list: Vec<(Rc<Joint>, [u32; 2])>,
    /// For each that lacks some, a list of its place and the fields to add.
    pub measured: Vec<Value>,
}

impl Joints {
    pub fn read(space: Arg<'_>, bodies: &Bodies, work: &Work<'_>) -> Result<Self> {
        let (mut list, mut measured, mut ids) = (Vec::new(), Vec::new(), FxHashSet::default());
        let places =
            |joint: &Joint| Some([bodies.find(&joint.bodies[0])?.0, bodies.find(&joint.bodies[1])?.0]);
        each_of(space, ["joints", "joint"], JOINTS, |table| {
            work.spend(32)?;
            let known = name_of(table).and_then(|name| work.cache.joints.get(&name));
            let joint = match known.filter(|joint| places(joint).is_some()) {
                Some(joint) => joint,
                None => {
                    let (joint, added) = Joint::read(table, &|id| Some(bodies.find(id)?.1.body.motion))?;
                    let joint = Rc::new(joint);
                    if !added.is_empty() {
                        measured.push(Value::list([Value::from(list.len() as u32), Value::map(added)]));
                    } else if let Some(name) = work.cache.name(table) {
                        work.cache.joints.keep(name, joint.clone(), 1);
                    }
                    joint
                }
            };
            if !ids.insert(joint.id.clone()) {
                return Err(repeated());
            }
            list.extend(places(&joint).map(|places| (joint, places)));
            Ok(())
        })?;
        work.cache.joints.make_room(list.len());
        Ok(Self { list, measured })
    }
}

fn repeated() -> Problem {
    Problem::new("another has the same `id`").hint("count them in the world, and give each the next number")
}
