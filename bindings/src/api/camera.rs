//! The camera.

use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::kit::shapes::read_point;
use gamehost_engine::sim::camera::FARTHEST;
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub fn within_reach(number: f64) -> f64 {
    number.clamp(-FARTHEST, FARTHEST)
}

pub fn coordinate(args: Args<'_>, place: usize) -> Result<f64> {
    args.number(place).map(within_reach)
}

fn point(args: Args<'_>) -> Result<Vec2> {
    Ok(vec2(coordinate(args, 0)? as f32, coordinate(args, 1)? as f32))
}

/// `x, y`, or one point such as `input.mouse()` gives.
fn either_point(args: Args<'_>) -> Result<Vec2> {
    match args.values {
        [Arg::Vec2(_) | Arg::Table(_)] => {
            let [x, y] = args.get(0, read_point)?.map(|part| part.clamp(-FARTHEST, FARTHEST) as f32);
            Ok(vec2(x, y))
        }
        _ => point(args),
    }
}

pub fn amount(arg: Arg<'_>) -> Result<f64> {
    Ok(arg.non_negative()?.min(FARTHEST))
}

pub fn camera() -> Area {
    Area {
        title: "Camera",
        doc: "The camera moves everything drawn, except after `gfx.screen()`. It starts at the middle of the view. \
              Drawing interpolates it when `config.smooth` is on or `draw` declares `alpha`.",
        functions: vec![
            ApiFunction::changes(
                "camera.follow(x: number, y: number, lag?: number)",
                "Heads for a point at the end of each step. It covers about two thirds of the way in `lag` seconds.",
                |context, args| {
                    context.sim.camera.follow(point(args)?, args.optional(2, amount)?.unwrap_or(0.0));
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "camera.jump(x: number, y: number)",
                "Goes there at once, and stops following.",
                |context, args| {
                    context.sim.camera.jump(point(args)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "camera.bounds(x?: number, y?: number, w?: number, h?: number)",
                "Keeps the view inside a box, or centred on one smaller than the view. No arguments: no bounds.",
                |context, args| {
                    let read = || -> Result<Rect> {
                        Ok(Rect {
                            x: coordinate(args, 0)?,
                            y: coordinate(args, 1)?,
                            w: args.get(2, amount)?,
                            h: args.get(3, amount)?,
                        })
                    };
                    context.sim.camera.set_bounds((!args.values.is_empty()).then(read).transpose()?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "camera.zoom(zoom: number, seconds?: number)",
                "Magnifies, at once or over `seconds`.",
                |context, args| {
                    let zoom = args.get(0, |zoom| zoom.between(0.001, 1000.0))?;
                    context.sim.camera.zoom_to(zoom, args.optional(1, amount)?.unwrap_or(0.0));
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes(
                "camera.shake(pixels: number, seconds: number)",
                "A shake that dies away. It takes nothing from `rand`, and does not cut a stronger one short.",
                |context, args| {
                    context.sim.camera.shake(args.get(0, amount)?, args.get(1, amount)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::reads(
                "camera.position() -> vec2",
                "The world point at the middle of the view, shake aside.",
                |context, _| {
                    Ok(context.sim.camera.position(context.view_size()?, context.camera_alpha()).into())
                },
            ),
            ApiFunction::reads(
                "camera.to_world(x: number|vec2, y?: number) -> vec2",
                "The world point at a point of the screen, given as `x, y` or as one `vec2`.",
                |context, args| {
                    Ok(context
                        .sim
                        .camera
                        .to_world(either_point(args)?, context.view_size()?, context.camera_alpha())
                        .into())
                },
            ),
            ApiFunction::reads(
                "camera.to_screen(x: number|vec2, y?: number) -> vec2",
                "Where a world point is on the screen.",
                |context, args| {
                    Ok(context
                        .sim
                        .camera
                        .to_screen(either_point(args)?, context.view_size()?, context.camera_alpha())
                        .into())
                },
            ),
        ],
    }
}
