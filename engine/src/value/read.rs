//! Copies script data into a `Value`, and is the one place that says why something is not plain data.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::size::text_size;
use super::{Arg, Code, Key, Map, Names, Shape, Table, Value, whole};
use crate::base::limits::{self, WORLD_DEPTH, WORLD_VALUES};
use crate::base::problem::{Problem, Result};

const PLAIN_DATA: &str = "keep only booleans, numbers, strings, vec2, lists and maps there";

impl Value {
    /// Copies `arg`, which must be plain data. `root` is what errors call it, as in `world.enemies[3].ai`.
    pub fn read(arg: Arg<'_>, root: &str) -> Result<Self> {
        Reader { root, ..Reader::default() }.read(arg).map(|copy| copy.value)
    }

    /// As `read`, for whatever a world can hold.
    pub fn read_with(arg: Arg<'_>, root: &str, code: &Names) -> Result<Self> {
        Reader { root, code: Some(code), ..Reader::default() }.read(arg).map(|copy| copy.value)
    }
}

#[derive(Clone)]
struct Copied {
    value: Value,
    height: usize,
}

#[derive(Default)]
struct Reader<'a> {
    root: &'a str,
    code: Option<&'a Names>,
    path: Vec<Key>,
    open: FxHashSet<usize>,
    copied: FxHashMap<usize, Copied>,
    /// Values copied so far.
    size: u64,
    /// Keys repeat in every entity, so each is stored once.
    names: FxHashSet<Arc<str>>,
}

impl Reader<'_> {
    fn read(&mut self, arg: Arg<'_>) -> Result<Copied> {
        let (value, bytes) = match arg {
            Arg::Nil => (Value::Nil, 0),
            Arg::Bool(flag) => (Value::Bool(flag), 0),
            Arg::Int(number) => (Value::Int(number), 0),
            Arg::Number(number) if number.to_bits() != (-0.0f64).to_bits() => {
                (whole(number).map_or(Value::Float(number), Value::Int), 0)
            }
            Arg::Float(number) | Arg::Number(number) => (Value::Float(number), 0),
            Arg::Text(text) => (text.into(), text.len()),
            Arg::Bytes(bytes) => (Value::Bytes(bytes.into()), bytes.len()),
            Arg::Vec2(point) => (Value::Vec2(point), 0),
            Arg::Table(table) => return self.read_table(table),
            Arg::Code(code) => (Value::Code(self.name(code, false)?), 0),
            Arg::Other(what) => return Err(self.not_data(what)),
        };
        self.count(1 + text_size(bytes))?;
        Ok(Copied { value, height: 0 })
    }

    fn count(&mut self, values: u64) -> Result<()> {
        self.size += values;
        if self.size > WORLD_VALUES {
            return Err(limits::exceeded(
                &format!("the size of {}", self.root),
                format_args!("{WORLD_VALUES} values"),
            )
            .hint("each 16 bytes of text count as a value; look for a list that grows without end"));
        }
        Ok(())
    }

    fn read_table(&mut self, table: &dyn Table) -> Result<Copied> {
        let identity = table.identity();
        if let Some(name) = self.code.zip(identity).and_then(|(code, address)| code.table_name(address)) {
            return self.count(1).and(Ok(Copied { value: Value::Code(name.clone()), height: 0 }));
        }
        let known = identity.and_then(|address| self.copied.get(&address));
        if self.path.len() + known.map_or(1, |copy| copy.height) > WORLD_DEPTH {
            self.path.truncate(6);
            return Err(limits::exceeded(&format!("the depth of {}...", self.place()), WORLD_DEPTH)
                .hint("keep a long chain in a list, rather than each link inside the last"));
        }
        if let Some(copy) = known.cloned() {
            return self.count(1).and(Ok(copy));
        }
        if identity.is_some_and(|address| !self.open.insert(address)) {
            return Err(Problem::new(format!(
                "{} is a cycle: it holds a table that it is inside",
                self.place()
            ))
            .hint("store an id or an index instead of the table itself"));
        }
        let copy = self.read_entries(table)?;
        if let Some(address) = identity {
            self.open.remove(&address);
            self.copied.insert(address, copy.clone());
        }
        Ok(copy)
    }

    fn read_entries(&mut self, table: &dyn Table) -> Result<Copied> {
        let (mut entries, mut height) = (Vec::new(), 0);
        let class = table.metatable().map(|code| self.name(code, true)).transpose()?;
        self.count(1)?;
        table.visit(&mut |key, item| {
            let key = self.read_key(key)?;
            self.count(key.size())?;
            self.path.push(key);
            let copy = self.read(item)?;
            entries.extend(self.path.pop().map(|key| (key, copy.value)));
            height = height.max(copy.height);
            Ok(())
        })?;
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        let is_list = match table.shape() {
            Shape::Either => (1..).zip(&entries).all(|(index, (key, _))| *key == Key::Int(index)),
            shape => shape == Shape::List,
        };
        let value = if is_list && class.is_none() {
            Value::list(entries.into_iter().map(|(_, item)| item))
        } else {
            Value::Map(Arc::new(Map {
                fields: entries.into_iter().collect(),
                array_part: table.array_part(),
                class,
            }))
        };
        Ok(Copied { value, height: height + 1 })
    }

    fn read_key(&mut self, key: Arg<'_>) -> Result<Key> {
        match key {
            Arg::Text(text) => Ok(Key::Text(self.names.get(text).cloned().unwrap_or_else(|| {
                let name: Arc<str> = text.into();
                self.names.insert(name.clone());
                name
            }))),
            Arg::Bytes(bytes) => Ok(Key::Bytes(bytes.into())),
            _ => key.integer().map(Key::Int).map_err(|_| {
                Problem::new(format!("{} has {} as a key", self.place(), key.describe()))
                    .hint("use strings or whole numbers as keys, such as `x .. \",\" .. y` for a position")
            }),
        }
    }

    fn name(&self, code: Code<'_>, is_metatable: bool) -> Result<Arc<str>> {
        let names = match (code, self.code) {
            (Code::Named(name), _) => return Ok(name.into()),
            (_, None) => {
                return Err(self.not_data(if is_metatable {
                    "a table with a metatable"
                } else {
                    "a function"
                }));
            }
            (_, Some(names)) => names,
        };
        names.name(code).cloned().ok_or_else(|| {
            let (what, hint) = if is_metatable {
                ("has a metatable", "make the metatable once, at the top level of a file, as `local Enemy = {}`. It then has that name")
            } else {
                ("is a function", "define the function at the top level of a file, so that it has a name. Keep what it captured in a field beside it")
            };
            Problem::new(format!("{} {what} that was made inside a handler, and so has no name to be stored by", self.place())).hint(hint)
        })
    }

    fn not_data(&self, what: &str) -> Problem {
        Problem::new(format!("{} is {what}, which is not plain data", self.place())).hint(PLAIN_DATA)
    }

    fn place(&self) -> String {
        let mut place = self.root.to_owned();
        for key in self.path.iter() {
            key.append_to(&mut place);
        }
        place
    }
}
