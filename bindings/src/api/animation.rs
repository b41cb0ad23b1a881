//! Tweens and sequences.

use std::rc::Rc;

use gamehost_engine::base::limits::{self, CALLBACK_VALUES};
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::ease::Easing;
use gamehost_engine::sim::sequences::{Progress, Sequence, SequenceStep};
use gamehost_engine::sim::tweens::{Motion, Tween};
use gamehost_engine::value::{Arg, Path, Value};

use super::{ApiFunction, Area, Args};

pub const TWEEN_OPTIONS: [&str; 4] = ["ease", "delay", "done", "data"];

pub const SEQUENCE_OPTIONS: [&str; 1] = ["looping"];

pub fn tweens() -> Area {
    Area {
        title: "Tweens",
        functions: vec![
            ApiFunction::changes(
                "tween.to(path: list, value: number|vec2|map, seconds: number, options?: map) -> integer",
                start_tween,
            ),
            ApiFunction::changes("tween.cancel(id: integer)", |context, args| {
                let id = args.get(0, Arg::integer)?;
                context.sim.tweens.0.retain(|tween| tween.id != id);
                Ok(Value::Nil)
            }),
            ApiFunction::changes("tween.cancel_all()", |context, _| {
                context.sim.tweens.0.clear();
                Ok(Value::Nil)
            }),
        ],
    }
}

fn start_tween(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let (path, to) =
        (args.get(0, Path::read)?, args.get(1, |to| Motion::read_target(to, &context.loaded.names))?);
    let mut motion = Motion { path, to, seconds: args.get(2, Arg::non_negative)?, easing: Easing::default() };
    let (mut delay, mut done, mut data) = (0.0, None, Value::Nil);
    args.get(3, |options| {
        options.each_option("option", &TWEEN_OPTIONS, |name, value| {
            match name {
                "ease" => motion.easing = Motion::read_easing(value, &context.loaded.names)?,
                "delay" => delay = value.non_negative()?,
                "data" => data = Value::read_with(value, "data", &context.loaded.names)?,
                _ => done = Some(context.function_name(value)?),
            }
            Ok(())
        })
    })?;
    context.check_callback_room(&data)?;
    let (id, starts) = (context.new_animation()?, context.start_time() + delay);
    let scene = context.calls.scene;
    context.sim.tweens.start(Tween { id, motion, starts, from: None, done, data, scene }).and(Ok(id.into()))
}

pub fn sequences() -> Area {
    Area {
        title: "Sequences",
        functions: vec![
            ApiFunction::changes("sequence.start(steps: list, options?: map) -> integer", start_sequence),
            ApiFunction::changes("sequence.cancel(id: integer)", |context, args| {
                let id = args.get(0, Arg::integer)?;
                context.sim.sequences.0.retain(|sequence| sequence.id != id);
                Ok(Value::Nil)
            }),
            ApiFunction::changes("sequence.cancel_all()", |context, _| {
                context.sim.sequences.0.clear();
                Ok(Value::Nil)
            }),
            ApiFunction::reads("sequence.running(id: integer) -> boolean", |context, args| {
                Ok(context.sim.sequences.place(args.get(0, Arg::integer)?).is_some().into())
            }),
            ApiFunction::changes("sequence.finish(id: integer)", |context, args| {
                if let Some(place) = context.sim.sequences.place(args.get(0, Arg::integer)?) {
                    context.sim.sequences.0[place].is_finishing = true;
                }
                Ok(Value::Nil)
            }),
        ],
    }
}

fn start_sequence(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let (names, mut has_closures) = (context.loaded.names.clone(), false);
    let written = Value::read_around(args.get(0, Ok)?, "steps", &names, &mut |field, value| match field {
        "data" | "to" => Some(Value::read_with(value, field, &names)),
        "call" | "wait_until" => {
            context.closure_name(value).inspect(|_| has_closures = true).map(|name| Ok(Value::Text(name)))
        }
        _ => None,
    })?;
    let size = written.unshared_size();
    limits::check_count("the number of values in a sequence", size, CALLBACK_VALUES as usize)?;
    // The script's own steps give the errors, in its language's terms. Only those as written have the closures' names.
    let function = |function: Arg<'_>| match (function, context.loaded.function_name(function)) {
        (Arg::Closure(_), Err(_)) => Ok("".into()),
        (_, name) => name,
    };
    let mut steps = args.get(0, |steps| SequenceStep::read_series(steps, &names, &function))?;
    if has_closures {
        steps = SequenceStep::of_written(&written)?;
    }
    let mut is_looping = false;
    args.get(1, |options| {
        options.each_option("option", &SEQUENCE_OPTIONS, |_, value| value.boolean().map(|on| is_looping = on))
    })?;
    let (id, progress) = (context.new_animation()?, Progress::starting(context.start_time()));
    let sequence = Sequence {
        id,
        steps: Rc::new(steps),
        written: (written, size),
        is_looping,
        is_finishing: false,
        progress,
        scene: context.calls.scene,
    };
    context.sim.sequences.start(sequence).and(Ok(id.into()))
}
