//! Reads a map with the `tiled` crate, and keeps it in a form that is quick to draw and to collide with.

use std::io::Cursor;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tiled::{DrawOrder, LayerType, Orientation, RenderOrder};

use super::inspect::Inspector;
use super::objects::{self, TileObject};
use super::properties::{flag, game_path, to_value};
use super::tileset::{Picture, Tile};
use super::{Content, FLIP_DIAGONAL, FLIP_X, FLIP_Y, Layer, NUMBER, Style, TileMap, layer};
use crate::assets::{Asset, Assets};
use crate::base::limits::{self, MAP_CELLS, MAP_LAYERS, MAP_PARTS};
use crate::base::math::widened;
use crate::base::problem::{Problem, Result, quoted};
use crate::value::Value;

impl Asset for TileMap {
    fn decode(path: &str, assets: &Assets) -> Result<Self> {
        let (map, first_numbers) = parse(path, assets)?;
        if map.orientation != Orientation::Orthogonal {
            return Err(Problem::new(format!("{} maps are not supported", map.orientation))
                .hint("in Tiled's Map Properties, set Orientation to Orthogonal"));
        }
        if map.tile_width == 0 || map.tile_height == 0 || first_numbers.len() != map.tilesets().len() {
            return Err(Problem::new("the file is damaged: its tile size or its tilesets make no sense"));
        }
        let mut builder = Builder {
            area: area(&map),
            first_numbers,
            tilesets: FxHashMap::default(),
            layers: Vec::new(),
            objects: Vec::new(),
            cells: 0,
            parts: 0,
        };
        let mut tiles = FxHashMap::default();
        for (tileset, first) in map.tilesets().iter().zip(builder.first_numbers.clone()) {
            let all = builder.tiles_of(tileset)?;
            tiles.extend(all.iter().map(|(id, tile)| (first.saturating_add(*id), tile.clone())));
        }
        let plain = Style { offset: [0.0; 2], parallax: [1.0; 2], tint: [1.0; 4], one_way: false };
        map.layers().try_for_each(|layer| builder.add(layer, None, plain))?;

        let handle = |layer: &Layer| {
            (layer.name.as_str().into(), layer::handle(path, &layer.name, &Default::default()))
        };
        let data = Value::map([
            ("width", map.width.into()),
            ("height", map.height.into()),
            ("tile_width", map.tile_width.into()),
            ("tile_height", map.tile_height.into()),
            ("layers", Value::Map(std::sync::Arc::new(builder.layers.iter().map(handle).collect()))),
            ("objects", Value::list(builder.objects)),
            ("properties", to_value(&map.properties, &map.source)),
        ]);
        // Objects share their tile's properties here, but each gets a copy in a script.
        let data = Value::read(data.as_arg(), "the map")?;
        let tile_size = [map.tile_width.into(), map.tile_height.into()];
        Ok(Self {
            path: path.to_owned(),
            tile_size,
            area: builder.area,
            overhang: tiles.values().map(|tile| tile.overhang(tile_size)).fold(0.0, f64::max),
            tiles,
            layers: builder.layers,
            backwards: [
                matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp),
                matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp),
            ],
            parallax_origin: [widened(map.parallax_origin_x), widened(map.parallax_origin_y)],
            data,
        })
    }
}

/// Gives the crate the game's files, each inspected first.
struct Files<'a> {
    assets: &'a Assets,
    inspector: Inspector,
}

