//! Reads `bindings/reference/`, which has each function's description and examples. Its `README.md` has
//! the format. No running game uses any of it, so the web's runtimes do not hold it.

use std::rc::Rc;

use gamehost_engine::game::HANDLERS;

use crate::api::{Api, ApiFunction, Area, Body};

macro_rules! sources {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../../reference/", $name, ".md"))),*]
    };
}

/// The pages that no area of the API stands behind.
const OPENING: &[&str] = sources!["handlers", "config", "printing-and-modules"];

const AREAS: &[&str] = sources![
    "values",
    "colours",
    "updating",
    "smoothing",
    "lists",
    "shapes",
    "text",
    "images",
    "drawing-state",
    "layers-and-shaders",
    "input",
    "players",
    "menus",
    "scenes",
    "clock",
    "random-numbers",
    "noise",
    "timers",
    "systems",
    "tweens",
    "sequences",
    "camera",
    "effects",
    "particles",
    "app",
    "sound",
    "data-files",
    "saves",
    "collision",
    "physics",
    "maps-and-tiles",
    "grids",
    "easing",
    "tests"
];

pub const LANGUAGES: [&str; 2] = ["lua", "rhai"];

/// In a page's own example, which serves the entries that have none, this stands for the function's name.
const PLACEHOLDER: &str = "NAME";

/// A fenced block, which is one file of an example.
#[derive(Clone)]
pub struct Block {
    pub language: &'static str,
    /// A main file has none.
    pub file: Option<&'static str>,
    pub code: String,
}

impl Block {
    pub fn path(&self) -> String {
        self.file.map_or_else(|| format!("main.{}", self.language), str::to_owned)
    }

    /// Both languages' examples have such a file.
    pub fn is_data(&self) -> bool {
        !LANGUAGES.contains(&self.language)
    }
}

#[derive(Clone, Default)]
pub enum Subject {
    Function(Rc<ApiFunction>),
    Handler {
        parameters: &'static [&'static str],
        returns: &'static str,
    },
    /// Such as `config` and `print`, which have no signature.
    #[default]
    Other,
}

/// A heading, and what is under it.
#[derive(Clone, Default)]
pub struct Entry {
    /// As Lua writes it, so a method is `game:step`.
    pub heading: &'static str,
    pub subject: Subject,
    /// Markdown, with links from `docs/reference/`.
    pub text: String,
    pub blocks: Vec<Block>,
    /// The files of `examples/assets` that its examples need.
    pub assets: Vec<&'static str>,
    /// What the tests play its examples with: the lines of an input file.
    pub input: Vec<&'static str>,
}

impl Entry {
    /// As the API has it, so a method is `game.step`.
    pub fn name(&self) -> String {
        self.heading.replace(':', ".")
    }

    /// The first paragraph, on one line.
    pub fn summary(&self) -> String {
        self.text.split("\n\n").next().unwrap_or_default().replace('\n', " ")
    }

    pub fn blocks_in(&self, language: &str) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(move |block| block.is_data() || block.language == language)
    }
}

pub struct Page {
    /// Its heading is the title. Those of its blocks that name a file belong to every example.
    pub opening: Entry,
    pub entries: Vec<Entry>,
}

impl Page {
    pub fn title(&self) -> &'static str {
        self.opening.heading
    }

    /// Its path from `docs/`.
    pub fn path(&self) -> String {
        format!("reference/{}.md", anchor(self.title()))
    }

    /// From `docs/`.
    pub fn link_to(&self, entry: &Entry) -> String {
        format!("{}#{}", self.path(), anchor(entry.heading))
    }

    pub fn shared_blocks(&self) -> impl Iterator<Item = &Block> {
        self.opening.blocks.iter().filter(|block| block.file.is_some())
    }

    /// Every file of an entry's example but its assets, or none if it has no example in that language.
    pub fn example<'a>(&'a self, entry: &'a Entry, language: &'a str) -> Vec<&'a Block> {
        if !entry.blocks.iter().any(|block| block.language == language) {
            return Vec::new();
        }
        self.shared_blocks()
            .filter(|block| block.language == language)
            .chain(entry.blocks_in(language))
            .collect()
    }
}

/// As GitHub and mdBook make one from a heading.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}

/// In the reference's order. Every handler and function has an entry, which is empty if nobody has written it.
pub fn pages(api: &Api) -> Vec<Page> {
    let mut pages: Vec<_> = OPENING.iter().map(|source| parse(source)).collect();
    let handlers = &mut pages[0];
    handlers.entries = Vec::from(HANDLERS.map(|(name, parameters, returns)| Entry {
        subject: Subject::Handler { parameters, returns },
        ..entry_for(name, handlers)
    }));
    let written: Vec<_> = AREAS.iter().map(|source| parse(source)).collect();
    pages.extend(api.areas().iter().map(|area| page_for(area, &written)));
    pages
}

