//! One item of a menu, read from a script's data.

use std::sync::Arc;

use super::theme::Picture;
use crate::assets::Assets;
use crate::base::color::Color;
use crate::base::limits::{self, FIELD_LENGTH, MENU_DEPTH, MENU_ITEMS, TEXT_BYTES, TEXT_SIZE};
use crate::base::math::{Vec2, vec2};
use crate::base::problem::{Problem, Result, nearest};
use crate::draw::Align;
use crate::value::{Arg, Shape, Value};

/// Each kind, with the fields that it takes besides `COMMON`. An item is the first kind that it has as a field.
pub const KINDS: [(&str, &[&str]); 11] = [
    ("button", &["value", "detail", "image", "frame", "frame_size"]),
    ("toggle", &["value"]),
    ("slider", &["value", "min", "max", "step"]),
    ("choice", &["value", "options"]),
    ("field", &["value", "max_length", "placeholder", "submit"]),
    ("binding", &["action"]),
    ("label", &["detail", "size", "color", "align"]),
    ("image", &["frame", "frame_size"]),
    ("row", &["items"]),
    ("column", &["items"]),
    ("grid", &["items", "columns"]),
];
pub const COMMON: [&str; 4] = ["id", "disabled", "width", "height"];
const USUAL_FIELD_LENGTH: usize = 32;

#[derive(Clone)]
pub struct Item {
    /// A string or an integer. It is the text, unless one is given.
    pub id: Value,
    pub text: Arc<str>,
    /// Shown at its right-hand end.
    pub detail: Option<Arc<str>>,
    pub kind: Kind,
    pub is_disabled: bool,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

#[derive(Clone)]
pub enum Kind {
    Button {
        value: Value,
        icon: Option<Box<Picture>>,
    },
    Toggle(bool),
    Slider(Slider),
    Choice {
        options: Vec<Value>,
        chosen: usize,
    },
    Field {
        value: Arc<str>,
        max_length: usize,
        placeholder: Arc<str>,
        submit: Option<Value>,
    },
    /// With its action.
    Binding(Arc<str>),
    Label {
        size: Option<f64>,
        color: Option<Color>,
        align: Align,
    },
    Image(Box<Picture>),
    /// A column is a grid with one column, and a row has as many as it has items.
    Grid {
        items: Vec<Item>,
        columns: usize,
    },
}

#[derive(Clone, Copy)]
pub struct Slider {
    pub value: f64,
    pub min: f64,
    pub max: f64,
    pub step: f64,
    /// Rhai tells 3 from 3.0.
    pub is_integer: bool,
}

impl Slider {
    /// At the step that is nearest to `value`, without the noise of adding tenths. `max` is always one.
    pub fn at(self, value: f64) -> Self {
        let stepped = self.min + ((value - self.min) / self.step).round() * self.step;
        let tidy = match self.step.fract() == 0.0 {
            _ if stepped.abs() < self.step * 1e-9 => 0.0,
            true => stepped,
            false => format!("{stepped:.12e}").parse().unwrap_or(stepped),
        };
        Self { value: if value >= self.max { self.max } else { tidy.clamp(self.min, self.max) }, ..self }
    }

    /// One step up or down, also from between two.
    pub fn nudged(self, way: f64) -> Self {
        let steps = (self.value.clamp(self.min, self.max) - self.min) / self.step;
        let next = if way > 0.0 { (steps + 1e-6).floor() + 1.0 } else { (steps - 1e-6).ceil() - 1.0 };
        self.at(self.min + next * self.step)
    }

