//! Overlaps, movement, rays and sight.

use gamehost_engine::base::extras;
use gamehost_engine::kit::collide::{self, Item, Obstacles, Sight};
use gamehost_engine::kit::shapes::{self, read_box, read_point};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn collide() -> Area {
    Area {
        title: "Collision",
        doc: "A box is any map with `x`, `y`, `w` and `h`, and touching is not overlapping. Obstacles are a tile \
              layer, or a list of boxes and tile layers. One with `one_way` set is solid only from above.",
        functions: vec![
            ApiFunction::reads(
                "collide.overlaps(a: box, b: box) -> boolean",
                "Whether two boxes overlap.",
                |_, args| Ok(shapes::overlaps(args.get(0, read_box)?, args.get(1, read_box)?).into()),
            ),
            ApiFunction::reads(
                "collide.contains(box: box, point: vec2) -> boolean",
                "Whether the point is in the box, which includes its top and left edges only.",
                |_, args| Ok(shapes::contains(args.get(0, read_box)?, args.get(1, read_point)?).into()),
            ),
            ApiFunction::reads(
                "collide.circle_box(center: vec2, r: number, box: box) -> boolean",
                "Whether a circle overlaps a box.",
                |_, args| {
                    let (centre, radius) = (args.get(0, read_point)?, args.get(1, Arg::non_negative)?);
                    Ok(shapes::circle_box(centre, radius, args.get(2, read_box)?).into())
                },
            ),
            ApiFunction::reads(
                "collide.circles(a: vec2, ra: number, b: vec2, rb: number) -> boolean",
                "Whether two circles overlap.",
                |_, args| {
                    let (a, a_radius) = (args.get(0, read_point)?, args.get(1, Arg::non_negative)?);
                    let (b, b_radius) = (args.get(2, read_point)?, args.get(3, Arg::non_negative)?);
                    Ok(shapes::circles(a, a_radius, b, b_radius).into())
                },
            ),
            ApiFunction::reads(
                "collide.pairs(items: list, others?: list) -> list",
                "The boxes, or circles `{x, y, r}`, that overlap: a flat list of indices `i1, j1, i2, j2` and so on, in \
                 rising order. `j` is one of `others`, or with one list an item after `i`.",
                |context, args| {
                    let pairs = collide::pairs(
                        &args.get(0, Item::read_all)?,
                        args.optional(1, Item::read_all)?.as_deref(),
                    )?;
                    Ok(Value::list(
                        pairs
                            .as_flattened()
                            .iter()
                            .map(|place| i64::from(*place) + context.loaded.first_index),
                    ))
                },
            ),
            ApiFunction::reads(
                "collide.move(box: box, delta: vec2, obstacles: list|map) -> map",
                "Moves a box by `delta`, sliding along what it hits, and gives `{x, y, floor, ceiling, left, \
                 right}`: where it ends, and which sides were stopped.",
                |context, args| {
                    let (rect, delta) = (args.get(0, read_box)?, args.get(1, read_point)?);
                    let obstacles =
                        args.get(2, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
                    collide::move_box(rect, delta, &obstacles).map(Value::from)
                },
            ),
            ApiFunction::reads(
                "collide.raycast(from: vec2, to: vec2, obstacles: list|map) -> any",
                "The first hit between two points as `{x, y, normal, distance}`, or nothing; a ray that starts \
                 inside an obstacle hits it at distance 0.",
                |context, args| {
                    let (from, to) = (args.get(0, read_point)?, args.get(1, read_point)?);
                    let obstacles =
                        args.get(2, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
                    Ok(collide::raycast(from, to, &obstacles).into())
                },
            ),
            ApiFunction::reads(
                "collide.visible(point: vec2, r: number, obstacles: list|map) -> list",
                "What can be seen from a point, up to `r` away, as the corners of a polygon in clockwise order. It is \
                 what `gfx.light` lights, and is empty from inside an obstacle.",
                |context, args| {
                    if !extras::are_linked() {
                        return Err(extras::missing());
                    }
                    let (eye, radius) = (args.get(0, read_point)?, args.get(1, Arg::non_negative)?);
                    let obstacles =
                        args.get(2, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
                    Ok(Value::list(Sight::new(eye, radius, &obstacles, None)?.outline()))
                },
            ),
        ],
    }
}
