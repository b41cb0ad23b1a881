//! Random numbers.

use gamehost_engine::base::math::lerp;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::sim::random::Random;
use gamehost_engine::value::{Arg, Value};

use super::{Access, ApiFunction, Area};

pub fn rand() -> Area {
    Area {
        title: "Random numbers",
        functions: vec![
            ApiFunction::random("rand.float() -> number", |context, _| Ok(context.sim.random.float().into())),
            ApiFunction::random("rand.range(lo: number, hi: number) -> number", |context, args| {
                Ok(lerp(args.number(0)?, args.number(1)?, context.sim.random.float()).into())
            }),
            ApiFunction::random("rand.int(lo: integer, hi: integer) -> integer", |context, args| {
                match (args.get(0, Arg::integer)?, args.get(1, Arg::integer)?) {
                    (low, high) if low > high => {
                        Err(Problem::new(format!("`lo` ({low}) must not be above `hi` ({high})")))
                    }
                    (low, high) => Ok(context.sim.random.integer(low, high).into()),
                }
            }),
            ApiFunction::random("rand.chance(p: number) -> boolean", |context, args| {
                Ok(context.sim.random.chance(args.number(0)?).into())
            }),
            ApiFunction::per_language("rand.pick(items: list) -> any").with_access(Access::Random),
            ApiFunction::per_language("rand.shuffled(items: list) -> list").with_access(Access::Random),
            ApiFunction::random("rand.seed(n: integer)", |context, args| {
                *context.sim.random = Random::new(args.get(0, Arg::integer)? as u64);
                Ok(Value::Nil)
            }),
        ],
    }
}
