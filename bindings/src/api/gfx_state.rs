//! The state of drawing.

use gamehost_engine::base::math::{Rect, vec2};
use gamehost_engine::base::problem::Result;
use gamehost_engine::draw::Blend;
use gamehost_engine::game::context::Selected;
use gamehost_engine::kit::shapes::read_box;
use gamehost_engine::value::{Arg, Value};

use super::camera::within_reach;
use super::players::player;
use super::{ApiFunction, Area};

pub const MODES: [(&str, Blend); 3] =
    [("alpha", Blend::Alpha), ("add", Blend::Add), ("multiply", Blend::Multiply)];

pub fn mode(arg: Arg<'_>) -> Result<Blend> {
    arg.choice("mode", &MODES)
}

fn screen_area(arg: Arg<'_>) -> Result<Rect> {
    let Rect { x, y, w, h } = read_box(arg)?;
    let [x, y, w, h] = [x, y, w.max(0.0), h.max(0.0)].map(within_reach);
    Ok(Rect { x, y, w, h })
}

pub fn state() -> Area {
    Area {
        title: "Drawing state",
        functions: vec![
            ApiFunction::reads("gfx.size() -> vec2", |context, _| context.view_size().map(Value::from)),
            ApiFunction::draws("gfx.push()", |context, _| context.painter.push().map(Value::from)),
            ApiFunction::draws("gfx.pop()", |context, _| context.painter.pop().map(Value::from)),
            ApiFunction::draws("gfx.translate(x: number, y: number)", |context, args| {
                context.painter.translate(args.pair(0)?);
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.rotate(angle: number)", |context, args| {
                context.painter.rotate(args.number(0)?);
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.scale(sx: number, sy?: number)", |context, args| {
                let x = args.single(0)?;
                context.painter.scale(vec2(x, args.optional(1, Arg::single)?.unwrap_or(x)));
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.clip(x: number, y: number, w: number, h: number)", |context, args| {
                context.painter.clip(args.pair(0)?, args.pair(2)?);
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.mode(mode: string)", |context, args| {
                context.painter.set_blend(args.get(0, mode)?);
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.screen()", |context, _| {
                context.painter.screen();
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.camera(player?: integer, area?: box)", |context, args| {
                let player = player(context, args, 0)?.or_else(|| context.first_here());
                let (area, view) = (args.optional(1, screen_area)?, context.config.size());
                let size = area.map_or(view, |area| vec2(area.w as f32, area.h as f32));
                let lens = context.sim.camera_of(player, size).lens(size, context.camera_alpha());
                context
                    .painter
                    .look_through(if area.is_some() { Some(lens) } else { lens.if_needed(view) }, area);
                context.calls.camera = Some(Selected { player, area });
                Ok(Value::Nil)
            }),
            ApiFunction::draws("gfx.depth(z: number)", |context, args| {
                context.painter.depth(args.number(0)?).map(Value::from)
            }),
        ],
    }
}
