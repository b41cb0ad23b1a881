//! Random numbers.

use gamehost_engine::base::math::lerp;
use gamehost_engine::base::problem::Problem;
use gamehost_engine::sim::random::Random;
use gamehost_engine::value::{Arg, Value};

use super::{Access, ApiFunction, Area};

pub fn rand() -> Area {
    Area {
        title: "Random numbers",
        doc: "One seeded stream, the same in both languages, and part of the game's state. In `draw` it is a separate \
              stream that depends on the tick alone. Lua's `math.random` uses it too. `math.randomseed(n)` is `rand.seed(n)`, and \
              works at the top level as well. A seed from `os.time` or `os.clock` leaves the run's own, which differs each time.",
        functions: vec![
            ApiFunction::random(
                "rand.float() -> number",
                "From 0 up to, but not including, 1.",
                |context, _| Ok(context.sim.random.float().into()),
            ),
            ApiFunction::random(
                "rand.range(lo: number, hi: number) -> number",
                "From `lo` up to `hi`.",
                |context, args| Ok(lerp(args.number(0)?, args.number(1)?, context.sim.random.float()).into()),
            ),
            ApiFunction::random(
                "rand.int(lo: integer, hi: integer) -> integer",
                "From `lo` to `hi`, both included.",
                |context, args| match (args.get(0, Arg::integer)?, args.get(1, Arg::integer)?) {
                    (low, high) if low > high => {
                        Err(Problem::new(format!("`lo` ({low}) must not be above `hi` ({high})")))
                    }
                    (low, high) => Ok(context.sim.random.integer(low, high).into()),
                },
            ),
            ApiFunction::random(
                "rand.chance(p: number) -> boolean",
                "True with probability `p`, in 0..1.",
                |context, args| Ok(context.sim.random.chance(args.number(0)?).into()),
            ),
            ApiFunction::per_language("rand.pick(items: list) -> any", "One of the items.")
                .with_access(Access::Random),
            ApiFunction::per_language("rand.shuffled(items: list) -> list", "The items in a random order.")
                .with_access(Access::Random),
            ApiFunction::random(
                "rand.seed(n: integer)",
                "Starts the stream again from `n`.",
                |context, args| {
                    *context.sim.random = Random::new(args.get(0, Arg::integer)? as u64);
                    Ok(Value::Nil)
                },
            ),
        ],
    }
}
