//! Values as an editor's tree of variables.

use gamehost_engine::base::fault::Fault;
use gamehost_engine::base::problem::{Problem, shortened};
use gamehost_engine::value::{Key, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

/// Its name, the code that leads to it, and its value.
type Child<'a> = (String, String, &'a Value);

/// An editor asks for a long list in pages.
const MOST_AT_ONCE: usize = 10_000;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Page {
    variables_reference: usize,
    filter: Option<String>,
    start: Option<usize>,
    count: Option<usize>,
}

enum Node {
    Scope(Vec<(String, Value)>),
    /// With the code that leads to it.
    Table(Value, String),
}

/// Those of one stop. A node's reference is its place, from 1.
#[derive(Default)]
pub struct Variables {
    pub first_index: i64,
    nodes: Vec<Node>,
}

impl Variables {
    pub fn clear(&mut self) {
        self.nodes.clear();
    }

    pub fn add_scope(&mut self, variables: Vec<(String, Value)>) -> usize {
        self.nodes.push(Node::Scope(variables));
        self.nodes.len()
    }

    /// 0 for a value with nothing inside.
    pub fn add(&mut self, value: &Value, code: String) -> usize {
        if value.entries(0).next().is_none() {
            return 0;
        }
        self.nodes.push(Node::Table(value.clone(), code));
        self.nodes.len()
    }

    /// `field` is what the protocol calls its text.
    pub fn describe(&mut self, value: &Value, code: String, field: &str) -> Json {
        let text = match value.shown() {
            Value::Code(name) => shortened(name, 200),
            Value::Vec2(point) => format!("vec2({}, {})", point.x, point.y),
            Value::Nil => "nil".to_owned(),
            other => other.brief(),
        };
        let mut json =
            json!({ field: text, "evaluateName": code, "variablesReference": self.add(value, code) });
        if let Value::List(items) = value.shown() {
            json["indexedVariables"] = items.len().into();
        }
        json
    }

    fn children(&self, reference: usize) -> Result<Box<dyn Iterator<Item = Child<'_>> + '_>, Fault> {
        Ok(match self.nodes.get(reference.wrapping_sub(1)) {
            Some(Node::Scope(all)) => {
                Box::new(all.iter().map(|(name, value)| (name.clone(), name.clone(), value)))
            }
            Some(Node::Table(table, code)) => {
                Box::new(table.entries(self.first_index).map(|(key, value)| {
                    let mut code = code.clone();
                    key.append_to(&mut code);
                    (
                        if let Key::Int(index) = key { format!("[{index}]") } else { key.to_string() },
                        code,
                        value,
                    )
                }))
            }
            None => return Err(Fault::usage(Problem::new("those variables are of an earlier stop"))),
        })
    }

    pub fn page(&mut self, page: &Page) -> Result<Vec<Json>, Fault> {
        let node = self.nodes.get(page.variables_reference.wrapping_sub(1));
        let is_list = matches!(node, Some(Node::Table(table, _)) if matches!(table.shown(), Value::List(_)));
        let is_wanted = page.filter.as_ref().is_none_or(|filter| (filter == "indexed") == is_list);
        let count = page.count.filter(|count| *count > 0).unwrap_or(MOST_AT_ONCE).min(MOST_AT_ONCE);
        let children = self.children(page.variables_reference)?.skip(page.start.unwrap_or(0)).take(count);
        let children: Vec<_> =
            children.filter(|_| is_wanted).map(|(name, code, value)| (name, code, value.clone())).collect();
        let describe = |(name, code, value): (String, String, Value)| {
            let mut json = self.describe(&value, code, "value");
            json["name"] = name.into();
            json
        };
        Ok(children.into_iter().map(describe).collect())
    }

    pub fn code_of(&self, reference: usize, name: &str) -> Option<String> {
        self.children(reference).ok()?.find(|(known, ..)| known == name).map(|(_, code, _)| code)
    }
}
