//! The camera.

use gamehost_engine::base::math::{Rect, Vec2, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::{Context, Selected};
use gamehost_engine::kit::shapes::read_point;
use gamehost_engine::sim::camera::{Camera, FARTHEST};
use gamehost_engine::value::{Arg, Value};

use super::players::player;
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

fn selected(context: &mut Context) -> &mut Camera {
    context.sim.camera_to_change(context.selected_camera().player, context.config.size())
}

/// Asks the selected camera, with the corner and the size of what it is drawn in, and its alpha.
fn ask(context: &Context, ask: impl FnOnce(&Camera, Vec2, Vec2, f64) -> Vec2) -> Result<Value> {
    let Selected { player, area } = context.selected_camera();
    let (corner, size) = match area {
        Some(Rect { x, y, w, h }) => (vec2(x as f32, y as f32), vec2(w as f32, h as f32)),
        None => (Vec2::ZERO, context.view_size()?),
    };
    Ok(ask(&context.sim.camera_of(player, size), corner, size, context.camera_alpha()).into())
}

pub fn camera() -> Area {
    Area {
        title: "Camera",
        functions: vec![
            ApiFunction::reads("camera.select(player?: integer)", |context, args| {
                context.calls.camera = Some(Selected { player: player(context, args, 0)?, area: None });
                Ok(Value::Nil)
            }),
            ApiFunction::changes("camera.follow(x: number, y: number, lag?: number)", |context, args| {
                selected(context).follow(point(args)?, args.optional(2, amount)?.unwrap_or(0.0));
                Ok(Value::Nil)
            }),
            ApiFunction::changes("camera.jump(x: number, y: number)", |context, args| {
                selected(context).jump(point(args)?);
                Ok(Value::Nil)
            }),
            ApiFunction::changes(
                "camera.bounds(x?: number, y?: number, w?: number, h?: number)",
                |context, args| {
                    let read = || -> Result<Rect> {
                        Ok(Rect {
                            x: coordinate(args, 0)?,
                            y: coordinate(args, 1)?,
                            w: args.get(2, amount)?,
                            h: args.get(3, amount)?,
                        })
                    };
                    selected(context).set_bounds((!args.values.is_empty()).then(read).transpose()?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::changes("camera.zoom(zoom: number, seconds?: number)", |context, args| {
                let zoom = args.get(0, |zoom| zoom.between(0.001, 1000.0))?;
                selected(context).zoom_to(zoom, args.optional(1, amount)?.unwrap_or(0.0));
                Ok(Value::Nil)
            }),
            ApiFunction::changes("camera.shake(pixels: number, seconds: number)", |context, args| {
                selected(context).shake(args.get(0, amount)?, args.get(1, amount)?);
                Ok(Value::Nil)
            }),
            ApiFunction::reads("camera.position() -> vec2", |context, _| {
                ask(context, |camera, _, size, alpha| camera.position(size, alpha))
            }),
            ApiFunction::reads("camera.to_world(x: number|vec2, y?: number) -> vec2", |context, args| {
                let point = either_point(args)?;
                ask(context, |camera, corner, size, alpha| camera.to_world(point - corner, size, alpha))
            }),
            ApiFunction::reads("camera.to_screen(x: number|vec2, y?: number) -> vec2", |context, args| {
                let point = either_point(args)?;
                ask(context, |camera, corner, size, alpha| camera.to_screen(point, size, alpha) + corner)
            }),
        ],
    }
}
