//! Overlaps, movement, rays and sight.

use gamehost_engine::base::extras;
use gamehost_engine::kit::collide::{self, Item, Obstacles, Sight};
use gamehost_engine::kit::shapes::{self, read_box, read_point};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn collide() -> Area {
    Area {
        title: "Collision",
        functions: vec![
            ApiFunction::reads("collide.overlaps(a: box, b: box) -> boolean", |_, args| {
                Ok(shapes::overlaps(args.get(0, read_box)?, args.get(1, read_box)?).into())
            }),
            ApiFunction::reads("collide.contains(box: box, point: vec2) -> boolean", |_, args| {
                Ok(shapes::contains(args.get(0, read_box)?, args.get(1, read_point)?).into())
            }),
            ApiFunction::reads(
                "collide.circle_box(center: vec2, r: number, box: box) -> boolean",
                |_, args| {
                    let (centre, radius) = (args.get(0, read_point)?, args.get(1, Arg::non_negative)?);
                    Ok(shapes::circle_box(centre, radius, args.get(2, read_box)?).into())
                },
            ),
            ApiFunction::reads(
                "collide.circles(a: vec2, ra: number, b: vec2, rb: number) -> boolean",
                |_, args| {
                    let (a, a_radius) = (args.get(0, read_point)?, args.get(1, Arg::non_negative)?);
                    let (b, b_radius) = (args.get(2, read_point)?, args.get(3, Arg::non_negative)?);
                    Ok(shapes::circles(a, a_radius, b, b_radius).into())
                },
            ),
            ApiFunction::reads("collide.pairs(items: list, others?: list) -> list", |context, args| {
                let pairs = collide::pairs(
                    &args.get(0, Item::read_all)?,
                    args.optional(1, Item::read_all)?.as_deref(),
                )?;
                Ok(Value::list(
                    pairs.as_flattened().iter().map(|place| i64::from(*place) + context.loaded.first_index),
                ))
            }),
            ApiFunction::reads(
                "collide.move(box: box, delta: vec2, obstacles: list|map) -> map",
                |context, args| {
                    let (rect, delta) = (args.get(0, read_box)?, args.get(1, read_point)?);
                    let obstacles =
                        args.get(2, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
                    collide::move_box(rect, delta, &obstacles).map(Value::from)
                },
            ),
            ApiFunction::reads(
                "collide.raycast(from: vec2, to: vec2, obstacles: list|map) -> any",
                |context, args| {
                    let (from, to) = (args.get(0, read_point)?, args.get(1, read_point)?);
                    let obstacles =
                        args.get(2, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
                    Ok(collide::raycast(from, to, &obstacles).into())
                },
            ),
            ApiFunction::reads(
                "collide.visible(point: vec2, r: number, obstacles: list|map) -> list",
                |context, args| {
                    if !extras::has_common() {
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
