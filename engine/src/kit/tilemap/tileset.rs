//! One tile of a tileset: how it looks, and how it collides.

use std::rc::Rc;
use std::sync::Arc;

use tiled::{FillMode, TileRenderSize, Tileset};

use super::properties::{flag, game_path, to_value};
use crate::base::limits::PATH_BYTES;
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::shapes::Point;
use crate::value::Value;

/// A part of an image.
#[derive(Clone)]
pub struct Picture {
    pub path: Rc<str>,
    pub source: Rect,
}

impl Picture {
    pub fn whole(image: &tiled::Image) -> Result<Self> {
        let path = game_path(&image.source);
        if path.len() > PATH_BYTES {
            return Err(Problem::new(format!("{} is not a file name", quoted(&path))));
        }
        if image.transparent_colour.is_some() {
            return Err(Problem::new(format!(
                "{} has a transparent colour, which is not supported",
                quoted(&path)
            ))
            .hint("make those pixels transparent in the PNG, and turn the setting off in Tiled"));
        }
        Ok(Self {
            path: path.into(),
            source: Rect { x: 0.0, y: 0.0, w: image.width.into(), h: image.height.into() },
        })
    }
}

pub struct Tile {
    /// Each picture with the millisecond at which it ends. A still tile has one, and a broken one has none.
    frames: Vec<(Picture, u64)>,
    pub offset: Point,
    /// Whether it is scaled to the map's cells, and if so whether it keeps its shape.
    pub fit: Option<FillMode>,
    pub class: Arc<str>,
    pub properties: Value,
    pub solid: bool,
    pub one_way: Option<bool>,
}

impl Tile {
    /// All of a tileset's tiles, by their ids in it.
    pub fn all(tileset: &Tileset) -> Result<Vec<(u32, Rc<Self>)>> {
        let sheet = tileset.image.as_ref().map(Picture::whole).transpose()?;
        let picture = |id: u32| -> Result<Option<Picture>> {
            if let Some(sheet) = &sheet {
                let (w, h) = (f64::from(tileset.tile_width), f64::from(tileset.tile_height));
                let start = |place: u32, size: f64| {
                    f64::from(tileset.margin) + f64::from(place) * (size + f64::from(tileset.spacing))
                };
                let columns = tileset.columns.max(1);
                let source = Rect { x: start(id % columns, w), y: start(id / columns, h), w, h };
                return Ok((id < tileset.tilecount).then(|| Picture { source, ..sheet.clone() }));
            }
            let Some(tile) = tileset.get_tile(id) else { return Ok(None) };
            let (Some(image), Some(part)) = (&tile.image, tile.image_rect) else { return Ok(None) };
            let source =
                Rect { x: part.x.into(), y: part.y.into(), w: part.width.into(), h: part.height.into() };
            Ok(Some(Picture { source, ..Picture::whole(image)? }))
        };
        let convert = |(id, tile): (u32, tiled::Tile<'_>)| {
            let (mut frames, mut end) = (Vec::new(), 0);
            for frame in tile.animation.iter().flatten() {
                end += u64::from(frame.duration);
                frames.extend(picture(frame.tile_id)?.map(|picture| (picture, end)));
            }
            if frames.is_empty() {
                frames.extend(picture(id)?.map(|picture| (picture, 0)));
            }
            let flag = |name| flag(&tile.properties, name);
            let tile = Self {
                frames,
                offset: [tileset.offset_x.into(), tileset.offset_y.into()],
                fit: (tileset.tile_render_size == TileRenderSize::Grid).then_some(tileset.fill_mode),
                class: tile.user_type.as_str().into(),
                properties: to_value(&tile.properties, &tileset.source),
                solid: flag("solid").unwrap_or(true),
                one_way: flag("one_way"),
            };
            Ok((id, Rc::new(tile)))
        };
        let mut tiles: Vec<_> = tileset.tiles().collect();
        tiles.sort_by_key(|(id, _)| *id);
        tiles.into_iter().map(convert).collect()
    }

    pub fn picture(&self, milliseconds: u64) -> Option<&Picture> {
        let Some(time) = milliseconds.checked_rem(self.frames.last()?.1) else {
            return Some(&self.frames[0].0);
        };
        Some(&self.frames[self.frames.partition_point(|(_, end)| *end <= time)].0)
    }

    /// How far any of its pictures, turned any way, can reach outside a cell.
    pub fn overhang(&self, cell: Point) -> f64 {
        let sides = self.frames.iter().map(|(picture, _)| picture.source.w.max(picture.source.h));
        let longest = if self.fit.is_some() { cell[0].max(cell[1]) } else { sides.fold(0.0, f64::max) };
        (longest - cell[0].min(cell[1])).max(0.0) + self.offset[0].abs().max(self.offset[1].abs())
    }
}
