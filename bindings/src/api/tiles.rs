//! Maps and their layers.

use gamehost_engine::base::problem::{Problem, Result};
use gamehost_engine::draw::tilemap::Canvas;
use gamehost_engine::game::context::Context;
use gamehost_engine::kit::shapes::read_box;
use gamehost_engine::kit::tilemap::{TileLayer, TileMap};
use gamehost_engine::value::{Arg, Value};

use super::{ApiFunction, Area, Args};

pub const MAP_OPTIONS: [&str; 4] = ["layer", "level", "x", "y"];

pub fn tiles() -> Area {
    Area {
        title: "Maps and tiles",
        functions: vec![
            ApiFunction::reads("assets.map(path: string, level?: string|integer) -> map", |context, args| {
                let (path, level) = (args.text(0)?, args.get(1, Ok)?);
                Ok(TileMap::load(path, level, context.loaded.first_index, &context.assets)?.data().clone())
            })
            .cached(),
            ApiFunction::draws("gfx.map(map: string|map, options?: map)", draw),
            ApiFunction::reads("tiles.at(layer: map, point: vec2) -> integer", |context, args| {
                let layer = unchanged(context, args)?;
                Ok(layer.changed_tile(args.get(0, Ok)?, args.get(1, |point| layer.read_cell(point))?)?.into())
            }),
            ApiFunction::reads("tiles.center(layer: map, point: vec2) -> vec2", |context, args| {
                let layer = unchanged(context, args)?;
                Ok(layer.center_of(args.get(1, |point| layer.read_cell(point))?).into())
            }),
            ApiFunction::reads("tiles.set(layer: map, points: vec2|list, tile?: integer) -> map", set),
            ApiFunction::reads("tiles.find(layer: map, box?: box) -> list", |context, args| {
                layer(context, args)?.find(args.optional(1, read_box)?)
            }),
            ApiFunction::reads("tiles.properties(layer: map, tile?: integer) -> map", |context, args| {
                args.get(0, |arg| TileLayer::unchanged(arg, &context.assets))?
                    .properties(args.optional(1, Arg::integer)?)
            }),
        ],
    }
}

fn layer(context: &Context, args: Args<'_>) -> Result<TileLayer> {
    args.get(0, |arg| TileLayer::read(arg, &context.assets))
}

fn unchanged(context: &Context, args: Args<'_>) -> Result<TileLayer> {
    args.get(0, |arg| TileLayer::unchanged(arg, &context.assets)?.of_tiles())
}

fn set(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let layer = unchanged(context, args)?;
    let tile = args.optional(2, Arg::integer)?.map(|number| layer.known(number)).transpose()?;
    layer.changes_for(args.get(0, Ok)?, args.get(1, |points| layer.read_edits(points, tile))?)
}

fn draw(context: &mut Context, args: Args<'_>) -> Result<Value> {
    let (mut at, mut only, mut level) = ([0.0; 2], None, Value::Nil);
    args.get(1, |options| {
        options.each_option("option", &MAP_OPTIONS, |name, value| match name {
            "layer" => value.text().map(|name| only = Some(name.to_owned())),
            "level" => Value::read(value, "level").map(|value| level = value),
            _ => value.number().map(|number| at[usize::from(name == "y")] = number),
        })
    })?;
    let assets = &context.assets;
    let canvas = Canvas { painter: &mut context.painter, assets, at, seconds: context.sim.clock.seconds() };
    match args.get(0, Ok)? {
        Arg::Text(path) => TileMap::load(path, level.as_arg(), context.loaded.first_index, assets)?
            .draw(only.as_deref(), canvas)?,
        _ if !level.as_arg().is_nil() => {
            return Err(Problem::new("the option `level` goes with a map's path"));
        }
        _ if only.is_some() => return Err(Problem::new("the option `layer` goes with a map's path")),
        _ => args.get(0, |arg| TileLayer::read_any(arg, assets))?.draw(canvas)?,
    }
    Ok(Value::Nil)
}
