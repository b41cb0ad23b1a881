//! Timers and systems.

use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::sim::schedule::{Callback, Timers};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

fn callback(context: &mut Context, args: Args<'_>, place: usize) -> Result<Callback> {
    let name = args.get(place, |function| context.function_name(function))?;
    context.callback(name, args.value(place + 1, &context.loaded.names)?)
}

fn set_timer(context: &mut Context, args: Args<'_>, repeats: bool) -> Result<Value> {
    let delay = args.get(0, Arg::non_negative)?;
    let callback = callback(context, args, 1)?;
    let id = callback.id;
    let start = context.start_time();
    context.sim.timers.set(callback, start, delay, repeats)?;
    Ok(id.into())
}

pub fn timer() -> Area {
    Area {
        title: "Timers",
        functions: vec![
            ApiFunction::changes(
                "timer.after(seconds: number, f: function|string, data?: any) -> integer",
                |context, args| set_timer(context, args, false),
            ),
            ApiFunction::changes(
                "timer.every(seconds: number, f: function|string, data?: any) -> integer",
                |context, args| set_timer(context, args, true),
            ),
            ApiFunction::changes("timer.cancel(id: integer)", |context, args| {
                context.sim.timers.cancel(args.get(0, Arg::integer)?);
                Ok(Value::Nil)
            }),
            ApiFunction::changes("timer.cancel_all()", |context, _| {
                *context.sim.timers = Timers::default();
                Ok(Value::Nil)
            }),
            ApiFunction::reads("timer.remaining(id: integer) -> any", |context, args| {
                Ok(context
                    .sim
                    .timers
                    .remaining(args.get(0, Arg::integer)?, |owner| context.time_for(owner))
                    .into())
            }),
        ],
    }
}

pub fn systems() -> Area {
    Area {
        title: "Systems",
        functions: vec![
            ApiFunction::changes(
                "systems.attach(f: function|string, data?: any) -> integer",
                |context, args| {
                    let callback = callback(context, args, 0)?;
                    let id = callback.id;
                    context.sim.systems.attach(callback).and(Ok(id.into()))
                },
            ),
            ApiFunction::changes("systems.detach(id: integer)", |context, args| {
                let id = args.get(0, Arg::integer)?;
                context.sim.systems.retain(|system| system.id != id);
                Ok(Value::Nil)
            }),
        ],
    }
}
