//! What a row of the inspector opens to: a table's entries, or what a closure has captured.

use gamehost_engine::base::problem::Result;
use gamehost_engine::value::{Arg, Closure, Code, Key, METATABLE_FIELD, Names, Shape, Table, Visitor};

#[derive(Clone, Copy)]
pub enum Contents<'a> {
    Table(&'a dyn Table, &'a Names),
    Closure(&'a dyn Closure, &'a Names),
}

impl<'a> Contents<'a> {
    /// Nothing for a table or a function that the world holds by its name.
    pub fn of(value: Arg<'a>, names: &'a Names) -> Option<Self> {
        match value {
            Arg::Table(table) if table.identity().and_then(|address| names.table_name(address)).is_none() => {
                Some(Self::Table(table, names))
            }
            Arg::Closure(closure) if closure.code().and_then(|code| names.name(code)).is_none() => {
                Some(Self::Closure(closure, names))
            }
            _ => None,
        }
    }

    pub fn address(self) -> Option<usize> {
        match self {
            Self::Table(table, _) => table.identity(),
            Self::Closure(closure, _) if let Some(Code::Address(address)) = closure.code() => Some(address),
            Self::Closure(..) => None,
        }
    }

    pub fn visit(self, each: &mut Visitor<'_>) -> Result<()> {
        match self {
            Self::Table(table, _) => table.visit(each),
            Self::Closure(closure, names) => closure.visit(names, each),
        }
    }

    pub fn count(self) -> usize {
        if let Self::Table(table, _) = self { table.count() } else { self.keys().len() }
    }

    /// 0 unless it is a list.
    pub fn items(self) -> usize {
        let Self::Table(table, _) = self else { return 0 };
        let has_item = |index: usize| {
            let mut is_there = false;
            table.with_field(&Key::Int(index as i64), &mut |_| is_there = true);
            is_there
        };
        match (table.shape(), table.count()) {
            (Shape::Either, count) if has_item(1) && has_item(count) && !has_item(count + 1) => count,
            (Shape::List, count) => count,
            _ => 0,
        }
    }

    /// Sorted. An entry whose key is no string or whole number is two rows, such as `@key 1` and `@value 1`.
    pub fn keys(self) -> Vec<Key> {
        let (mut keys, mut others) = (Vec::new(), 0);
        let _ = self.visit(&mut |key, _| {
            match Key::read(key) {
                Ok(key) => keys.push(key),
                Err(_) => others += 1,
            }
            Ok(())
        });
        keys.sort();
        keys.extend(
            (1..=others)
                .flat_map(|number| ["@key", "@value"].map(|side| format!("{side} {number}").as_str().into())),
        );
        keys
    }

    /// The key of its metatable, if a handler made that.
    pub fn own_metatable(self) -> Option<Key> {
        let Self::Table(table, names) = self else { return None };
        names.name(table.metatable()?).is_none().then(|| METATABLE_FIELD.into())
    }

    /// Calls `reader` with what is under one of those keys.
    pub fn with_field(self, key: &Key, reader: &mut dyn FnMut(Arg<'_>)) {
        let name = if let Key::Text(name) = key { name } else { "" };
        let other = name.split_once(' ').filter(|(side, _)| ["@key", "@value"].contains(side));
        let other = other.and_then(|(side, number)| Some((side == "@key", number.parse::<usize>().ok()?)));
        match self {
            Self::Table(table, _) if name == METATABLE_FIELD && self.own_metatable().is_some() => {
                table.with_metatable(reader)
            }
            Self::Table(table, _) if other.is_none() => table.with_field(key, reader),
            _ => {
                let mut others = 0;
                let _ = self.visit(&mut |own, value| {
                    others += usize::from(Key::read(own).is_err());
                    match (Key::read(own), other) {
                        (Ok(own), _) if own == *key => reader(value),
                        (Err(_), Some((is_key, number))) if number == others => {
                            reader(if is_key { own } else { value })
                        }
                        _ => {}
                    }
                    Ok(())
                });
            }
        }
    }

    /// Its name as a constant, its class, its function, or its kind and size.
    pub fn summary(self) -> String {
        match self {
            Self::Table(table, names) => {
                let name = |code| names.name(code).map(|name| name.to_string());
                let kind = if self.items() > 0 || (table.count() == 0 && table.shape() != Shape::Map) {
                    "list"
                } else {
                    "map"
                };
                let named = table
                    .identity()
                    .map(Code::Address)
                    .and_then(name)
                    .or_else(|| table.metatable().and_then(name));
                named.unwrap_or_else(|| format!("{kind} of {}", table.count()))
            }
            Self::Closure(closure, names) => {
                let place = closure.site(names).map_or("load", |site| &site.name);
                format!("closure {}", place.rsplit(':').next().unwrap_or(place))
            }
        }
    }
}
