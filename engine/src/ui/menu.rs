//! A whole menu, read from a script's data.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::item::{Item, Kind, Reader, read_id, read_length, read_text, shown};
use super::theme::Theme;
use crate::assets::Assets;
use crate::base::problem::{Problem, Result, quoted};
use crate::sim::input::Actions;
use crate::value::{Arg, Value};

#[derive(Clone)]
pub struct Menu<'a> {
    pub id: Arc<str>,
    pub title: Option<Arc<str>>,
    /// Of its top-left. Without one it is centred.
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub width: Option<f64>,
    /// The most that it may have, before it scrolls.
    pub height: Option<f64>,
    /// The id that Escape and B give.
    pub back: Option<Value>,
    /// Whether a binding takes only an input that can change places with one that its action has.
    pub only_swaps: bool,
    pub items: Vec<Item>,
    pub theme: Cow<'a, Theme>,
}

pub const MENU_FIELDS: [&str; 9] = ["id", "items", "title", "x", "y", "width", "height", "back", "theme"];

impl<'a> Menu<'a> {
    pub fn new(id: &str, theme: &'a Theme, items: Vec<Item>) -> Self {
        let (title, x, y, width, height, back, only_swaps) = Default::default();
        Self {
            id: id.into(),
            title,
            x,
            y,
            width,
            height,
            back,
            only_swaps,
            items,
            theme: Cow::Borrowed(theme),
        }
    }

    /// `actions` are those that a binding may name.
    pub fn read(map: Arg<'_>, theme: &'a Theme, assets: &Assets, actions: &Actions) -> Result<Self> {
        const EXAMPLE: &str = "write a menu as in `{ id = \"title\", items = { { button = \"Play\" } } }`";
        let (mut menu, mut id, mut items) = (Self::new("", theme, Vec::new()), None, None);
        if !matches!(map, Arg::Table(_)) {
            return Err(map.mismatch("a menu").hint(EXAMPLE));
        }
        let read = map.each_option("field of a menu", &MENU_FIELDS, |name, value| {
            match name {
                "id" => id = Some(shown(&read_id(value)?)),
                "items" => items = Some(Self::read_items(value, assets, actions)?),
                "title" => menu.title = Some(read_text(value)?),
                "x" => menu.x = Some(value.between(-1e6, 1e6)?),
                "y" => menu.y = Some(value.between(-1e6, 1e6)?),
                "width" => menu.width = Some(read_length(value)?),
                "height" => menu.height = Some(read_length(value)?),
                "back" => menu.back = Some(read_id(value)?),
                _ => menu.theme.to_mut().apply(value, assets)?,
            }
            Ok(())
        });
        read.map_err(|problem| problem.or_hint(EXAMPLE))?;
        let needs = |field: &str| Problem::new(format!("a menu needs `{field}`")).hint(EXAMPLE);
        Ok(Self { id: id.ok_or_else(|| needs("id"))?, items: items.ok_or_else(|| needs("items"))?, ..menu })
    }

    pub fn read_items(list: Arg<'_>, assets: &Assets, actions: &Actions) -> Result<Vec<Item>> {
        let items = Reader::new(assets).items(list)?;
        let mut seen = FxHashSet::with_capacity_and_hasher(items.len(), FxBuildHasher);
        for (place, top) in items.iter().enumerate() {
            let mut problem = None;
            top.visit(&mut |item| problem = problem.take().or_else(|| check(item, actions, &mut seen).err()));
            problem.map_or(Ok(()), |problem| {
                Err(problem.within(format_args!("the {} item", ordinal(place + 1))))
            })?;
        }
        Ok(items)
    }
}

/// Lua and Rhai number their lists differently.
fn ordinal(number: usize) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{ending}")
}

/// An id, equal to those that are `shown` alike, as 1 and "1" are.
#[derive(PartialEq, Eq, Hash)]
enum Id<'a> {
    Number(i64),
    Text(&'a str),
}

impl<'a> Id<'a> {
    fn of(id: &'a Value) -> Self {
        if let Value::Int(number) = id {
            return Self::Number(*number);
        }
        let text = id.as_text().unwrap_or_default();
        text.parse()
            .ok()
            .filter(|number: &i64| number.to_string() == text)
            .map_or(Self::Text(text), Self::Number)
    }
}

/// Buttons may share an id if their values tell them apart.
fn check<'a>(item: &'a Item, actions: &Actions, seen: &mut FxHashSet<(Id<'a>, u64)>) -> Result<()> {
    if let Kind::Binding(action) = &item.kind
        && !actions.contains_key(action)
    {
        return Err(Problem::unknown("action", action, actions.keys())
            .or_hint("give it its default inputs in `config.actions`"));
    }
    if item.is_usable() && !seen.insert((Id::of(&item.id), item.variant())) {
        return Err(Problem::new(format!("another item has the id {}", quoted(&shown(&item.id))))
            .hint("give each its own `id`, or give buttons each their own `value`"));
    }
    Ok(())
}
