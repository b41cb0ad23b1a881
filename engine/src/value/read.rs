//! Copies script data into a `Value`, and is the one place that says why something cannot be copied.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::size::text_size;
use super::{Arg, Closure, Code, Graph, Key, Kind, Map, Names, Shape, Table, Value, Visitor, whole};
use crate::base::limits::{self, WORLD_DEPTH, WORLD_VALUES};
use crate::base::problem::{Problem, Result};

/// What `Arg::Other` calls one.
pub const COROUTINE: &str = "a coroutine";

/// What a Rhai closure counts as.
const CLOSURE_VALUES: u64 = 32;

/// May read the field of this name in its own way.
pub type ReadApart<'a> = dyn FnMut(&str, Arg<'_>) -> Option<Result<Value>> + 'a;

impl Value {
    /// Copies `arg`, which must be plain data. `root` is what errors call it, as in `world.enemies[3].ai`.
    pub fn read(arg: Arg<'_>, root: &str) -> Result<Self> {
        if let Arg::Bool(_) | Arg::Int(_) | Arg::Float(_) | Arg::Number(_) = arg {
            return Ok(Self::read_plain(arg).unwrap_or_default());
        }
        Reader { root, ..Reader::default() }.read(arg).map(|copy| copy.value)
    }

    /// As `read`, for whatever a world can hold. A script can be given the same again from it.
    pub fn read_with(arg: Arg<'_>, root: &str, code: &Names) -> Result<Self> {
        Reader { root, code: Some(code), names_constants: true, ..Reader::default() }
            .read_or(arg, Graph::into_value)
    }

    /// As `read_with`, but always a tree, for what only looks at it.
    pub fn read_shown(arg: Arg<'_>, root: &str, code: &Names) -> Result<Self> {
        Reader { root, code: Some(code), ..Reader::default() }.read_or(arg, |graph| graph.show(root).value)
    }

    /// A tree that may name code, with the fields that `apart` reads.
    pub fn read_around(arg: Arg<'_>, root: &str, code: &Names, apart: &mut ReadApart<'_>) -> Result<Self> {
        let apart: &mut ReadApart<'_> = &mut |name, value| apart(name, value);
        Reader { root, code: Some(code), apart: Some(apart), ..Reader::default() }
            .read(arg)
            .map(|copy| copy.value)
    }

    /// Of anything but a table or a function.
    pub fn read_plain(arg: Arg<'_>) -> Option<Self> {
        Some(match arg {
            Arg::Nil => Self::Nil,
            Arg::Bool(flag) => Self::Bool(flag),
            Arg::Int(number) => Self::Int(number),
            Arg::Number(number) if number.to_bits() != (-0.0f64).to_bits() => {
                whole(number).map_or(Self::Float(number), Self::Int)
            }
            Arg::Float(number) | Arg::Number(number) => Self::Float(number),
            Arg::Text(text) => text.into(),
            Arg::Bytes(bytes) => Self::Bytes(bytes.into()),
            Arg::Vec2(point) => Self::Vec2(point),
            Arg::Table(_) | Arg::Code(_) | Arg::Closure(_) | Arg::Other(_) => return None,
        })
    }
}

/// For `what`, at `place`, which no world can hold.
pub fn cannot_be_kept(place: &str, what: &str) -> Problem {
    Problem::new(format!("{place} is {what}, which a world cannot hold")).hint(if what == COROUTINE {
        "a paused function cannot be copied. Write its steps as a sequence, with `sequence.start`, or keep its progress in fields"
    } else {
        "keep booleans, numbers, strings, vec2, lists, maps and the game's own functions there"
    })
}

