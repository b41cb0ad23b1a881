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
        doc: "A [scene](scenes.md) is a module, given by its name, or in Lua a table. It has any of `enter(world, data)`, \
              `leave(world, data)`, `resume(world, data)`, `tick`, `draw` and the input handlers, which run after the game's \
              own. Only the top one runs, and all are drawn, lowest first. The timers, systems, tweens and sequences that \
              a scene started hold while it is covered, and end when it is left. A change happens after this step. Its \
              options are `fade`, in seconds, and the `color` to fade through.",
        functions: vec![
            ApiFunction::changes(
                "scene.replace(scene: string|map, data?: any, options?: map)",
                "Leaves the top scene, if there is one, and enters this one with `data`.",
                |context, args| enter(context, args, true),
            ),
            ApiFunction::changes(
                "scene.push(scene: string|map, data?: any, options?: map)",
                "Covers the top scene with this one, as a dialogue or a map does.",
                |context, args| enter(context, args, false),
            ),
            ApiFunction::changes(
                "scene.pop(data?: any, options?: map)",
                "Leaves the top scene. The one under it goes on, and its `resume` gets `data`.",
                |context, args| change(context, args, true, None),
            ),
            ApiFunction::reads(
                "scene.current() -> any",
                "The name of the top scene, or nothing: `\"play\"` for a module or a global, and `\"main.lua:play\"` for a local table.",
                |context, _| Ok(context.sim.scenes.stack.last().map(|top| &*top.name).into()),
            ),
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
