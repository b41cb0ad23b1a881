//! Keyboard, mouse, touch and pads.

use std::sync::Arc;

use gamehost_engine::base::math::{Vec2, widened};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Context;
use gamehost_engine::sim::input::{Button, read_buttons};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn input() -> Area {
    Area {
        title: "Input",
        doc: "Keys go by position, with their US names, so WASD is in the same place on every layout. \
              `\"pad_a\"` is any pad's button and `\"pad2_a\"` the second pad's. `\"any\"` is any key or button. \
              The names of `config.actions` work too. Escape never quits by itself.",
        functions: vec![
            ApiFunction::reads(
                "input.down(name: string) -> boolean",
                "Whether it is held. The quickest tap is down for one step.",
                |context, args| {
                    let (input, actions) = context.input();
                    input.down(args.text(0)?, actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.pressed(name: string) -> boolean",
                "Whether it went down in this step.",
                |context, args| {
                    let (input, actions) = context.input();
                    input.pressed(args.text(0)?, actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.released(name: string) -> boolean",
                "Whether it came up in this step.",
                |context, args| {
                    let (input, actions) = context.input();
                    input.released(args.text(0)?, actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.repeated(name: string, delay?: number, interval?: number) -> boolean",
                "True on the press, and while it is held, after `delay` (0.4) and then every `interval` (0.1) seconds, as \
                 menus need. It goes on while the clock is paused.",
                |context, args| {
                    let waits = [
                        args.optional(1, Arg::non_negative)?.unwrap_or(0.4),
                        args.optional(2, Arg::non_negative)?.unwrap_or(0.1),
                    ];
                    let times = [context.sim.clock.run_seconds(), context.sim.clock.dt()];
                    let (input, actions) = context.input();
                    input.repeated(args.text(0)?, actions, times, waits).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.last_pressed() -> any",
                "The name of a key or button that went down in this step, on any device, or nothing.",
                |context, _| {
                    Ok(context.sim.input.last_pressed().map(|button| button.on_any_pad().to_string()).into())
                },
            ),
            ApiFunction::changes(
                "input.bind(action: string, inputs: string|list)",
                "Gives one of `config.actions` other inputs. It rewinds and replays, and outlasts `app.restart`; save it \
                 yourself to keep it.",
                |context, args| {
                    let action = args.get(0, |name| action(context, name))?.0;
                    context.sim.bindings.0.insert(action, args.get(1, read_buttons)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::reads(
                "input.bindings(action: string) -> list",
                "The names of an action's inputs.",
                |context, args| {
                    context.check_configured()?;
                    Ok(Value::list(
                        args.get(0, |name| action(context, name))?.1.into_iter().map(String::from),
                    ))
                },
            ),
            ApiFunction::draws(
                "input.label(name: string) -> string",
                "What is printed on that key in the player's layout, or on their pad. For an action, its first input on \
                 the device in use. It differs between machines, so only drawing may ask.",
                |context, args| {
                    let labels = context.labels.clone();
                    labels.of(args.text(0)?, context.input().1).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.vector(left: string, right: string, up: string, down: string) -> vec2",
                "A direction from four inputs, never longer than 1. A stick gives anything between.",
                |context, args| {
                    let names = [args.text(0)?, args.text(1)?, args.text(2)?, args.text(3)?];
                    let (input, actions) = context.input();
                    input.vector(names, actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.axis(name: string) -> number",
                "A pad's axis, from -1 to 1. It is 0 within the dead zone of 0.2, and rises evenly from there.",
                |context, args| context.sim.input.axis(args.text(0)?).map(Into::into),
            ),
            ApiFunction::reads("input.mouse() -> vec2", "The pointer, in logical pixels.", |context, _| {
                Ok(context.sim.input.mouse.into())
            }),
            ApiFunction::reads(
                "input.touches() -> list",
                "The fingers on the screen, oldest first, as `{id, x, y}` in logical pixels. The first to land is also the mouse.",
                |context, _| {
                    let touch = |(id, at): (u32, Vec2)| {
                        let fields = [
                            ("id", Value::Int(id.into())),
                            ("x", Value::Float(widened(at.x))),
                            ("y", Value::Float(widened(at.y))),
                        ];
                        Value::map(fields)
                    };
                    Ok(Value::list(context.sim.input.touches.seen().map(touch)))
                },
            ),
            ApiFunction::reads(
                "input.wheel() -> number",
                "Notches turned in this step; away from the user is positive.",
                |context, _| Ok(context.sim.input.wheel.into()),
            ),
        ],
    }
}

fn action(context: &mut Context, name: Arg<'_>) -> Result<(Arc<str>, Vec<Button>)> {
    let (name, actions) = (name.text()?, context.input().1);
    let unknown = || {
        Problem::unknown("action", name, actions.keys())
            .or_hint("give it its default inputs in `config.actions`")
    };
    actions.get_key_value(name).map(|(name, buttons)| (name.clone(), buttons.clone())).ok_or_else(unknown)
}
