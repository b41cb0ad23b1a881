//! Luau's syntax errors, with what to try.

use gamehost_engine::base::problem::{Problem, nearest};

use super::compiler::{Compiler, SyntaxError};
use crate::words::{MISSING_COMMA_HINT, code_of, hint_for, misspelt_keyword, names};

/// Lua that Luau lacks, or that is not Lua at all, and what to write instead.
const FOREIGN_SYNTAX: [(&[&str], &str); 8] = [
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
    (&["elif ", "elsif "], "Lua writes `elseif`"),
    (&["++"], "write `x += 1`"),
];

pub const KEYWORDS: [&str; 22] = [
    "and", "break", "continue", "do", "else", "elseif", "end", "false", "for", "function", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub fn syntax_error(compiler: &Compiler, file: &str, source: &str, error: SyntaxError) -> Problem {
    let SyntaxError { line, message } = error;
    if let Some(line) =
        message.contains("Expected 'end'").then(|| unclosed_else_if(compiler, source)).flatten()
    {
        return Problem::new(format!(
            "{file}:{line}: syntax error: `else if` opens another `if`, which has no `end`"
        ))
        .hint("write `elseif`, as one word");
    }
    // Luau puts the end of the file on a line after the last.
    let line = (line as usize).min(source.trim_end().lines().count()).max(1);
    let code = source.lines().nth(line - 1).filter(|_| !message.contains("<eof>"));
    let code = code_of(code.unwrap_or_default(), "--").replace("~=", "");
    let keyword = misspelt_keyword(&code, &KEYWORDS);
    let hint = match hint_for(&code, &FOREIGN_SYNTAX) {
        _ if message.contains("got '//'") || code.contains("/*") => "a Lua comment starts with `--`",
        Some(hint) => hint,
        None if let Some(hint) = &keyword => hint,
        // It is too short for `misspelt_keyword`, but no name stands alone on a line.
        None if code.trim() != "end" && nearest(code.trim(), ["end"]).is_some() && code.trim().len() <= 4 => {
            "did you mean `end`?"
        }
        None if lacks_comma(&message) => MISSING_COMMA_HINT,
        None if message.contains("got '='") && (message.contains("Expected 'then'") || file == "eval") => {
            "compare with `==`"
        }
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

/// Whether a value came where a bracket that was opened on the same line could have closed.
fn lacks_comma(message: &str) -> bool {
    let Some((wanted, got)) = message.split_once("), got ") else { return false };
    let got = got.trim_start_matches('\'');
    wanted.contains("' at column")
        && (wanted.contains("close '('") || wanted.contains("close '{'"))
        && got.starts_with(|first: char| first.is_alphanumeric() || first == '"')
        && !KEYWORDS.contains(&got.trim_end_matches('\''))
}

/// The line of the first `else if` that was meant as `elseif`, if mending those is all that the file needs. Luau notices
/// only where the ends run out, which may be far below.
fn unclosed_else_if(compiler: &Compiler, source: &str) -> Option<usize> {
    let (mut lines, mut first): (Vec<_>, _) = (source.lines().map(str::to_owned).collect(), None);
    let code: Vec<_> = lines.iter().map(|line| code_of(line, "--")).collect();
    for (place, line) in lines.iter_mut().enumerate() {
        let words: Vec<_> = names(&code[place]).collect();
        if words.windows(2).any(|pair| pair == ["else", "if"]) && !has_two_ends(&code[place..]) {
            let joined = |part: &str| {
                if part.trim_start().starts_with("if") { part.trim_start() } else { part }.to_owned()
            };
            *line = line.split("else").map(joined).collect::<Vec<_>>().join("else");
            first = first.or(Some(place + 1));
        }
    }
    first.filter(|_| compiler.compile(lines.join("\n").as_bytes()).is_ok())
}

/// Whether the `else if` on the first line is closed twice, going by the indentation.
fn has_two_ends(code: &[String]) -> bool {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let count = |line: &str, word| names(line).filter(|name| *name == word).count();
    let later = code[1..].iter().take(1000).filter(|line| !line.trim().is_empty());
    let block = later.take_while(|line| indent(line) >= indent(&code[0]));
    let closing =
        block.skip_while(|line| indent(line) > indent(&code[0]) || !line.trim_start().starts_with("end"));
    let ends = closing.take_while(|line| line.trim_start().starts_with("end"));
    ends.map(|line| count(line, "end")).sum::<usize>() >= 2
}
