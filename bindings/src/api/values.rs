//! Numbers and vectors.

use gamehost_engine::base::math::{self, Vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub fn values() -> Area {
    Area {
        title: "Values",
        doc: "A `vec2` is immutable and single precision. It has `.x` and `.y`, `+`, `-` and `==`. `*` and `/` take a \
              number on either side, or two of them part by part, as in `vec2(4, 6) / vec2(2, 3) == vec2(2, 2)`. In \
              Lua so does `//`, and a `vec2` can be a key of a table outside the world. Wherever a function takes one, a \
              map with `x` and `y` works too.",
        functions: vec![
            ApiFunction::reads("vec2(x: number, y: number) -> vec2", "Makes a vector.", |_, args| {
                Ok(math::vec2(args.get(0, Arg::any_number)? as f32, args.get(1, Arg::any_number)? as f32)
                    .into())
            }),
            ApiFunction::reads("vec.length(v: vec2) -> number", "Its length.", |_, args| {
                Ok(point(args, 0)?.length().into())
            }),
            ApiFunction::reads(
                "vec.distance(a: vec2, b: vec2) -> number",
                "The distance between two points.",
                |_, args| Ok((point(args, 1)? - point(args, 0)?).length().into()),
            ),
            ApiFunction::reads(
                "vec.normalize(v: vec2) -> vec2",
                "The same direction with length 1. Zero stays zero.",
                |_, args| Ok(point(args, 0)?.normalized().into()),
            ),
            ApiFunction::reads("vec.dot(a: vec2, b: vec2) -> number", "The dot product.", |_, args| {
                Ok(point(args, 0)?.dot(point(args, 1)?).into())
            }),
            ApiFunction::reads(
                "vec.angle(v: vec2) -> number",
                "Its direction in radians: 0 is right, and it grows clockwise.",
                |_, args| point(args, 0).map(|v| math::atan2(v.y.into(), v.x.into()).into()),
            ),
            ApiFunction::reads(
                "vec.rotate(v: vec2, angle: number) -> vec2",
                "Turned clockwise by `angle`.",
                |_, args| Ok(point(args, 0)?.rotated(args.number(1)?).into()),
            ),
            ApiFunction::reads(
                "lerp(a: number|vec2, b: number|vec2, t: number) -> any",
                "`a` at `t` = 0, `b` at 1, and in proportion between and beyond.",
                |_, args| lerp(args),
            ),
            ApiFunction::reads(
                "clamp(v: number, lo: number, hi: number) -> number",
                "`v` kept between `lo` and `hi`. In Rhai it is an integer if all three are.",
                |_, args| clamp(args),
            ),
        ],
    }
}

fn point(args: Args<'_>, place: usize) -> Result<Vec2> {
    args.get(place, Arg::point)
}

fn lerp(args: Args<'_>) -> Result<Value> {
    let t = args.get(2, Arg::any_number)?;
    Ok(match args.get(0, Ok)? {
        Arg::Vec2(_) | Arg::Table(_) => point(args, 0)?.lerp(point(args, 1)?, t as f32).into(),
        _ => math::lerp(args.get(0, Arg::any_number)?, args.get(1, Arg::any_number)?, t).into(),
    })
}

fn clamp(args: Args<'_>) -> Result<Value> {
    let [value, low, high] = [0, 1, 2].map(|place| args.get(place, Arg::any_number));
    let (value, low, high) = (value?, low?, high?);
    if low.partial_cmp(&high).is_none_or(std::cmp::Ordering::is_gt) {
        return Err(Problem::new(format!("`lo` ({low}) must not be above `hi` ({high})")));
    }
    Ok(match *args.values {
        [Arg::Int(value), Arg::Int(low), Arg::Int(high)] => value.max(low).min(high).into(),
        _ => value.clamp(low, high).into(),
    })
}
