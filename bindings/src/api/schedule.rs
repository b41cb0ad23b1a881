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
        doc: "`f` is a `function(world, data)` that returns a world. It may also be the name of a global function, or of a \
              module's (`\"enemies.add\"`). A closure sees what it captured as that was when its handler ended, and cannot change it. \
              At 60 Hz, `timer.after(1, ...)` in tick 5 fires in tick 65. Ties fire in the order set, and a timer set \
              by a timer waits for the next step. What a timer, `done` or a sequence starts counts from when that was due, so a \
              chain of them does not drift.",
        functions: vec![
            ApiFunction::changes(
                "timer.after(seconds: number, f: function|string, data?: any) -> integer",
                "Fires once. Gives an id.",
                |context, args| set_timer(context, args, false),
            ),
            ApiFunction::changes(
                "timer.every(seconds: number, f: function|string, data?: any) -> integer",
                "Fires again and again, without drift: several times a step if need be, and once a step for 0. Gives an id.",
                |context, args| set_timer(context, args, true),
            ),
            ApiFunction::changes(
                "timer.cancel(id: integer)",
                "Stops a timer. An id that has ended is fine.",
                |context, args| {
                    context.sim.timers.cancel(args.get(0, Arg::integer)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes("timer.cancel_all()", "Stops every timer.", |context, _| {
                *context.sim.timers = Timers::default();
                Ok(Value::Nil)
            }),
            ApiFunction::reads(
                "timer.remaining(id: integer) -> any",
                "Seconds until it fires, or nothing if it has ended.",
                |context, args| {
                    Ok(context
                        .sim
                        .timers
                        .remaining(args.get(0, Arg::integer)?, |owner| context.time_for(owner))
                        .into())
                },
            ),
        ],
    }
}

pub fn systems() -> Area {
    Area {
        title: "Systems",
        doc: "A system is a `function(world, dt, data)` that returns a world. Systems run after `tick`, in the order attached.",
        functions: vec![
            ApiFunction::changes(
                "systems.attach(f: function|string, data?: any) -> integer",
                "Runs it in every step from the next. Gives an id.",
                |context, args| {
                    let callback = callback(context, args, 0)?;
                    let id = callback.id;
                    context.sim.systems.attach(callback).and(Ok(id.into()))
                },
            ),
            ApiFunction::changes(
                "systems.detach(id: integer)",
                "Stops it at once, also from inside itself.",
                |context, args| {
                    let id = args.get(0, Arg::integer)?;
                    context.sim.systems.retain(|system| system.id != id);
                    Ok(Value::Nil)
                },
            ),
        ],
    }
}
