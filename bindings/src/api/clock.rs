//! Game time.

use gamehost_engine::sim::clock::{RATES, SCALES};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn clock() -> Area {
    Area {
        title: "Clock",
        doc: "Game time. There is no wall clock: in Lua, `os.clock` and `os.time` read this one.",
        functions: vec![
            ApiFunction::reads(
                "clock.ticks() -> integer",
                "Steps so far: 0 in `init`, 1 in the first `tick`.",
                |context, _| Ok(context.sim.clock.ticks().into()),
            ),
            ApiFunction::reads("clock.seconds() -> number", "Game time so far.", |context, _| {
                Ok(context.sim.clock.seconds().into())
            }),
            ApiFunction::reads("clock.dt() -> number", "The length of a step.", |context, _| {
                context.check_configured().map(|()| context.sim.clock.dt().into())
            }),
            ApiFunction::reads("clock.rate() -> number", "Steps in a second of game time.", |context, _| {
                context.check_configured().map(|()| context.sim.clock.rate().into())
            }),
            ApiFunction::changes(
                "clock.set_rate(hz: number)",
                "Changes the rate, and so `dt`. `seconds` does not jump.",
                |context, args| {
                    context.sim.clock.set_rate(args.get(0, |hz| hz.between(*RATES.start(), *RATES.end()))?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::reads(
                "clock.scale() -> number",
                "Seconds of game time in a real second.",
                |context, _| Ok(context.sim.clock.scale.into()),
            ),
            ApiFunction::changes(
                "clock.set_scale(scale: number)",
                "Slow motion or fast forward: fewer or more steps in a real second, with the same `dt`.",
                |context, args| {
                    let in_range = |scale: Arg<'_>| scale.between(*SCALES.start(), *SCALES.end());
                    let hint = "use 0.5 for half speed, or `clock.set_paused(true)` to stop time";
                    context.sim.clock.scale =
                        args.get(0, |scale| in_range(scale).map_err(|problem| problem.hint(hint)))?;
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "clock.reset()",
                "Zeroes `ticks` and `seconds`. Timers and effects keep their remaining time.",
                |context, _| {
                    context.sim.clock.reset();
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "clock.set_paused(on: boolean)",
                "From the next step, `seconds`, timers, systems, camera and effects hold. `tick` and the input handlers still run.",
                |context, args| {
                    context.sim.clock.paused = args.get(0, Arg::boolean)?;
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::reads("clock.paused() -> boolean", "Whether the clock is paused.", |context, _| {
                Ok(context.sim.clock.paused.into())
            }),
        ],
    }
}
