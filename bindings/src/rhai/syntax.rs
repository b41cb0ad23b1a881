//! Rhai's syntax errors, with what to try.

use gamehost_engine::base::problem::{Problem, shortened};
use rhai::{LexError, ParseErrorType};

use crate::words::{MISSING_COMMA_HINT, hint_for, names};

/// Rust, JavaScript and Lua that Rhai lacks, and what to write instead.
const FOREIGN_SYNTAX: [(&[&str], &str); 9] = [
    (
        &["let [", "let (", "let #{"],
        "Rhai cannot take a list apart in a `let`. Index the list: `let a = pair[0];`",
    ),
    (&["let mut "], "leave out `mut`: every `let` can change"),
    (&["function "], "write a function as `fn name(a, b) { ... }`, or `|a, b| ...`"),
    (&["~="], "Rhai writes \"not equal\" as `!=`"),
    (&[") ->", ": f64", ": f32", ": i64", ": i32"], "Rhai has no type annotations: leave them out"),
    (&["= {"], "a map starts with `#{`, as in `#{ x: 1 }`"),
    (&["++", "--"], "write `x += 1` or `x -= 1`. A comment starts with `//`"),
    (&[" ? "], "write `if condition { a } else { b }`, which gives a value"),
    (&["with("], "Rhai needs no `with`: assign to the field, as in `world.x = 1`"),
];

const FOREIGN_WORDS: [(&[&str], &str); 4] = [
    (&["nil", "null", "undefined"], "Rhai writes \"nothing\" as `()`"),
    (&["var", "local"], "declare a variable with `let`"),
    (&["and", "or", "not"], "Rhai writes `&&`, `||` and `!`"),
    (&["then", "elseif"], "write `if a { ... } else if b { ... }`"),
];

pub const KEYWORDS: [&str; 13] = [
    "break", "const", "continue", "else", "fn", "for", "if", "import", "let", "loop", "return", "switch",
    "while",
];

/// For a line of `code` that does not parse, if it looks like another language.
pub fn foreign_hint(kind: &ParseErrorType, code: &str) -> Option<&'static str> {
    if matches!(kind, ParseErrorType::BadInput(LexError::MalformedChar(_))) {
        return Some("put text in double quotes: single ones hold one character");
    }
    if matches!(kind, ParseErrorType::Reserved(word) if word == "match") && code.contains("match ") {
        return Some("Rhai calls it `switch`");
    }
    let used = |(words, _): &&(&[&str], _)| names(code).any(|name| words.contains(&name));
    hint_for(code, &FOREIGN_SYNTAX).or_else(|| FOREIGN_WORDS.iter().find(used).map(|(_, hint)| *hint))
}

pub fn syntax_error(kind: &ParseErrorType) -> Problem {
    let text = super::comparisons::as_written(&kind.to_string());
    let hint = match kind {
        ParseErrorType::Reserved(word) => format!("Rhai reserves `{word}`: choose another name"),
        ParseErrorType::BadInput(LexError::ImproperSymbol(..)) if text.contains("reserved") => {
            "choose another name".to_owned()
        }
        ParseErrorType::MissingToken(token, _) if token == "," => {
            format!("{MISSING_COMMA_HINT}, and close each bracket")
        }
        ParseErrorType::MissingToken(token, _) if token == ":" => {
            "a map's field is written with a colon, as in `#{ x: 1 }`".to_owned()
        }
        ParseErrorType::FnDuplicatedDefinition(..) => {
            "put what both should do in one function, or give one another name".to_owned()
        }
        ParseErrorType::WrongFnDefinition => "look above this line for a missing `}`".to_owned(),
        ParseErrorType::ExprTooDeep => "split it up with `let`".to_owned(),
        _ => "look just before this point for a missing `;`, comma, quote or bracket. A map starts with `#{`"
            .to_owned(),
    };
    Problem::new(format!("syntax error: {}", shortened(&text, 400))).hint(hint)
}

/// Whether Rhai keeps `name` from being a variable's.
pub fn is_reserved(name: &str) -> bool {
    rhai::Engine::new_raw().compile(format!("let {name} = 0;")).is_err()
}
