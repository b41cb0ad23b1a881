//! What the playground's editor offers.

use gamehost_engine::base::color::NAMED;
use gamehost_engine::game::HANDLERS;
use serde_json::json;

use super::hover_text;
use crate::api::{Api, Body};

/// A JSON list, with an entry on each line.
pub fn completions(api: &Api) -> String {
    let entry = |name: &str, parameters: &str, doc: &str, in_rhai: bool| {
        json!({ "name": name, "parameters": parameters, "doc": doc, "in_rhai": in_rhai }).to_string()
    };
    let mut entries = Vec::new();
    for function in api.available(false) {
        let names: Vec<_> = function
            .parameters
            .iter()
            .map(|it| format!("{}{}", it.name, if it.optional { "?" } else { "" }))
            .collect();
        let in_rhai = !matches!(function.body, Body::LuaOnly);
        entries.push(entry(
            function.name,
            &format!("({})", names.join(", ")),
            &hover_text(function),
            in_rhai,
        ));
    }
    for (name, parameters, _, doc) in HANDLERS {
        entries.push(entry(name, &format!("({})", parameters.join(", ")), doc, true));
    }
    for (name, color) in NAMED {
        entries.push(entry(&format!("colors.{name}"), "", &format!("The colour {color:#08x}."), true));
    }
    format!("[\n{}\n]\n", entries.join(",\n"))
}
