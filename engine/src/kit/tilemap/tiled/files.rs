//! The files that make up a map, and the limits on all of them together.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::node::{Node, Parts, damaged};
use super::properties::{self, Classes};
use super::{json, xml};
use crate::assets::{Assets, Image};
use crate::base::limits::{self, MAP_BYTES};
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;
use crate::kit::tilemap::paths::folder_of;
use crate::kit::tilemap::tile::Tileset;

pub struct Files<'a> {
    pub assets: &'a Assets,
    pub parts: Parts,
    pub tiles: u64,
    pub tilesets: FxHashMap<String, Rc<Tileset>>,
    /// Images with a colour made transparent.
    pub keyed: FxHashMap<(String, [u8; 3]), Rc<Image>>,
    templates: FxHashMap<String, (Rc<Node>, u64)>,
    classes: Classes,
    bytes: u64,
    copied_bytes: u64,
}

impl<'a> Files<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        let (parts, tiles, tilesets, keyed, templates, classes, bytes, copied_bytes) = Default::default();
        Self { assets, parts, tiles, tilesets, keyed, templates, classes, bytes, copied_bytes }
    }

    pub fn properties(&mut self) -> properties::Reader<'_> {
        properties::Reader::new(&self.classes, &mut self.parts)
    }

    /// `kind` is the name of the element that it must hold.
    pub fn read(&mut self, path: &str, kind: &str) -> Result<Node> {
        let other = |what: &str| {
            let hint = if kind == "map" {
                "give the path of a .tmx, .tmj or .ldtk file"
            } else {
                "open the map in Tiled and mend the link"
            };
            Problem::new(format!("it is {what}not a Tiled {kind}")).hint(hint)
        };
        if let Ok(format) = image::guess_format(&self.assets.bytes(path)?) {
            return Err(other(&format!("a picture, {}, and ", format.to_mime_type())));
        }
        let text = self.assets.text(path)?;
        self.bytes += text.len() as u64;
        limits::check_bytes("the size of the map's files", self.bytes, MAP_BYTES)?;
        let root = match text.trim_start().chars().next() {
            None => return Err(damaged("it is empty")),
            Some('<') => xml::parse(&text, &mut self.parts)?,
            Some('{') => json::parse(&text, &mut self.parts)?,
            _ if text.starts_with("return {") => return Err(other("Tiled's export as a script, and ")),
            _ => return Err(other("")),
        };
        match root.name.as_str() {
            name if name == kind => Ok(root),
            name @ ("map" | "tileset" | "template" | "world") => Err(other(&format!("a {name}, and "))),
            _ => Err(other("")),
        }
    }

    pub fn template(&mut self, path: &str) -> Result<Rc<Node>> {
        if !self.templates.contains_key(path) {
            let before = self.bytes;
            let template = self.read(path, "template").map_err(|problem| problem.within(quoted(path)))?;
            self.templates.insert(path.to_owned(), (Rc::new(template), self.bytes - before));
        }
        let (template, size) = &self.templates[path];
        self.copied_bytes += size;
        limits::check_bytes("the size of the copies of templates", self.copied_bytes, MAP_BYTES)?;
        Ok(template.clone())
    }

    /// Takes classes from the project file in the nearest folder above the map, or else from the game's first.
    pub fn open_project(&mut self, map: &str) {
        let mut projects = self.assets.source().list();
        projects.retain(|path| path.ends_with(".tiled-project"));
        sort::by(&mut projects, Ord::cmp);
        let nearness = |path: &&String| map.starts_with(folder_of(path)).then_some(folder_of(path).len());
        let Some(path) = projects.iter().rev().max_by_key(nearness) else { return };
        self.classes = match self.read(path, "project") {
            Ok(project) => Classes::new(path, project),
            Err(problem) => Classes::unreadable(problem.within(quoted(path))),
        };
    }
}
