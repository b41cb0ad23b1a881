//! Scenes.

use std::sync::Arc;

use gamehost_engine::base::color::Color;
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::sim::scenes::Change;
use gamehost_engine::value::Value;

use super::{ApiFunction, Area, Args};

pub const OPTIONS: [&str; 2] = ["fade", "color"];

pub fn scene() -> Area {
    Area {
        title: "Scenes",
        functions: vec![
            ApiFunction::changes(
                "scene.replace(scene: string|map, data?: any, options?: map)",
                |context, args| enter(context, args, true),
            ),
            ApiFunction::changes(
                "scene.push(scene: string|map, data?: any, options?: map)",
                |context, args| enter(context, args, false),
            ),
            ApiFunction::changes("scene.pop(data?: any, options?: map)", |context, args| {
                change(context, args, true, None)
            }),
            ApiFunction::reads("scene.current() -> any", |context, _| {
                Ok(context.sim.scenes.stack.last().map(|top| &*top.name).into())
            }),
        ],
    }
}

fn enter(context: &mut Context, args: Args<'_>, leaves: bool) -> Result<Value> {
    let name = args.get(0, |scene| context.loaded.scene_name(scene))?;
    change(context, args, leaves, Some(name))
}

fn change(context: &mut Context, args: Args<'_>, leaves: bool, enters: Option<Arc<str>>) -> Result<Value> {
    let place = usize::from(enters.is_some());
    let data = args.value(place, &context.loaded.names)?;
    context.check_callback_room(&data)?;
    let mut change = Change { leaves, enters, data, fade: 0.0, color: Color::BLACK };
    args.get(place + 1, |options| {
        options.each_option("option", &OPTIONS, |name, value| match name {
            "fade" => value.between(0.0, 3600.0).map(|seconds| change.fade = seconds),
            _ => value.color().map(|color| change.color = color),
        })
    })?;
    let call = context.calls.count;
    let is_same_call = std::mem::replace(&mut context.calls.last_to_change_scene, call) == call;
    context.sim.scenes.ask_for(change, is_same_call).map(Value::from)
}