    pub fn share(self) -> f64 {
        if self.max > self.min {
            ((self.value - self.min) / (self.max - self.min)).clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    pub fn result(self) -> Value {
        if self.is_integer { Value::Int(self.value as i64) } else { self.value.into() }
    }

    pub fn text(self) -> String {
        if (self.min, self.max) == (0.0, 1.0) && self.step < 1.0 {
            return format!("{}%", (self.value * 100.0).round());
        }
        ((self.value * 1000.0).round() / 1000.0 + 0.0).to_string()
    }
}

impl Item {
    pub fn new(id: &str, text: &str, kind: Kind) -> Self {
        Self {
            id: id.into(),
            text: text.into(),
            detail: None,
            kind,
            is_disabled: false,
            width: None,
            height: None,
        }
    }

    pub fn button(id: &str, text: &str) -> Self {
        Self::new(id, text, Kind::Button { value: true.into(), icon: None })
    }

    pub fn label(text: &str) -> Self {
        Self::new("", text, Kind::Label { size: None, color: None, align: Align::Center })
    }

    pub fn row(items: Vec<Self>) -> Self {
        Self::new("", "", Kind::Grid { columns: items.len().max(1), items })
    }

    /// What tells apart buttons that share an id.
    pub fn variant(&self) -> u64 {
        match &self.kind {
            Kind::Button { value, .. } if !matches!(value, Value::Bool(true)) => value.fingerprint(),
            _ => 0,
        }
    }

    /// Whether it can have the focus.
    pub fn is_usable(&self) -> bool {
        !self.is_disabled && !matches!(self.kind, Kind::Label { .. } | Kind::Image(_) | Kind::Grid { .. })
    }

    /// Calls `each` for it, or for all that it holds.
    pub fn visit<'a>(&'a self, each: &mut dyn FnMut(&'a Self)) {
        match &self.kind {
            Kind::Grid { items, .. } => items.iter().for_each(|item| item.visit(each)),
            _ => each(self),
        }
    }

    fn disable(&mut self) {
        self.is_disabled = true;
        if let Kind::Grid { items, .. } = &mut self.kind {
            items.iter_mut().for_each(Self::disable);
        }
    }
}

/// A string as it is, and a number as a person would write it.
pub fn shown(value: &Value) -> Arc<str> {
    match value {
        Value::Text(text) => text.clone(),
        Value::Int(number) => number.to_string().into(),
        Value::Float(number) => (number + 0.0).to_string().into(),
        other => other.to_json().into(),
    }
}

fn word(arg: Arg<'_>) -> Result<Value> {
    match arg {
        Arg::Text(text) => limits::check_count("the text's length in bytes", text.len() as u64, TEXT_BYTES)
            .and(Ok(text.into())),
        Arg::Int(_) | Arg::Float(_) | Arg::Number(_) => arg.number().and(Value::read(arg, "it")),
        _ => Err(arg.mismatch("a string or a number")),
    }
}

pub fn read_text(arg: Arg<'_>) -> Result<Arc<str>> {
    word(arg).map(|word| if let Value::Text(text) = word { text } else { shown(&word) })
}

pub fn read_length(arg: Arg<'_>) -> Result<f64> {
    arg.between(1.0, 1e6)
}

pub fn read_id(arg: Arg<'_>) -> Result<Value> {
    match arg {
        Arg::Text(_) => word(arg),
        _ => arg.integer().map(Value::Int).map_err(|_| arg.mismatch("a string or a whole number")),
    }
}

/// Counts as it goes, since a Lua list can hold itself.
pub struct Reader<'a> {
    assets: &'a Assets,
    count: usize,
    depth: usize,
}

/// Those of an item that only its kind gives a meaning to.
#[derive(Default)]
struct Fields {
    value: Value,
    numbers: [Option<f64>; 3],
    options: Option<Vec<Value>>,
    items: Option<Vec<Item>>,
    /// `max_length` or `columns`.
    count: Option<usize>,
    /// `placeholder` or `action`.
    name: Option<Arc<str>>,
    submit: Option<Value>,
    size: Option<f64>,
    color: Option<Color>,
    align: Option<Align>,
    image: Option<String>,
    frame: f64,
    frame_size: Option<Vec2>,
}

impl<'a> Reader<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self { assets, count: 0, depth: 0 }
    }

    /// `false` and nothing are passed over, as `has_save and item` gives them.
    pub fn items(&mut self, list: Arg<'_>) -> Result<Vec<Item>> {
        self.depth += 1;
        limits::check_count("the depth of rows, columns and grids", self.depth as u64, MENU_DEPTH)?;
        let length = if let Arg::Table(list) = list { list.length() } else { 0 };
        let mut items = Vec::with_capacity(length.min(MENU_ITEMS.saturating_sub(self.count)));
        list.each_item(|item| {
            self.count += 1;
            limits::check_count("the number of items", self.count as u64, MENU_ITEMS)?;
            match item {
                Arg::Nil | Arg::Bool(false) => {}
                Arg::Table(table) if table.shape() != Shape::List => items.push(self.item(item)?),
                _ => {
                    return Err(item
                        .mismatch("a map")
                        .hint("write an item as in `{ id = \"play\", button = \"Play\" }`"));
                }
            }
            Ok(())
        })?;
        self.depth -= 1;
        Ok(items)
    }

