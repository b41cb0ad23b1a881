//! `.tmj`, `.tsj`, `.tj` and `.tiled-project` files, as the elements that the XML forms would have.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::node::{Node, Parts, check_depth, damaged};
use crate::base::problem::{Problem, Result};

/// Values stay as text, so that a layer's cells cost no more than the file does.
type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// Fields that hold one element or a list of them, and the element's name.
const ELEMENTS: [(&str, &str); 12] = [
    ("animation", "frame"),
    ("chunks", "chunk"),
    ("layers", "layer"),
    ("members", "property"),
    ("object", "object"),
    ("objectgroup", "objectgroup"),
    ("objects", "object"),
    ("propertyTypes", "class"),
    ("tileoffset", "tileoffset"),
    ("tiles", "tile"),
    ("tileset", "tileset"),
    ("tilesets", "tileset"),
];

fn read<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    serde_json::from_str(value.get()).map_err(damaged)
}

fn scalar(value: &RawValue) -> Result<Option<String>> {
    match value.get().as_bytes()[0] {
        b'"' => read(value).map(Some),
        b'{' | b'[' | b'n' => Ok(None),
        _ => Ok(Some(value.get().to_owned())),
    }
}

pub fn parse(text: &str, parts: &mut Parts) -> Result<Node> {
    parts.add(text.matches('{').count())?;
    let fields: Fields<'_> = serde_json::from_str(text).map_err(damaged)?;
    let has = |name| fields.contains_key(name);
    if has("defs") || has("layerInstances") {
        return Err(Problem::new("it is an LDtk file, but not a project with the ending .ldtk or .json")
            .hint("give the path of the project's .ldtk file, and then the level's name"));
    }
    let kinds = [("layers", "map"), ("object", "template"), ("tilewidth", "tileset"), ("maps", "world")];
    element(kinds.into_iter().find(|(field, _)| has(field)).map_or("project", |(_, kind)| kind), &fields, 1)
}

fn element(name: &str, fields: &Fields<'_>, depth: usize) -> Result<Node> {
    check_depth(depth)?;
    let mut node = Node::named(name);
    for (key, &value) in fields {
        let is_list = value.get().starts_with('[');
        match (key.as_str(), ELEMENTS.iter().find(|(field, _)| field == key)) {
            ("properties", _) => node.children.push(properties(value, depth + 1)?),
            ("value", _) if name == "property" || name == "item" => {}
            ("data", _) => {
                node.text = scalar(value)?.unwrap_or_else(|| value.get().trim_matches(['[', ']']).to_owned())
            }
            ("polygon" | "polyline", _) => node.children.push(points(key, value)?),
            ("text", _) if name == "text" => node.text = scalar(value)?.unwrap_or_default(),
            ("text", _) if value.get().starts_with('{') => {
                node.children.push(element(key, &read(value)?, depth + 1)?)
            }
            ("ellipse" | "capsule" | "point", _) if value.get() != "false" => {
                node.children.push(Node::named(key))
            }
            (_, Some((_, name))) if is_list => {
                for fields in read::<Vec<Fields<'_>>>(value)? {
                    node.children.push(element(name, &fields, depth + 1)?);
                }
            }
            // Before Tiled 1.2, tiles were a map from their ids.
            ("tiles" | "tileproperties", _) => {
                return Err(Problem::new("the JSON format from before Tiled 1.2 is not supported")
                    .hint("open it in Tiled and save it again"));
            }
            (_, Some((_, name))) => node.children.push(element(name, &read(value)?, depth + 1)?),
            _ => node.attributes.extend(scalar(value)?.map(|text| (key.to_ascii_lowercase(), text))),
        }
    }
    if let Some(value) = fields.get("value").filter(|_| name == "property" || name == "item") {
        set_value(&mut node, value, depth)?;
    }
    arranged(node)
}

/// Moves what the XML forms keep in an element of its own.
fn arranged(mut node: Node) -> Result<Node> {
    let moved = |node: &Node, name: &str, attributes: &[(&str, &str)]| {
        let mut inner = Node::named(name);
        inner.attributes.extend(
            attributes.iter().filter_map(|(from, to)| Some(((*to).to_owned(), node.get(from)?.to_owned()))),
        );
        inner
    };
    if node.get("image").is_some() {
        let attributes = [
            ("image", "source"),
            ("imagewidth", "width"),
            ("imageheight", "height"),
            ("transparentcolor", "trans"),
        ];
        node.children.push(moved(&node, "image", &attributes));
    }
    match (node.name.as_str(), node.string("type")) {
        ("layer", "tilelayer") => {
            let mut data = moved(&node, "data", &[("encoding", "encoding"), ("compression", "compression")]);
            data.text = std::mem::take(&mut node.text);
            data.children = node.children.extract_if(.., |child| child.name == "chunk").collect();
            node.children.push(data);
        }
        ("layer", kind @ ("objectgroup" | "imagelayer" | "group")) => node.name = kind.to_owned(),
        ("layer", kind) => return Err(node.unknown_layer(kind)),
        ("tile", _) => {
            let children = node.children.extract_if(.., |child| child.name == "frame").collect();
            node.children.push(Node { children, ..Node::named("animation") });
        }
        _ => {}
    }
    Ok(node)
}

fn points(name: &str, value: &RawValue) -> Result<Node> {
    #[derive(Deserialize)]
    struct Point {
        x: f64,
        y: f64,
    }
    let mut node = Node::named(name);
    node.set(
        "points",
        read::<Vec<Point>>(value)?
            .iter()
            .map(|Point { x, y }| format!("{x},{y}"))
            .collect::<Vec<_>>()
            .join(" "),
    );
    Ok(node)
}

/// A list of properties with their types, or a map of bare values.
fn properties(value: &RawValue, depth: usize) -> Result<Node> {
    check_depth(depth)?;
    let mut node = Node::named("properties");
    if value.get().starts_with('[') {
        for fields in read::<Vec<Fields<'_>>>(value)? {
            node.children.push(element("property", &fields, depth + 1)?);
        }
        return Ok(node);
    }
    for (name, value) in read::<Fields<'_>>(value)? {
        let mut property = Node::named("property");
        let kind = match value.get().as_bytes()[0] {
            b'"' | b'n' => "string",
            b't' | b'f' => "bool",
            b'{' => "class",
            b'[' => "list",
            _ if value.get().parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        property.set("name", name);
        property.set("guessedtype", kind);
        set_value(&mut property, value, depth + 1)?;
        node.children.push(property);
    }
    Ok(node)
}

fn set_value(property: &mut Node, value: &RawValue, depth: usize) -> Result<()> {
    match value.get().as_bytes()[0] {
        b'{' => property.children.push(properties(value, depth + 1)?),
        b'[' => {
            for fields in read::<Vec<Fields<'_>>>(value)? {
                property.children.push(element("item", &fields, depth + 1)?);
            }
        }
        _ => property.set("value", scalar(value)?.unwrap_or_default()),
    }
    Ok(())
}
