//! Numbers and vectors.

use gamehost_engine::base::math::{self, Vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub fn values() -> Area {
    Area {
        title: "Values",
        functions: vec![
            ApiFunction::reads("vec2(x: number, y: number) -> vec2", |_, args| {
                Ok(math::vec2(args.get(0, Arg::any_number)? as f32, args.get(1, Arg::any_number)? as f32)
                    .into())
            }),
            ApiFunction::reads("vec.length(v: vec2) -> number", |_, args| {
                Ok(point(args, 0)?.length().into())
            }),
            ApiFunction::reads("vec.distance(a: vec2, b: vec2) -> number", |_, args| {
                Ok((point(args, 1)? - point(args, 0)?).length().into())
            }),
            ApiFunction::reads("vec.normalize(v: vec2) -> vec2", |_, args| {
                Ok(point(args, 0)?.normalized().into())
            }),
            ApiFunction::reads("vec.dot(a: vec2, b: vec2) -> number", |_, args| {
                Ok(point(args, 0)?.dot(point(args, 1)?).into())
            }),
            ApiFunction::reads("vec.angle(v: vec2) -> number", |_, args| {
                point(args, 0).map(|v| math::atan2(v.y.into(), v.x.into()).into())
            }),
            ApiFunction::reads("vec.rotate(v: vec2, angle: number) -> vec2", |_, args| {
                Ok(point(args, 0)?.rotated(args.number(1)?).into())
            }),
            ApiFunction::reads("lerp(a: number|vec2, b: number|vec2, t: number) -> any", |_, args| {
                lerp(args)
            }),
            ApiFunction::reads("clamp(v: number, lo: number, hi: number) -> number", |_, args| clamp(args)),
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
