//! A graph as a tree, for printing, comparing and searching.
//!
//! An object that leads to no cycle, and is no deeper than a tree may be, is shown in full wherever it is held. Any other
//! is shown once, at the end of the shortest way to it, and elsewhere as `{"@same": PATH}`. So the tree's size follows
//! the graph's, and two graphs of one shape give one tree.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Form, Graph, Item, Object};
use crate::base::limits::WORLD_DEPTH;
use crate::base::sort;
use crate::value::{Key, Map, Value};

const SAME_FIELD: &str = "@same";
/// A closure's function. Its other fields are what it captured.
pub const CLOSURE_FIELD: &str = "@closure";
/// One that a handler made.
pub const METATABLE_FIELD: &str = "@metatable";
/// A list of a key and a value, for each key that is no string or whole number.
const PAIRS_FIELD: &str = "@pairs";
/// Of the root: a list in which what lies deeper than `DEEPEST` goes on.
const DEEP_FIELD: &str = "@deep";

/// Readers of JSON have limits of their own, and a path is as long as this.
const DEEPEST: usize = 32;

pub fn is_added_field(name: &str) -> bool {
    [METATABLE_FIELD, PAIRS_FIELD, DEEP_FIELD].contains(&name)
}

pub struct Shown {
    pub value: Value,
    /// What each `@same` stands for, by its address.
    pub targets: FxHashMap<usize, Value>,
}

/// Where an object holds an item.
#[derive(Clone, PartialEq)]
enum Turn {
    Field(Key),
    /// A place in `@pairs`, and 0 for the key or 1 for the value.
    Pair(usize, usize),
    Metatable,
    Deep(usize),
}

struct Home {
    holder: usize,
    turn: Turn,
    depth: usize,
}

struct Shower<'a> {
    objects: &'a [Object],
    root: &'a str,
    /// Of those that are shown in full everywhere.
    trees: Vec<Option<(Value, usize)>>,
    /// The others, in the order in which they were given a home.
    placed: Vec<usize>,
    /// Each one's place in that, and its home, which the root does not have.
    homes: FxHashMap<usize, (usize, Option<Home>)>,
    deep: Vec<usize>,
    /// Those of an object's entries that go in `@pairs`, in order.
    pairs: FxHashMap<usize, Vec<usize>>,
    links: FxHashMap<usize, Value>,
    finished: FxHashMap<usize, Value>,
}

impl Graph {
    /// `root` is what paths call it.
    pub fn show(&self, root: &str) -> Shown {
        let mut shower = Shower::new(&self.objects, root);
        match shower.trees[0].take() {
            Some((value, _)) => Shown { value, targets: FxHashMap::default() },
            None => {
                shower.place_all();
                shower.finish()
            }
        }
    }

    pub fn shown(&self) -> &Value {
        self.shown.get_or_init(|| self.show("value").value)
    }

    pub(super) fn as_tree(&self) -> Option<Value> {
        let is_plain = |object: &Object| {
            object.is_table()
                && object.name.is_none()
                && object.metatable.as_ref().and_then(Item::object).is_none()
                && object.entries.iter().all(|(key, _)| key.key().is_some())
        };
        let shower = self.objects.iter().all(is_plain).then(|| Shower::new(&self.objects, ""))?;
        shower.trees.into_iter().next()?.map(|(tree, _)| tree)
    }
}

impl<'a> Shower<'a> {
    fn new(objects: &'a [Object], root: &'a str) -> Self {
        let (placed, homes, deep, pairs, links, finished) = Default::default();
        let trees = vec![None; objects.len()];
        let mut shower = Self { objects, root, trees, placed, homes, deep, pairs, links, finished };
        shower.find_trees();
        shower
    }

