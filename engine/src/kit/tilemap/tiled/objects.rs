//! A map's objects: as plain data for scripts and, where they show a tile, as something to draw.

use std::rc::Rc;

use super::files::Files;
use super::labels;
use super::node::Node;
use super::properties::Properties;
use super::shapes::{edge, points, shape};
use crate::base::math::{Rect, vec2};
use crate::base::problem::{Problem, Result};
use crate::kit::shapes::{Point, X, Y};
use crate::kit::tilemap::lattice::Lattice;
use crate::kit::tilemap::object::{Look, ShownObject};
use crate::kit::tilemap::paths::beside;
use crate::kit::tilemap::tile::{Tile, Tileset};
use crate::kit::tilemap::{FLIP_X, FLIP_Y, NUMBER};
use crate::value::Value;

pub struct Object {
    /// With its template's attributes and shape, where it has none of its own.
    node: Node,
    tile: Option<Rc<Tile>>,
    class: Value,
    properties: Properties,
}

fn tile_of(object: &Node, tilesets: &[(u32, Rc<Tileset>)]) -> Result<Option<Rc<Tile>>> {
    let number = object.count("gid")? & NUMBER;
    let holder =
        tilesets.iter().filter(|(first, _)| (1..=number).contains(first)).max_by_key(|(first, _)| *first);
    Ok(holder.and_then(|(first, tileset)| tileset.get(&(number - first)).cloned()))
}

impl Object {
    /// As in Tiled, properties come from its class, then its tile, then its template and then itself.
    pub fn read(
        own: &Node,
        path: &str,
        tilesets: &[(u32, Rc<Tileset>)],
        files: &mut Files<'_>,
    ) -> Result<Self> {
        let template_path = own.get("template").map(|name| beside(path, name));
        let template = template_path.as_ref().map(|path| files.template(path)).transpose()?;
        let model = template.as_ref().and_then(|template| template.child("object"));
        let mut node = Node { attributes: own.attributes.clone(), line: own.line, ..Node::default() };
        node.children.extend(shape(own).or(model.and_then(shape)).cloned());
        let mut tile = tile_of(own, tilesets)?;
        if let (Some(model), Some(template), Some(path)) = (model, &template, &template_path) {
            if model.get("template").is_some() {
                return Err(Problem::new("a template inside a template is not supported")
                    .hint("in Tiled, detach the object from its template"));
            }
            node.attributes.extend(model.attributes.iter().cloned());
            if own.get("gid").is_none() {
                tile = tile_of(model, &files.tilesets_of(template, path)?)?;
            }
        }
        let classes =
            [own.class(), model.map_or("", Node::class), tile.as_ref().map_or("", |tile| &tile.class)];
        let class = classes.into_iter().find(|class| !class.is_empty()).unwrap_or_default();
        let mut properties = files.properties().defaults(class)?;
        properties.extend(
            tile.iter()
                .flat_map(|tile| tile.properties.entries(0))
                .map(|(name, value)| (name, value.clone())),
        );
        if let (Some(model), Some(path)) = (model, &template_path) {
            files.properties().apply(&mut properties, class, model, path)?;
        }
        files.properties().apply(&mut properties, class, own, path)?;
        files.parts.add(properties.len() + points(&node)?.len())?;
        Ok(Self { class: class.into(), node, tile, properties })
    }

    /// Its box before rotation, and its points from `anchor`. An isometric map shows a rectangle as a diamond.
    fn extent(&self, anchor: Point, lattice: &Lattice) -> Result<(Rect, Vec<Point>)> {
        let ([x, y], [w, h]) = (anchor, self.node.point(["width", "height"], 0.0)?);
        let kind = shape(&self.node).map_or("", |shape| shape.name.as_str());
        if self.node.count("gid")? != 0 {
            let own = self
                .tile
                .as_ref()
                .and_then(|tile| tile.picture(0))
                .map_or(Rect::default(), |picture| picture.source);
            let (w, h) = (if w == 0.0 { own.w } else { w }, if h == 0.0 { own.h } else { h });
            let usual = [if lattice.is_isometric() { 0.5 } else { 0.0 }, 1.0];
            let [across, down] = self.tile.as_ref().and_then(|tile| tile.alignment).unwrap_or(usual);
            return Ok((Rect { x: x - across * w, y: y - down * h, w, h }, Vec::new()));
        }
        if kind == "text" || !(lattice.is_isometric() || matches!(kind, "polygon" | "polyline" | "point")) {
            return Ok((Rect { x, y, w, h }, Vec::new()));
        }
        let points: Vec<Point> = edge(&self.node)?.into_iter().map(|point| lattice.slanted(point)).collect();
        let ends = |axis: usize| {
            [f64::min, f64::max]
                .map(|pick| points.iter().map(|point| point[axis]).reduce(pick).unwrap_or(0.0))
        };
        let ([left, right], [top, bottom]) = (ends(X), ends(Y));
        Ok((Rect { x: x + left, y: y + top, w: right - left, h: bottom - top }, points))
    }

    /// What a script sees in a layer at `offset`, and what is drawn.
    pub fn place(self, lattice: &Lattice, [dx, dy]: Point) -> Result<(Value, Option<ShownObject>)> {
        let anchor = lattice.object_position(self.node.point(["x", "y"], 0.0)?);
        let ((bounds, points), node) = (self.extent(anchor, lattice)?, &self.node);
        let (rotation, visible) = (node.number("rotation", 0.0)?.to_radians(), node.flag("visible", true));
        let mut fields = vec![
            ("id", node.count("id")?.into()),
            ("name", node.string("name").into()),
            ("class", self.class),
            ("x", (bounds.x + dx).into()),
            ("y", (bounds.y + dy).into()),
            ("w", bounds.w.into()),
            ("h", bounds.h.into()),
            ("properties", Value::map(self.properties)),
        ];
        let origin = vec2(anchor[X] as f32 + dx as f32, anchor[Y] as f32 + dy as f32);
        if !points.is_empty() {
            fields.push((
                "points",
                Value::list(points.iter().map(|[x, y]| origin + vec2(*x as f32, *y as f32))),
            ));
        }
        fields.extend((rotation != 0.0).then(|| ("rotation", rotation.into())));
        fields.extend((rotation != 0.0 && anchor != [bounds.x, bounds.y]).then(|| ("pivot", origin.into())));
        fields.extend((!visible).then(|| ("visible", false.into())));
        fields.extend(shape(node).map(|shape| ("shape", shape.name.as_str().into())));
        let label = node.child("text").map(labels::read).transpose()?;
        fields.extend(label.as_ref().map(|label| ("text", label.text.as_str().into())));
        let (cell, opacity) = (node.count("gid")?, node.number("opacity", 1.0)? as f32);
        let flip = [FLIP_X, FLIP_Y].map(|flag| cell & flag != 0);
        let look = self.tile.map(|tile| Look::Tile { tile, flip }).or(label.map(Look::Text));
        let shown =
            look.filter(|_| visible).map(|look| ShownObject { look, bounds, anchor, rotation, opacity });
        Ok((Value::map(fields), shown))
    }
}
