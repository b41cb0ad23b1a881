//! Shapes.

use gamehost_engine::base::color::Color;
use gamehost_engine::base::math::{Vec2, vec2};
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::{Direction, Painter, Vertex};
use gamehost_engine::game::context::Context;
use gamehost_engine::value::{Arg, Value};

use super::pairs::{is_list, pair};
use super::{ApiFunction, Area, Args};

pub const DIRECTIONS: [(&str, Direction); 3] =
    [("down", Direction::Down), ("right", Direction::Right), ("radial", Direction::Radial)];

pub const RECT_OPTIONS: [&str; 1] = ["radius"];

pub fn shapes() -> Area {
    Area {
        title: "Shapes",
        functions: vec![
            ApiFunction::draws("gfx.clear(color: color)", |context, args| {
                context.painter.clear(args.color(0)?).map(Value::from)
            }),
            ApiFunction::draws(
                "gfx.rect(x: number, y: number, w: number, h: number, color: color, options?: map)",
                |context, args| {
                    let (at, size, color) = (args.pair(0)?, args.pair(2)?, args.color(4)?);
                    if args.values.len() < 6 {
                        return context.painter.rect(at, size, color).map(Value::from);
                    }
                    context.painter.rounded_rect(at, size, color, args.get(5, radius)?, None).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.rect_outline(x: number, y: number, w: number, h: number, color: color, thickness?: number, options?: map)",
                |context, args| {
                    let (at, size, color, thickness) =
                        (args.pair(0)?, args.pair(2)?, args.color(4)?, thickness(args, 5)?);
                    context
                        .painter
                        .rounded_rect(at, size, color, args.get(6, radius)?, Some(thickness))
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.circle(x: number, y: number, r: number, color: color)",
                |context, args| {
                    context.painter.circle(args.pair(0)?, args.single(2)?, args.color(3)?).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.circle_outline(x: number, y: number, r: number, color: color, thickness?: number)",
                |context, args| {
                    let (center, radius, color) = (args.pair(0)?, args.single(2)?, args.color(3)?);
                    context
                        .painter
                        .circle_outline(center, radius, color, thickness(args, 4)?)
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.ellipse(x: number, y: number, rx: number, ry: number, color: color)",
                |context, args| {
                    context
                        .painter
                        .ellipse(args.pair(0)?, args.pair(2)?, args.color(4)?, None)
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.ellipse_outline(x: number, y: number, rx: number, ry: number, color: color, thickness?: number)",
                |context, args| {
                    let (center, radii, color) = (args.pair(0)?, args.pair(2)?, args.color(4)?);
                    context.painter.ellipse(center, radii, color, Some(thickness(args, 5)?)).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.pie(x: number, y: number, r: number, from: number, to: number, color: color)",
                |context, args| sector(context, args, None),
            ),
            ApiFunction::draws(
                "gfx.arc(x: number, y: number, r: number, from: number, to: number, color: color, thickness?: number)",
                |context, args| sector(context, args, Some(thickness(args, 6)?)),
            ),
            ApiFunction::draws(
                "gfx.line(x1: number, y1: number, x2: number, y2: number, color: color, thickness?: number)",
                |context, args| {
                    let (from, to, color) = (args.pair(0)?, args.pair(2)?, args.color(4)?);
                    context.painter.line(from, to, color, thickness(args, 5)?).map(Value::from)
                },
            ),
            ApiFunction::draws("gfx.polygon(points: list, color: color)", |context, args| {
                context.painter.polygon(&args.get(0, points)?, args.color(1)?).map(Value::from)
            }),
            ApiFunction::draws(
                "gfx.polygon_outline(points: list, color: color, thickness?: number)",
                |context, args| {
                    context
                        .painter
                        .polygon_outline(&args.get(0, points)?, args.color(1)?, thickness(args, 2)?)
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.polyline(points: list, color: color, thickness?: number)",
                |context, args| {
                    context
                        .painter
                        .polyline(&args.get(0, points)?, args.color(1)?, thickness(args, 2)?)
                        .map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.gradient(x: number, y: number, w: number, h: number, from: color, to: color, direction?: string)",
                |context, args| {
                    let (at, size, colors) = (args.pair(0)?, args.pair(2)?, [args.color(4)?, args.color(5)?]);
                    let direction = args.optional(6, |name| name.choice("direction", &DIRECTIONS))?;
                    context
                        .painter
                        .gradient(at, size, colors, direction.unwrap_or(Direction::Down))
                        .map(Value::from)
                },
            ),
            ApiFunction::draws("gfx.mesh(vertices: list, image?: string)", |context, args| {
                mesh(context, args).map(Value::from)
            }),
        ],
    }
}

fn radius(options: Arg<'_>) -> Result<f32> {
    let mut radius = 0.0;
    options.each_option("option", &RECT_OPTIONS, |_, value| value.single().map(|value| radius = value))?;
    Ok(radius)
}

fn sector(context: &mut Context, args: Args<'_>, thickness: Option<f32>) -> Result<Value> {
    let (center, radius, angles) = (args.pair(0)?, args.single(2)?, [args.number(3)?, args.number(4)?]);
    context.painter.sector(center, radius, angles, args.color(5)?, thickness).map(Value::from)
}

fn mesh(context: &mut Context, args: Args<'_>) -> Result<()> {
    let Context { painter, assets, .. } = context;
    let vertices = args.get(0, |vertices| vertices.items(vertex))?;
    let (triangles, []) = vertices.as_chunks() else {
        return Err(Problem::new(format!(
            "there are {} vertices, and each triangle takes three",
            vertices.len()
        ))
        .hint("give a vertex again for each triangle that shares it"));
    };
    let sheet = args.optional(1, Arg::text)?.map(|path| painter.sheet(assets, path)).transpose()?;
    triangles.iter().try_for_each(|triangle| painter.mesh_triangle(*triangle, sheet.as_ref()))
}

fn vertex(arg: Arg<'_>) -> Result<Vertex> {
    const FIELDS: [&str; 5] = ["x", "y", "color", "u", "v"];
    let mut vertex = Vertex { at: vec2(f32::NAN, f32::NAN), color: Color::WHITE, place: Vec2::ZERO };
    let mut read = |name: &str, value: Arg<'_>| {
        match name {
            "x" => vertex.at.x = value.single()?,
            "y" => vertex.at.y = value.single()?,
            "color" => vertex.color = value.color()?,
            "u" => vertex.place.x = value.single()?,
            _ => vertex.place.y = value.single()?,
        }
        Ok(())
    };
    match arg {
        Arg::Vec2(_) => vertex.at = arg.point()?,
        _ if is_list(arg) => {
            let mut names = FIELDS.into_iter();
            arg.each_item(|value| {
                read(
                    names.next().ok_or_else(|| Problem::new("a vertex has only x, y, color, u and v"))?,
                    value,
                )
            })?;
        }
        Arg::Table(_) => arg.each_option("field", &FIELDS, read)?,
        _ => return Err(arg.mismatch("a vertex")),
    }
    if vertex.at.is_finite() { Ok(vertex) } else { Err(Problem::new("a vertex needs `x` and `y`")) }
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
