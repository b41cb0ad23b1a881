//! Text.

use std::borrow::Cow;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::{Align, TextStyle};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area};

pub fn text() -> Area {
    Area {
        title: "Text",
        doc: "Text is UTF-8, and `\\n` starts a new line. `size` is the font's size in pixels; a line of the built-in \
              font is 1.2 times as tall. That font has Latin, Greek, Cyrillic, arrows and common symbols, and fills in \
              what another font lacks.\n\n\
              | Option | |\n| --- | --- |\n\
              | `font` | The path of a TTF or OTF file |\n\
              | `align` | `\"left\"`, `\"center\"` or `\"right\"`: which part of each line is at `x` |\n\
              | `wrap` | A width at which lines break. They are then aligned between `x` and `x + wrap` |",
        functions: vec![
            ApiFunction::draws(
                "gfx.text(text: string|number, x: number, y: number, size: number, color: color, options?: map)",
                "Draws text, or a number, from its top-left.",
                |context, args| {
                    let (text, at, size, color) =
                        (args.get(0, words)?, args.pair(1)?, args.single(3)?, args.color(4)?);
                    let style = args.get(5, |options| style(options, &context.assets))?;
                    context.painter.text(&text, at, size, color, &style).map(Value::from)
                },
            ),
            ApiFunction::reads(
                "gfx.text_size(text: string|number, size: number, options?: map) -> vec2",
                "The width and height that `gfx.text` would fill. It works in any handler.",
                |context, args| {
                    let (text, size) = (args.get(0, words)?, args.single(1)?);
                    let style = args.get(2, |options| style(options, &context.assets))?;
                    context.painter.text_size(&text, size, &style).map(Value::from)
                },
            ),
        ],
    }
}

fn words(arg: Arg<'_>) -> Result<Cow<'_, str>> {
    match arg {
        Arg::Text(text) => Ok(text.into()),
        // Cutting a string by bytes, as a typewriter effect does, can end it inside a character.
        Arg::Bytes(bytes) => Ok(String::from_utf8_lossy(bytes)),
        Arg::Int(number) => Ok(number.to_string().into()),
        Arg::Float(number) | Arg::Number(number) => Ok(number_text(number).into()),
        _ => Err(arg.mismatch("a string or a number")),
    }
}

/// 3 rather than 3.0, and 0.3 rather than 0.30000000000000004.
fn number_text(number: f64) -> String {
    let tidy =
        if number.fract() == 0.0 { number } else { format!("{number:.13e}").parse().unwrap_or(number) };
    match tidy.abs() {
        0.0 => "0".to_owned(),
        1e-7..1e21 => tidy.to_string(),
        _ => format!("{tidy:e}"),
    }
}

fn style(options: Arg<'_>, assets: &Assets) -> Result<TextStyle> {
    const ALIGNS: [(&str, Align); 4] = [
        ("left", Align::Left),
        ("center", Align::Center),
        ("centre", Align::Center),
        ("right", Align::Right),
    ];
    let mut style = TextStyle::default();
    options.each_option("option", &["font", "align", "wrap"], |name, value| {
        match name {
            "font" => style.font = Some(assets.load(value.text()?)?),
            "align" => style.align = value.choice("alignment", &ALIGNS)?,
            _ => style.wrap = Some(value.single()?.max(0.0)),
        }
        Ok(())
    })?;
    Ok(style)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_people_write_them() {
        let numbers = [3.0, -0.0, 0.1 + 0.2, -2.5, 1e15 + 1.0, 1e300, f64::INFINITY, f64::NAN];
        let texts = ["3", "0", "0.3", "-2.5", "1000000000000001", "1e300", "inf", "NaN"];
        assert_eq!(numbers.map(number_text), texts);
    }
}
