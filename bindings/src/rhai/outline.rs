//! What the tokens of a file tell, for `lints`.

use rhai::Token;

use super::rewrite::{closers, tokens};
use crate::lints::Fact;

pub fn facts(source: &str) -> Vec<(u32, Fact)> {
    let (tokens, ends): (Vec<_>, Vec<_>) =
        tokens(source).into_iter().filter(|(token, _)| !matches!(token, Token::Comment(_))).unzip();
    let line_ends: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let line = |place: usize| line_ends.partition_point(|end| *end < ends[place]) as u32 + 1;
    let closers = closers(&tokens);
    let mut facts = Vec::new();
    for place in 0..tokens.len() {
        match &tokens[place..] {
            [Token::Identifier(table), Token::DoubleColon, Token::Identifier(name), Token::LeftParen, ..] => {
                let (name, end) = (format!("{table}.{name}"), closers[place + 3]);
                let is_statement = matches!(
                    tokens[..place].last(),
                    None | Some(Token::SemiColon | Token::LeftBrace | Token::RightBrace)
                );
                // A block's last statement is its result, with or without its `;`.
                if is_statement
                    && matches!(tokens.get(end + 1..), Some([Token::SemiColon, next, ..]) if *next != Token::RightBrace)
                {
                    facts.push((line(place), Fact::Discarded(name.clone())));
                }
                for at in (place + 4..end).take(16) {
                    if let (Token::LeftParen | Token::Comma, Token::StringConstant(text)) =
                        (&tokens[at - 1], &tokens[at])
                    {
                        facts.push((line(at), Fact::Argument(name.clone(), text.to_string())));
                    }
                }
            }
            [Token::Fn, Token::Identifier(name), _, _, Token::Comma, key, Token::RightParen, ..]
                if **name == "on_key" =>
            {
                let body = place + 7..closers.get(place + 7).copied().unwrap_or(0);
                for at in compared(&tokens, &closers, body, key) {
                    if let Token::StringConstant(text) = &tokens[at] {
                        facts.push((line(at), Fact::KeyCompared(text.to_string())));
                    }
                }
            }
            _ => {}
        }
    }
    facts
}

/// The places of what `key` is compared with, until it changes.
fn compared(tokens: &[Token], closers: &[usize], body: std::ops::Range<usize>, key: &Token) -> Vec<usize> {
    let mut found = Vec::new();
    for place in body.filter(|place| tokens[*place] == *key) {
        match (&tokens[..place], &tokens[place + 1..]) {
            ([.., Token::Period], _) => {}
            (_, [Token::Equals | Token::Period, ..]) => break,
            (_, [Token::EqualsTo | Token::NotEqualsTo, _, ..]) => found.push(place + 2),
            ([.., _, Token::EqualsTo | Token::NotEqualsTo], _) => found.push(place - 2),
            ([.., Token::Switch], _) => {
                let mut at = place + 2;
                while at < closers[place + 1] {
                    found.extend(matches!(tokens[at + 1], Token::DoubleArrow | Token::Pipe).then_some(at));
                    at = closers[at] + 1;
                }
            }
            _ => {}
        }
    }
    found
}
