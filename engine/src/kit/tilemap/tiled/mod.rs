//! Reads Tiled's files into a form that is quick to draw and to collide with.
//!
//! The `tiled` crate reads no JSON and no old tilesets, and trusts the sizes that a file states.

mod cells;
mod files;
mod json;
mod labels;
mod node;
mod objects;
mod properties;
mod shapes;
mod tilesets;
mod xml;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::files::Files;
use self::node::Node;
use self::objects::Object;
use super::lattice::{Lattice, Orientation};
use super::object::ShownObject;
use super::tile::Tileset;
use super::{Content, Layer, Style, TileMap, Tiling, layer};
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::limits::{self, MAP_CELLS, MAP_LAYERS, MAP_TILES};
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;
use crate::kit::shapes::{X, Y};
use crate::value::Value;

pub fn read(path: &str, assets: &Assets) -> Result<TileMap> {
    let mut files = Files::new(assets);
    let map = files.read(path, "map")?;
    files.open_project(path);
    let is_infinite = map.flag("infinite", false);
    let area =
        if is_infinite { cells::around_chunks(&map)?.unwrap_or_default() } else { cells::area_of(&map)? };
    let (lattice, tilesets) = (lattice(&map)?, files.tilesets_of(&map, path)?);
    let count = tilesets.iter().map(|(_, tileset)| tileset.len() as u64).sum();
    limits::check_count("the number of tiles in the map's tilesets", count, MAP_TILES)?;
    let mut tiles = FxHashMap::default();
    for (first, tileset) in &tilesets {
        // An image that has grown has more tiles than the map left numbers for.
        let next = tilesets.iter().map(|(next, _)| *next).filter(|next| next > first).min();
        let own = tileset.range(..next.unwrap_or(u32::MAX) - first);
        tiles.extend(own.map(|(id, tile)| (first + id, tile.clone())));
    }
    let properties = files.properties().with_defaults(map.string("class"), &map, path)?;
    let (layers, objects) = Default::default();
    let overhang = tiles.values().map(|tile| tile.overhang(lattice.size)).fold(0.0, f64::max);
    let tiling = Rc::new(Tiling { lattice, area, tiles: Rc::new(tiles), overhang });
    let mut builder = Builder { path, files, tiling, tilesets, layers, objects, cells: 0 };
    builder.add_all(
        &map,
        None,
        Style { offset: [0.0; 2], parallax: [1.0; 2], tint: [1.0; 4], one_way: false },
    )?;

    let handle = |layer: &Layer| (layer.name.as_str().into(), layer::handle(path, &layer.name));
    let background = properties::color(&map, "backgroundcolor")?;
    let fields = [
        ("width", map.count("width")?.into()),
        ("height", map.count("height")?.into()),
        ("tile_width", map.count("tilewidth")?.into()),
        ("tile_height", map.count("tileheight")?.into()),
        ("layers", Value::Map(std::sync::Arc::new(builder.layers.iter().map(handle).collect()))),
        ("objects", Value::list(builder.objects)),
        ("properties", Value::map(properties)),
    ];
    let data = Value::map(
        fields.into_iter().chain(background.map(|color| ("background", color.to_number().into()))),
    );
    let order = map.string("renderorder");
    Ok(TileMap {
        path: path.to_owned(),
        layers: builder.layers,
        backwards: [order.starts_with("left"), order.ends_with("up")],
        background,
        size: (!is_infinite).then(|| builder.tiling.size()),
        parallax_origin: parallax_origin(&map)?,
        // Objects share their tile's properties here, but each gets a copy in a script.
        data: Value::read(data.as_arg(), "the map")?,
    })
}

/// Where the view's centre is when the editor that saved the map shows every layer at rest. Since 1.11 that is the
/// opposite of the point that the map gives.
fn parallax_origin(map: &Node) -> Result<[f64; 2]> {
    let version = map.string("tiledversion").split('.').map(|part| part.parse().unwrap_or(0));
    let sign = if version.ge([1u32, 11]) { -1.0 } else { 1.0 };
    Ok(map.point(["parallaxoriginx", "parallaxoriginy"], 0.0)?.map(|part| part * sign))
}

fn lattice(map: &Node) -> Result<Lattice> {
    let mut size = [map.count("tilewidth")?, map.count("tileheight")?];
    let orientation = match map.get("orientation").unwrap_or("orthogonal") {
        "orthogonal" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric {
            origin: (f64::from(map.count("height")?) * f64::from(size[X]) / 2.0).floor(),
        },
        kind @ ("staggered" | "hexagonal") => {
            let (axis, is_hexagonal) =
                (if map.string("staggeraxis") == "x" { X } else { Y }, kind == "hexagonal");
            let side = if is_hexagonal { map.count("hexsidelength")?.min(size[axis]) } else { 0 };
            // Tiled keeps each slope a whole number of pixels.
            size[axis] -= (size[axis] - side) % 2;
            size[1 - axis] -= size[1 - axis] % 2;
            Orientation::Staggered {
                axis,
                even: map.string("staggerindex") == "even",
                side: side.into(),
                is_hexagonal,
            }
        }
        other => {
            return Err(Problem::new(format!("the orientation {} is not supported", quoted(other)))
                .hint("in Tiled's Map Properties, make it orthogonal, isometric, staggered or hexagonal"));
        }
    };
    if size.contains(&0) {
        return Err(map.damaged("the map's tiles have no size"));
    }
    Ok(Lattice { orientation, size: size.map(f64::from) })
}

