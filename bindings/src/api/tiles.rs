//! Tiled maps and their layers.

use gamehost_host::collide::{read_box, read_point};
use gamehost_host::context::Context;
use gamehost_host::problem::Result;
use gamehost_host::tilemap::{TileLayer, TileMap};
use gamehost_host::value::Arg;

use super::{Area, Args, Function};

pub fn tiles() -> Area {
    Area {
        title: "Maps and tiles",
        doc: "Maps are Tiled's orthogonal `.tmx` files. A layer is small plain data, `{map, name, changes}`, so it \
              can be kept in the world. Points are in pixels. A tile is its number in the map: 0 for none, and \
              in the first tileset its ID in Tiled plus 1.",
        functions: vec![
            Function::reads(
                "assets.map(path: string) -> map",
                "A map as `{width, height, tile_width, tile_height, layers, objects, properties}`, with layers by \
                 name, and objects as `{id, name, class, x, y, w, h, properties}` from their top-left.",
                |context, args| Ok(context.assets.load::<TileMap>(args.text(0)?)?.data().clone()),
            )
            .cached(),
            Function::reads(
                "tiles.at(layer: map, point: vec2) -> integer",
                "The tile at a point, or 0 where there is none.",
                |context, args| {
                    let layer = layer(context, args)?;
                    Ok(layer.tile(layer.cell_at(args.get(1, read_point)?)).into())
                },
            ),
            Function::reads(
                "tiles.set(layer: map, point: vec2, tile: integer) -> map",
                "A new layer with that tile at the point; 0 clears it.",
                |context, args| layer(context, args)?.with_tile(args.get(1, read_point)?, args.get(2, Arg::integer)?),
            ),
            Function::reads(
                "tiles.find(layer: map, box?: box) -> list",
                "The tiles that overlap a box, or all of the layer's, as boxes `{x, y, w, h, tile}`.",
                |context, args| layer(context, args)?.find(args.optional(1, read_box)?),
            ),
            Function::reads(
                "tiles.properties(layer: map, tile?: integer) -> map",
                "A tile's custom properties and its `class`, or without `tile` the layer's own properties.",
                |context, args| {
                    args.get(0, |arg| TileLayer::read_any(arg, &context.assets))?.properties(args.optional(1, Arg::integer)?)
                },
            ),
        ],
    }
}

fn layer(context: &Context, args: Args<'_>) -> Result<TileLayer> {
    args.get(0, |arg| TileLayer::read(arg, &context.assets))
}
