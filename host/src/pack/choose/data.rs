//! The strings in a map or a data file, any of which may be a path.

use std::collections::BTreeSet;

use gamehost_engine::base::limits::PATH_BYTES;
use serde_json::Value as Json;

pub fn strings(text: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    let mut add = |string: &str| {
        let string = string.trim();
        if (1..=PATH_BYTES).contains(&string.len()) && !found.contains(string) {
            found.insert(string.to_owned());
        }
    };
    if let Ok(json) = serde_json::from_str(text) {
        each_in_json(&json, &mut add);
    } else if text.trim_start().starts_with('<') {
        for part in text.split(['"', '<', '>']).chain(text.split('\'')) {
            add(&quick_xml::escape::unescape(part).unwrap_or(part.into()));
        }
    } else {
        for line in text.lines() {
            add(line);
            for field in line.split([',', ';', '=', ':', '|', '\t', '"', '\'']) {
                add(field);
                field.split(' ').for_each(&mut add);
            }
        }
    }
    found
}

/// The parser has limited its depth.
fn each_in_json(json: &Json, add: &mut impl FnMut(&str)) {
    match json {
        Json::String(text) => add(text),
        Json::Array(items) => items.iter().for_each(|item| each_in_json(item, add)),
        Json::Object(fields) => {
            for (key, item) in fields {
                add(key);
                each_in_json(item, add);
            }
        }
        _ => {}
    }
}