    /// A variable is shown as what it holds.
    fn resolved(&self, item: &'a Item) -> &'a Item {
        static NIL: Item = Item::Value(Value::Nil);
        let variable =
            |item: &Item| Some(&self.objects[item.object()?]).filter(|held| held.form == Form::Variable);
        match variable(item).map(|variable| variable.entries.first()) {
            None => item,
            Some(Some((_, held))) if variable(held).is_none() => held,
            Some(_) => &NIL,
        }
    }

    fn parts(&self, number: usize) -> Vec<usize> {
        let object = &self.objects[number];
        let items = object.entries.iter().flat_map(|(key, item)| [key, item]).chain(&object.metatable);
        items.filter_map(|item| self.resolved(item).object()).collect()
    }

    /// Depth first, so that an object's parts are settled before it, unless it is in a cycle with them.
    fn find_trees(&mut self) {
        let (mut is_met, mut open) = (vec![false; self.objects.len()], vec![(0, self.parts(0), 0)]);
        is_met[0] = true;
        while let Some((number, parts, next)) = open.last_mut() {
            if let Some(&part) = parts.get(*next) {
                *next += 1;
                if !std::mem::replace(&mut is_met[part], true) {
                    open.push((part, self.parts(part), 0));
                }
                continue;
            }
            let number = *number;
            let height = |tallest: usize, part: &usize| Some(tallest.max(self.trees[*part].as_ref()?.1));
            if let Some(tallest) = parts.iter().try_fold(0, height).filter(|tallest| *tallest < WORLD_DEPTH) {
                let levels = if self.sort_pairs(number).is_empty() { 1 } else { 3 };
                self.trees[number] = Some((self.value_of(number), tallest + levels));
            }
            open.pop();
        }
    }

    /// By where each key is shown, or else by its own plain fields, so that the order of adding them does not matter.
    fn sort_pairs(&mut self, number: usize) -> Vec<usize> {
        let entries = &self.objects[number].entries;
        let rank = |item: &'a Item| match self.resolved(item) {
            Item::Value(value) => (0, value.to_json()),
            Item::Object(held) if let Some((place, _)) = self.homes.get(held) => (1 + place, String::new()),
            Item::Object(held) => {
                let mut text = String::new();
                for entry in self.objects[*held].entries.iter().take(32) {
                    if let (Item::Value(key), Item::Value(value)) = entry {
                        let _ = write!(text, "{}{}", key.brief(), value.brief());
                    }
                }
                (usize::MAX, text)
            }
        };
        let pairs = entries.iter().enumerate().filter(|(_, (key, _))| key.key().is_none());
        let mut ranked: Vec<_> = pairs.map(|(place, (key, item))| (rank(key), rank(item), place)).collect();
        sort::by(&mut ranked, Ord::cmp);
        let places: Vec<_> = ranked.into_iter().map(|(.., place)| place).collect();
        if !places.is_empty() {
            self.pairs.insert(number, places.clone());
        }
        places
    }

    /// Breadth first. A way through `@pairs` is taken only when there is no other.
    fn place_all(&mut self) {
        self.placed.push(0);
        self.homes.insert(0, (0, None));
        let (mut with_fields, mut with_pairs) = (0, 0);
        while with_pairs < self.placed.len() {
            if let Some(&holder) = self.placed.get(with_fields) {
                with_fields += 1;
                let object = &self.objects[holder];
                for (key, item) in &object.entries {
                    if let Some(key) = key.key() {
                        self.place(item, holder, Turn::Field(key));
                    }
                }
                object.metatable.iter().for_each(|item| self.place(item, holder, Turn::Metatable));
                continue;
            }
            let holder = self.placed[with_pairs];
            with_pairs += 1;
            for (place, entry) in self.sort_pairs(holder).into_iter().enumerate() {
                let (key, item) = &self.objects[holder].entries[entry];
                self.place(key, holder, Turn::Pair(place, 0));
                self.place(item, holder, Turn::Pair(place, 1));
            }
        }
    }

