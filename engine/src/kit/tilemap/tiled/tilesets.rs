//! Tilesets, and the images that they and image layers name.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::files::Files;
use super::node::Node;
use super::properties::{color, flag};
use super::shapes;
use crate::assets::Image;
use crate::base::limits::{self, MAP_TILES, MAP_TILESETS, PATH_BYTES};
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;
use crate::kit::tilemap::paths::beside;
use crate::kit::tilemap::tile::{Picture, Tile, Tileset};
use crate::value::Value;

/// Where an object's position is in its box.
const ALIGNMENTS: [(&str, [f64; 2]); 9] = [
    ("topleft", [0.0, 0.0]),
    ("top", [0.5, 0.0]),
    ("topright", [1.0, 0.0]),
    ("left", [0.0, 0.5]),
    ("center", [0.5, 0.5]),
    ("right", [1.0, 0.5]),
    ("bottomleft", [0.0, 1.0]),
    ("bottom", [0.5, 1.0]),
    ("bottomright", [1.0, 1.0]),
];

impl Files<'_> {
    /// Those that a map or a template lists, each with the number of its first tile.
    pub fn tilesets_of(&mut self, owner: &Node, path: &str) -> Result<Vec<(u32, Rc<Tileset>)>> {
        limits::check_count("the number of tilesets", owner.all("tileset").count() as u64, MAP_TILESETS)?;
        let tileset = |node: &Node| {
            let tileset = match node.get("source") {
                Some(source) => self.tileset_at(&beside(path, source))?,
                None => Rc::new(self.tileset(node, path)?),
            };
            Ok((node.count("firstgid")?, tileset))
        };
        owner.all("tileset").map(tileset).collect()
    }

    fn tileset_at(&mut self, path: &str) -> Result<Rc<Tileset>> {
        if !self.tilesets.contains_key(path) {
            let tileset = self.read(path, "tileset").and_then(|node| self.tileset(&node, path));
            self.tilesets
                .insert(path.to_owned(), Rc::new(tileset.map_err(|problem| problem.within(quoted(path)))?));
        }
        Ok(self.tilesets[path].clone())
    }

    /// The whole of `owner`'s image. The size that the file states may be stale, and serves only while the image is missing.
    pub fn picture(&mut self, owner: &Node, file: &str) -> Result<Option<Picture>> {
        let Some(node) = owner.child("image") else { return Ok(None) };
        if node.child("data").is_some() {
            return Err(node.blame(
                Problem::new("an image stored inside the file is not supported")
                    .hint("save the image as a PNG file, and choose that in Tiled"),
            ));
        }
        let path = match node.string("source") {
            "" => return Ok(None),
            source => beside(file, source),
        };
        if path.len() > PATH_BYTES {
            return Err(Problem::new(format!("{} is not a file name", quoted(&path))));
        }
        let stated = [node.count("width")?, node.count("height")?];
        let size = match Image::size_at(&path, self.assets) {
            _ if owner.name == "imagelayer" => stated,
            Err(_) if !stated.contains(&0) => stated,
            size => size?,
        };
        let keyed = color(node, "trans")?.map(|key| self.keyed(&path, [key.r, key.g, key.b])).transpose()?;
        Ok(Some(Picture {
            path: path.into(),
            keyed,
            source: Rect { x: 0.0, y: 0.0, w: size[0].into(), h: size[1].into() },
        }))
    }

    fn keyed(&mut self, path: &str, key: [u8; 3]) -> Result<Rc<Image>> {
        if let Some(image) = self.keyed.get(&(path.to_owned(), key)) {
            return Ok(image.clone());
        }
        let colors = self.keyed.keys().filter(|(other, _)| other == path).count();
        limits::check_count("the number of transparent colours for one image", colors as u64 + 1, 4)?;
        let mut pixels = self.assets.load::<Image>(path)?.to_rgba();
        pixels.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel.0 = [0; 4]);
        Ok(self.keyed.entry((path.to_owned(), key)).or_insert(Rc::new(Image::from_rgba(pixels))).clone())
    }

    fn count_tiles(&mut self, count: u64) -> Result<()> {
        self.tiles = self.tiles.saturating_add(count);
        limits::check_count("the number of tiles in the map's tilesets", self.tiles, MAP_TILES)
    }

    fn pictures(&mut self, tileset: &Node, path: &str) -> Result<BTreeMap<u32, Picture>> {
        let stated = tileset.parsed::<u64>("tilecount")?;
        let Some(sheet) = self.picture(tileset, path)? else {
            self.count_tiles(stated.unwrap_or(0).max(tileset.all("tile").count() as u64))?;
            let mut pictures = BTreeMap::new();
            for tile in tileset.all("tile") {
                let Some(whole) = self.picture(tile, path)? else { continue };
                let [x, y] = tile.point(["x", "y"], 0.0)?;
                let (w, h) = (tile.number("width", whole.source.w)?, tile.number("height", whole.source.h)?);
                pictures.insert(tile.count("id")?, Picture { source: Rect { x, y, w, h }, ..whole });
            }
            return Ok(pictures);
        };
        let ([w, h], [margin, spacing]) =
            (tileset.point(["tilewidth", "tileheight"], 0.0)?, tileset.point(["margin", "spacing"], 0.0)?);
        if w < 1.0 || h < 1.0 || spacing < 0.0 {
            return Err(tileset.damaged("a tileset's tiles have no size"));
        }
        let fitting = |length: f64, side: f64| ((length - margin + spacing) / (side + spacing)) as u32;
        let columns = fitting(sheet.source.w, w);
        let count = u64::from(columns) * u64::from(fitting(sheet.source.h, h));
        self.count_tiles(count.max(stated.unwrap_or(0)))?;
        let before = tileset.count("columns")?;
        // The tiles of a single row keep their numbers.
        if before != 0 && before != columns && stated.is_none_or(|stated| stated > before.min(columns).into())
        {
            let image = quoted(&sheet.path);
            let change = format!(
                "{image} now has {columns} columns of tiles and not {before}, so its tiles have new numbers"
            );
            let hint =
                "open each map in Tiled, let it adjust the tile references, and save the map and the tileset";
            self.assets.warn(path, Problem::new(change).hint(hint));
        }
        let start = |place: u32, side: f64| margin + f64::from(place) * (side + spacing);
        let source =
            |id: u32| Rect { x: start(id % columns.max(1), w), y: start(id / columns.max(1), h), w, h };
        Ok(sort::tree((0..count as u32).map(|id| (id, Picture { source: source(id), ..sheet.clone() }))))
    }

    fn tileset(&mut self, tileset: &Node, path: &str) -> Result<Tileset> {
        let (pictures, plain) = (self.pictures(tileset, path)?, Node::default());
        let mut nodes: BTreeMap<u32, &Node> = sort::tree(pictures.keys().map(|id| (*id, &plain)));
        for node in tileset.all("tile") {
            nodes.insert(node.count("id")?, node);
        }
        let offset = tileset.child("tileoffset").unwrap_or(&plain).point(["x", "y"], 0.0)?;
        let alignment = ALIGNMENTS
            .iter()
            .find(|(name, _)| *name == tileset.string("objectalignment"))
            .map(|(_, place)| *place);
        let tile = |(id, node): (u32, &Node)| {
            let (mut frames, mut end) = (Vec::new(), 0);
            for frame in node.all("animation").flat_map(|animation| animation.all("frame")) {
                end += u64::from(frame.count("duration")?);
                frames.extend(pictures.get(&frame.count("tileid")?).map(|picture| (picture.clone(), end)));
            }
            if frames.is_empty() {
                frames.extend(pictures.get(&id).map(|picture| (picture.clone(), 0)));
            }
            let properties = self.properties().with_defaults(node.class(), node, path)?;
            let outlines: Vec<_> = node
                .all("objectgroup")
                .flat_map(|group| group.all("object"))
                .map(shapes::outline)
                .collect::<Result<_>>()?;
            self.parts.add(outlines.iter().map(Vec::len).sum())?;
            let tile = Tile {
                frames,
                offset,
                alignment,
                fills_cell: tileset.string("tilerendersize") == "grid",
                keeps_shape: tileset.string("fillmode") == "preserve-aspect-fit",
                class: node.class().into(),
                solid: flag(&properties, "solid").unwrap_or(true),
                one_way: flag(&properties, "one_way"),
                properties: Value::map(properties),
                outlines: outlines.into_iter().filter(|outline| outline.len() >= 3).collect(),
            };
            Ok((id, Rc::new(tile)))
        };
        nodes.into_iter().map(tile).collect::<Result<Vec<_>>>().map(sort::tree)
    }
}
