//! Keyboard, mouse, touch and pads.

use gamehost_engine::base::math::{Vec2, widened};
use gamehost_engine::value::Value;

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
                    context.sim.input.down(args.text(0)?, &context.config.actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.pressed(name: string) -> boolean",
                "Whether it went down in this step.",
                |context, args| {
                    context.sim.input.pressed(args.text(0)?, &context.config.actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.released(name: string) -> boolean",
                "Whether it came up in this step.",
                |context, args| {
                    context.sim.input.released(args.text(0)?, &context.config.actions).map(Into::into)
                },
            ),
            ApiFunction::reads(
                "input.vector(left: string, right: string, up: string, down: string) -> vec2",
                "A direction from four inputs, never longer than 1. A stick gives anything between.",
                |context, args| {
                    let names = [args.text(0)?, args.text(1)?, args.text(2)?, args.text(3)?];
                    context.sim.input.vector(names, &context.config.actions).map(Into::into)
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
