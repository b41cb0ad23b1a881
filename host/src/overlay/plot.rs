//! Numbers along ticks, over the timeline or in a picture of their own.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result, quoted, shortened};
use gamehost_engine::draw::{Painter, Rasterizer};
use gamehost_engine::timeline::series::Series;
use gamehost_engine::value::Value;
use image::RgbImage;

use super::canvas::{ACCENT, Canvas, DIM, LINE, MARGIN, TEXT, TEXT_SIZE, WELL};

const PICTURE: Vec2 = vec2(800.0, 400.0);
const STROKE: f32 = 2.0;

/// NaN for what has no height.
pub fn height_of(value: &Value) -> f64 {
    match value {
        Value::Bool(flag) => f64::from(u8::from(*flag)),
        _ => value.as_number().filter(|number| number.is_finite()).unwrap_or(f64::NAN),
    }
}

/// The least and the greatest.
pub fn range_of(heights: &[f64]) -> Option<(f64, f64)> {
    let (least, most) =
        heights.iter().fold((f64::INFINITY, f64::NEG_INFINITY), |(a, b), it| (a.min(*it), b.max(*it)));
    (least <= most).then_some((least, most))
}

pub fn number_text(number: f64) -> String {
    let rounded = if number.abs() < 1e9 { (number * 1e4).round() / 1e4 } else { number };
    gamehost_engine::value::whole(rounded).map_or(Value::Float(rounded), Value::Int).brief()
}

/// `heights` are the first of the `ticks` that span the box. Each column shows all that falls in it, so no spike is lost.
pub fn paint(
    canvas: &mut Canvas<'_>,
    heights: &[f64],
    ticks: usize,
    [corner, size]: [Vec2; 2],
    color: Color,
) {
    let Some((least, most)) = range_of(heights) else { return };
    let share = |height: f64| if most > least { ((most - height) / (most - least)) as f32 } else { 0.5 };
    let (columns, last) = (size.x.max(1.0) as usize, ticks.saturating_sub(1));
    for column in 0..columns {
        let (from, to) = (column * last / columns, (column + 1) * last / columns);
        if let Some((low, high)) = heights.get(from..(to + 1).min(heights.len())).and_then(range_of) {
            let [top, bottom] = [high, low].map(|height| corner.y + share(height) * (size.y - STROKE));
            canvas.rect(corner.x + column as f32, top, STROKE.min(1.5), bottom - top + STROKE, color);
        }
    }
}

/// For `--plot`.
pub fn picture(series: &Series, title: &str) -> Result<RgbImage> {
    let (mut changes, mut height) = (series.changes.iter().peekable(), height_of(&series.first));
    let at = |tick| {
        height = changes.next_if(|(at, _)| *at == tick).map_or(height, |(_, value)| height_of(value));
        height
    };
    let heights: Vec<_> = series.ticks.clone().map(at).collect();
    let (least, most) = range_of(&heights).ok_or_else(|| {
        Problem::new(format!("{} is never a number, so there is nothing to plot", quoted(title)))
            .hint("plot a number, such as one field, or a comparison")
    })?;
    let mut painter = Painter::default();
    let canvas = &mut Canvas::begin(&mut painter, PICTURE, 1.0);
    canvas.rect(0.0, 0.0, PICTURE.x, PICTURE.y, Color::from_number(0x171A21));
    let width_of = |canvas: &Canvas<'_>, text: &str| canvas.measure(text, TEXT_SIZE, None).x;
    let [top, bottom] = [most, least].map(number_text);
    let corner =
        vec2(width_of(canvas, &top).max(width_of(canvas, &bottom)) + 2.0 * MARGIN, LINE + 2.0 * MARGIN);
    let size = PICTURE - corner - vec2(2.0 * MARGIN, LINE + 2.0 * MARGIN);
    canvas.label(&shortened(title, 90), corner.x, MARGIN, TEXT);
    canvas.rect(corner.x, corner.y, size.x, size.y, WELL);
    for (text, y) in [(top, corner.y), (bottom, corner.y + size.y - LINE)] {
        canvas.label(&text, corner.x - MARGIN - width_of(canvas, &text), y, DIM);
    }
    for quarter in 0..=4_u8 {
        let tick =
            series.ticks.start() + (series.ticks.end() - series.ticks.start()) * u64::from(quarter) / 4;
        let (text, share) = (format!("tick {tick}"), f32::from(quarter) / 4.0);
        canvas.rect(corner.x + share * (size.x - 1.0), corner.y, 1.0, size.y + 4.0, DIM.with_alpha(0.3));
        canvas.label(
            &text,
            corner.x + share * (size.x - width_of(canvas, &text)),
            corner.y + size.y + MARGIN / 2.0,
            DIM,
        );
    }
    paint(canvas, &heights, heights.len(), [corner + vec2(0.0, 4.0), size - vec2(0.0, 8.0)], ACCENT);
    Ok(Rasterizer::default().picture(&painter.frame()))
}