struct Builder<'a> {
    path: &'a str,
    files: Files<'a>,
    tiling: Rc<Tiling>,
    tilesets: Vec<(u32, Rc<Tileset>)>,
    layers: Vec<Layer>,
    objects: Vec<Value>,
    cells: u64,
}

impl Builder<'_> {
    fn add_all(&mut self, owner: &Node, group: Option<usize>, outer: Style) -> Result<()> {
        let is_layer = |node: &&Node| matches!(&*node.name, "layer" | "objectgroup" | "imagelayer" | "group");
        if let Some(layer) =
            owner.children.iter().find(is_layer).filter(|_| !matches!(&*owner.name, "map" | "group"))
        {
            return Err(layer.damaged("a layer is out of place"));
        }
        // Other programs keep their own settings in a map, which Tiled passes over too.
        let is_unknown_layer = |node: &&Node| {
            let looks_like_one =
                node.name.ends_with("layer") || node.get("id").is_some() || node.child("data").is_some();
            looks_like_one && matches!(&*owner.name, "map" | "group") && !is_layer(node)
        };
        if let Some(layer) = owner.children.iter().find(is_unknown_layer) {
            return Err(layer.unknown_layer(&layer.name));
        }
        owner.children.iter().filter(is_layer).try_for_each(|layer| self.add(layer, group, outer))
    }

    fn add(&mut self, layer: &Node, group: Option<usize>, outer: Style) -> Result<()> {
        limits::check_count("the number of layers", self.layers.len() as u64 + 1, MAP_LAYERS)?;
        if let Some(mode) = layer.get("mode").filter(|mode| *mode != "normal") {
            let (name, mode) = (quoted(layer.string("name")), quoted(mode));
            return Err(Problem::new(format!(
                "the layer {name} has the blend mode {mode}, which is not supported"
            ))
            .hint("set it to Normal in Tiled, and draw that layer by itself after `gfx.mode`"));
        }
        let properties = self.files.properties().with_defaults(layer.string("class"), layer, self.path)?;
        let Color { r, g, b, a } = properties::color(layer, "tintcolor")?.unwrap_or(Color::WHITE);
        let mut tint: [f32; 4] =
            std::array::from_fn(|part| outer.tint[part] * f32::from([r, g, b, a][part]) / 255.0);
        tint[3] *= layer.number("opacity", 1.0)? as f32;
        // Image layers had a position before layers had offsets.
        let is_old = layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none();
        let offset = layer.point(if is_old { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
        let parallax = layer.point(["parallaxx", "parallaxy"], 1.0)?;
        let style = Style {
            offset: [X, Y].map(|axis| outer.offset[axis] + offset[axis]),
            parallax: [X, Y].map(|axis| outer.parallax[axis] * parallax[axis]),
            tint,
            one_way: properties::flag(&properties, "one_way").unwrap_or(outer.one_way),
        };
        if !style.parallax.iter().all(|number| number.is_finite()) {
            return Err(layer.damaged("a layer has no finite position"));
        }
        let content = match layer.name.as_str() {
            "layer" => Content::Tiles(cells::read(layer, &self.tiling.area, |count| {
                self.cells = self.cells.saturating_add(count);
                limits::check_count("the number of cells in the map's layers", self.cells, MAP_CELLS)
            })?),
            "objectgroup" => Content::Objects(self.add_objects(layer, style)?),
            _ => self.files.picture(layer, self.path)?.map_or(Content::Nothing, |picture| Content::Image {
                picture,
                repeats: ["repeatx", "repeaty"].map(|name| layer.flag(name, false)),
            }),
        };
        let (name, visible) = (self.unused_name(layer.string("name")), layer.flag("visible", true));
        let (properties, tiling) = (Value::map(properties), self.tiling.clone());
        self.layers.push(Layer {
            name,
            group,
            visible,
            style,
            properties,
            content,
            tiling,
            frame: None,
            stacks: None,
        });
        self.add_all(layer, Some(self.layers.len() - 1), style)
    }

    /// Tiled allows a name twice. The second becomes "name#2".
    fn unused_name(&self, name: &str) -> String {
        let taken: FxHashSet<&str> = self.layers.iter().map(|layer| layer.name.as_str()).collect();
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}#{number}")));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    fn add_objects(&mut self, layer: &Node, style: Style) -> Result<Vec<ShownObject>> {
        let mut shown = Vec::new();
        for node in layer.all("object") {
            let object = Object::read(node, self.path, &self.tilesets, &mut self.files)?;
            let (data, tile) = object.place(&self.tiling.lattice, style.offset)?;
            self.objects.push(data);
            shown.extend(tile);
        }
        if layer.string("draworder") != "index" {
            sort::by(&mut shown, |a, b| a.anchor[Y].total_cmp(&b.anchor[Y]));
        }
        Ok(shown)
    }
}
