//! What the playground's editor offers.

use gamehost_engine::base::color::{Color, NAMED};
use serde_json::{Value as Json, json};

use super::reference::COLORS_TITLE;
use super::restrictions;
use super::source::{self, Block, ConfigKey, Entry, LANGUAGES, Page, Subject, without_links};
use crate::api::{Access, Api, ApiFunction, Body, METHODS, Parameter, vocabulary};

/// A JSON list, with an entry on each line.
pub fn completions(api: &Api) -> String {
    let lines: Vec<_> = entries(api).iter().map(Json::to_string).collect();
    format!("[\n{}\n]\n", lines.join(",\n"))
}

fn entries(api: &Api) -> Vec<Json> {
    let pages = source::pages(api);
    let written = pages.iter().flat_map(|page| page.entries.iter().map(move |entry| described(page, entry)));
    written.chain(source::config_keys().iter().map(config_key)).chain(NAMED.map(color)).collect()
}

fn described(page: &Page, written: &Entry) -> Json {
    let mut doc = vec![without_links(&written.summary())];
    let (kind, own) = match &written.subject {
        Subject::Function(it) => {
            doc.extend(restrictions(it).into_iter().map(String::from));
            let kind = if it.split_name().0 == METHODS { "method" } else { "function" };
            (kind, function(it, written, page))
        }
        Subject::Handler { parameters, returns } => ("handler", handler(parameters, returns)),
        Subject::Other => ("other", json!({})),
    };
    let example = |language: &str| {
        let file = |block: &Block| json!({ "path": block.path(), "text": block.code });
        let files: Vec<_> = page.example(written, language).into_iter().map(file).collect();
        (language.to_owned(), json!({ "files": files, "assets": written.assets }))
    };
    let examples = Json::Object(LANGUAGES.into_iter().map(example).collect());
    let own = joined(own, json!({ "page": page.link_to(written), "examples": examples }));
    entry(&written.name(), kind, page.title(), &doc.join(" "), own)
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

fn place(access: Access) -> &'static str {
    match access {
        Access::Reads => "anywhere",
        Access::Changes => "update",
        Access::Draws => "draw",
        Access::Random => "update, draw",
        Access::Tests => "test",
    }
}

fn function(function: &ApiFunction, entry: &Entry, page: &Page) -> Json {
    // Functions that share options describe them once on their page.
    let nearest_first = [entry, &page.opening].into_iter().chain(&page.entries);
    let texts: Vec<_> = nearest_first.map(|entry| entry.text.as_str()).collect();
    let is_method = function.split_name().0 == METHODS;
    let parameters = &function.parameters[usize::from(is_method)..];
    let written = |it: &Parameter| format!("{}{}", it.name, if it.optional { "?" } else { "" });
    let argument = |Parameter { name, kind, optional }: &Parameter| {
        joined(
            json!({ "name": name, "kind": kind, "optional": optional }),
            contents(function.name, name, &texts),
        )
    };
    json!({
        "parameters": format!("({})", parameters.iter().map(written).collect::<Vec<_>>().join(", ")),
        "arguments": parameters.iter().map(argument).collect::<Vec<_>>(),
        "returns": function.returns.unwrap_or_default(),
        "where": place(function.access),
        "in_rhai": !matches!(function.body, Body::LuaOnly),
        "is_for_tests": function.access == Access::Tests,
    })
}

/// A parameter's `fields` and `choices`, where it has any.
fn contents(function: &str, parameter: &str, texts: &[&str]) -> Json {
    let with_choices = |mut owner: Json, name: &str| {
        let choices = vocabulary::choices(function, name);
        if !choices.is_empty() {
            owner["choices"] = choices.into();
        }
        owner
    };
    let field = |name| match meaning(texts, name) {
        Some(doc) => with_choices(json!({ "name": name, "doc": doc }), name),
        None => with_choices(json!({ "name": name }), name),
    };
    let fields: Vec<_> = vocabulary::fields(function, parameter).into_iter().map(field).collect();
    with_choices(if fields.is_empty() { json!({}) } else { json!({ "fields": fields }) }, parameter)
}

/// The last cell of the first row that has this option in its first cell.
fn meaning(texts: &[&str], name: &str) -> Option<String> {
    let quoted = format!("`{name}`");
    let row = texts.iter().flat_map(|text| source::rows(text)).find(|row| row[0].contains(&quoted))?;
    row.last().map(|doc| without_links(doc))
}

fn handler(parameters: &[&str], returns: &str) -> Json {
    // A game may declare fewer.
    let argument = |name| json!({ "name": name, "kind": "any", "optional": true });
    json!({
        "parameters": format!("({})", parameters.join(", ")),
        "arguments": parameters.iter().map(argument).collect::<Vec<_>>(),
        "returns": returns,
    })
}

/// Its `returns` is its kind, and it has `fields` or `choices` as an argument does.
fn config_key(ConfigKey { name, kind, doc }: &ConfigKey) -> Json {
    let own = joined(json!({ "returns": kind }), contents("config", name, &[]));
    entry(&format!("config.{name}"), "config", "Config", doc, own)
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
