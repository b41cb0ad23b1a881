//! Colours.

use gamehost_engine::base::color::Color;
use gamehost_engine::value::Arg;

use super::{ApiFunction, Area};

pub fn colors() -> Area {
    Area {
        title: "Colours",
        functions: vec![
            ApiFunction::reads("rgb(r: number, g: number, b: number, a?: number) -> color", |_, args| {
                let part = |place| args.number(place).map(|part| part.round() as u8);
                let a = args.optional(3, Arg::number)?.map_or(255, |a| a.round() as u8);
                Ok(Color { r: part(0)?, g: part(1)?, b: part(2)?, a }.into())
            }),
            ApiFunction::reads("colors.alpha(color: color, amount: number) -> color", |_, args| {
                Ok(args.color(0)?.with_alpha(args.number(1)?).into())
            }),
            ApiFunction::reads("colors.mix(a: color, b: color, t: number) -> color", |_, args| {
                Ok(args.color(0)?.mix(args.color(1)?, args.number(2)?).into())
            }),
        ],
    }
}
