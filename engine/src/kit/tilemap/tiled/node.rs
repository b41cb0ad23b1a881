//! One of Tiled's files as a tree. Its JSON forms are read into the shape of its XML ones.

use std::fmt::Display;
use std::str::FromStr;

use crate::base::limits::{self, MAP_DEPTH, MAP_PARTS};
use crate::base::problem::{Problem, Result, quoted};

#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    pub text: String,
    /// 0 in a JSON file.
    pub line: usize,
}

pub fn damaged(reason: impl Display) -> Problem {
    Problem::new(format!("the file is damaged: {reason}")).hint("open it in Tiled and save it again")
}

/// The elements in all of a map's files.
#[derive(Default)]
pub struct Parts(u64);

impl Parts {
    pub fn add(&mut self, count: usize) -> Result<()> {
        self.0 += count as u64;
        limits::check_count("the number of objects and properties", self.0, MAP_PARTS)
    }
}

pub fn check_depth(depth: usize) -> Result<()> {
    limits::check_count("the depth of groups and properties", depth as u64, MAP_DEPTH)
}

impl Node {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.attributes.retain(|(known, _)| known != name);
        self.attributes.push((name.to_owned(), value.into()));
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    pub fn string(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Tiled has called an object's or a tile's both `type` and `class`.
    pub fn class(&self) -> &str {
        self.get("type").or(self.get("class")).unwrap_or_default()
    }

    pub fn blame(&self, problem: Problem) -> Problem {
        if self.line == 0 { problem } else { problem.within(format_args!("line {}", self.line)) }
    }

    pub fn damaged(&self, reason: impl Display) -> Problem {
        self.blame(damaged(reason))
    }

    pub fn unknown_layer(&self, kind: &str) -> Problem {
        let (name, kind) = (quoted(self.string("name")), quoted(kind));
        self.blame(
            Problem::new(format!("the layer {name} is of the type {kind}, which is not supported"))
                .hint("use only tile, object, image and group layers"),
        )
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let parse = |text: &str| {
            text.trim().parse().map_err(|_| self.damaged(format_args!("`{name}` is {}", quoted(text))))
        };
        self.get(name).map(parse).transpose()
    }

    /// 0 if it is missing.
    pub fn count(&self, name: &str) -> Result<u32> {
        Ok(self.parsed(name)?.unwrap_or(0))
    }

    pub fn number(&self, name: &str, default: f64) -> Result<f64> {
        let number = self.parsed(name)?.unwrap_or(default);
        if is_drawable(number) { Ok(number) } else { Err(self.damaged(format_args!("`{name}` is {number}"))) }
    }

    pub fn point(&self, [x, y]: [&str; 2], default: f64) -> Result<[f64; 2]> {
        Ok([self.number(x, default)?, self.number(y, default)?])
    }

    pub fn flag(&self, name: &str, default: bool) -> bool {
        self.get(name).map_or(default, |text| !matches!(text, "0" | "false"))
    }
}

/// Drawing is in single precision.
pub fn is_drawable(number: f64) -> bool {
    (number as f32).is_finite()
}
