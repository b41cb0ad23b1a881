//! Values that outlive a run.

use gamehost_engine::base::problem::Problem;
use gamehost_engine::game::context::Phase;
use gamehost_engine::game::saves;
use gamehost_engine::value::Value;

use super::{ApiFunction, Area};

pub fn save() -> Area {
    Area {
        title: "Saves",
        doc: "Anything that a world can hold can be saved, and comes back exactly. Saves are kept in the \
              user's data folder, under `config.id`. A replay or a test never writes to disk.",
        functions: vec![
            ApiFunction::changes(
                "save.write(name: string, value: any)",
                "Saves `value` under `name`; saving nothing (`nil`, or `()` in Rhai) removes the name.",
                |context, args| {
                    saves::store(&mut context.sim.saves, &mut context.outbox, args.text(0)?, args.data(1)?)
                        .map(Value::from)
                },
            ),
            ApiFunction::reads(
                "save.read(name: string, default?: any) -> any",
                "The value last saved under `name`, or `default` if there is none.",
                |context, args| {
                    if context.phase == Phase::Load {
                        return Err(Problem::new("saves are not known until `config` has been read")
                            .hint("read it in `init`, and keep the result in the world"));
                    }
                    context.sim.saves.get(args.text(0)?).cloned().map_or_else(|| args.data(1), Ok)
                },
            ),
        ],
    }
}