    fn item(&mut self, map: Arg<'_>) -> Result<Item> {
        const ALIGNS: [(&str, Align); 3] =
            [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];
        let (kind, own) = kind_of(map)?;
        let (mut id, mut text, mut detail, mut width, mut height) = (None, None, None, None, None);
        let (mut is_disabled, mut fields) = (false, Fields::default());
        let is_group = own.contains(&"items");
        let mut read = |name: &str, value: Arg<'_>| -> Result<()> {
            match name {
                "id" => id = Some(read_id(value)?),
                "disabled" => is_disabled = value.boolean()?,
                "width" => width = Some(read_length(value)?),
                "height" => height = Some(read_length(value)?),
                "detail" => detail = Some(read_text(value)?),
                "value" => fields.value = Value::read(value, "it")?,
                "min" => fields.numbers[0] = Some(value.between(-1e15, 1e15)?),
                "max" => fields.numbers[1] = Some(value.between(-1e15, 1e15)?),
                "step" => fields.numbers[2] = Some(value.positive()?),
                "options" => fields.options = Some(self.options(value)?),
                "max_length" => fields.count = Some(value.integer_between(1, FIELD_LENGTH as i64)? as usize),
                "placeholder" | "action" => fields.name = Some(read_text(value)?),
                "submit" => fields.submit = Some(read_id(value)?),
                "size" => fields.size = Some(value.between(1.0, TEXT_SIZE.into())?),
                "color" => fields.color = Some(value.color()?),
                "align" => fields.align = Some(value.choice("alignment", &ALIGNS)?),
                "image" => fields.image = Some(value.text()?.to_owned()),
                "frame" => fields.frame = value.number()?,
                "frame_size" => fields.frame_size = Some(frame_size(value)?),
                "items" => fields.items = Some(self.items(value)?),
                "row" | "column" | "grid" if matches!(value, Arg::Table(_)) => {
                    fields.items = Some(self.items(value)?)
                }
                "grid" | "columns" if !matches!(value, Arg::Bool(_) | Arg::Text(_)) || name == "columns" => {
                    fields.count = Some(value.integer_between(1, MENU_ITEMS as i64)? as usize)
                }
                _ if is_group => {}
                _ => text = Some(read_text(value)?),
            }
            Ok(())
        };
        // As `each_option`, whose list and words would be made for each item in each frame.
        map.each_field(|name, value| match value {
            _ if name != kind && !own.contains(&name) && !COMMON.contains(&name) => {
                Err(Problem::unknown(&format!("field of a {kind}"), name, [&[kind], own, &COMMON].concat()))
            }
            Arg::Nil => Ok(()),
            _ => read(name, value).map_err(|problem| problem.within(format_args!("`{name}`"))),
        })?;
        let (kind, text) = (self.kind(kind, fields)?, text.unwrap_or_default());
        let id = id.unwrap_or_else(|| match &kind {
            Kind::Binding(action) => Value::Text(action.clone()),
            _ => Value::Text(text.clone()),
        });
        let mut item = Item { id, text, detail, kind, is_disabled, width, height };
        if is_disabled {
            item.disable();
        }
        Ok(item)
    }

    fn options(&mut self, list: Arg<'_>) -> Result<Vec<Value>> {
        let options = list.items(word)?;
        self.count += options.len();
        limits::check_count("the number of items and options", self.count as u64, MENU_ITEMS).and(Ok(options))
    }

    fn kind(&self, kind: &str, fields: Fields) -> Result<Kind> {
        let needs = |field: &str, example: &str| {
            Problem::new(format!("a {kind} needs `{field}`"))
                .hint(format!("add it, as in `{field} = {example}`"))
        };
        let within = |problem: Problem| problem.within("`value`");
        let picture =
            |path: &String| Picture::load(self.assets, path, fields.frame, fields.frame_size).map(Box::new);
        let (icon, value) = (fields.image.as_ref().map(picture).transpose()?, fields.value);
        Ok(match kind {
            "button" => {
                Kind::Button { value: if matches!(value, Value::Nil) { true.into() } else { value }, icon }
            }
            "toggle" => {
                Kind::Toggle(!matches!(value, Value::Nil) && value.as_arg().boolean().map_err(within)?)
            }
            "slider" if matches!(value, Value::Nil) => return Err(needs("value", "world.speed")),
            "slider" => Kind::Slider(slider(&value, fields.numbers)?),
            "choice" => {
                let options = fields.options.ok_or_else(|| needs("options", "{ \"Easy\", \"Hard\" }"))?;
                if options.is_empty() {
                    return Err(Problem::new("a choice's `options` are empty")
                        .hint("leave the item out until there is something to choose"));
                }
                choice(options, &value).map_err(within)?
            }
            "field" => Kind::Field {
                value: if matches!(value, Value::Nil) {
                    "".into()
                } else {
                    read_text(value.as_arg()).map_err(within)?
                },
                max_length: fields.count.unwrap_or(USUAL_FIELD_LENGTH),
                placeholder: fields.name.unwrap_or_else(|| "".into()),
                submit: fields.submit,
            },
            "binding" => Kind::Binding(fields.name.ok_or_else(|| needs("action", "\"jump\""))?),
            "label" => Kind::Label {
                size: fields.size,
                color: fields.color,
                align: fields.align.unwrap_or(Align::Center),
            },
            "image" => Kind::Image(icon.ok_or_else(|| needs("image", "\"logo.png\""))?),
            _ => {
                let items = fields.items.ok_or_else(|| needs("items", "{ ... }"))?;
                let columns = match kind {
                    "row" => items.len(),
                    "column" => 1,
                    _ => fields.count.unwrap_or_else(|| (items.len() as f64).sqrt().ceil() as usize),
                };
                Kind::Grid { items, columns: columns.max(1) }
            }
        })
    }
}

