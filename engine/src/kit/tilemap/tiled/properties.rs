//! Custom properties as plain data, with the defaults of their classes.

use std::collections::BTreeMap;

use super::node::{Node, Parts, check_depth};
use crate::base::color::Color;
use crate::base::problem::{Problem, Result, quoted};
use crate::base::sort;
use crate::kit::tilemap::paths::beside;
use crate::value::{Key, Value};

pub type Properties = BTreeMap<Key, Value>;

/// Those of a project file.
#[derive(Default)]
pub struct Classes {
    path: String,
    by_name: BTreeMap<String, Node>,
    /// Why the file could not be read, which matters only to a map that uses a class.
    problem: Option<Problem>,
}

pub fn flag(properties: &Properties, name: &str) -> Option<bool> {
    match properties.get(&name.into())? {
        Value::Bool(flag) => Some(*flag),
        // A new property is a string until its type is chosen.
        Value::Text(text) => text.trim().to_lowercase().parse().ok(),
        _ => None,
    }
}

/// `#rrggbb` or `#aarrggbb`, with or without the `#`.
pub fn color(node: &Node, name: &str) -> Result<Option<Color>> {
    let digits = node.string(name).trim_start_matches('#');
    let [a, r, g, b] = match (digits.len(), u32::from_str_radix(digits, 16)) {
        (0, _) => return Ok(None),
        (6, Ok(number)) => (number | 0xFF00_0000).to_be_bytes(),
        (8, Ok(number)) => number.to_be_bytes(),
        _ => return Err(node.damaged(format_args!("{} is not a colour", quoted(digits)))),
    };
    Ok(Some(Color { r, g, b, a }))
}

impl Classes {
    pub fn new(path: &str, project: Node) -> Self {
        let classes = project.children.into_iter().filter(|class| class.string("type") == "class");
        Self {
            path: path.to_owned(),
            by_name: sort::tree(classes.map(|class| (class.string("name").to_owned(), class))),
            problem: None,
        }
    }

    pub fn unreadable(problem: Problem) -> Self {
        Self { problem: Some(problem), ..Self::default() }
    }

    fn members(&self, class: &str) -> impl Iterator<Item = &Node> {
        self.by_name.get(class).into_iter().flat_map(|class| class.all("property"))
    }
}

pub struct Reader<'a> {
    classes: &'a Classes,
    parts: &'a mut Parts,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(classes: &'a Classes, parts: &'a mut Parts) -> Self {
        Self { classes, parts, depth: 0 }
    }

    /// Those that `owner`, in the file at `path`, sets over the defaults of `class`.
    pub fn with_defaults(&mut self, class: &str, owner: &Node, path: &str) -> Result<Properties> {
        let mut properties = self.defaults(class)?;
        self.apply(&mut properties, class, owner, path)?;
        Ok(properties)
    }

    pub fn defaults(&mut self, class: &str) -> Result<Properties> {
        let classes = self.classes;
        if let Some(problem) = classes.problem.as_ref().filter(|_| !class.is_empty()) {
            return Err(problem.clone().within(format_args!("the defaults of the class {}", quoted(class))));
        }
        let member = |member: &Node| {
            Ok((member.string("name").into(), self.value(member, member, None, &classes.path)?))
        };
        classes.members(class).map(member).collect::<Result<Vec<_>>>().map(sort::tree)
    }

    pub fn apply(
        &mut self,
        properties: &mut Properties,
        class: &str,
        owner: &Node,
        path: &str,
    ) -> Result<()> {
        for property in owner.all("properties").flat_map(|all| all.all("property")) {
            let name = property.string("name");
            // JSON leaves the types of a class's members to the project.
            let declared = property
                .get("guessedtype")
                .and_then(|_| self.classes.members(class).find(|member| member.string("name") == name));
            let value =
                self.value(property, declared.unwrap_or(property), properties.get(&name.into()), path)?;
            properties.insert(name.into(), value);
        }
        Ok(())
    }

    fn value(
        &mut self,
        property: &Node,
        declared: &Node,
        inherited: Option<&Value>,
        path: &str,
    ) -> Result<Value> {
        let text = property.get("value").unwrap_or(&property.text);
        // Each use of a class copies its defaults, so a long one counts for more.
        self.parts.add(1 + text.len() / 256)?;
        Ok(match declared.get("type").or(declared.get("guessedtype")).unwrap_or("string") {
            "bool" => property.flag("value", false).into(),
            "float" => property.number("value", 0.0)?.into(),
            "int" | "object" => property.parsed::<i64>("value")?.unwrap_or(0).into(),
            "color" => color(property, "value")?.map_or("".into(), Value::from),
            "file" if !text.is_empty() => beside(path, text).into(),
            "list" => Value::list(
                property
                    .all("item")
                    .map(|item| self.value(item, item, None, path))
                    .collect::<Result<Vec<_>>>()?,
            ),
            "class" => {
                self.depth += 1;
                check_depth(self.depth)?;
                let class = declared.string("propertytype");
                let mut members = self.defaults(class)?;
                if !members.is_empty() {
                    members.extend(
                        inherited
                            .into_iter()
                            .flat_map(|old| old.entries(0))
                            .map(|(name, value)| (name, value.clone())),
                    );
                }
                self.apply(&mut members, class, property, path)?;
                self.depth -= 1;
                Value::map(members)
            }
            _ => text.into(),
        })
    }
}