    fn place(&mut self, item: &'a Item, holder: usize, turn: Turn) {
        let Some(number) = self.resolved(item).object() else { return };
        if self.trees[number].is_some() || self.homes.contains_key(&number) {
            return;
        }
        let above = self.homes[&holder].1.as_ref().map_or(0, |home| home.depth);
        let mut home =
            Home { holder, depth: above + if matches!(turn, Turn::Pair(..)) { 3 } else { 1 }, turn };
        if home.depth > DEEPEST {
            home = Home { holder: 0, turn: Turn::Deep(self.deep.len()), depth: 2 };
            self.deep.push(number);
        }
        self.homes.insert(number, (self.placed.len(), Some(home)));
        self.placed.push(number);
    }

    fn finish(mut self) -> Shown {
        for number in self.placed.clone().into_iter().rev() {
            let value = self.value_of(number);
            self.finished.insert(number, value);
        }
        let target =
            |(number, link): (&usize, &Value)| Some((link.address()?, self.finished[number].clone()));
        Shown { targets: self.links.iter().filter_map(target).collect(), value: self.finished[&0].clone() }
    }

    fn value_of(&mut self, number: usize) -> Value {
        let object = &self.objects[number];
        let mut map = Map { array_part: object.array_part, ..Map::default() };
        let mut fields = Vec::with_capacity(object.entries.len());
        for (key, item) in &object.entries {
            if let Some(key) = key.key() {
                fields.push((key.clone(), self.item(item, number, Turn::Field(key))));
            }
        }
        let plain = fields.len();
        if let Some(places) = self.pairs.remove(&number) {
            let pair = |(place, entry): (usize, usize)| {
                let (key, item) = &object.entries[entry];
                Value::list([
                    self.item(key, number, Turn::Pair(place, 0)),
                    self.item(item, number, Turn::Pair(place, 1)),
                ])
            };
            fields.push((PAIRS_FIELD.into(), Value::list(places.into_iter().enumerate().map(pair))));
        }
        match &object.metatable {
            Some(Item::Value(class)) => map.class = class.code_name().cloned(),
            Some(own) => fields.push((METATABLE_FIELD.into(), self.item(own, number, Turn::Metatable))),
            None => {}
        }
        if number == 0 && !self.deep.is_empty() {
            fields.push((
                DEEP_FIELD.into(),
                Value::list(self.deep.iter().map(|deep| self.finished[deep].clone())),
            ));
        }
        match object.form {
            Form::List if fields.len() == plain => {
                return Value::list(fields.into_iter().map(|(_, item)| item));
            }
            Form::Closure(clues) => (map.class, map.closure) = (object.name.clone(), Some(clues)),
            _ => {}
        }
        Value::Map(Arc::new(Map { fields: fields.into_iter().collect(), ..map }))
    }

    fn item(&mut self, item: &'a Item, holder: usize, turn: Turn) -> Value {
        let number = match self.resolved(item) {
            Item::Value(value) => return value.clone(),
            Item::Object(number) => *number,
        };
        if let Some((tree, _)) = &self.trees[number] {
            return tree.clone();
        }
        if self.homes[&number].1.as_ref().is_some_and(|home| home.holder == holder && home.turn == turn) {
            return self.finished[&number].clone();
        }
        if !self.links.contains_key(&number) {
            self.links.insert(number, Value::map([(SAME_FIELD, self.path(number).into())]));
        }
        self.links[&number].clone()
    }

    fn path(&self, number: usize) -> String {
        let Some(Home { holder, turn, .. }) = &self.homes[&number].1 else { return self.root.to_owned() };
        let (mut path, index) = (self.path(*holder), |place: usize| Key::Int(place as i64 + 1));
        let keys = match turn {
            Turn::Field(key) => vec![key.clone()],
            Turn::Pair(place, side) => vec![PAIRS_FIELD.into(), index(*place), index(*side)],
            Turn::Metatable => vec![METATABLE_FIELD.into()],
            Turn::Deep(place) => vec![DEEP_FIELD.into(), index(*place)],
        };
        keys.iter().for_each(|key| key.append_to(&mut path));
        path
    }
}