fn kind_of(map: Arg<'_>) -> Result<(&'static str, &'static [&'static str])> {
    let mut first = KINDS.len();
    map.each_field(|name, value| {
        let place = KINDS.iter().position(|(kind, _)| *kind == name).filter(|_| !value.is_nil());
        first = first.min(place.unwrap_or(first));
        Ok(())
    })?;
    if let Some(kind) = KINDS.get(first) {
        return Ok(*kind);
    }
    let (kinds, mut stray) = (KINDS.map(|(kind, _)| kind), None);
    map.each_field(|name, _| {
        let near = nearest(name, kinds).filter(|near| *near != name && !COMMON.contains(&name));
        stray = stray.take().or(near.map(|near| format!("did you mean `{near}`, for `{name}`?")));
        Ok(())
    })?;
    let all = || format!("give it one of {}, with its text", kinds.join(", "));
    Err(Problem::new("this item does not say what it is").hint(stray.unwrap_or_else(all)))
}

fn frame_size(arg: Arg<'_>) -> Result<Vec2> {
    if matches!(arg, Arg::Vec2(_) | Arg::Table(_)) {
        arg.point()
    } else {
        arg.single().map(|side| vec2(side, side))
    }
}

fn slider(value: &Value, [min, max, step]: [Option<f64>; 3]) -> Result<Slider> {
    let has_both = min.is_some() && max.is_some();
    let (min, max) = (min.unwrap_or(0.0), max.unwrap_or(1.0));
    if max < min || (max == min && !has_both) {
        return Err(Problem::new(format!(
            "a slider's `max` must be above its `min`, but they are {max} and {min}"
        ))
        .hint("give both, as in `min = 1, max = 9`"));
    }
    let (range, is_whole) = (max - min, min.fract() == 0.0 && max.fract() == 0.0);
    let step =
        step.unwrap_or(if is_whole && range != 1.0 { (range / 20.0).round().max(1.0) } else { range / 10.0 });
    let is_integer = matches!(value, Value::Int(_)) && is_whole && step.fract() == 0.0;
    let value = value.as_arg().number().map_err(|problem| problem.within("`value`"))?;
    Ok(Slider {
        value,
        min,
        max,
        step: if range > 0.0 { step.clamp(range * 1e-9, range) } else { 1.0 },
        is_integer,
    })
}

fn choice(options: Vec<Value>, value: &Value) -> Result<Kind> {
    let chosen =
        if matches!(value, Value::Nil) { Some(0) } else { options.iter().position(|option| option == value) };
    match chosen {
        Some(chosen) => Ok(Kind::Choice { options, chosen }),
        None => Err(value
            .as_arg()
            .mismatch("one of the `options`")
            .hint(format!("give the option itself, such as {}", options[0].brief()))),
    }
}
