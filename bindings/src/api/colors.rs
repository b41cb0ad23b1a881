//! Colours.

use gamehost_engine::base::color::Color;
use gamehost_engine::value::Arg;

use super::{ApiFunction, Area};

pub fn colors() -> Area {
    Area {
        title: "Colours",
        doc: "A colour is a number, and `0xRRGGBB` is that opaque colour. `\"#rgb\"`, `\"#rrggbb\"` and \
              `\"#rrggbbaa\"` work wherever one does. A number's top byte is its transparency, so one written \
              with eight digits, such as `0xFF0000FF`, is an error as a colour. The named ones, as in `colors.maroon`, are raylib's.",
        functions: vec![
            ApiFunction::reads(
                "rgb(r: number, g: number, b: number, a?: number) -> color",
                "A colour from parts in 0..255. They are rounded, and kept in range. A part written as a fraction, such as 0.5, is an error.",
                |_, args| {
                    let part = |place| args.number(place).map(|part| part.round() as u8);
                    let a = args.optional(3, Arg::number)?.map_or(255, |a| a.round() as u8);
                    Ok(Color { r: part(0)?, g: part(1)?, b: part(2)?, a }.into())
                },
            ),
            ApiFunction::reads(
                "colors.alpha(color: color, amount: number) -> color",
                "The colour with its opacity set to `amount`, in 0..1.",
                |_, args| Ok(args.color(0)?.with_alpha(args.number(1)?).into()),
            ),
            ApiFunction::reads(
                "colors.mix(a: color, b: color, t: number) -> color",
                "`a` at `t` = 0 and `b` at 1.",
                |_, args| Ok(args.color(0)?.mix(args.color(1)?, args.number(2)?).into()),
            ),
        ],
    }
}
