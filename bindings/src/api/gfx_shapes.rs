//! Shapes.

use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::Painter;
use gamehost_engine::value::{Arg, Value};

use super::pairs::pair;
use super::{ApiFunction, Area, Args};

pub fn shapes() -> Area {
    Area {
        title: "Shapes",
        doc: "Later calls draw over earlier ones. Upright edges land on whole pixels, and all others are smoothed. \
              An outline lies inside its shape. `thickness` is 1 unless given.",
        functions: vec![
            ApiFunction::draws(
                "gfx.clear(color: color)",
                "Fills the screen, or the clip if there is one. Each frame starts cleared to `config.background`.",
                |context, args| context.painter.clear(args.color(0)?).map(Value::from),
            ),
            ApiFunction::draws(
                "gfx.rect(x: number, y: number, w: number, h: number, color: color)",
                "A filled rectangle from its top-left. A negative size reaches left or up.",
                |context, args| {
                    context.painter.rect(args.pair(0)?, args.pair(2)?, args.color(4)?).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.rect_outline(x: number, y: number, w: number, h: number, color: color, thickness?: number)",
                "The edge of a rectangle.",
                |context, args| {
                    let (at, size, color) = (args.pair(0)?, args.pair(2)?, args.color(4)?);
                    context.painter.rect_outline(at, size, color, thickness(args, 5)?).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.circle(x: number, y: number, r: number, color: color)",
                "A filled circle from its centre. A radius of 0 or less draws nothing.",
                |context, args| {
                    context.painter.circle(args.pair(0)?, args.single(2)?, args.color(3)?).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.circle_outline(x: number, y: number, r: number, color: color, thickness?: number)",
                "The edge of a circle.",
                |context, args| {
                    let (center, radius, color) = (args.pair(0)?, args.single(2)?, args.color(3)?);
                    context
                        .painter
                        .circle_outline(center, radius, color, thickness(args, 4)?)
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.line(x1: number, y1: number, x2: number, y2: number, color: color, thickness?: number)",
                "A straight line with square ends.",
                |context, args| {
                    let (from, to, color) = (args.pair(0)?, args.pair(2)?, args.color(4)?);
                    context.painter.line(from, to, color, thickness(args, 5)?).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.polygon(points: list, color: color)",
                "A filled polygon, which may be concave or cross itself. `points` is a list of `vec2`, of `x, y` \
                 pairs, or of plain numbers: x1, y1, x2, y2 and so on.",
                |context, args| {
                    context.painter.polygon(&args.get(0, points)?, args.color(1)?).map(Value::from)
                },
            ),
        ],
    }
}

fn thickness(args: Args<'_>, place: usize) -> Result<f32> {
    Ok(args.optional(place, Arg::single)?.unwrap_or(1.0))
}

fn points(list: Arg<'_>) -> Result<Vec<Vec2>> {
    let (mut points, mut lone_x) = (Vec::new(), None);
    list.each_item(|item| {
        match (lone_x.take(), item) {
            (Some(x), _) => points.push(vec2(x, item.single()?)),
            (None, Arg::Int(_) | Arg::Float(_) | Arg::Number(_)) => lone_x = Some(item.single()?),
            (None, _) => points.push(pair(item)?),
        }
        Painter::check_polygon_points(points.len())
    })?;
    if lone_x.is_some() {
        return Err(Arg::Other("an x with no y at the end").mismatch("numbers in pairs"));
    }
    Ok(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(json: &str) -> Result<Vec<Vec2>> {
        points(Value::from_json(&json.parse().unwrap()).as_arg())
    }

    #[test]
    fn points_come_in_any_usual_form() {
        for json in ["[1, 2, 3.5, 4]", "[[1, 2], [3.5, 4]]", r#"[{"x": 1, "y": 2}, {"x": 3.5, "y": 4}]"#] {
            assert_eq!(read(json).unwrap(), [vec2(1.0, 2.0), vec2(3.5, 4.0)]);
        }
        assert!(read("[1, 2, 3]").unwrap_err().message.contains("in pairs"));
        assert!(read("[[1, 2, 3]]").unwrap_err().message.contains("got a list of 3"));
        assert!(read(&format!("{:?}", [0; 9000])).unwrap_err().message.contains("limit of 4096"));
    }
}
