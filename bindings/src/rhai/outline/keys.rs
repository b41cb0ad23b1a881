//! The strings that `on_key` compares its key with.

use rhai::Token;

use crate::lints::Fact;
use crate::rhai::tokens::{closers, without_comments};

pub fn facts(source: &str) -> Vec<(u32, Fact)> {
    let (tokens, ends) = without_comments(source);
    let line_ends: Vec<_> = source.match_indices('\n').map(|(at, _)| at).collect();
    let line = |place: usize| line_ends.partition_point(|end| *end < ends[place]) as u32 + 1;
    let closers = closers(&tokens);
    let mut facts = Vec::new();
    for place in 0..tokens.len() {
        if let [Token::Fn, Token::Identifier(name), _, _, Token::Comma, key, Token::RightParen, ..] =
            &tokens[place..]
            && **name == "on_key"
        {
            let body = place + 7..closers.get(place + 7).copied().unwrap_or(0);
            for at in compared(&tokens, &closers, body, key) {
                if let Token::StringConstant(text) = &tokens[at] {
                    facts.push((line(at), Fact::KeyCompared(text.to_string())));
                }
            }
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
