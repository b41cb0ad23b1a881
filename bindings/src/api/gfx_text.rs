//! Text.

use std::borrow::Cow;

use gamehost_engine::assets::Assets;
use gamehost_engine::base::color::Color;
use gamehost_engine::base::limits::{self, FALLBACK_FONTS, TEXT_BYTES};
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::{Align, Shadow, Text, TextStyle};
use gamehost_engine::value::{Arg, Value};

use super::gfx_images::outline;
use super::pairs::{is_list, one_or_pair, pair};
use super::{ApiFunction, Area};

pub const OPTIONS: [&str; 8] = ["font", "align", "wrap", "reveal", "outline", "shadow", "spacing", "smooth"];

pub const ALIGNS: [(&str, Align); 4] =
    [("left", Align::Left), ("center", Align::Center), ("centre", Align::Center), ("right", Align::Right)];

pub fn text() -> Area {
    Area {
        title: "Text",
        functions: vec![
            ApiFunction::draws(
                "gfx.text(text: string|number|list, x: number, y: number, size: number, color: color, options?: map)",
                |context, args| {
                    let (text, at, size, color) =
                        (args.get(0, spans)?, args.pair(1)?, args.single(3)?, args.color(4)?);
                    let style = args.get(5, |options| style(options, size, &context.assets))?;
                    context.painter.text(text, at, size, color, &style).map(Value::from)
                },
            ),
            ApiFunction::reads(
                "gfx.text_size(text: string|number|list, size: number, options?: map) -> vec2",
                |context, args| {
                    let (text, size) = (args.get(0, spans)?, args.single(1)?);
                    let style = args.get(2, |options| style(options, size, &context.assets))?;
                    style.measure(&text.string, size).map(Value::from)
                },
            ),
        ],
    }
}

fn spans(arg: Arg<'_>) -> Result<Text<'_>> {
    let Arg::Table(_) = arg else { return words(arg).map(Text::from) };
    let mut text = Text::default();
    arg.each_item(|span| {
        let (mut own, mut color) = (None, None);
        let mut read = |name: &str, value: Arg<'_>| {
            match name {
                "text" => own = Some(words(value)?.into_owned()),
                _ => color = Some(value.color()?),
            }
            Ok(())
        };
        match span {
            Arg::Table(_) if is_list(span) => {
                let mut names = ["text", "color"].into_iter();
                span.each_item(|value| {
                    read(
                        names.next().ok_or_else(|| Problem::new("a span has only a text and a colour"))?,
                        value,
                    )
                })?;
            }
            Arg::Table(_) => span.each_option("field", &["text", "color"], read)?,
            _ => read("text", span)?,
        }
        text.push(&own.ok_or_else(|| Problem::new("a span needs `text`"))?, color);
        limits::check_count("the text's length in bytes", text.string.len() as u64, TEXT_BYTES)
    })?;
    Ok(text)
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

fn style(options: Arg<'_>, size: f32, assets: &Assets) -> Result<TextStyle> {
    let (mut style, usual) = (TextStyle::default(), (size / 16.0).round().max(1.0));
    options.each_option("option", &OPTIONS, |name, value| {
        match (name, value) {
            ("font", Arg::Table(_)) => value.each_item(|path| {
                style.fonts.push(assets.load(path.text()?)?);
                limits::check_count("the number of fonts", style.fonts.len() as u64, FALLBACK_FONTS)
            })?,
            ("font", _) => style.fonts.push(assets.load(value.text()?)?),
            ("align", _) => style.align = value.choice("alignment", &ALIGNS)?,
            ("wrap", _) => style.wrap = Some(value.single()?.max(0.0)),
            ("reveal", _) => style.reveal = Some(value.any_number()? as usize),
            ("outline" | "shadow", Arg::Bool(false)) => {}
            ("outline", _) => style.outline = Some(outline(value, usual)?),
            ("shadow", _) => style.shadow = Some(shadow(value, vec2(usual, usual))?),
            ("spacing", Arg::Table(_) | Arg::Vec2(_)) => style.spacing = pair(value)?,
            ("spacing", _) => style.spacing.x = value.single()?,
            _ => style.smooth = Some(value.boolean()?),
        }
        Ok(())
    })?;
    Ok(style)
}

fn shadow(arg: Arg<'_>, mut offset: Vec2) -> Result<Shadow> {
    let Arg::Table(_) = arg else { return Ok(Shadow { color: arg.color()?, offset }) };
    let mut color = Color::BLACK;
    arg.each_option("field", &["color", "offset"], |name, value| match name {
        "color" => value.color().map(|value| color = value),
        _ => one_or_pair(value).map(|value| offset = value),
    })?;
    Ok(Shadow { color, offset })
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
