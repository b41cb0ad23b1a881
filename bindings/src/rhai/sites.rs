//! Where each closure of a file is written, in words that an edit is unlikely to change: the function round it, and the
//! name that it is given or the function that it is passed to.

use std::collections::BTreeSet;
use std::ops::Range;

use gamehost_engine::base::problem::shortened;
use gamehost_engine::value::Written;
use rhai::{Position, ScriptFuncDef, Token};

use super::tokens::{closers, without_added, without_comments};

const LONGEST_PLACE: usize = 256;

pub struct Closure {
    pub written: Written,
    /// In the file's bytes.
    pub body: Range<usize>,
    /// Those between its bars.
    parameters: Vec<String>,
    /// The top-level constants that a variable of a function round it hides.
    pub hidden: BTreeSet<String>,
}

/// A file's, in the order written.
pub struct Closures<'a> {
    code: &'a str,
    is_ascii: bool,
    line_starts: Vec<usize>,
    pub all: Vec<Closure>,
}

/// A function or a closure, by the places of its tokens.
#[derive(Clone)]
struct Extent {
    start: usize,
    body: usize,
    end: usize,
}

impl<'a> Closures<'a> {
    pub fn find(code: &'a str, is_constant: impl Fn(&str) -> bool) -> Self {
        let line_starts: Vec<_> =
            [0].into_iter().chain(code.match_indices('\n').map(|(end, _)| end + 1)).collect();
        let (tokens, ends) = without_comments(code);
        let closers = closers(&tokens);
        let extents = extents(&tokens, &closers);
        // Each open function's end, place and hidden constants so far, and the name before each open bracket.
        let (mut open, mut callees, mut all) =
            (Vec::<(usize, String, BTreeSet<String>)>::new(), Vec::new(), Vec::new());
        for (at, token) in tokens.iter().enumerate() {
            while open.pop_if(|(end, ..)| *end <= at).is_some() {}
            while callees.pop_if(|(end, _): &mut (usize, _)| *end <= at).is_some() {}
            let name_before = |back: usize| at.checked_sub(back).and_then(|place| name(&tokens[place]));
            match (token, tokens.get(at + 1).and_then(name), open.last_mut()) {
                (Token::Let | Token::Const | Token::For, Some(name), Some((.., hidden)))
                    if is_constant(name) =>
                {
                    _ = hidden.insert(name.to_owned())
                }
                (Token::LeftParen, ..) => callees.push((closers[at], name_before(1))),
                (Token::LeftBrace, ..) => callees.push((closers[at], None)),
                _ => {}
            }
            let Some(Extent { start, body, end }) = extents[at].clone() else { continue };
            let label = match (token, at.checked_sub(1).map(|before| &tokens[before])) {
                (Token::Fn, _) => tokens.get(at + 1).and_then(name),
                (_, Some(Token::Colon | Token::Equals)) => name_before(2),
                _ => callees.last().and_then(|(_, name)| *name),
            };
            let label = label.unwrap_or("function");
            let (place, mut hidden) = open
                .last()
                .map_or((shortened(label, LONGEST_PLACE), BTreeSet::new()), |(_, place, hidden)| {
                    (shortened(&format!("{place}/{label}"), LONGEST_PLACE), hidden.clone())
                });
            let parameters: Vec<_> =
                tokens[start + 1..body].iter().filter_map(name).map(str::to_owned).collect();
            if *token != Token::Fn {
                let first = ends[start] - if *token == Token::Or { 2 } else { 1 };
                let line = line_starts[line_starts.partition_point(|line| *line <= first) - 1];
                let [lead, text] = [line..first, first..ends[end - 1]].map(|part| without_added(&code[part]));
                let written = Written::new(place.clone(), lead.as_bytes(), text.as_bytes());
                let body = ends[body - 1]..ends[end - 1];
                all.push(Closure { written, body, parameters: parameters.clone(), hidden: hidden.clone() });
            }
            hidden.extend(parameters.into_iter().filter(|name| is_constant(name)));
            open.push((end, place, hidden));
        }
        Self { code, is_ascii: code.is_ascii(), line_starts, all }
    }

    /// The place in `all` of the one that Rhai compiled to `function`, and how many variables that captures.
    pub fn of(&self, function: &ScriptFuncDef) -> Option<(usize, usize)> {
        let offset = self.offset(function.body.start_position())?;
        let started = self.all.partition_point(|closure| closure.body.start <= offset);
        (0..started).rev().find_map(|place| {
            let Closure { body, parameters, .. } = &self.all[place];
            let captured = function.params.len().checked_sub(parameters.len())?;
            let has_them = function.params[captured..].iter().map(|name| name.as_str()).eq(parameters);
            (body.contains(&offset) && has_them).then_some((place, captured))
        })
    }

    fn offset(&self, position: Position) -> Option<usize> {
        let start = *self.line_starts.get(position.line()? - 1)?;
        let column = position.position()? - 1;
        Some(start + if self.is_ascii { column } else { self.code[start..].char_indices().nth(column)?.0 })
    }
}

fn name(token: &Token) -> Option<&str> {
    if let Token::Identifier(name) = token { Some(name) } else { None }
}

/// For each token that begins a function or a closure.
fn extents(tokens: &[Token], closers: &[usize]) -> Vec<Option<Extent>> {
    let (mut extents, mut at) = (vec![None; tokens.len()], 0);
    while let Some(token) = tokens.get(at) {
        let first_of = |wanted: &Token| (at + 1..tokens.len()).find(|place| tokens[*place] == *wanted);
        let is_after_a_value = at > 0 && ends_a_value(&tokens[at - 1]);
        let body = match token {
            Token::Fn => first_of(&Token::LeftBrace),
            Token::Or if !is_after_a_value => Some(at + 1),
            Token::Pipe if !is_after_a_value => first_of(&Token::Pipe).map(|bar| bar + 1),
            _ => None,
        };
        extents[at] =
            body.filter(|body| *body < tokens.len()).map(|body| Extent { start: at, body, end: body });
        at = body.unwrap_or(at + 1);
    }
    // From the last, so that the end of one inside another is known.
    for start in (0..tokens.len()).rev() {
        let Some(Extent { body, mut end, .. }) = extents[start] else { continue };
        let is_end = |token: &Token| {
            matches!(
                token,
                Token::Comma | Token::SemiColon | Token::RightParen | Token::RightBracket | Token::RightBrace
            )
        };
        while tokens.get(end).is_some_and(|token| !is_end(token))
            && (end == body || tokens[body] != Token::LeftBrace)
        {
            end = extents[end].as_ref().map_or(closers[end] + 1, |inner| inner.end);
        }
        extents[start] = Some(Extent { start, body, end });
    }
    extents
}

/// After one of these, a bar means "or".
pub fn ends_a_value(token: &Token) -> bool {
    matches!(
        token,
        Token::Identifier(_)
            | Token::Reserved(_)
            | Token::IntegerConstant(_)
            | Token::FloatConstant(_)
            | Token::CharConstant(_)
            | Token::StringConstant(_)
            | Token::True
            | Token::False
            | Token::Unit
            | Token::RightParen
            | Token::RightBracket
    )
}