impl tiled::ResourceReader for Files<'_> {
    type Resource = Cursor<String>;
    type Error = Problem;

    fn read_from(&mut self, path: &Path) -> Result<Self::Resource> {
        let text = self.assets.text(&path.to_string_lossy())?;
        self.inspector.inspect(&text)?;
        // Tiled writes this for a colour that is not set, and the crate refuses it.
        Ok(Cursor::new(text.replace(r#" type="color" value="""#, r#" value="""#)))
    }
}

fn parse(path: &str, assets: &Assets) -> Result<(tiled::Map, Vec<u32>)> {
    let mut loader = tiled::Loader::with_reader(Files { assets, inspector: Inspector::default() });
    let damaged = |message: String| Problem::new(message).hint("open it in Tiled and save it again");
    match catch_unwind(AssertUnwindSafe(|| loader.load_tmx_map(path))) {
        Ok(Ok(map)) => Ok((map, loader.into_inner().1.inspector.first_numbers)),
        Ok(Err(tiled::Error::ResourceLoadingError { path: file, err })) => {
            let problem = Problem::parse(&err.to_string());
            Err(if file == Path::new(path) { problem } else { problem.within(quoted(&game_path(&file))) })
        }
        Ok(Err(error)) => Err(damaged(format!("the map or one of its tilesets is damaged: {error}"))),
        Err(_) => Err(damaged("the map or one of its tilesets is damaged".to_owned())),
    }
}

/// The map's columns and rows. An infinite map has those of the box around its chunks.
fn area(map: &tiled::Map) -> [Range<i64>; 2] {
    if !map.infinite() {
        return [0..map.width.into(), 0..map.height.into()];
    }
    let (mut chunks, mut layers) = (Vec::new(), map.layers().collect::<Vec<_>>());
    while let Some(layer) = layers.pop() {
        match layer.layer_type() {
            LayerType::Group(group) => layers.extend(group.layers()),
            LayerType::Tiles(tiled::TileLayer::Infinite(tiles)) => {
                chunks.extend(tiles.chunks().map(|((x, y), _)| [i64::from(x), i64::from(y)]));
            }
            _ => {}
        }
    }
    [(0, tiled::ChunkData::WIDTH), (1, tiled::ChunkData::HEIGHT)].map(|(axis, size)| {
        let places = || chunks.iter().map(|chunk| chunk[axis]);
        places().min().unwrap_or(0) * i64::from(size)
            ..places().max().map_or(0, |last| last + 1) * i64::from(size)
    })
}

type Tiles = Rc<FxHashMap<u32, Rc<Tile>>>;

struct Builder {
    area: [Range<i64>; 2],
    first_numbers: Vec<u32>,
    /// By address, because a template brings a tileset that the map need not list.
    tilesets: FxHashMap<*const tiled::Tileset, Tiles>,
    layers: Vec<Layer>,
    objects: Vec<Value>,
    cells: u64,
    parts: u64,
}

impl Builder {
    fn tiles_of(&mut self, tileset: &tiled::Tileset) -> Result<Tiles> {
        let address = std::ptr::from_ref(tileset);
        let tiles = match self.tilesets.get(&address) {
            Some(tiles) => return Ok(tiles.clone()),
            None => Rc::new(FxHashMap::from_iter(Tile::all(tileset)?)),
        };
        self.tilesets.insert(address, Rc::clone(&tiles));
        Ok(tiles)
    }

    fn add(&mut self, layer: tiled::Layer<'_>, group: Option<usize>, outer: Style) -> Result<()> {
        limits::check_count("the number of layers", self.layers.len() as u64 + 1, MAP_LAYERS)?;
        let tint = layer.tint_color.map_or([255; 4], |c| [c.red, c.green, c.blue, c.alpha]);
        let mut tint: [f32; 4] = std::array::from_fn(|part| outer.tint[part] * f32::from(tint[part]) / 255.0);
        tint[3] *= layer.opacity;
        let style = Style {
            offset: [outer.offset[0] + widened(layer.offset_x), outer.offset[1] + widened(layer.offset_y)],
            parallax: [
                outer.parallax[0] * widened(layer.parallax_x),
                outer.parallax[1] * widened(layer.parallax_y),
            ],
            tint,
            one_way: flag(&layer.properties, "one_way").unwrap_or(outer.one_way),
        };
        if !style.offset.iter().chain(&style.parallax).all(|number| number.is_finite()) {
            return Err(Problem::new(format!("the layer {} has no finite position", quoted(&layer.name))));
        }
        if layer.blend_mode != "normal" {
            let (name, mode) = (quoted(&layer.name), quoted(&layer.blend_mode));
            return Err(Problem::new(format!(
                "the layer {name} has the blend mode {mode}, which is not supported"
            ))
            .hint("set it to Normal in Tiled, and draw that layer by itself after `gfx.mode`"));
        }
        let content = match layer.layer_type() {
            LayerType::Tiles(tiles) => Content::Tiles(self.cells_of(&tiles)?),
            LayerType::Objects(objects) => Content::Objects(self.add_objects(objects, style)?),
            LayerType::Image(layer) => match &layer.image {
                Some(image) => Content::Image {
                    picture: Picture::whole(image)?,
                    repeats: [layer.repeat_x, layer.repeat_y],
                },
                None => Content::Nothing,
            },
            LayerType::Group(_) => Content::Nothing,
        };
        let place = self.layers.len();
        self.layers.push(Layer {
            name: self.unused_name(&layer.name),
            group,
            visible: layer.visible,
            style,
            properties: to_value(&layer.properties, &layer.map().source),
            content,
        });
        match layer.layer_type() {
            LayerType::Group(group) => {
                group.layers().try_for_each(|layer| self.add(layer, Some(place), style))
            }
            _ => Ok(()),
        }
    }

    /// Tiled allows a name twice. The second becomes "name#2".
    fn unused_name(&self, name: &str) -> String {
        let taken: rustc_hash::FxHashSet<&str> =
            self.layers.iter().map(|layer| layer.name.as_str()).collect();
        let mut names =
            std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}#{number}")));
        names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
    }

    fn cells_of(&mut self, tiles: &tiled::TileLayer<'_>) -> Result<Vec<u32>> {
        let [columns, rows] = self.area.clone().map(|range| (range.end - range.start).max(1) as u64);
        self.cells = self.cells.saturating_add(columns * rows);
        limits::check_count("the number of cells in the map's layers", self.cells, MAP_CELLS)?;
        let cell = |x: i64, y: i64| {
            tiles.get_tile(x as i32, y as i32).map_or(0, |tile| {
                let flags = [(tile.flip_h, FLIP_X), (tile.flip_v, FLIP_Y), (tile.flip_d, FLIP_DIAGONAL)];
                let number = (self.first_numbers[tile.tileset_index()] + tile.id()) & NUMBER;
                flags.into_iter().filter(|(is_set, _)| *is_set).fold(number, |cell, (_, flag)| cell | flag)
            })
        };
        let [columns, rows] = &self.area;
        Ok(rows.clone().flat_map(|y| columns.clone().map(move |x| cell(x, y))).collect())
    }

    fn add_objects(&mut self, layer: tiled::ObjectLayer<'_>, style: Style) -> Result<Vec<TileObject>> {
        let mut shown = Vec::new();
        for object in layer.objects() {
            let tile = match object.get_tile() {
                Some(placed) => self.tiles_of(placed.get_tileset())?.get(&placed.id()).cloned(),
                None => None,
            };
            let inherited = tile.as_ref().map_or(0, |tile| tile.properties.entries(0).count());
            self.parts += (1 + inherited + object.properties.len() + objects::points(&object).len()) as u64;
            limits::check_count("the number of objects and properties", self.parts, MAP_PARTS)?;
            self.objects.push(objects::to_data(&object, tile.as_deref(), style.offset));
            shown.extend(tile.filter(|_| object.visible).map(|tile| TileObject::new(&object, tile)));
        }
        if layer.draw_order == DrawOrder::TopDown {
            shown.sort_by(|a, b| a.anchor[1].total_cmp(&b.anchor[1]));
        }
        Ok(shown)
    }
}
