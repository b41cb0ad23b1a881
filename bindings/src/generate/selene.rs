//! A standard library for the Lua linter selene.

use std::rc::Rc;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::game::HANDLERS;

use super::NOTICE;
use crate::api::{Api, ApiFunction, METHODS};
use crate::lua::REMOVED;

/// What the sandbox puts in place of Lua's own.
const STAND_INS: &str = "  os.clock:\n    args: []\n  os.time:\n    args: []\n  require:\n    args:\n      - type: string\n  load:\n    any: true\n  loadstring:\n    any: true\n  bit:\n    any: true\n";

/// Members of selene's own library, which stay even when their table is removed.
const MISSING: [&str; 7] =
    ["os.date", "os.difftime", "io.lines", "io.open", "io.read", "io.write", "vector.create"];

pub fn selene_library(api: &Api) -> String {
    let mut file = format!("# {NOTICE}\nbase: luau\nglobals:\n{STAND_INS}");
    let removed = REMOVED.into_iter().filter(|name| *name != "os").chain(MISSING);
    file.extend(removed.map(|name| format!("  {name}:\n    removed: true\n")));
    file += "  config:\n    property: full-write\n  config.*:\n    any: true\n";
    file.extend(HANDLERS.map(|(name, ..)| format!("  {name}:\n    any: true\n")));
    file.extend(NAMED.map(|(name, _)| format!("  colors.{name}:\n    property: read-only\n")));
    file.extend(
        api.functions().map(Rc::as_ref).filter(|function| function.split_name().0 != METHODS).map(function),
    );
    file
}

fn function(function: &ApiFunction) -> String {
    let empty = if function.parameters.is_empty() { " []" } else { "" };
    let mut entry = format!("  {}:\n    args:{empty}\n", function.name);
    for parameter in &function.parameters {
        let kind = match parameter.kind {
            "number" | "integer" => "number",
            "boolean" => "bool",
            "list" | "map" | "box" => "table",
            kind @ ("string" | "function") => kind,
            _ => "any",
        };
        entry += &format!("      - type: {kind}\n");
        if parameter.optional {
            entry += "        required: false\n";
        }
    }
    entry
}
