//! A way from the world's root to something in it.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Arg, Key, Shape, Table, Value};
use crate::base::limits::{self, PATH_BYTES, WORLD_DEPTH};
use crate::base::problem::{Problem, Result, nearest};
use crate::base::sort;

#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    Key(Key),
    /// The item of a list that has this `id`.
    Id(Key),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(Vec<Turn>);

/// For each list that has been searched, its items' keys by their ids. It holds while the world's lists do not change.
pub type Ids = FxHashMap<Vec<Key>, FxHashMap<Key, Key>>;

/// Why a path leads nowhere.
pub struct DeadEnd {
    pub problem: Problem,
    /// A list has no such item, as is natural when things come and go.
    pub is_natural: bool,
}

/// Is given the keys that a path came to, and what is there.
type AtEnd<'a, T> = dyn FnMut(&[Key], Arg<'_>) -> Result<T> + 'a;

impl Key {
    #[inline]
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        match arg {
            Arg::Text(text) => Ok(text.into()),
            _ => arg.integer().map(Self::Int).map_err(|_| arg.mismatch("a string or a whole number")),
        }
    }

    pub fn to_value(&self) -> Value {
        match self {
            Self::Int(number) => Value::Int(*number),
            Self::Text(text) => Value::Text(text.clone()),
            Self::Bytes(bytes) => Value::Bytes(bytes.clone()),
        }
    }
}

impl Path {
    pub fn read(arg: Arg<'_>) -> Result<Self> {
        let key = |arg: Arg<'_>| {
            limits::check_count("a key's length", arg.text().map_or(0, str::len) as u64, PATH_BYTES)?;
            Key::read(arg)
        };
        let turn = |item: Arg<'_>| {
            let Arg::Table(_) = item else { return key(item).map(Turn::Key) };
            let mut id = None;
            item.each_option("field", &["id"], |_, value| key(value).map(|key| id = Some(key)))?;
            id.map(Turn::Id).ok_or_else(|| item.mismatch("a key, or a map with an `id`"))
        };
        let turns = arg.items(turn).map_err(|problem| {
            problem
                .or_hint("a path is a list of keys from the world's root, such as \"player\" and then \"x\"")
        })?;
        limits::check_count("the length of the path", turns.len() as u64, WORLD_DEPTH).map(|()| Self(turns))
    }

    pub fn of(keys: &[Key]) -> Self {
        Self(keys.iter().cloned().map(Turn::Key).collect())
    }

    pub fn parent(&self) -> Option<Self> {
        self.0.split_last().map(|(_, outer)| Self(outer.to_vec()))
    }

    pub fn last(&self) -> Option<&Turn> {
        self.0.last()
    }

    pub fn to_value(&self) -> Value {
        Value::list(self.0.iter().map(|turn| match turn {
            Turn::Key(key) => key.to_value(),
            Turn::Id(id) => Value::map([("id", id.to_value())]),
        }))
    }

    /// With `may_add`, the last key need not be there yet, unless it is a list's.
    pub fn follow<T>(
        &self,
        world: Arg<'_>,
        may_add: bool,
        ids: &mut Ids,
        at_end: &mut AtEnd<'_, T>,
    ) -> Result<T, DeadEnd> {
        self.follow_from(world, &mut Vec::with_capacity(self.0.len()), may_add, ids, at_end)
    }

    fn follow_from<T>(
        &self,
        here: Arg<'_>,
        keys: &mut Vec<Key>,
        may_add: bool,
        ids: &mut Ids,
        at_end: &mut AtEnd<'_, T>,
    ) -> Result<T, DeadEnd> {
        let dead_end = |problem: Problem, is_natural| DeadEnd { problem, is_natural };
        let so_far = |length: usize| Self(self.0[..length].to_vec());
        let (depth, Some(turn)) = (keys.len(), self.0.get(keys.len())) else {
            return at_end(keys, here)
                .map_err(|problem| dead_end(problem.within(format_args!("`{self}`")), false));
        };
        let key = match (turn, here) {
            (Turn::Key(key), _) => Some(key.clone()),
            (Turn::Id(id), Arg::Table(list)) => {
                ids.entry(keys.clone()).or_insert_with(|| index(list)).get(id).cloned()
            }
            (Turn::Id(_), _) => None,
        };
        let mut result = None;
        if let Some(key) = key {
            keys.push(key.clone());
            here.with_field(&key, &mut |inner| {
                result = Some(self.follow_from(inner, keys, may_add, ids, at_end))
            });
            let is_map = matches!(here, Arg::Table(table) if table.shape() != Shape::List);
            if result.is_none() && may_add && is_map && keys.len() == self.0.len() {
                return self.follow_from(Arg::Nil, keys, may_add, ids, at_end);
            }
        }
        result.unwrap_or_else(|| match (turn, here) {
            (Turn::Key(Key::Text(name)), Arg::Table(_)) => {
                Err(dead_end(here.no_field(&so_far(depth).to_string(), name), false))
            }
            (_, Arg::Table(_)) => {
                Err(dead_end(Problem::new(format!("there is no `{}`", so_far(depth + 1))), true))
            }
            _ => Err(dead_end(
                Problem::new(format!("`{}` is {}, so there is no `{self}`", so_far(depth), here.describe())),
                false,
            )),
        })
    }
}

fn index(list: &dyn Table) -> FxHashMap<Key, Key> {
    let (mut places, id) = (FxHashMap::default(), Key::from("id"));
    let _ = list.visit(&mut |place, item| {
        item.with_field(&id, &mut |id| {
            if let (Ok(id), Ok(place)) = (Key::read(id), Key::read(place)) {
                places.entry(id).or_insert(place);
            }
        });
        Ok(())
    });
    places
}

impl Arg<'_> {
    /// Calls `reader` if a table or a vec2 has something under `key`.
    pub fn with_field(self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        match (self, key) {
            (Self::Table(table), _) => table.with_field(key, reader),
            (Self::Vec2(point), Key::Text(name)) if &**name == "x" => reader(Arg::Float(point.x.into())),
            (Self::Vec2(point), Key::Text(name)) if &**name == "y" => reader(Arg::Float(point.y.into())),
            _ => {}
        }
    }

    /// Says that this, which is called `own_name`, has no field `name`, and suggests the nearest.
    pub fn no_field(self, own_name: &str, name: &str) -> Problem {
        let mut names = Vec::new();
        if let Self::Table(table) = self {
            let _ = table.visit(&mut |key, _| {
                names.extend(key.text().map(str::to_owned));
                Ok(())
            });
        }
        sort::by(&mut names, Ord::cmp);
        let problem = Problem::new(format!("`{own_name}` has no `{name}`"));
        match nearest(name, names.iter().map(String::as_str)) {
            Some(near) => problem.hint(format!("did you mean `{near}`?")),
            None if (1..=12).contains(&names.len()) => problem.hint(format!("it has {}", names.join(", "))),
            None => problem,
        }
    }
}

impl FromIterator<Turn> for Path {
    fn from_iter<T: IntoIterator<Item = Turn>>(turns: T) -> Self {
        Self(turns.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = "world".to_owned();
        for turn in &self.0 {
            match turn {
                Turn::Key(key) => key.append_to(&mut text),
                Turn::Id(id) => text += &format!("[id={}]", id.to_value()),
            }
        }
        out.write_str(&text)
    }
}
