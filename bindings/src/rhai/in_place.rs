//! Rhai copies an argument such as `world.grid` to pass it, but gives a method its object where it lies. So a call that
//! only reads something large is turned into a method of that. `a.b = f(a.b, ...)` becomes one that changes it there.

use std::borrow::Cow;

use rhai::Token;

use super::tokens::{closers, edited, tokens};

/// Each function, with the place of the argument to leave where it is.
pub const READERS: [(&str, usize); 24] = [
    ("grid.get", 0),
    ("grid.inside", 0),
    ("grid.neighbors", 0),
    ("grid.path", 0),
    ("tiles.at", 0),
    ("tiles.center", 0),
    ("tiles.find", 0),
    ("tiles.properties", 0),
    ("collide.move", 2),
    ("collide.raycast", 2),
    ("collide.visible", 2),
    ("collide.pairs", 0),
    ("physics.raycast", 0),
    ("physics.shapecast", 0),
    ("physics.query", 0),
    ("physics.step", 0),
    ("gfx.physics", 0),
    ("gfx.pixels", 0),
    ("gfx.sprites", 1),
    ("gfx.map", 0),
    ("gfx.light", 4),
    ("rand.pick", 0),
    ("grid.set", 0),
    ("tiles.set", 0),
];
pub const WRITERS: [&str; 3] = ["grid.set", "tiles.set", "physics.step"];

/// How the name of a method that writes starts.
pub const WRITER: &str = "gamehost_write_";

pub fn method_name(function: &str, writes: bool) -> String {
    format!("{}{}", if writes { WRITER } else { "gamehost_read_" }, function.replace('.', "_"))
}

/// Lines stay as they are. `main` is the main file, whose imports hide our modules in every file.
pub fn rewritten<'a>(source: &'a str, main: &str) -> Cow<'a, str> {
    if !READERS.iter().any(|(name, _)| source.contains(&name.replace('.', "::"))) {
        return source.into();
    }
    let (found, in_main) = (tokens(source), tokens(main));
    let is_hidden = |table: &str| {
        let mut pairs = found.windows(2).chain(in_main.windows(2));
        pairs.any(|pair| matches!(pair, [(Token::As, _), (Token::Identifier(alias), _)] if **alias == table))
    };
    let readers: Vec<_> =
        READERS.iter().filter(|(name, _)| !is_hidden(name.split('.').next().unwrap_or_default())).collect();
    let (tokens, ends): (Vec<_>, Vec<_>) = found.iter().cloned().unzip();
    let closers = closers(&tokens);
    // Each is the tokens to take out, and what to put there.
    let mut edits: Vec<(std::ops::Range<usize>, String)> = Vec::new();
    for (start, call) in tokens.windows(4).enumerate() {
        let [Token::Identifier(table), Token::DoubleColon, Token::Identifier(member), Token::LeftParen] =
            call
        else {
            continue;
        };
        let Some((name, place)) =
            readers.iter().find(|(name, _)| name.split_once('.') == Some((table, member)))
        else {
            continue;
        };
        let end = closers[start + 3];
        let Some(argument) =
            argument(&tokens, &closers, start + 4, *place).filter(|argument| argument.end <= end)
        else {
            continue;
        };
        let path = &tokens[argument.clone()];
        if !is_path(path)
            || may_change(&path[0], &tokens[start..end])
            || tokens[..start].last() == Some(&Token::DoubleColon)
        {
            continue;
        }
        let statement = start.checked_sub(path.len() + 1).filter(|first| {
            let is_whole = matches!(
                tokens[..*first].last(),
                None | Some(Token::SemiColon | Token::LeftBrace | Token::RightBrace)
            );
            is_whole
                && tokens[*first..start - 1] == *path
                && tokens[start - 1] == Token::Equals
                && tokens.get(end + 1) == Some(&Token::SemiColon)
        });
        let first = statement.filter(|_| WRITERS.contains(name));
        let text: String = path
            .iter()
            .map(|token| if let Token::Identifier(name) = token { name.as_str() } else { "." })
            .collect();
        edits.push((
            first.unwrap_or(start)..start + 4,
            format!(" {text}.{}(", method_name(name, first.is_some())),
        ));
        let with_comma =
            if tokens[argument.end] == Token::Comma { argument.start..argument.end + 1 } else { argument };
        edits.push((with_comma, String::new()));
    }
    let in_bytes = edits.into_iter().map(|(range, text)| {
        let (from, to) = (range.start.checked_sub(1).map_or(0, |before| ends[before]), ends[range.end - 1]);
        // A comment may end the line before, so the first token's line is kept, as well as the number of lines.
        let [before, inside] = [from..ends[range.start], ends[range.start]..to]
            .map(|part| "\n".repeat(source[part].matches('\n').count()));
        (from..to, [before, text, inside].concat())
    });
    edited(source, in_bytes.collect()).into()
}

/// The tokens of the argument at `place`, in a list that starts at `first`.
fn argument(
    tokens: &[Token],
    closers: &[usize],
    first: usize,
    place: usize,
) -> Option<std::ops::Range<usize>> {
    let (mut start, mut at, mut passed) = (first, first, 0);
    loop {
        match tokens.get(at)? {
            Token::Comma | Token::RightParen if passed == place => return Some(start..at),
            Token::Comma => (start, passed) = (at + 1, passed + 1),
            // A closure's parameters have commas of their own.
            Token::RightParen | Token::Pipe => return None,
            _ => at = closers[at],
        }
        at += 1;
    }
}

fn is_path(tokens: &[Token]) -> bool {
    let fits = |(place, token): (usize, &Token)| {
        if place % 2 == 0 { matches!(token, Token::Identifier(_)) } else { *token == Token::Period }
    };
    tokens.len() % 2 == 1 && tokens.iter().enumerate().all(fits)
}

/// A method's object is read after its arguments, so those must leave it alone.
fn may_change(root: &Token, call: &[Token]) -> bool {
    let is_method = |tokens: &[Token]| matches!(tokens, [Token::Period, Token::Identifier(name), Token::LeftParen] if !["len", "to_int", "to_float"].contains(&name.as_str()));
    let has_effects = call.windows(3).any(is_method)
        || call.iter().any(|token| matches!(token, Token::LeftBrace | Token::Bang));
    has_effects && call.iter().filter(|token| *token == root).count() > 1
}
