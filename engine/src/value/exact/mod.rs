//! The JSON that saves and replays store: every `Value` comes back exactly. `docs/formats.md` describes it,
//! and it cannot change without a new version of both formats.

mod graph;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Value as Json, json};

use super::{ArrayPart, Clues, Graph, Key, Map, Value};
use crate::base::limits::WORLD_DEPTH;
use crate::base::math::vec2;
use crate::base::sort;

/// A level of a world takes at most four levels of JSON, and the file around it a few more.
const JSON_DEPTH: usize = WORLD_DEPTH * 4 + 16;

/// Parses a file's JSON, which may nest deeper than `serde_json` allows by default.
pub fn parse<T: DeserializeOwned>(text: &[u8]) -> serde_json::Result<T> {
    if nesting(text) > JSON_DEPTH {
        return Err(serde_json::Error::custom("it is nested too deeply"));
    }
    let mut parser = serde_json::Deserializer::from_slice(text);
    parser.disable_recursion_limit();
    let parsed = T::deserialize(&mut parser)?;
    parser.end().map(|()| parsed)
}

fn nesting(text: &[u8]) -> usize {
    let (mut depth, mut deepest, mut in_string) = (0usize, 0, false);
    let mut bytes = text.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => drop(bytes.next()),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        encode_alone(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Json::deserialize(deserializer)?;
        let value = decode(&json, &mut Vec::new()).ok_or_else(|| D::Error::custom("a value is malformed"))?;
        // Shared tables let a small file describe a huge or very deep value.
        Value::read(value.as_arg(), "the value").map_err(|problem| D::Error::custom(problem.message))
    }
}

/// The first version of both formats that can hold `value`.
pub fn first_version(value: &Value) -> u64 {
    let mut version = 1;
    value.find("", 0, &mut |part| {
        version = version.max(match part {
            Value::Graph(_) => 3,
            Value::Map(map) if map.closure.is_some() => 3,
            Value::Map(map) if map.class.is_some() || map.array_part.is_some() => 2,
            Value::Code(_) => 2,
            _ => 1,
        });
        version == 3
    });
    version
}

/// Puts what it is shown as in place of each graph in stored state. So the state hashes the same whether it holds a
/// constant or a copy of one, and whatever was edited in its closures.
pub fn show_graphs(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(show_graphs),
        Json::Object(fields) => {
            if let Some(graph) = fields.get("graph").and_then(Graph::decode) {
                *json = encode_alone(graph.shown());
                return show_graphs(json);
            }
            if fields.contains_key("class") && (fields.contains_key("map") || fields.contains_key("pairs")) {
                fields.remove("closure");
            }
            fields.values_mut().for_each(show_graphs);
        }
        _ => {}
    }
}

fn encode_alone(value: &Value) -> Json {
    let mut encoder = Encoder::default();
    encoder.count(value);
    encoder.encode(value)
}

/// For what is no table.
fn decode_alone(json: &Json) -> Option<Value> {
    decode(json, &mut Vec::new()).filter(|value| value.address().is_none())
}

#[derive(Default)]
struct Encoder {
    uses: FxHashMap<usize, usize>,
    numbers: FxHashMap<usize, usize>,
}

impl Encoder {
    fn count(&mut self, value: &Value) {
        let Some(address) = value.address() else { return };
        let uses = self.uses.entry(address).or_default();
        *uses += 1;
        if *uses == 1 && !matches!(value, Value::Graph(_)) {
            for (_, item) in value.entries(0) {
                self.count(item);
            }
        }
    }

    fn encode(&mut self, value: &Value) -> Json {
        let Some(address) = value.address().filter(|address| self.uses[address] > 1) else {
            return self.encode_plain(value);
        };
        if let Some(number) = self.numbers.get(&address) {
            return json!({ "same": number });
        }
        let contents = self.encode_plain(value);
        self.numbers.insert(address, self.numbers.len());
        tagged("shared", contents)
    }

    fn encode_plain(&mut self, value: &Value) -> Json {
        let mut json = match value {
            Value::Code(name) => return json!({ "code": **name }),
            Value::Graph(graph) => return tagged("graph", graph.encode()),
            Value::Nil => Json::Null,
            Value::Bool(flag) => json!(flag),
            Value::Int(number) => json!(number),
            Value::Float(number) => encode_float(*number),
            Value::Text(text) => json!(**text),
            Value::Bytes(bytes) => json!({ "bytes": **bytes }),
            Value::Vec2(point) => {
                json!({ "vec2": [encode_float(point.x.into()), encode_float(point.y.into())] })
            }
            Value::List(items) => items.iter().map(|item| self.encode(item)).collect(),
            Value::Map(map)
                if map.array_part.is_none() && map.keys().all(|key| matches!(key, Key::Text(_))) =>
            {
                let fields = map.iter().map(|(key, item)| (key.to_string(), self.encode(item)));
                tagged("map", Json::Object(sort::tree(fields)))
            }
            Value::Map(map) => {
                let pair = |(key, item)| Json::Array(vec![encode_key(key), self.encode(item)]);
                let mut json = tagged("pairs", map.iter().map(pair).collect());
                if let Some(ArrayPart { length, capacity }) = map.array_part {
                    (json["length"], json["capacity"]) = (length.into(), capacity.into());
                }
                json
            }
        };
        if let Some(class) = value.code_name() {
            json["class"] = json!(**class);
        }
        if let Value::Map(map) = value
            && let Some(clues) = map.closure
        {
            json["closure"] = json!(clues);
        }
        json
    }
}

