//! A game's data files.

use gamehost_engine::assets::Csv;
use gamehost_engine::assets::data::{Json, Text};

use super::{ApiFunction, Area};

pub fn assets() -> Area {
    Area {
        title: "Data files",
        functions: vec![
            ApiFunction::reads("assets.json(path: string) -> any", |context, args| {
                Ok(context.assets.load::<Json>(args.text(0)?)?.0.clone())
            })
            .cached(),
            ApiFunction::reads("assets.csv(path: string) -> list", |context, args| {
                Ok(context.assets.load::<Csv>(args.text(0)?)?.0.clone())
            })
            .cached(),
            ApiFunction::reads("assets.text(path: string) -> string", |context, args| {
                Ok(context.assets.load::<Text>(args.text(0)?)?.0.clone())
            })
            .cached(),
        ],
    }
}
