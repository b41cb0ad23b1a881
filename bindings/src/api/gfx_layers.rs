//! Layers, lights and shaders.

use gamehost_engine::base::extras;
use gamehost_engine::base::limits::LAYER_SIDE;
use gamehost_engine::base::math::Vec2;
use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::LayerOptions;
use gamehost_engine::draw::shader::Shading;
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::collide::Obstacles;
use gamehost_engine::value::{Arg, Value};

use super::gfx_state::mode;
use super::pairs::one_or_pair;
use super::{ApiFunction, Area, Args};

pub const OPTIONS: [&str; 7] = ["clear", "mode", "opacity", "shader", "uniforms", "name", "size"];

pub fn layers() -> Area {
    Area {
        title: "Layers and shaders",
        doc: "A layer is a transparent image that lasts one frame. A shader is a file in the dialect of LÖVE's pixel \
              shaders, or one of `\"blur\"`, `\"bloom\"`, `\"crt\"`, `\"vignette\"`, `\"wave\"`, `\"dissolve\"` and \
              `\"palette\"`. [Drawing](drawing.md) has their uniforms.\n\n\
              | Option of a layer | |\n| --- | --- |\n\
              | `clear` | A colour to start from |\n\
              | `mode`, `opacity` | How it is laid down. The mode is that of `gfx.mode` unless given |\n\
              | `shader`, `uniforms` | What it is laid down through |\n\
              | `name` | It is not laid down, but is the image `\"@name\"` for the rest of the frame |\n\
              | `size` | With `name`: a pair, or one number. It has that many pixels, and coordinates of its own |",
        functions: vec![
            ApiFunction::draws(
                "gfx.layer(options?: map)",
                "A `gfx.push` that also sends drawing to a new layer, with the camera and the transform kept. The \
                 matching `gfx.pop` lays it over what is below.",
                |context, args| {
                    let options = args.get(0, |options| layer_options(context, options))?;
                    context.painter.layer(options).map(Value::from)
                },
            ),
            ApiFunction::draws(
                "gfx.light(x: number, y: number, r: number, color: color, obstacles?: list|map)",
                "A light that fades out at `r`, with the shadows of any obstacles that `collide.move` takes. It adds its \
                 colour whatever `gfx.mode` is, so draw it in a dark layer that multiplies. See [Lights](drawing.md#lights).",
                light,
            ),
            ApiFunction::draws(
                "gfx.shader(path?: string, uniforms?: map)",
                "Sends later drawing through a shader, until the next `gfx.pop` or a call with no path.",
                |context, args| {
                    let uniforms = args.get(1, Ok)?;
                    let path =
                        if uniforms.is_nil() { args.optional(0, Arg::text)? } else { Some(args.text(0)?) };
                    let shading = path.map(|path| shading(context, path, uniforms)).transpose()?;
                    context.painter.set_shading(shading).map(Value::from)
                },
            ),
        ],
    }
}

fn light(context: &mut Context, args: Args<'_>) -> Result<Value> {
    if !extras::are_linked() {
        return Err(extras::missing());
    }
    let (center, radius, color) = ([args.number(0)?, args.number(1)?], args.number(2)?, args.color(3)?);
    let obstacles = args.optional(4, |arg| Obstacles::read(arg, &context.assets, &context.obstacles))?;
    context.painter.light(center, radius, color, &obstacles.unwrap_or_default()).map(Value::from)
}

fn shading(context: &mut Context, path: &str, uniforms: Arg<'_>) -> Result<Shading> {
    let Context { painter, assets, sim, .. } = context;
    Shading::new(assets.load(path)?, uniforms, sim.clock.seconds(), &mut |path| {
        painter.sheet(assets, path).map(|sheet| (sheet.texture.clone(), sheet.size()))
    })
}

fn layer_options(context: &mut Context, options: Arg<'_>) -> Result<LayerOptions> {
    let (mut layer, mut shader, mut has_uniforms) = (LayerOptions::default(), None, false);
    options.each_option("option", &OPTIONS, |name, value| {
        match name {
            "clear" => layer.clear = Some(value.color()?),
            "mode" => layer.blend = Some(mode(value)?),
            "opacity" => layer.opacity = Some(value.number()?.clamp(0.0, 1.0)),
            "shader" => shader = Some(value.text()?.to_owned()),
            "uniforms" => has_uniforms = true,
            "name" => layer.name = Some(value.text()?.to_owned()),
            _ => layer.size = Some(size(value)?),
        }
        Ok(())
    })?;
    if layer.name.is_some() && (layer.blend.is_some() || layer.opacity.is_some() || shader.is_some()) {
        return Err(Problem::new(
            "a layer with a `name` is not laid down, so it has no `mode`, `opacity` or `shader`",
        )
        .hint("set those where you draw it with `gfx.sprite`, or leave out the name"));
    }
    if layer.name.is_none() && layer.size.is_some() {
        return Err(Problem::new("`size` needs `name`")
            .hint("name the layer, and draw it with `gfx.sprite(\"@name\", x, y)`"));
    }
    match shader {
        None if has_uniforms => {
            return Err(Problem::new("`uniforms` needs `shader`").hint("give the shader's path too"));
        }
        None => {}
        Some(path) if has_uniforms => options.each_field(|name, uniforms| {
            if name == "uniforms" {
                layer.shading = Some(shading(context, &path, uniforms)?);
            }
            Ok(())
        })?,
        Some(path) => layer.shading = Some(shading(context, &path, Arg::Nil)?),
    }
    Ok(layer)
}

fn size(arg: Arg<'_>) -> Result<Vec2> {
    let size = one_or_pair(arg)?;
    if size.x.min(size.y) >= 1.0 {
        Ok(size)
    } else {
        Err(Arg::Vec2(size).mismatch(&format!("sides from 1 to {LAYER_SIDE}")))
    }
}
