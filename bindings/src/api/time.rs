//! The clock, timers, systems and the run itself.

use gamehost_host::config::MOST_FPS;
use gamehost_host::context::Context;
use gamehost_host::outbox::Effect;
use gamehost_host::problem::Result;
use gamehost_host::sim::clock::{RATES, SCALES};
use gamehost_host::sim::schedule::Timers;
use gamehost_host::value::{Arg, Value};

use super::{Area, Args, Function};

pub fn clock() -> Area {
    Area {
        title: "Clock",
        doc: "Game time. There is no wall clock: in Lua, `os.clock` and `os.time` read this one.",
        functions: vec![
            Function::reads(
                "clock.ticks() -> integer",
                "Steps so far: 0 in `init`, 1 in the first `tick`.",
                |context, _| Ok(context.sim.clock.ticks().into()),
            ),
            Function::reads("clock.seconds() -> number", "Game time so far.", |context, _| {
                Ok(context.sim.clock.seconds().into())
            }),
            Function::reads("clock.dt() -> number", "The length of a step.", |context, _| {
                context.check_configured().map(|()| context.sim.clock.dt().into())
            }),
            Function::reads("clock.rate() -> number", "Steps in a second of game time.", |context, _| {
                context.check_configured().map(|()| context.sim.clock.rate().into())
            }),
            Function::changes(
                "clock.set_rate(hz: number)",
                "Changes the rate, and so `dt`. `seconds` does not jump.",
                |context, args| {
                    context.sim.clock.set_rate(args.get(0, |hz| hz.between(*RATES.start(), *RATES.end()))?);
                    Ok(Value::Nil)
                },
            ),
            Function::reads(
                "clock.scale() -> number",
                "Seconds of game time in a real second.",
                |context, _| Ok(context.sim.clock.scale.into()),
            ),
            Function::changes(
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
            Function::changes(
                "clock.reset()",
                "Zeroes `ticks` and `seconds`. Timers and effects keep their remaining time.",
                |context, _| {
                    context.sim.clock.reset();
                    Ok(Value::Nil)
                },
            ),
            Function::changes(
                "clock.set_paused(on: boolean)",
                "From the next step, `seconds`, timers, systems, camera and effects hold. `tick` and the input handlers still run.",
                |context, args| {
                    context.sim.clock.paused = args.get(0, Arg::boolean)?;
                    Ok(Value::Nil)
                },
            ),
            Function::reads("clock.paused() -> boolean", "Whether the clock is paused.", |context, _| {
                Ok(context.sim.clock.paused.into())
            }),
        ],
    }
}

fn callback_name<'a>(args: Args<'a>, place: usize) -> Result<&'a str> {
    let hint = "give the function's name in quotes, such as \"spawn\": a name outlives a reload, and a function cannot";
    args.get(place, |name| name.text().map_err(|problem| problem.hint(hint)))
}

fn set_timer(context: &mut Context, args: Args<'_>, repeats: bool) -> Result<Value> {
    let delay = args.get(0, Arg::non_negative)?;
    let callback = context.callback(callback_name(args, 1)?, args.data(2)?)?;
    let id = callback.id;
    context.sim.timers.set(callback, context.sim.clock.steady_seconds(), delay, repeats)?;
    Ok(id.into())
}

pub fn timer() -> Area {
    Area {
        title: "Timers",
        doc: "`name` names a global `function(world, data)` that returns a world, or one in a module (`\"enemies.add\"`). \
              At 60 Hz, `timer.after(1, ...)` in tick 5 fires in tick 65. Ties fire in the order set, and a timer set \
              by a timer waits for the next step.",
        functions: vec![
            Function::changes(
                "timer.after(seconds: number, name: string, data?: any) -> integer",
                "Fires once. Gives an id.",
                |context, args| set_timer(context, args, false),
            ),
            Function::changes(
                "timer.every(seconds: number, name: string, data?: any) -> integer",
                "Fires again and again, without drift: several times a step if need be, and once a step for 0. Gives an id.",
                |context, args| set_timer(context, args, true),
            ),
            Function::changes(
                "timer.cancel(id: integer)",
                "Stops a timer. An id that has ended is fine.",
                |context, args| {
                    context.sim.timers.cancel(args.get(0, Arg::integer)?);
                    Ok(Value::Nil)
                },
            ),
            Function::changes("timer.cancel_all()", "Stops every timer.", |context, _| {
                context.sim.timers = Timers::default();
                Ok(Value::Nil)
            }),
            Function::reads(
                "timer.remaining(id: integer) -> any",
                "Seconds until it fires, or nothing if it has ended.",
                |context, args| {
                    Ok(context
                        .sim
                        .timers
                        .remaining(args.get(0, Arg::integer)?, context.sim.clock.steady_seconds())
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
            Function::changes(
                "systems.attach(name: string, data?: any) -> integer",
                "Runs it in every step from the next. Gives an id.",
                |context, args| {
                    let callback = context.callback(callback_name(args, 0)?, args.data(1)?)?;
                    let id = callback.id;
                    context.sim.systems.attach(callback).and(Ok(id.into()))
                },
            ),
            Function::changes(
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

fn send(context: &mut Context, effect: Effect) -> Result<Value> {
    context.outbox.push(effect);
    Ok(Value::Nil)
}

pub fn app() -> Area {
    Area {
        title: "App",
        doc: "",
        functions: vec![
            Function::changes(
                "app.restart(data?: any)",
                "After this step: puts the clock back as it began, clears timers, systems, camera and effects, and calls \
                 `init(data)`. `rand` goes on.",
                |context, args| {
                    context.sim.restart = Some([args.data(0)?]);
                    Ok(Value::Nil)
                },
            ),
            Function::changes("app.quit()", "Ends the run after this step.", |context, _| {
                context.sim.stopped = true;
                Ok(Value::Nil)
            }),
            Function::changes(
                "app.set_fps(fps: integer)",
                "Caps the frame rate. 0 is no cap and no vsync.",
                |context, args| {
                    send(context, Effect::SetFps(args.get(0, |fps| fps.integer_between(0, MOST_FPS))? as u32))
                },
            ),
            Function::changes(
                "app.set_fullscreen(on: boolean)",
                "Fills the screen, or goes back to a window.",
                |context, args| send(context, Effect::SetFullscreen(args.get(0, Arg::boolean)?)),
            ),
            Function::changes(
                "app.show_cursor(on: boolean)",
                "Shows or hides the pointer.",
                |context, args| send(context, Effect::ShowCursor(args.get(0, Arg::boolean)?)),
            ),
        ],
    }
}
