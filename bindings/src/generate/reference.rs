//! `docs/reference.md`.

use std::rc::Rc;

use gamehost_engine::base::color::{Color, NAMED};
use gamehost_engine::game::HANDLERS;
use gamehost_engine::game::config::KEYS;
use gamehost_engine::sim::input::PADS;

use super::{InputNames, NOTICE, wrapped};
use crate::api::{Access, Api, ApiFunction, Area, Body, METHODS};

pub(super) const HANDLERS_TITLE: &str = "Handlers";
pub(super) const CONFIG_TITLE: &str = "Config";
pub(super) const COLORS_TITLE: &str = "Colour names";

const INTRODUCTION: &str = "\
Lua writes `gfx.circle(...)` and Rhai `gfx::circle(...)`. Both have every name here, with the same results, unless
its row says Lua only. Times are seconds, angles are radians, and y points down. Lists count from 1 in Lua and
from 0 in Rhai.

A parameter is a number, integer or float, unless it shows another kind. One with `?` may be left out. A `box` is
any map with `x`, `y`, `w` and `h`. The Where column says where a function may be called:

| Where | Means |
| --- | --- |
| anywhere | In any handler, at the top level of a file, and in `eval` |
| update | In `init`, a step, `on_reload` and `on_quit`, because it changes the game's state |
| draw | In `draw` and `post_draw` |
| test | In a test file |
";

pub fn reference(api: &Api) -> String {
    let mut sections = vec![(HANDLERS_TITLE, handlers()), (CONFIG_TITLE, config())];
    sections.extend(api.areas().iter().map(|area| (area.title, functions(area))));
    sections.extend([("Input names", input_names()), (COLORS_TITLE, color_names())]);
    let links: Vec<_> = sections.iter().map(|(title, _)| format!("[{title}](#{})", anchor(title))).collect();
    let mut page =
        format!("<!-- {NOTICE} -->\n\n# Script reference\n\n{INTRODUCTION}\n{}\n", links.join(" ·\n"));
    page.extend(sections.iter().map(|(title, body)| format!("\n## {title}\n\n{body}")));
    page
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "")
}

fn table<const N: usize>(heads: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let line =
        |cells: [String; N]| format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "));
    [heads, ["---"; N]].map(|cells| cells.map(String::from)).into_iter().chain(rows).map(line).collect()
}

fn handlers() -> String {
    let rows = HANDLERS.map(|(name, parameters, returns, doc)| {
        [format!("`{name}({})`", parameters.join(", ")), returns.to_owned(), doc.to_owned()]
    });
    "A game defines these as global functions. Each may declare fewer parameters.\n\n".to_owned()
        + table(["Handler", "Returns", "When"], rows).as_str()
}

fn config() -> String {
    let rows =
        KEYS.map(|(key, kind, default, doc)| [format!("`{key}`"), kind.into(), default.into(), doc.into()]);
    "The keys of the global `config`, which is a `const` in Rhai. All are optional.\n\n".to_owned()
        + table(["Key", "Kind", "Default", "Meaning"], rows).as_str()
}

/// As the Where column has it.
pub(super) fn place(access: Access) -> &'static str {
    match access {
        Access::Reads => "anywhere",
        Access::Changes => "update",
        Access::Draws => "draw",
        Access::Random => "update, draw",
        Access::Tests => "test",
    }
}

fn functions(area: &Area<Rc<ApiFunction>>) -> String {
    let row = |function: &Rc<ApiFunction>| {
        let language = if matches!(function.body, Body::LuaOnly) { " Lua only." } else { "" };
        let returns = function.returns.unwrap_or_default().replace('|', " or ");
        [
            format!("`{}`", signature(function)),
            returns,
            place(function.access).to_owned(),
            format!("{}{language}", function.doc),
        ]
    };
    let rows = table(["Function", "Returns", "Where", "Meaning"], area.functions.iter().map(row));
    if area.doc.is_empty() { rows } else { format!("{}\n\n{rows}", area.doc) }
}

fn signature(function: &ApiFunction) -> String {
    let (owner, name) = function.split_name();
    let is_method = owner == METHODS;
    let parameters = function.parameters.iter().skip(usize::from(is_method)).map(|parameter| {
        let name = format!("{}{}", parameter.name, if parameter.optional { "?" } else { "" });
        let is_plain = parameter.kind == "number" || parameter.kind == parameter.name;
        if is_plain { name } else { format!("{name}: {}", parameter.kind.replace('|', " or ")) }
    });
    let name = if is_method { format!("{owner}:{name}") } else { function.name.to_owned() };
    format!("{name}({})", parameters.collect::<Vec<_>>().join(", "))
}

fn input_names() -> String {
    let InputNames { keys, mouse, pad, axes } = InputNames::new();
    let rows = [("Keys", keys), ("Mouse buttons", mouse), ("Pad buttons", pad), ("Pad axes", axes)];
    let introduction = format!(
        "Keys go by their position, with the names of a US keyboard. `pad_a` is any pad's button, and `pad1_a` to \
         `pad{PADS}_a` are one pad's. `any` is any button. The names in `config.actions` work too."
    );
    let rows = rows.map(|(kind, names)| [kind.to_owned(), format!("`{}`", names.join("` `"))]);
    format!("{}\n{}", wrapped("", &introduction), table(["Kind", "Names"], rows))
}

fn color_names() -> String {
    let rows = NAMED.map(|(name, number)| {
        let Color { r, g, b, a } = number.into();
        [format!("`colors.{name}`"), format!("{r}, {g}, {b}, {a}")]
    });
    table(["Name", "Red, green, blue, alpha"], rows)
}