fn tagged(tag: &str, contents: Json) -> Json {
    Json::Object(sort::tree([(tag.to_owned(), contents)]))
}

fn encode_float(number: f64) -> Json {
    if number.is_finite() { json!(number) } else { json!({ "float": number.to_string() }) }
}

fn encode_key(key: &Key) -> Json {
    match key {
        Key::Int(number) => json!(number),
        Key::Text(text) => json!(**text),
        Key::Bytes(bytes) => json!({ "bytes": **bytes }),
    }
}

fn decode(json: &Json, shared: &mut Shared) -> Option<Value> {
    let (tag, contents) = match json {
        Json::Array(items) => return decode_all(items, shared).map(Value::list),
        Json::Object(fields) if fields.contains_key("map") || fields.contains_key("pairs") => {
            return decode_map(fields, shared).map(|map| Value::Map(Arc::new(map)));
        }
        Json::Object(fields) if fields.len() == 1 => fields.iter().next()?,
        Json::Object(_) => return None,
        scalar => return Some(Value::from_json(scalar)),
    };
    Some(match tag.as_str() {
        "float" => Value::Float(contents.as_str()?.parse().ok()?),
        "bytes" => Value::Bytes(Vec::<u8>::deserialize(contents).ok()?.into()),
        "vec2" => match decode_all(contents.as_array()?, shared)?.as_slice() {
            [x, y] => Value::Vec2(vec2(x.as_number()? as f32, y.as_number()? as f32)),
            _ => return None,
        },
        "code" => Value::Code(contents.as_str()?.into()),
        "graph" => Value::Graph(Arc::new(Graph::decode(contents)?)),
        "shared" => {
            let value = decode(contents, shared)?;
            let height = Some(height(contents, shared)).filter(|height| *height <= JSON_DEPTH)?;
            shared.push((value.clone(), height));
            value
        }
        "same" => shared.get(usize::try_from(contents.as_u64()?).ok()?)?.0.clone(),
        _ => return None,
    })
}

fn decode_map(fields: &serde_json::Map<String, Json>, shared: &mut Shared) -> Option<Map> {
    let class = match fields.get("class") {
        Some(name) => Some(name.as_str()?.into()),
        None => None,
    };
    let closure = match fields.get("closure").filter(|_| class.is_some()) {
        Some(clues) => Some(Clues::deserialize(clues).ok()?),
        None => None,
    };
    let others = fields.len() - usize::from(class.is_some()) - usize::from(closure.is_some());
    let map = match (fields.get("map"), others) {
        (Some(contents), 1) => {
            let field = |(key, item): (&String, _)| Some((key.as_str().into(), decode(item, shared)?));
            contents.as_object()?.iter().map(field).collect::<Option<_>>()?
        }
        (None, 1) => decode_pairs(fields.get("pairs")?, shared)?,
        (None, 3) => {
            let number = |name: &str| u32::try_from(fields.get(name)?.as_u64()?).ok();
            let array_part = Some(ArrayPart { length: number("length")?, capacity: number("capacity")? });
            Map { array_part, ..decode_pairs(fields.get("pairs")?, shared)? }
        }
        _ => return None,
    };
    map.is_possible().then_some(Map { class, closure, ..map })
}

/// Shared tables, in the order that they end, each with its height.
type Shared = Vec<(Value, usize)>;

/// Each shared table can wrap the one before, so the JSON's own depth does not bound the value's.
fn height(json: &Json, shared: &Shared) -> usize {
    match json {
        Json::Array(items) => 1 + items.iter().map(|item| height(item, shared)).max().unwrap_or(0),
        Json::Object(fields) => match fields.get("same").and_then(Json::as_u64) {
            Some(number) => shared.get(number as usize).map_or(0, |(_, height)| *height),
            None => 1 + fields.values().map(|item| height(item, shared)).max().unwrap_or(0),
        },
        _ => 0,
    }
}

fn decode_all(items: &[Json], shared: &mut Shared) -> Option<Vec<Value>> {
    items.iter().map(|item| decode(item, shared)).collect()
}

fn decode_pairs(pairs: &Json, shared: &mut Shared) -> Option<Map> {
    pairs.as_array()?.iter().map(|pair| decode_pair(pair, shared)).collect()
}

fn decode_pair(pair: &Json, shared: &mut Shared) -> Option<(Key, Value)> {
    let [key, item] = decode_all(pair.as_array()?, shared)?.try_into().ok()?;
    match key {
        Value::Int(number) => Some((Key::Int(number), item)),
        Value::Text(text) => Some((Key::Text(text), item)),
        Value::Bytes(bytes) => Some((Key::Bytes(bytes), item)),
        _ => None,
    }
}
