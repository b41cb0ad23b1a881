//! A rough reading of code, to choose a hint. Being wrong costs only a less helpful message.

use std::collections::BTreeSet;

use gamehost_engine::base::problem::nearest;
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

/// A name such as `count` or `world.ball.x`.
pub struct Word {
    pub path: String,
    pub is_called: bool,
    /// It is before `=`, `+=` or the like, outside braces, and not after `local` or `for`.
    pub is_assigned: bool,
    /// It is given a value here: assigned, declared, or a key in a table's braces.
    pub is_set: bool,
    pub is_declared_function: bool,
}

pub fn words(code: &str) -> Vec<Word> {
    let is_part = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let (mut words, mut rest, mut braces, mut last) = (Vec::new(), code, 0, "");
    while let Some(start) = rest.find(is_part) {
        braces += rest[..start].matches('{').count() as isize - rest[..start].matches('}').count() as isize;
        let (path, after) =
            rest[start..].split_at(rest[start..].find(|c| !is_part(c)).unwrap_or(rest.len() - start));
        let next = after.trim_start();
        let operator = next.trim_start_matches(['+', '-', '*', '/', '%', '^', '.']);
        words.push(Word {
            path: path.to_owned(),
            is_called: next.starts_with('(')
                && !matches!(path, "function" | "and" | "or" | "not" | "if" | "return"),
            is_assigned: operator.starts_with('=')
                && !operator.starts_with("==")
                && braces <= 0
                && !matches!(last, "local" | "for"),
            is_set: (next.starts_with('=') && !next.starts_with("==")) || matches!(last, "local" | "for"),
            is_declared_function: last == "function" && rest[..start].trim().is_empty(),
        });
        (rest, last) = (after, path);
    }
    words
}

/// Each name in `code`, the parts of a dotted path apart.
pub fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|name| name.starts_with(|c: char| !c.is_numeric()))
}

/// The names that the game's scripts use, other than on a line whose code is `except`.
pub fn names_elsewhere(
    Runtime { assets, language, .. }: &Runtime,
    except: &str,
    comment_mark: &str,
) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (file, _) in assets.hashes().iter().filter(|(file, _)| language.has_file(file)) {
        for code in assets.text(file).unwrap_or_default().lines().map(|line| code_of(line, comment_mark)) {
            found.extend(names(&code).filter(|_| code != except).map(str::to_owned));
        }
    }
    found
}

/// The name among `known` that `name` is most likely a slip of the fingers for.
pub fn meant<'a>(name: &str, known: &'a BTreeSet<String>) -> Option<&'a str> {
    let lacking =
        |a: &str, b: &str| a.to_lowercase().chars().filter(|c| !b.to_lowercase().contains(*c)).count();
    let similar = known.iter().filter(|other| {
        *other != name
            && other.len().abs_diff(name.len()) <= 1
            && lacking(name, other).max(lacking(other, name)) <= 1
    });
    nearest(name, similar.map(String::as_str)).filter(|_| name.len() > 2)
}

/// The hint of the first row with a mark that `text` holds.
pub fn hint_for(text: &str, rows: &[(&[&str], &'static str)]) -> Option<&'static str> {
    rows.iter().find(|(marks, _)| marks.iter().any(|mark| text.contains(mark))).map(|(_, hint)| *hint)
}

/// For a `config` key that the game left to its default, and then read.
pub fn default_config_hint(code: &str) -> Option<&'static str> {
    const HINT: &str =
        "`config` holds only the keys that the game gives it. Set this one there, or call `gfx.size()`";
    hint_for(code, &[(&["config.width", "config.height"], HINT)])
}
