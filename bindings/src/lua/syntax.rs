//! Luau's syntax errors, with what to try.

use gamehost_engine::base::problem::Problem;

use crate::words::{code_of, hint_for};

/// Lua that Luau lacks, or that is not Lua at all, and what to write instead.
const FOREIGN_SYNTAX: [(&[&str], &str); 7] = [
    (
        &["goto ", "::"],
        "Luau has no `goto` or labels. Use `continue` or `break`, or `return` from a small function",
    ),
    (&["<const>", "<close>"], "Luau has no `<const>` or `<close>`. Write a plain `local`"),
    (&["!="], "Lua writes \"not equal\" as `~=`"),
    (&["&&", "||", "!"], "Lua writes `and`, `or` and `not`"),
    (&["<<", ">>"], "Luau has no shift operators. Use `bit32.lshift(a, n)` and `bit32.rshift(a, n)`"),
    (
        &["&", "|", "~"],
        "Luau has no bitwise operators. Use `bit32.band`, `bit32.bor`, `bit32.bxor` and `bit32.bnot`",
    ),
    (&["++"], "write `x += 1`"),
];

pub const KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub fn syntax_error(file: &str, source: &str, error: &mlua::Error) -> Problem {
    let text = if let mlua::Error::SyntaxError { message, .. } = error {
        message.clone()
    } else {
        error.to_string()
    };
    let (line, message) = text.trim_start_matches(':').split_once(": ").unwrap_or(("1", &text));
    // Luau puts the end of the file on a line after the last.
    let line = line.parse::<usize>().unwrap_or(1).min(source.trim_end().lines().count()).max(1);
    let code = source.lines().nth(line - 1).filter(|_| !message.contains("<eof>"));
    let code = code_of(code.unwrap_or_default(), "--").replace("~=", "");
    let hint = match hint_for(&code, &FOREIGN_SYNTAX) {
        _ if message.contains("got '//'") || code.contains("/*") => "a Lua comment starts with `--`",
        Some(hint) => hint,
        None if message.contains("Expected 'then'") && message.contains("got '='") => "compare with `==`",
        None if message.contains("Exceeded allowed") || message.contains("Out of ") => {
            "split it into smaller functions, or keep the values in a table"
        }
        None if message.contains("(to close") => {
            "add what is missing. It belongs after the line that the message names"
        }
        None => "look just before this point for a missing `end`, `then`, `do`, comma, quote or bracket",
    };
    Problem::new(format!("{file}:{line}: syntax error: {message}")).hint(hint)
}
