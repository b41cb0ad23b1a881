//! `docs/reference.md`, which is the index, and a page for each area in `docs/reference/`.

use gamehost_engine::base::color::{Color, NAMED};
use gamehost_engine::sim::input::PADS;

use super::source::{self, Block, Entry, Page, Subject, without_links};
use super::{InputNames, NOTICE, labelled, restrictions, wrapped};
use crate::api::{Api, ApiFunction, METHODS};

pub(super) const COLORS_TITLE: &str = "Colour names";

const INTRODUCTION: &str = "\
Every handler and function has an example, in Lua and in Rhai. Each is a whole game: save it as `main.lua` or
`main.rhai` in an empty folder, and play it with `gamehost run`. In the playground, one click opens it.

- Lua writes `gfx.circle(...)` and Rhai `gfx::circle(...)`. Both have every name, with the same results, unless its
  entry says Lua only.
- Times are in seconds, angles are in radians, and y points down. Lists count from 1 in Lua, and from 0 in Rhai.
- A parameter is a number, integer or float, unless it shows another kind. One with `?` may be left out. The kind of the
  result comes after `→`.
- A **list** is a Lua table of items, or a Rhai array. A **map** is a Lua table with named fields, or a Rhai object map.
  A **box** is any map with `x`, `y`, `w` and `h`. **Nothing** is `nil` in Lua, and `()` in Rhai.

An entry says so if its function cannot be called everywhere:

| It says | You can call it |
| --- | --- |
| Nothing about that | In any handler, at the top level of a file, and in `eval` |
| Not while drawing, or at the top level | In `init`, a step, `on_reload` and `on_quit`, because it changes the game's state |
| Not at the top level | In those, and while drawing |
| Only in `draw` and `post_draw` | In those two, and in any function that they call |
| Only in a test file | In a file named `*_test.lua` or `*_test.rhai` |
";

/// The index and then each page, by its path from `docs/`.
pub fn reference_pages(api: &Api) -> Vec<(String, String)> {
    let pages = all_pages(api);
    let page = |page: &Page| {
        let text = format!(
            "<!-- {NOTICE} -->\n\n{}\nThe [index](../reference.md) lists every area.\n",
            body(page, "#")
        );
        (page.path(), text)
    };
    [("reference.md".to_owned(), index(&pages))].into_iter().chain(pages.iter().map(page)).collect()
}

/// All of it as one page, which needs no other.
pub fn reference(api: &Api) -> String {
    let bodies: Vec<_> = all_pages(api).iter().map(|page| without_links(&body(page, "##"))).collect();
    format!("{}\n{}", opening(), bodies.join("\n"))
}

fn all_pages(api: &Api) -> Vec<Page> {
    let listing =
        |heading, text| Page { opening: Entry { heading, text, ..Entry::default() }, entries: Vec::new() };
    let mut pages = source::pages(api);
    pages.extend([listing("Input names", input_names()), listing(COLORS_TITLE, color_names())]);
    pages
}

fn opening() -> String {
    format!("<!-- {NOTICE} -->\n\n# Script reference\n\n{INTRODUCTION}")
}

fn index(pages: &[Page]) -> String {
    let mut index = opening();
    for page in pages {
        let mut links = vec![format!("[{}]({})", page.title(), page.path())];
        links.extend(
            page.entries.iter().map(|entry| format!("[`{}`]({})", entry.heading, page.link_to(entry))),
        );
        index += &format!("\n## {}\n\n{}\n", page.title(), links.join(" ·\n"));
    }
    index
}

/// `level` is that of its title, such as `#`.
fn body(page: &Page, level: &str) -> String {
    let mut parts = vec![format!("{level} {}", page.title()), page.opening.text.clone()];
    parts.extend(page.shared_blocks().map(|block| fenced(block, &[])));
    for entry in &page.entries {
        parts.extend([format!("{level}# {}", entry.heading), signature(entry), entry.text.clone()]);
        if let Subject::Function(function) = &entry.subject {
            parts.push(restrictions(function).join(" "));
        }
        if !entry.assets.is_empty() {
            let folder = "copy these from `examples/assets` into a folder named `assets`";
            parts.push(format!("Outside the playground, {folder}: `{}`.", entry.assets.join("`, `")));
        }
        for block in &entry.blocks {
            if block.is_data() {
                parts.push(format!("The example reads this file, `{}`:", block.path()));
            }
            parts.push(fenced(&Block { code: labelled(block, entry), ..block.clone() }, &entry.assets));
        }
    }
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n") + "\n"
}

fn fenced(block: &Block, assets: &[&str]) -> String {
    let file = block.file.map(|file| format!(" file={file}")).unwrap_or_default();
    let assets = if assets.is_empty() || block.is_data() {
        String::new()
    } else {
        format!(" assets={}", assets.join(","))
    };
    format!("```{}{file}{assets}\n{}```", block.language, block.code)
}

fn signature(entry: &Entry) -> String {
    let (parameters, returns) = match &entry.subject {
        Subject::Function(function) => (parameters(function), function.returns.unwrap_or_default()),
        Subject::Handler { parameters, returns } => (parameters.join(", "), *returns),
        Subject::Other => return String::new(),
    };
    let arrow = if returns.is_empty() { "" } else { " → " };
    format!("`{}({parameters})`{arrow}{}", entry.heading, returns.replace('|', " or "))
}

fn parameters(function: &ApiFunction) -> String {
    let is_method = function.split_name().0 == METHODS;
    let parameters = function.parameters.iter().skip(usize::from(is_method)).map(|parameter| {
        let name = format!("{}{}", parameter.name, if parameter.optional { "?" } else { "" });
        let is_plain = parameter.kind == "number" || parameter.kind == parameter.name;
        if is_plain { name } else { format!("{name}: {}", parameter.kind.replace('|', " or ")) }
    });
    parameters.collect::<Vec<_>>().join(", ")
}

fn table(heads: [&str; 2], rows: impl IntoIterator<Item = [String; 2]>) -> String {
    let rows = [heads, ["---"; 2]].map(|cells| cells.map(String::from)).into_iter().chain(rows);
    rows.map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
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
