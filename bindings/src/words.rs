//! A rough reading of code, for the hints that no VM can give, such as for a line that does not parse.
//! Being wrong costs only a less helpful message.

use std::collections::BTreeSet;

use gamehost_engine::base::color::NAMED;
use gamehost_engine::base::problem::is_slip_for;
use gamehost_engine::game::Runtime;

/// `line` without its comment, and with its strings emptied.
pub fn code_of(line: &str, comment_mark: &str) -> String {
    let (mut code, mut quote) = (String::new(), None);
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match quote {
            Some(_) if character == '\\' => _ = characters.next(),
            Some(open) if character != open => {}
            _ => {
                quote = Some(character).filter(|c| quote.is_none() && "\"'`".contains(*c));
                code.push(character);
            }
        }
    }
    code.split(comment_mark).next().unwrap_or_default().to_owned()
}

/// Each name in `code`, the parts of a dotted path apart.
pub fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|name| name.starts_with(|c: char| !c.is_numeric()))
}

/// The names that the game's scripts use.
pub fn names_used(Runtime { assets, language, .. }: &Runtime, comment_mark: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (file, _) in assets.hashes().iter().filter(|(file, _)| language.has_file(file)) {
        for code in assets.text(file).unwrap_or_default().lines().map(|line| code_of(line, comment_mark)) {
            found.extend(names(&code).map(str::to_owned));
        }
    }
    found
}

/// The hint of the first row with a mark that `text` holds.
pub fn hint_for(text: &str, rows: &[(&[&str], &'static str)]) -> Option<&'static str> {
    rows.iter().find(|(marks, _)| marks.iter().any(|mark| text.contains(mark))).map(|(_, hint)| *hint)
}

/// For a line of `code` that does not parse, and starts with a slip for a keyword, as `Function init()` does.
pub fn misspelt_keyword(code: &str, keywords: &[&str]) -> Option<String> {
    let (word, rest) = code.trim().split_once(' ').unwrap_or((code.trim(), ""));
    // A variable, a field or a function may have such a name.
    let is_followed_by = |marks: &str| rest.trim_start().starts_with(|next| marks.contains(next));
    if keywords.contains(&word) || is_followed_by("=+-*/.[:,") {
        return None;
    }
    let is_meant = |keyword: &str| {
        keyword.eq_ignore_ascii_case(word) || (is_slip_for(word, keyword) && !is_followed_by("("))
    };
    keywords.iter().find(|keyword| is_meant(keyword)).map(|keyword| format!("did you mean `{keyword}`?"))
}

pub const MISSING_COMMA_HINT: &str = "put a comma between each value and the next";

/// For a `config` key that the game left to its default, and then read.
pub const DEFAULT_CONFIG_HINT: &str =
    "`config` holds only the keys that the game gives it. Set this one there, or call `gfx.size()`";

/// For a missing variable with a colour's name, as `gold` has. `usual` is the hint for any other.
pub fn bare_color_hint<'a>(
    name: &str,
    separator: &str,
    known: impl IntoIterator<Item = &'a String>,
    usual: &str,
) -> Option<String> {
    let is_color = NAMED.iter().any(|(color, _)| *color == name)
        && !known.into_iter().any(|own| own != name && own.eq_ignore_ascii_case(name));
    is_color.then(|| format!("{usual}. For the colour, write `colors{separator}{name}`"))
}
