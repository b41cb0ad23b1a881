//! One level, as a map.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::fields::{Fields, Grid};
use super::format::{self, BackgroundPlace, LayerKind, Level, color, damaged};
use super::{Project, entities, layers};
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::limits::{self, MAP_LAYERS};
use crate::base::math::Rect;
use crate::base::problem::{Problem, Result, quoted};
use crate::kit::shapes::{Point, X, Y};
use crate::kit::tilemap::stacks::Frame;
use crate::kit::tilemap::tile::Picture;
use crate::kit::tilemap::{Content, Layer, Style, TileMap, Tiling, layer};
use crate::value::{Key, Value};

/// No layer in LDtk can have a space in its name.
const BACKGROUND_LAYER: &str = "background image";

pub fn read(project: &Project, place: usize, level: &Level, assets: &Assets) -> Result<TileMap> {
    let own = level.layer_instances.as_deref().ok_or_else(|| damaged("the level has no layers"))?;
    limits::check_count("the number of layers", own.len() as u64, MAP_LAYERS)?;
    let (budget, level_of) = Default::default();
    let (fields, size) = (Fields { project, budget, level_of }, [level.px_wid, level.px_hei].map(f64::from));
    let mut builder = Builder { fields, assets, size, layers: Vec::new(), objects: Vec::new() };
    if let Some((name, place)) = level.bg_rel_path.as_ref().zip(level.bg_place.as_ref()) {
        builder.add_background(&project.beside(name), place, level.bg_pos.as_deref() == Some("Repeat"))?;
    }
    for layer in own.iter().rev() {
        builder
            .add(layer)
            .map_err(|problem| problem.within(format_args!("the layer {}", quoted(&layer.name))))?;
    }
    // Each layer has a grid of its own. The map's is the one that things are likeliest to collide with.
    let main = own
        .iter()
        .rev()
        .min_by_key(|layer| (layer.kind != LayerKind::IntGrid, layer.kind == LayerKind::Entities));
    let background = color(&level.bg_color)?;
    Ok(TileMap {
        path: project.path_of(place),
        data: builder.data(place, level, main.map_or(project.grid, |layer| layer.grid), background)?,
        layers: builder.layers,
        backwards: [false; 2],
        parallax_origin: [0.0; 2],
        background: Some(background),
        size: Some(size),
    })
}

struct Builder<'a> {
    fields: Fields<'a>,
    assets: &'a Assets,
    size: Point,
    layers: Vec<Layer>,
    objects: Vec<Value>,
}

