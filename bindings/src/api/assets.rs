//! A game's data files.

use gamehost_engine::assets::Csv;
use gamehost_engine::assets::data::{Json, Text};

use super::{ApiFunction, Area};

pub fn assets() -> Area {
    Area {
        title: "Data files",
        doc: "A path starts at the folder of the game's main file. Each file is read once, so these are cheap \
              to call anywhere, and saving the file reloads it.",
        functions: vec![
            ApiFunction::reads(
                "assets.json(path: string) -> any",
                "A JSON file as plain data, without the fields that are `null`. In a list, `null` is `()` in Rhai and \
                 a gap in Lua.",
                |context, args| Ok(context.assets.load::<Json>(args.text(0)?)?.0.clone()),
            )
            .cached(),
            ApiFunction::reads(
                "assets.csv(path: string) -> list",
                "A spreadsheet's CSV file as a list of maps, by the names in its header. A column whose cells are all \
                 numbers, or all `true` and `false`, gives those, and any other gives text. An empty cell is left out. \
                 [Tables](assets.md#tables-from-a-spreadsheet) has the rules.",
                |context, args| Ok(context.assets.load::<Csv>(args.text(0)?)?.0.clone()),
            )
            .cached(),
            ApiFunction::reads(
                "assets.text(path: string) -> string",
                "A text file's contents, with `\\n` for every line end.",
                |context, args| Ok(context.assets.load::<Text>(args.text(0)?)?.0.clone()),
            )
            .cached(),
        ],
    }
}
