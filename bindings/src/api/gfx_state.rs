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
        doc: "These change how later calls draw, until the next `gfx.pop` or the end of the frame.",
        functions: vec![
            ApiFunction::reads("gfx.size() -> vec2", "The view's logical size.", |context, _| {
                context.view_size().map(Value::from)
            }),
            ApiFunction::draws(
                "gfx.push()",
                "Saves the transform, the clip, the mode and the shader.",
                |context, _| context.painter.push().map(Value::from),
            ),
            ApiFunction::draws(
                "gfx.pop()",
                "Goes back to what the matching `gfx.push` saved.",
                |context, _| context.painter.pop().map(Value::from),
            ),
            ApiFunction::draws(
                "gfx.translate(x: number, y: number)",
                "Moves the origin.",
                |context, args| {
                    context.painter.translate(args.pair(0)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.rotate(angle: number)",
                "Turns clockwise about the origin.",
                |context, args| {
                    context.painter.rotate(args.number(0)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.scale(sx: number, sy?: number)",
                "Stretches from the origin. `sy` is `sx` unless given.",
                |context, args| {
                    let x = args.single(0)?;
                    context.painter.scale(vec2(x, args.optional(1, Arg::single)?.unwrap_or(x)));
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.clip(x: number, y: number, w: number, h: number)",
                "Draws only inside this box, and inside any clip already set. A rotated box clips to the upright \
                 one round it.",
                |context, args| {
                    context.painter.clip(args.pair(0)?, args.pair(2)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.mode(mode: string)",
                "How colours combine: `\"alpha\"` paints over, `\"add\"` brightens and `\"multiply\"` darkens.",
                |context, args| {
                    context.painter.set_blend(args.get(0, mode)?);
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.screen()",
                "Draws in screen coordinates, with no camera and no earlier transform, as for a score.",
                |context, _| {
                    context.painter.screen();
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.camera(player?: integer, area?: box)",
                "Draws through the frame's camera again, or a player's, shake included, with no earlier transform. With \
                 `area` it draws only in that box of the screen, until `gfx.screen`, `gfx.camera` or `gfx.pop`. It also \
                 selects that camera, and works in `post_draw` too.",
                |context, args| {
                    let player = player(context, args, 0)?.or_else(|| context.first_here());
                    let (area, view) = (args.optional(1, screen_area)?, context.config.size());
                    let size = area.map_or(view, |area| vec2(area.w as f32, area.h as f32));
                    let lens = context.sim.camera_of(player, size).lens(size, context.camera_alpha());
                    context
                        .painter
                        .look_through(if area.is_some() { Some(lens) } else { lens.if_needed(view) }, area);
                    context.calls.camera = Some(Selected { player, area });
                    Ok(Value::Nil)
                },
            ),
            ApiFunction::draws(
                "gfx.depth(z: number)",
                "Puts later drawing in order of `z`, lowest first, at the next `gfx.pop`. Ties keep their order, and \
                 what came before the first `gfx.depth` stays below.",
                |context, args| context.painter.depth(args.number(0)?).map(Value::from),
            ),
        ],
    }
}
