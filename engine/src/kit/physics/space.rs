//! A space's own fields.

use super::body::{Body, blame};
use crate::assets::Assets;
use crate::base::limits::{self, BODIES};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Point, read_point};
use crate::kit::tilemap::TileLayer;
use crate::value::{Arg, Key, Shape};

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

pub fn space_id(space: Arg<'_>) -> Result<Option<Key>> {
    optional(space, "id", Key::read)
}

/// A number is downwards.
pub fn gravity(space: Arg<'_>) -> Result<Point> {
    let read = |gravity: Arg<'_>| {
        let [x, y] = if let Ok(down) = gravity.any_number() { [0.0, down] } else { read_point(gravity)? };
        Ok([Arg::Float(x).between(-1e6, 1e6)?, Arg::Float(y).between(-1e6, 1e6)?])
    };
    Ok(optional(space, "gravity", read)?.unwrap_or_default())
}

pub fn tiles(space: Arg<'_>, assets: &Assets) -> Result<Option<TileLayer>> {
    optional(space, "tiles", |layer| TileLayer::read_square(layer, assets))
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
