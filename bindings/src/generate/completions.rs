//! What the playground's editor offers.

use std::rc::Rc;

use gamehost_engine::base::color::{Color, NAMED};
use gamehost_engine::game::HANDLERS;
use gamehost_engine::game::config::KEYS;
use serde_json::{Value as Json, json};

use super::hover_text;
use super::reference::{COLORS_TITLE, CONFIG_TITLE, HANDLERS_TITLE, place};
use crate::api::{Access, Api, ApiFunction, Area, Body, METHODS, Parameter, vocabulary};

/// A JSON list, with an entry on each line.
pub fn completions(api: &Api) -> String {
    let lines: Vec<_> = entries(api).iter().map(Json::to_string).collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

fn entries(api: &Api) -> Vec<Json> {
    let functions =
        api.areas().iter().flat_map(|area| area.functions.iter().map(move |it| function(area, it)));
    functions.chain(HANDLERS.map(handler)).chain(KEYS.map(config_key)).chain(NAMED.map(color)).collect()
}

/// Every entry has every one of these keys. `own` replaces some, and may add others.
fn entry(name: &str, kind: &str, area: &str, doc: &str, own: Json) -> Json {
    let usual = json!({
        "name": name, "kind": kind, "area": area, "doc": doc, "parameters": "", "arguments": [], "returns": "",
        "where": "", "in_rhai": true, "is_for_tests": false,
    });
    joined(usual, own)
}

fn joined(first: Json, second: Json) -> Json {
    let maps = [first, second]
        .into_iter()
        .filter_map(|map| if let Json::Object(map) = map { Some(map) } else { None });
    Json::Object(maps.flatten().collect())
}

fn function(area: &Area<Rc<ApiFunction>>, function: &ApiFunction) -> Json {
    let is_method = function.split_name().0 == METHODS;
    let parameters = &function.parameters[usize::from(is_method)..];
    let written = |it: &Parameter| format!("{}{}", it.name, if it.optional { "?" } else { "" });
    let argument = |Parameter { name, kind, optional }: &Parameter| {
        joined(
            json!({ "name": name, "kind": kind, "optional": optional }),
            contents(function.name, name, area.doc),
        )
    };
    let own = json!({
        "parameters": format!("({})", parameters.iter().map(written).collect::<Vec<_>>().join(", ")),
        "arguments": parameters.iter().map(argument).collect::<Vec<_>>(),
        "returns": function.returns.unwrap_or_default(),
        "where": place(function.access),
        "in_rhai": !matches!(function.body, Body::LuaOnly),
        "is_for_tests": function.access == Access::Tests,
    });
    entry(
        function.name,
        if is_method { "method" } else { "function" },
        area.title,
        &hover_text(function),
        own,
    )
}

/// A parameter's `fields` and `choices`, where it has any.
fn contents(function: &str, parameter: &str, area_doc: &str) -> Json {
    let with_choices = |mut owner: Json, name: &str| {
        let choices = vocabulary::choices(function, name);
        if !choices.is_empty() {
            owner["choices"] = choices.into();
        }
        owner
    };
    let field = |name| match meaning(area_doc, name) {
        Some(doc) => with_choices(json!({ "name": name, "doc": doc }), name),
        None => with_choices(json!({ "name": name }), name),
    };
    let fields: Vec<_> = vocabulary::fields(function, parameter).into_iter().map(field).collect();
    with_choices(if fields.is_empty() { json!({}) } else { json!({ "fields": fields }) }, parameter)
}

/// The last cell of the row that has this option in its first, in an area's table.
fn meaning<'a>(area_doc: &'a str, name: &str) -> Option<&'a str> {
    let mut rows =
        area_doc.lines().filter_map(|line| line.trim().strip_prefix('|')?.strip_suffix('|')?.split_once('|'));
    let (_, rest) = rows.find(|(first, _)| first.contains(&format!("`{name}`")))?;
    rest.rsplit('|').next().map(str::trim).filter(|doc| !doc.is_empty())
}

fn handler((name, parameters, returns, doc): (&str, &[&str], &str, &str)) -> Json {
    // A game may declare fewer.
    let argument = |name| json!({ "name": name, "kind": "any", "optional": true });
    let own = json!({
        "parameters": format!("({})", parameters.join(", ")),
        "arguments": parameters.iter().map(argument).collect::<Vec<_>>(),
        "returns": returns,
    });
    entry(name, "handler", HANDLERS_TITLE, doc, own)
}

/// Its `returns` is its kind, and it has `fields` or `choices` as an argument does.
fn config_key((key, kind, default, doc): (&str, &str, &str, &str)) -> Json {
    let own = joined(json!({ "returns": kind }), contents("config", key, ""));
    entry(&format!("config.{key}"), "config", CONFIG_TITLE, &format!("{doc} Default: {default}."), own)
}

fn color((name, number): (&str, u32)) -> Json {
    let Color { r, g, b, .. } = number.into();
    let own = json!({ "returns": "color", "where": place(Access::Reads), "color": format!("#{r:02x}{g:02x}{b:02x}") });
    entry(&format!("colors.{name}"), "constant", COLORS_TITLE, &format!("The colour {number:#08x}."), own)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::reference;

    #[test]
    fn every_options_map_has_its_fields_and_every_area_is_a_heading() {
        let api = Api::built_in();
        let (page, mut maps) = (reference(&api), 0);
        for entry in entries(&api) {
            assert!(page.contains(&format!("\n## {}\n", entry["area"].as_str().unwrap())), "{entry}");
            for options in entry["arguments"].as_array().unwrap().iter().filter(|it| it["name"] == "options")
            {
                assert!(options["fields"][0]["name"].is_string(), "{} lacks its options", entry["name"]);
                maps += 1;
            }
        }
        assert!(maps > 20);
    }

    #[test]
    fn entries_have_choices_meanings_and_colours() {
        let all = entries(&Api::built_in());
        let named = |name: &str| all.iter().find(|entry| entry["name"] == name).unwrap();
        let has = |owner: &Json, choice: &str| owner["choices"].as_array().unwrap().contains(&choice.into());
        assert!(has(&named("input.down")["arguments"][0], "space"));
        assert!(has(&named("sound.play")["arguments"][0]["fields"][0], "coin"));
        assert!(has(&named("tween.to")["arguments"][3]["fields"][0], "quad_out"));
        assert!(has(named("config.step"), "variable"));
        assert_eq!(
            named("fx.emit")["arguments"][2]["fields"][0],
            json!({ "name": "count", "doc": "How many" })
        );
        let step = named("game.step");
        assert_eq!([&step["kind"], &step["parameters"], &step["where"]], ["method", "(ticks?)", "test"]);
        assert_eq!(named("colors.maroon")["color"], "#be2137");
    }
}
