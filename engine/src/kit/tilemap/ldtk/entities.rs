//! Entities: as objects for scripts and, where they show a tile, as something to draw.

use std::rc::Rc;

use super::fields::{Fields, Grid};
use super::format::{Entity, EntityDefinition};
use crate::base::limits::MAP_PARTS;
use crate::base::math::Rect;
use crate::base::problem::Result;
use crate::kit::shapes::{Point, X, Y};
use crate::kit::tilemap::object::{Look, ShownObject};
use crate::kit::tilemap::tile::{Picture, Tile};
use crate::value::Value;

/// Along one axis, a part of a tile and where it goes in the entity's box, each as a start and a length.
type Strip = [[f64; 2]; 2];

fn size(entity: &Entity) -> Point {
    [entity.width, entity.height].map(f64::from)
}

/// In its layer. The file gives the place of its pivot.
fn top_left(entity: &Entity) -> Point {
    [X, Y].map(|axis| entity.px[axis] - entity.pivot[axis].clamp(0.0, 1.0) * size(entity)[axis])
}

/// `number` is its id if it has none, as before LDtk 1.0.
pub fn object(entity: &Entity, number: usize, grid: Grid, fields: &mut Fields<'_>) -> Result<Value> {
    let ([x, y], [w, h]) = (top_left(entity), size(entity));
    let tags = fields.project.entities.get(&entity.def_uid).map_or(&[][..], |definition| &definition.tags);
    tags.iter().chain([&entity.name]).try_for_each(|text| fields.budget.add_copy(text))?;
    let mut object = vec![
        ("id", entity.iid.as_deref().map_or((number as i64).into(), Value::from)),
        ("name", entity.name.as_str().into()),
        ("class", entity.name.as_str().into()),
        ("x", (x + grid.offset[X]).into()),
        ("y", (y + grid.offset[Y]).into()),
        ("w", w.into()),
        ("h", h.into()),
        ("tags", Value::list(tags.iter().map(String::as_str))),
        ("properties", fields.properties(&entity.field_instances, grid)?),
    ];
    object.extend(entity.tile.as_ref().and_then(|tile| Some(("sprite", fields.sprite(tile)?))));
    Ok(Value::map(object))
}

/// Its tile, in as many parts as its render mode takes.
pub fn pictures(entity: &Entity, fields: &mut Fields<'_>) -> Result<Vec<ShownObject>> {
    let project = fields.project;
    let Some((tile, definition)) = entity.tile.as_ref().zip(project.entities.get(&entity.def_uid)) else {
        return Ok(Vec::new());
    };
    let [left, top, w, h] = tile.source().map(f64::from);
    let Some(path) = project.tilesets.get(&tile.tileset_uid).and_then(|tileset| tileset.image.as_ref())
    else {
        return Ok(Vec::new());
    };
    if w.min(h) < 1.0 {
        return Ok(Vec::new());
    }
    let [columns, rows] =
        [X, Y].map(|axis| strips(entity, definition, [w, h], axis).take(MAP_PARTS + 1).collect::<Vec<_>>());
    fields.budget.add_parts(columns.len().max(1).saturating_mul(rows.len().max(1)))?;
    let (corner, opacity) = (top_left(entity), definition.tile_opacity.clamp(0.0, 1.0));
    let part = |[[u, across], [x, w]]: Strip, [[v, down], [y, h]]: Strip| {
        let source = Rect { x: left + u, y: top + v, w: across, h: down };
        let tile = Rc::new(Tile::showing(Some(Picture { path: path.clone(), keyed: None, source })));
        let anchor @ [x, y] = [corner[X] + x, corner[Y] + y];
        let look = Look::Tile { tile, flip: [false; 2] };
        ShownObject { look, bounds: Rect { x, y, w, h }, anchor, rotation: 0.0, opacity }
    };
    Ok(rows.iter().flat_map(|row| columns.iter().map(|column| part(*column, *row))).collect())
}

fn strips(
    entity: &Entity,
    definition: &EntityDefinition,
    tile: Point,
    axis: usize,
) -> impl Iterator<Item = Strip> {
    let (side, room, pivot) = (tile[axis], size(entity)[axis], entity.pivot[axis].clamp(0.0, 1.0));
    let [across, down] = [X, Y].map(|axis| size(entity)[axis] / tile[axis]);
    let scaled = |scale: f64, length: f64| -> Box<dyn Iterator<Item = Strip>> {
        let strip = [[(side - length / scale) * pivot, length / scale], [(room - length) * pivot, length]];
        Box::new([strip].into_iter())
    };
    // The middle repeats between two borders.
    let repeated = |before: f64, after: f64| -> Box<dyn Iterator<Item = Strip>> {
        let (step, end) = ((side - before - after).max(1.0), room - after);
        let starts =
            (0u32..).map(move |copy| before + f64::from(copy) * step).take_while(move |start| *start < end);
        let middle = starts.map(move |start| [before, start].map(|from| [from, step.min(end - start)]));
        Box::new([[[0.0, before]; 2], [[side - after, after], [end, after]]].into_iter().chain(middle))
    };
    let strips = match (
        definition.tile_render_mode.as_deref().unwrap_or_default(),
        &definition.nine_slice_borders[..],
    ) {
        ("FitInside", _) => scaled(across.min(down), side * across.min(down)),
        ("Cover", _) => scaled(across.max(down), room),
        ("FullSizeCropped" | "Crop", _) => scaled(1.0, side.min(room)),
        ("FullSizeUncropped", _) => scaled(1.0, side),
        ("Repeat", _) => repeated(0.0, 0.0),
        ("NineSlice", &[top, right, bottom, left]) => {
            repeated([left, top][axis].into(), [right, bottom][axis].into())
        }
        _ => scaled(room / side, room),
    };
    strips.filter(|[[_, length], _]| *length > 0.0)
}