/// Fails if `size` values are too many for what is called `root`.
pub fn check_size(size: u64, root: &str) -> Result<()> {
    if size <= WORLD_VALUES {
        return Ok(());
    }
    Err(limits::exceeded(&format!("the size of {root}"), format_args!("{WORLD_VALUES} values"))
        .hint("each 16 bytes of text count as a value; look for a list that grows without end"))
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
    names_constants: bool,
    apart: Option<&'a mut ReadApart<'a>>,
    path: Vec<Key>,
    open: FxHashSet<usize>,
    /// How many closures are open.
    closures: usize,
    copied: FxHashMap<usize, Copied>,
    copied_apart: FxHashMap<usize, Value>,
    /// Values copied so far.
    size: u64,
    /// Keys repeat in every entity, so each is stored once.
    names: FxHashSet<Arc<str>>,
}

impl Reader<'_> {
    /// Most worlds are trees, which are quicker to read and smaller to store. So a graph is read only if that fails.
    fn read_or(mut self, arg: Arg<'_>, from_graph: impl FnOnce(Graph) -> Value) -> Result<Value> {
        let problem = match self.read(arg) {
            Ok(copy) => return Ok(copy.value),
            Err(problem) => problem,
        };
        match self.code.filter(|_| self.size <= WORLD_VALUES).and_then(|code| arg.graph(self.root, code)) {
            Some(graph) => graph.map(from_graph),
            None => Err(problem),
        }
    }

    fn read(&mut self, arg: Arg<'_>) -> Result<Copied> {
        let (value, bytes) = match arg {
            Arg::Table(table) => return self.read_table(table),
            Arg::Closure(closure) => return self.read_closure(closure),
            Arg::Code(code) => (Value::Code(self.name(code, "a function")?), 0),
            Arg::Other(what) => return Err(self.not_data(what)),
            Arg::Text(text) => (text.into(), text.len()),
            Arg::Bytes(bytes) => (Value::Bytes(bytes.into()), bytes.len()),
            _ => (Value::read_plain(arg).unwrap_or_default(), 0),
        };
        self.leaf(value, 1 + text_size(bytes))
    }

    fn leaf(&mut self, value: Value, size: u64) -> Result<Copied> {
        self.count(size).and(Ok(Copied { value, height: 0 }))
    }

    fn count(&mut self, values: u64) -> Result<()> {
        self.size += values;
        check_size(self.size, self.root)
    }

    fn check_depth(&mut self, height: usize) -> Result<()> {
        if self.path.len() + height <= WORLD_DEPTH {
            return Ok(());
        }
        self.path.truncate(6);
        Err(limits::exceeded(&format!("the depth of {}...", self.place()), WORLD_DEPTH).hint(match self.closures {
            0 => "keep a long chain in a list, rather than each link inside the last",
            _ => "a closure keeps a copy of what it captured, so it cannot capture what holds it. Capture only the parts that it needs",
        }))
    }

    fn read_table(&mut self, table: &dyn Table) -> Result<Copied> {
        if let Some(value) = table.as_whole_value() {
            return self.leaf(value.clone(), value.size());
        }
        let identity = table.identity();
        if let Some((code, address)) = self.code.zip(identity) {
            match (code.kind(Code::Address(address)), code.table_name(address)) {
                (_, Some(name)) => return self.leaf(Value::Code(name.clone()), 1),
                (Some(Kind::Data), _) if self.names_constants => return Err(self.not_data("a constant")),
                _ => {}
            }
        }
        let known = identity.and_then(|address| self.copied.get(&address)).cloned();
        self.check_depth(known.as_ref().map_or(1, |copy| copy.height))?;
        if let Some(copy) = known {
            return self.count(1).and(Ok(copy));
        }
        if identity.is_some_and(|address| !self.open.insert(address)) {
            return Err(Problem::new(format!(
                "{} is a cycle: it holds a table that it is inside",
                self.place()
            ))
            .hint("give an id or an index instead of the table itself"));
        }
        let class = table.metatable().map(|code| self.name(code, "a table with a metatable")).transpose()?;
        let (entries, height) = self.read_entries(&|each| table.visit(each))?;
        let is_list = match table.shape() {
            Shape::Either => (1..).zip(&entries).all(|(index, (key, _))| *key == Key::Int(index)),
            shape => shape == Shape::List,
        };
        let value = if is_list && class.is_none() {
            Value::list(entries.into_iter().map(|(_, item)| item))
        } else {
            Value::Map(Arc::new(Map {
                array_part: table.array_part(),
                class,
                ..entries.into_iter().collect()
            }))
        };
        let copy = Copied { value, height };
        if let Some(address) = identity {
            self.open.remove(&address);
            self.copied.insert(address, copy.clone());
        }
        Ok(copy)
    }

    fn read_closure(&mut self, closure: &dyn Closure) -> Result<Copied> {
        let Some(names) = self.code else { return Err(self.not_data("a function")) };
        if let Some(name) = closure.code().and_then(|code| names.name(code)) {
            return self.leaf(Value::Code(name.clone()), 1);
        }
        let site = match closure.site(names) {
            _ if closure.has_identity() => {
                return Err(Problem::new(format!("{} cannot be a closure", self.place())));
            }
            Some(site) => site,
            None => return Err(self.not_data(NOT_THE_GAMES)),
        };
        self.closures += 1;
        self.check_depth(1)?;
        // A few that share what they captured stand for millions, and each copy is a map of its own.
        self.count(CLOSURE_VALUES)?;
        let (entries, height) = self.read_entries(&|each| closure.visit(names, each))?;
        self.closures -= 1;
        let map = Map {
            class: Some(site.name.clone()),
            closure: Some(site.clues),
            ..entries.into_iter().collect()
        };
        Ok(Copied { value: Value::Map(Arc::new(map)), height })
    }

    /// Sorted, and with the height of what holds them.
    fn read_entries(
        &mut self,
        visit: &dyn Fn(&mut Visitor<'_>) -> Result<()>,
    ) -> Result<(Vec<(Key, Value)>, usize)> {
        let (mut entries, mut height) = (Vec::new(), 0);
        self.count(1)?;
        visit(&mut |name, item| {
            let key = self.read_key(name)?;
            self.count(key.size())?;
            self.path.push(key);
            let copy = match self.read_apart(name, item) {
                Some(value) => value.and_then(|value| self.leaf(value, 1))?,
                None => self.read(item)?,
            };
            entries.extend(self.path.pop().map(|key| (key, copy.value)));
            height = height.max(copy.height);
            Ok(())
        })?;
        entries.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Ok((entries, height + 1))
    }

    fn read_apart(&mut self, name: Arg<'_>, item: Arg<'_>) -> Option<Result<Value>> {
        let (apart, Arg::Text(name)) = (self.apart.as_mut()?, name) else { return None };
        let address = if let Arg::Table(table) = item { table.identity() } else { None };
        if let Some(known) = address.and_then(|address| self.copied_apart.get(&address)) {
            return Some(Ok(known.clone()));
        }
        let read = apart(name, item)?;
        Some(read.and_then(|value| {
            self.copied_apart.extend(address.map(|address| (address, value.clone())));
            self.count(value.size()).and(Ok(value))
        }))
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

    /// `what` is for where code is not allowed.
    fn name(&self, code: Code<'_>, what: &str) -> Result<Arc<str>> {
        match (code, self.code) {
            (Code::Named(name), _) => Ok(name.into()),
            (Code::Pointer(_), Some(names)) => {
                names.name(code).cloned().ok_or_else(|| self.not_data(NOT_THE_GAMES))
            }
            _ => self.code.and_then(|names| names.name(code)).cloned().ok_or_else(|| self.not_data(what)),
        }
    }

    fn not_data(&self, what: &str) -> Problem {
        if self.code.is_some() && self.apart.is_none() {
            return cannot_be_kept(&self.place(), what);
        }
        Problem::new(format!("{} is {what}, which is not plain data", self.place()))
            .hint("keep only booleans, numbers, strings, vec2, lists and maps there")
    }

    fn place(&self) -> String {
        let mut place = self.root.to_owned();
        for key in self.path.iter() {
            key.append_to(&mut place);
        }
        place
    }
}

/// Such as a built-in one, or one that was typed in the console.
pub const NOT_THE_GAMES: &str = "a function that is not written in the game's files";
