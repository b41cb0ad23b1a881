//! Game time.

use gamehost_engine::sim::clock::{RATES, SCALES};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn clock() -> Area {
    Area {
        title: "Clock",
        functions: vec![
            ApiFunction::reads("clock.ticks() -> integer", |context, _| Ok(context.sim.clock.ticks().into())),
            ApiFunction::reads("clock.seconds() -> number", |context, _| {
                Ok(context.sim.clock.seconds().into())
            }),
            ApiFunction::reads("clock.dt() -> number", |context, _| {
                context.check_configured().map(|()| context.sim.clock.dt().into())
            }),
            ApiFunction::reads("clock.rate() -> number", |context, _| {
                context.check_configured().map(|()| context.sim.clock.rate().into())
            }),
            ApiFunction::changes("clock.set_rate(hz: number)", |context, args| {
                context.sim.clock.set_rate(args.get(0, |hz| hz.between(*RATES.start(), *RATES.end()))?);
                Ok(Value::Nil)
            }),
            ApiFunction::reads("clock.scale() -> number", |context, _| Ok(context.sim.clock.scale.into())),
            ApiFunction::changes("clock.set_scale(scale: number)", |context, args| {
                let in_range = |scale: Arg<'_>| scale.between(*SCALES.start(), *SCALES.end());
                let hint = "use 0.5 for half speed, or `clock.set_paused(true)` to stop time";
                context.sim.clock.scale =
                    args.get(0, |scale| in_range(scale).map_err(|problem| problem.hint(hint)))?;
                Ok(Value::Nil)
            }),
            ApiFunction::changes("clock.reset()", |context, _| {
                context.sim.clock.reset();
                Ok(Value::Nil)
            }),
            ApiFunction::changes("clock.set_paused(on: boolean)", |context, args| {
                context.sim.clock.paused = args.get(0, Arg::boolean)?;
                Ok(Value::Nil)
            }),
            ApiFunction::reads("clock.paused() -> boolean", |context, _| Ok(context.sim.clock.paused.into())),
        ],
    }
}
