//! Values that outlive a run.

use gamehost_engine::base::problem::{Problem, quoted};
use gamehost_engine::game::context::{Context, Phase};
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::saves;
use gamehost_engine::value::Value;

use super::players::player;
use super::{ApiFunction, Area};

pub fn save() -> Area {
    Area {
        title: "Saves",
        functions: vec![
            ApiFunction::changes(
                "save.write(name: string, value: any, player?: integer)",
                |context, args| {
                    let value = args.value(1, &context.loaded.names)?;
                    let player = player(context, args, 2)?;
                    saves::write(&mut context.sim, &mut context.outbox.effects, player, args.text(0)?, value)
                        .map(Value::from)
                },
            ),
            ApiFunction::reads(
                "save.read(name: string, default?: any, player?: integer) -> any",
                |context, args| {
                    if context.phase == Phase::Load {
                        return Err(Problem::new("saves are not known until `config` has been read")
                            .hint("read it in `init`, and keep the result in the world"));
                    }
                    let player = player(context, args, 2)?;
                    usable(context, player, args.text(0)?)
                        .map_or_else(|| args.value(1, &context.loaded.names).map(Value::detached), Ok)
                },
            )
            .keeping_identity(),
        ],
    }
}

fn usable(context: &mut Context, player: Option<u8>, name: &str) -> Option<Value> {
    let saved = context.sim.saves_of(player)?.get(name)?;
    let Some((missing, path)) = context.loaded.names.missing(saved, "value", context.loaded.first_index)
    else {
        return Some(saved.clone());
    };
    if context.unusable_saves.insert(name.to_owned()) {
        context.outbox.push(Effect::Warning(format!(
            "warning: in the save {}, {path} {missing}. The default is used. If the game saves under that name, this \
             value is first kept in another file",
            quoted(name)
        )));
    }
    None
}