impl Builder<'_> {
    fn data(&mut self, place: usize, level: &Level, grid: u32, background: Color) -> Result<Value> {
        let project = self.fields.project;
        let (entry, path) = (&project.levels[place], project.path_of(place));
        let properties =
            self.fields.properties(&level.field_instances, Grid { side: grid.into(), offset: [0.0; 2] })?;
        let handle = |layer: &Layer| (Key::from(layer.name.as_str()), layer::handle(&path, &layer.name));
        let mut neighbors = Vec::new();
        for neighbour in &entry.level.neighbours {
            let id = neighbour.level_iid.clone().or(neighbour.level_uid.map(|uid| uid.to_string()));
            let Some(name) = id.and_then(|id| project.name_of(&id)) else { continue };
            self.fields.budget.add_copy(name)?;
            neighbors
                .push(Value::map([("level", name.into()), ("direction", neighbour.dir.as_str().into())]));
        }
        Ok(Value::map([
            ("width", level.px_wid.div_ceil(grid).into()),
            ("height", level.px_hei.div_ceil(grid).into()),
            ("tile_width", grid.into()),
            ("tile_height", grid.into()),
            ("layers", Value::map(self.layers.iter().map(handle))),
            ("objects", Value::list(std::mem::take(&mut self.objects))),
            ("properties", properties),
            ("background", background.into()),
            ("name", entry.name.as_str().into()),
            ("path", path.as_str().into()),
            ("x", entry.at[X].into()),
            ("y", entry.at[Y].into()),
            ("w", self.size[X].into()),
            ("h", self.size[Y].into()),
            ("depth", level.world_depth.into()),
            ("levels", Value::list(project.levels.iter().map(|entry| entry.name.as_str()))),
            ("neighbors", Value::list(neighbors)),
            ("level_of", Value::map(std::mem::take(&mut self.fields.level_of))),
        ]))
    }

    /// The whole image is drawn, and the level's edges crop it.
    fn add_background(&mut self, path: &str, place: &BackgroundPlace, repeats: bool) -> Result<()> {
        let BackgroundPlace { top_left_px, scale, crop_rect } = *place;
        let offset = [X, Y].map(|axis| top_left_px[axis] / scale[axis] - crop_rect[axis]);
        if !scale.iter().all(|part| (1e-6..1e9).contains(part)) || !offset.iter().all(|part| part.abs() < 1e9)
        {
            return Err(damaged("the background image has no place"));
        }
        let picture = Picture { path: path.into(), keyed: None, source: Rect::default() };
        let size = Some([X, Y].map(|axis| self.size[axis] / scale[axis]));
        let frame = Frame { parallax: [0.0; 2], rest: [0.0; 2], scale, size };
        let content = Content::Image { picture, repeats: [repeats; 2] };
        self.layers.push(plain_layer(BACKGROUND_LAYER, content, Tiling::square(1, [0, 0]), offset, frame));
        Ok(())
    }

    fn add(&mut self, own: &format::Layer) -> Result<()> {
        let project = self.fields.project;
        let definition =
            project.layers.get(&own.layer_def_uid).ok_or_else(|| damaged("it has no definition"))?;
        // LDtk leaves a layer's old name and opacity in the levels that were not edited since they changed.
        let name = definition.identifier.as_deref().unwrap_or(&own.name);
        if own.grid == 0 || self.layers.iter().any(|layer| layer.name == name) {
            return Err(damaged(if own.grid == 0 {
                "its cells have no size"
            } else {
                "its name is used twice"
            }));
        }
        let parallax =
            [definition.parallax_factor_x, definition.parallax_factor_y].map(|part| part.clamp(-1.0, 1.0));
        let (rest, scale) = match definition.parallax_scaling {
            true => ([0.0; 2], (1.0 - parallax[X]).max(0.01)),
            false => (self.size.map(|side| side / 2.0), 1.0),
        };
        let frame = Frame { parallax, rest, scale: [scale; 2], size: Some(self.size) };
        let offset = [own.offset_x, own.offset_y].map(f64::from);
        // The pictures that LDtk exports have neither entities nor the colours of an integer grid.
        let mut layer = if own.kind == LayerKind::Entities {
            let (grid, mut shown) = (Grid { side: own.grid.into(), offset }, Vec::new());
            for entity in &own.entity_instances {
                self.objects.push(entities::object(entity, self.objects.len() + 1, grid, &mut self.fields)?);
                shown.extend(entities::pictures(entity, &mut self.fields)?);
            }
            let (tiling, frame) = (Tiling::square(own.grid, [0, 0]), Frame { size: None, ..frame });
            Layer { visible: false, ..plain_layer(name, Content::Objects(shown), tiling, offset, frame) }
        } else {
            let tileset = own.tileset.and_then(|uid| project.tilesets.get(&uid));
            let (tiling, cells, stacks) = layers::read(own, definition, tileset, &mut self.fields.budget)?;
            if stacks.is_none()
                && own.visible != Some(false)
                && own.auto_layer_tiles.len() + own.grid_tiles.len() > 0
            {
                let lack =
                    format!("the layer {} is not drawn, since its tileset has no image file", quoted(name));
                let hint = "LDtk's own icons are not saved with a project: choose a tileset of your own, or hide the layer";
                self.assets.warn(&project.path, Problem::new(lack).hint(hint));
            }
            let visible = stacks.is_some() && own.visible != Some(false);
            Layer { visible, stacks, ..plain_layer(name, Content::Tiles(cells), tiling, offset, frame) }
        };
        layer.style.tint[3] = definition.display_opacity.unwrap_or(own.opacity).clamp(0.0, 1.0);
        self.layers.push(layer);
        Ok(())
    }
}

fn plain_layer(name: &str, content: Content, tiling: Tiling, offset: Point, frame: Frame) -> Layer {
    Layer {
        name: name.to_owned(),
        group: None,
        visible: true,
        style: Style { offset, parallax: [1.0; 2], tint: [1.0; 4], one_way: false },
        properties: Value::map(BTreeMap::<&str, Value>::new()),
        content,
        tiling: Rc::new(tiling),
        frame: Some(frame),
        stacks: None,
    }
}
