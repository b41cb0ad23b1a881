//! Keyboard, mouse, touch and pads.

use std::sync::Arc;

use gamehost_engine::base::math::{Vec2, widened};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::game::context::Context;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::sim::input::{Actions, Button, InputState, Touches, direction, read_buttons};
use gamehost_engine::value::{Arg, Value};

use super::players::player;
use super::{ApiFunction, Area, Args};

const LONGEST_RUMBLE: f64 = 10.0;

pub fn input() -> Area {
    Area {
        title: "Input",
        functions: vec![
            ApiFunction::reads("input.down(name: string, player?: integer) -> boolean", |context, args| {
                anyone(context, args, 1, InputState::down)
            }),
            ApiFunction::reads(
                "input.pressed(name: string, player?: integer) -> boolean",
                |context, args| anyone(context, args, 1, InputState::pressed),
            ),
            ApiFunction::reads(
                "input.released(name: string, player?: integer) -> boolean",
                |context, args| anyone(context, args, 1, InputState::released),
            ),
            ApiFunction::reads(
                "input.repeated(name: string, delay?: number, interval?: number, player?: integer) -> boolean",
                |context, args| {
                    let waits = [
                        args.optional(1, Arg::non_negative)?.unwrap_or(0.4),
                        args.optional(2, Arg::non_negative)?.unwrap_or(0.1),
                    ];
                    let times = [context.sim.clock.run_seconds(), context.sim.clock.dt()];
                    anyone(context, args, 3, |input, name, actions| {
                        input.repeated(name, actions, times, waits)
                    })
                },
            ),
            ApiFunction::reads("input.last_pressed(player?: integer) -> any", |context, args| {
                let player = player(context, args, 0)?;
                let last = context.ask_input(player, |input, _| Ok(input.last_pressed()), |a, b| b.or(a))?;
                let name = |button| match button {
                    // A pad's number means nothing to a player, who has only their own.
                    Button::Pad(_, name) if context.config.players.is_some() => {
                        Button::Pad(1, name).on_any_pad()
                    }
                    other => other.on_any_pad(),
                };
                Ok(last.map(name).map(String::from).into())
            }),
            ApiFunction::changes(
                "input.bind(action: string, inputs: string|list, player?: integer)",
                |context, args| {
                    let player = player(context, args, 2)?;
                    let action = args.get(0, |name| action(context, name, player))?.0;
                    let (sim, buttons) = (&mut context.sim, args.get(1, read_buttons)?);
                    let bindings = match player {
                        Some(player) => sim.players.bindings.entry(player).or_default(),
                        None => {
                            sim.players.bindings.values_mut().for_each(|own| _ = own.0.remove(&action));
                            &mut *sim.bindings
                        }
                    };
                    bindings.0.insert(action, buttons);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::reads(
                "input.bindings(action: string, player?: integer) -> list",
                |context, args| {
                    context.check_configured()?;
                    let player = player(context, args, 1)?;
                    Ok(Value::list(
                        args.get(0, |name| action(context, name, player))?.1.into_iter().map(String::from),
                    ))
                },
            ),
            ApiFunction::draws("input.label(name: string, player?: integer) -> string", |context, args| {
                let (name, player) = (args.text(0)?, player(context, args, 1)?);
                let (labels, own) =
                    (context.labels_of(player), player.map(|player| context.actions_of(player)));
                labels.of(name, own.as_deref().unwrap_or(context.input().1)).map(Into::into)
            })
            .differing_by_machine(),
            ApiFunction::reads(
                "input.vector(left: string, right: string, up: string, down: string, player?: integer) -> vec2",
                |context, args| {
                    let names = [args.text(0)?, args.text(1)?, args.text(2)?, args.text(3)?];
                    let player = player(context, args, 4)?;
                    names.iter().for_each(|name| context.asked.note(name, context.sim.tick));
                    let furthest = |a: [f32; 4], b: [f32; 4]| std::array::from_fn(|way| a[way].max(b[way]));
                    let strengths = context.ask_input(
                        player,
                        |input, actions| input.strengths(names, actions),
                        furthest,
                    )?;
                    Ok(direction(strengths).into())
                },
            ),
            ApiFunction::reads("input.axis(name: string, player?: integer) -> number", |context, args| {
                let (name, player) = (args.text(0)?, player(context, args, 1)?);
                context.asked.note(name, context.sim.tick);
                let furthest = |a: f64, b: f64| if b.abs() > a.abs() { b } else { a };
                context.ask_input(player, |input, _| input.axis(name), furthest).map(Into::into)
            }),
            ApiFunction::reads("input.mouse(player?: integer) -> vec2", |context, args| {
                context.asked.for_the_pointer = true;
                let own = player(context, args, 0)?.map(|player| context.sim.input_of(player));
                Ok(own.unwrap_or(&context.sim.input).mouse.into())
            }),
            ApiFunction::reads("input.touches(player?: integer) -> list", |context, args| {
                fingers(context, args, |touches| touches.seen().collect())
            }),
            ApiFunction::reads("input.touches_pressed(player?: integer) -> list", |context, args| {
                fingers(context, args, |touches| touches.landed().to_vec())
            }),
            ApiFunction::reads("input.touches_released(player?: integer) -> list", |context, args| {
                fingers(context, args, |touches| touches.lifted().to_vec())
            }),
            ApiFunction::reads("input.wheel(player?: integer) -> number", |context, args| {
                let player = player(context, args, 0)?;
                context.ask_input(player, |input, _| Ok(input.wheel), |a, b| a + b).map(Into::into)
            }),
            ApiFunction::changes(
                "input.rumble(strength: number, seconds: number, player?: integer)",
                |context, args| {
                    let strength = args.number(0)?.clamp(0.0, 1.0);
                    let seconds = args.get(1, Arg::non_negative)?.min(LONGEST_RUMBLE);
                    let player = player(context, args, 2)?;
                    context.outbox.push(Effect::Rumble { player, strength, seconds });
                    Ok(Value::Nil)
                },
            ),
        ],
    }
}

/// Asks about the input that the first argument names. The `player` argument is at `place`.
fn anyone(
    context: &mut Context,
    args: Args<'_>,
    place: usize,
    ask: impl Fn(&InputState, &str, &Actions) -> Result<bool>,
) -> Result<Value> {
    let (name, player) = (args.text(0)?, player(context, args, place)?);
    context.asked.note(name, context.sim.tick);
    context.ask_input(player, |input, actions| ask(input, name, actions), |a, b| a || b).map(Into::into)
}

fn fingers(context: &mut Context, args: Args<'_>, which: fn(&Touches) -> Vec<(u32, Vec2)>) -> Result<Value> {
    let finger = |(id, at): (u32, Vec2)| {
        Value::map([("id", Value::Int(id.into())), ("x", widened(at.x).into()), ("y", widened(at.y).into())])
    };
    let player = player(context, args, 0)?;
    context.asked.for_the_pointer = true;
    let all = context.ask_input(player, |input, _| Ok(which(&input.touches)), |a, b| [a, b].concat())?;
    Ok(Value::list(all.into_iter().map(finger)))
}

fn action(context: &mut Context, name: Arg<'_>, player: Option<u8>) -> Result<(Arc<str>, Vec<Button>)> {
    let own = player.map(|player| context.actions_of(player));
    let (name, actions) = (name.text()?, own.as_deref().unwrap_or(context.input().1));
    let unknown = || {
        Problem::unknown("action", name, actions.keys())
            .or_hint("give it its default inputs in `config.actions`")
    };
    actions.get_key_value(name).map(|(name, buttons)| (name.clone(), buttons.clone())).ok_or_else(unknown)
}
