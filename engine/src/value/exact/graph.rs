//! A graph in saves and replays. `docs/formats.md` describes it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use super::{decode_alone, encode_alone};
use crate::value::{ArrayPart, Clues, Form, Graph, Item, Object, Value};

/// It has exactly one of `list`, `pairs` and `variable`, unless it is a closure, which has `pairs` too.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closure: Option<Clues>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<Json>>,
    /// A key, its value, and so on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pairs: Option<Vec<Json>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variable: Option<[Json; 1]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metatable: Option<Json>,
    /// Its length and capacity.
    #[serde(skip_serializing_if = "Option::is_none")]
    array: Option<[u32; 2]>,
}

impl Graph {
    pub(super) fn encode(&self) -> Json {
        let encode = |item: &Item| match item {
            Item::Value(value) => encode_alone(value),
            Item::Object(number) => json!([number]),
        };
        let stored = |object: &Object| {
            let mut stored = Stored {
                name: object.name.clone(),
                metatable: object.metatable.as_ref().map(encode),
                array: object.array_part.map(|part| [part.length, part.capacity]),
                closure: if let Form::Closure(clues) = object.form { Some(clues) } else { None },
                ..Stored::default()
            };
            let mut values = object.entries.iter().map(|(_, item)| encode(item));
            match object.form {
                Form::List => stored.list = Some(values.collect()),
                Form::Variable => stored.variable = Some([values.next().unwrap_or_default()]),
                _ => {
                    stored.pairs =
                        Some(object.entries.iter().flat_map(|(key, item)| [key, item]).map(encode).collect())
                }
            }
            serde_json::to_value(stored).unwrap_or_default()
        };
        self.objects().iter().map(stored).collect()
    }

    /// Nothing if no script could have had it.
    pub(super) fn decode(json: &Json) -> Option<Self> {
        let all = json.as_array()?;
        let objects = all.iter().map(|json| decode_object(Stored::deserialize(json).ok()?, all.len()));
        let objects: Vec<_> = objects.collect::<Option<_>>()?;
        (objects.first()?.form != Form::Variable).then(|| Self::new(objects))
    }
}

fn decode_object(stored: Stored, count: usize) -> Option<Object> {
    let item = |json: &Json| match json.as_array().map(Vec::as_slice) {
        Some([number]) => {
            usize::try_from(number.as_u64()?).ok().filter(|number| *number < count).map(Item::Object)
        }
        Some(_) => None,
        None => decode_alone(json).map(Item::Value),
    };
    let entry = |pair: &[Json]| match (item(pair.first()?)?, item(pair.get(1)?)?) {
        (Item::Value(key), _) if matches!(key, Value::Nil) || key.find_nan("", 0).is_some() => None,
        entry => Some(entry),
    };
    let Stored { name, closure, list, pairs, variable, metatable, array } = stored;
    let (form, entries): (_, Option<Vec<_>>) = match (list, pairs, variable, closure) {
        (Some(items), None, None, None) if metatable.is_none() => (
            Form::List,
            (1..)
                .zip(&items)
                .map(|(index, json)| Some((Item::Value(Value::Int(index)), item(json)?)))
                .collect(),
        ),
        (None, Some(pairs), None, None) => (Form::Map, pairs.chunks(2).map(entry).collect()),
        (None, Some(pairs), None, Some(clues)) if name.is_some() => {
            (Form::Closure(clues), pairs.chunks(2).map(entry).collect())
        }
        (None, None, Some([held]), None) => {
            (Form::Variable, Some(vec![(Item::Value(Value::Nil), item(&held)?)]))
        }
        _ => return None,
    };
    let metatable = match metatable {
        Some(json) => Some(item(&json)?),
        None => None,
    };
    let array_part = array.map(|[length, capacity]| ArrayPart { length, capacity });
    let mut object = Object { form, name, entries: entries?, metatable, array_part };
    object.sort_entries();
    let is_repeated = |pair: &[(Item, Item)]| pair[0].0.key().is_some_and(|key| pair[1].0.key() == Some(key));
    (object.has_possible_array_part() && !object.entries.windows(2).any(is_repeated)).then_some(object)
}
