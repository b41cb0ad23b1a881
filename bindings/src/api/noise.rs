//! Smooth noise.

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::noise::Noise;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub fn noise() -> Area {
    Area {
        title: "Noise",
        functions: vec![ApiFunction::reads(
            "noise.at(x: number, y?: number|map, z?: number|map, options?: map) -> number",
            at,
        )],
    }
}

fn at(_: &mut Context, args: Args<'_>) -> Result<Value> {
    let (mut point, mut noise) = ([args.number(0)?, 0.0, 0.0], None);
    for place in 1..=3 {
        match (args.get(place, Ok)?, point.get_mut(place)) {
            (Arg::Nil, _) => {}
            _ if noise.is_some() => return Err(Problem::new("the options must come last")),
            // They may be in a coordinate's place, and must not be blamed by its name.
            (options @ Arg::Table(_), _) | (options, None) => {
                noise = Some(Noise::read(options).map_err(|problem| problem.within("argument `options`"))?)
            }
            (_, Some(coordinate)) => *coordinate = args.number(place)?,
        }
    }
    Ok(noise.unwrap_or_default().at(point).into())
}
