//! Definitions for the Lua language server, LuaLS.

use gamehost_engine::base::color::NAMED;

use super::source::{self, Entry, Subject};
use super::{InputNames, NOTICE, hover, members};
use crate::api::{Api, ApiFunction, METHODS, Parameter};

const TYPES: &str = r##"
---An immutable vector, in single precision.
---@class vec2
---@field x number
---@field y number
---@operator add(vec2): vec2
---@operator sub(vec2): vec2
---@operator mul(number|vec2): vec2
---@operator div(number|vec2): vec2
---@operator idiv(number|vec2): vec2
---@operator unm: vec2

---@alias point vec2|{ x: number, y: number }
---@alias box { x: number, y: number, w: number, h: number }
---A number such as `0xRRGGBB`, or "#rgb", "#rrggbb" or "#rrggbbaa".
---@alias color integer|string
"##;

/// What Luau and the sandbox have beyond Lua 5.3, the nearest that the language server knows.
const BEYOND_LUA: [(&str, &str); 6] = [
    ("", "loadstring typeof unpack"),
    ("table", "clear clone create find freeze isfrozen maxn"),
    ("math", "atan2 clamp cosh frexp ldexp lerp log10 map noise pow round sign sinh tanh"),
    ("string", "split"),
    (
        "bit32",
        "arshift band bnot bor btest bxor byteswap countlz countrz extract lrotate lshift replace rrotate rshift",
    ),
    ("bit", "arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex"),
];

fn beyond_lua() -> String {
    let mut stubs = "\nbit32 = {}\nbit = {}\n---@type any\nbuffer = {}\n".to_owned();
    for (table, names) in BEYOND_LUA {
        let dot = if table.is_empty() { "" } else { "." };
        stubs.extend(
            names.split(' ').map(|name| format!("---@return any\nfunction {table}{dot}{name}(...) end\n")),
        );
    }
    stubs
}

pub fn lua_stubs(api: &Api) -> String {
    let mut file = format!("---@meta\n-- {NOTICE}\n{TYPES}{}{}{}", beyond_lua(), input_names(), config());
    let pages = source::pages(api);
    file.extend(pages.iter().flat_map(|page| &page.entries).filter_map(handler));
    file.extend(members(&pages, "").map(function));
    for &table in api.tables() {
        file += &format!("\n---@class gamehost.{table}\n{table} = {{}}\n");
        if table == "colors" {
            file.extend(NAMED.map(|(name, number)| format!("colors.{name} = 0x{number:06X}\n")));
        }
        file.extend(members(&pages, table).map(function));
    }
    file += &format!("\n---A game under test.\n---@class {METHODS}\nlocal {METHODS} = {{}}\n");
    file.extend(members(&pages, METHODS).map(function));
    file
}

/// `string` stays among them, because actions and numbered pads are names too.
fn input_names() -> String {
    let InputNames { keys, mouse, pad, axes } = InputNames::new();
    let alias = |alias: &str, names: &[String]| {
        let choices: String = names.iter().map(|name| format!("---| \"{name}\"\n")).collect();
        format!("\n---@alias {alias} string\n{choices}")
    };
    alias("input_name", &[keys, mouse, pad, vec!["any".to_owned()]].concat())
        + alias("axis_name", &axes).as_str()
}

fn config() -> String {
    let field = |key: &source::ConfigKey| {
        format!("---@field {}? {} {}\n", key.name, lua_type(&key.kind, false), key.doc)
    };
    format!(
        "\n---@class config\n{}config = {{}}\n",
        source::config_keys().iter().map(field).collect::<String>()
    )
}

fn handler(entry: &Entry) -> Option<String> {
    let Subject::Handler { parameters, returns } = entry.subject else { return None };
    let (doc, returns) = (hover(entry, "lua", "--- "), if returns == "boolean" { "boolean" } else { "any" });
    Some(format!("\n{doc}---@type fun({}): {returns}\n{} = nil\n", parameters.join(", "), entry.heading))
}

fn function((function, entry): (&ApiFunction, &Entry)) -> String {
    let (table, name) = function.split_name();
    let parameters = &function.parameters[usize::from(table == METHODS)..];
    let mut stub = format!("\n{}", hover(entry, "lua", "--- "));
    for Parameter { name: parameter, kind, optional } in parameters {
        let kind = match (table, name, *kind) {
            ("input", "axis", "string") => "axis_name".to_owned(),
            ("input", _, "string") => "input_name".to_owned(),
            _ => lua_type(kind, true),
        };
        stub += &format!("---@param {parameter}{} {kind}\n", if *optional { "?" } else { "" });
    }
    let whole = function.returns.filter(|_| function.spread.is_empty());
    stub.extend(whole.map(|kind| format!("---@return {}\n", lua_type(kind, false))));
    stub.extend(function.spread.iter().map(|name| format!("---@return any {name}\n")));
    if function.only_gives_a_result() {
        stub += "---@nodiscard\n";
    }
    let name = if table == METHODS { format!("{table}:{name}") } else { function.name.to_owned() };
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name).collect();
    format!("{stub}function {name}({}) end\n", names.join(", "))
}

fn lua_type(kinds: &str, is_parameter: bool) -> String {
    let one = |kind| match kind {
        "list" => "any[]",
        "map" => "table",
        "vec2" if is_parameter => "point",
        // Luau has one kind of number, so `6 / 2` is a fine count.
        "integer" if is_parameter => "number",
        kind => kind,
    };
    kinds.split('|').map(one).collect::<Vec<_>>().join("|")
}