fn page_for(area: &Area<Rc<ApiFunction>>, written: &[Page]) -> Page {
    let blank = Page { opening: Entry { heading: area.title, ..Entry::default() }, entries: Vec::new() };
    let page = written.iter().find(|page| page.title() == area.title).unwrap_or(&blank);
    let entry = |function: &Rc<ApiFunction>| {
        let mut entry = entry_for(function.name, page);
        if matches!(function.body, Body::Added(_)) {
            function.doc.clone_into(&mut entry.text);
        }
        if entry.blocks.is_empty() {
            let patterns = page.opening.blocks.iter().filter(|block| block.file.is_none());
            let filled = |block: &Block| Block {
                code: block.code.replace(PLACEHOLDER, function.split_name().1),
                ..block.clone()
            };
            entry.blocks = patterns.map(filled).collect();
        }
        Entry { subject: Subject::Function(function.clone()), ..entry }
    };
    Page { opening: page.opening.clone(), entries: area.functions.iter().map(entry).collect() }
}

fn entry_for(name: &'static str, page: &Page) -> Entry {
    let written = page.entries.iter().find(|entry| entry.name() == name);
    written.cloned().unwrap_or_else(|| Entry { heading: name, ..Entry::default() })
}

fn parse(source: &'static str) -> Page {
    let mut lines = source.lines();
    let title = lines.next().unwrap_or_default().trim_start_matches("# ");
    let mut page = Page { opening: Entry { heading: title, ..Entry::default() }, entries: Vec::new() };
    while let Some(line) = lines.next() {
        let entry = page.entries.last_mut().unwrap_or(&mut page.opening);
        let note = |prefix: &str| line.strip_prefix(prefix)?.strip_suffix(" -->");
        if let Some(heading) = line.strip_prefix("## ") {
            page.entries.push(Entry { heading, ..Entry::default() });
        } else if let Some(label) = line.strip_prefix("```") {
            let (language, file) = label.split_once(" file=").map_or((label, None), |(a, b)| (a, Some(b)));
            let code =
                lines.by_ref().take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
            entry.blocks.push(Block { language, file, code });
        } else if let Some(assets) = note("<!-- assets: ") {
            entry.assets.extend(assets.split(' '));
        } else if let Some(input) = note("<!-- input: ") {
            entry.input.extend(input.split("; "));
        } else {
            entry.text.extend([line, "\n"]);
        }
    }
    for entry in page.entries.iter_mut().chain([&mut page.opening]) {
        entry.text = entry.text.trim().to_owned();
    }
    page
}

/// The cells of each row of the tables in `text`, headings included.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().filter_map(|line| Some(line.strip_prefix("| ")?.strip_suffix(" |")?.split(" | ").collect()))
}

pub struct ConfigKey {
    pub name: String,
    pub kind: String,
    /// With its default.
    pub doc: String,
}

/// From the table on the page for `config`.
pub fn config_keys() -> Vec<ConfigKey> {
    let key = |row: Vec<&str>| {
        let [name, kind, default, doc] = row[..] else { return None };
        Some(ConfigKey {
            name: name.strip_prefix('`')?.strip_suffix('`')?.to_owned(),
            kind: kind.replace("\\|", "|"),
            doc: format!("{} Default: {default}.", without_links(doc)),
        })
    };
    rows(OPENING[1]).filter_map(key).collect()
}

/// For a place from which the manual's pages cannot be reached. Links to the web stay.
pub fn without_links(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](") {
        match before.rsplit_once('[').zip(after.split_once(')')) {
            Some(((before, words), (target, after))) if target.contains(".md") && !target.contains("://") => {
                plain.extend([before, words]);
                rest = after;
            }
            _ => {
                plain.extend([before, "]("]);
                rest = after;
            }
        }
    }
    plain + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_links_to_the_manual_are_dropped() {
        let text = "[a](../a.md#b), `x[1](2)` and [c](https://c.org/c.md)";
        assert_eq!(without_links(text), "a, `x[1](2)` and [c](https://c.org/c.md)");
    }

    #[test]
    fn the_table_for_config_has_exactly_its_keys() {
        let described: Vec<_> = config_keys().into_iter().map(|key| key.name).collect();
        assert_eq!(described, gamehost_engine::game::config::KEYS);
    }

    #[cfg(feature = "physics")]
    #[test]
    fn nothing_is_described_that_is_not_there() {
        let names =
            |page: &Page| -> Vec<_> { page.entries.iter().map(|it| (page.title(), it.name())).collect() };
        let shown: Vec<_> = pages(&Api::built_in()).iter().flat_map(names).collect();
        let written: Vec<_> = OPENING.iter().chain(AREAS).flat_map(|source| names(&parse(source))).collect();
        assert_eq!(written, shown);
    }
}
