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
        functions: vec![
            ApiFunction::draws("gfx.layer(options?: map)", |context, args| {
                let options = args.get(0, |options| layer_options(context, options))?;
                context.painter.layer(options).map(Value::from)
            }),
            ApiFunction::draws(
                "gfx.light(x: number, y: number, r: number, color: color, obstacles?: list|map)",
                light,
            ),
            ApiFunction::draws("gfx.shader(path?: string, uniforms?: map)", |context, args| {
                let uniforms = args.get(1, Ok)?;
                let path = if uniforms.is_nil() { args.optional(0, Arg::text)? } else { Some(args.text(0)?) };
                let shading = path.map(|path| shading(context, path, uniforms)).transpose()?;
                context.painter.set_shading(shading).map(Value::from)
            }),
        ],
    }
}

fn light(context: &mut Context, args: Args<'_>) -> Result<Value> {
    if !extras::has_common() {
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
