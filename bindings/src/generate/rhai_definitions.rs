//! A definition file for Rhai's language server, in the form that Rhai's own `Engine::definitions` writes.

use gamehost_engine::base::color::NAMED;

use super::source::{self, Entry};
use super::{NOTICE, hover, members};
use crate::api::{Api, ApiFunction, Body, METHODS, Parameter};

const VEC2: &str = "
fn get x(v: vec2) -> float;
fn get y(v: vec2) -> float;
op +(vec2, vec2) -> vec2;
op -(vec2, vec2) -> vec2;
op -(vec2) -> vec2;
op *(vec2, float) -> vec2;
op *(float, vec2) -> vec2;
op *(vec2, vec2) -> vec2;
op /(vec2, float) -> vec2;
op /(float, vec2) -> vec2;
op /(vec2, vec2) -> vec2;
op ==(vec2, vec2) -> bool;
op !=(vec2, vec2) -> bool;
";

pub fn rhai_definitions(api: &Api) -> String {
    let pages = source::pages(api);
    let mut file = format!("// {NOTICE}\nmodule static;\n{VEC2}");
    file.extend(members(&pages, "").chain(members(&pages, METHODS)).map(|function| overloads(function, "")));
    for &table in api.tables() {
        file += &format!("\nmodule {table} {{");
        if table == "colors" {
            file.extend(NAMED.map(|(name, _)| format!("\n    const {name}: int;")));
            file += "\n";
        }
        file.extend(members(&pages, table).map(|function| overloads(function, "    ")));
        file += "}\n";
    }
    file
}

/// Rhai has no optional parameters, so there is one definition for each number of them.
fn overloads((function, entry): (&ApiFunction, &Entry), indent: &str) -> String {
    if matches!(function.body, Body::LuaOnly) {
        return String::new();
    }
    let doc = hover(entry, "rhai", &format!("{indent}/// "));
    let (name, returns) = (function.split_name().1, function.returns.map_or("()", rhai_type));
    let parameters: Vec<_> = function.parameters.iter().map(parameter).collect();
    let required = function.parameters.iter().filter(|parameter| !parameter.optional).count();
    (required..=parameters.len())
        .map(|count| format!("\n{doc}{indent}fn {name}({}) -> {returns};\n", parameters[..count].join(", ")))
        .collect()
}

fn parameter(Parameter { name, kind, .. }: &Parameter) -> String {
    let is_reserved = crate::rhai::is_reserved(name);
    format!("{name}{}: {}", if is_reserved { "_" } else { "" }, rhai_type(kind))
}

fn rhai_type(kind: &str) -> &'static str {
    match kind {
        "number" => "float",
        "integer" | "color" => "int",
        "boolean" => "bool",
        "string" => "String",
        "list" => "Array",
        "map" | "box" | METHODS => "Map",
        "function" => "FnPtr",
        "vec2" => "vec2",
        _ => "?",
    }
}
