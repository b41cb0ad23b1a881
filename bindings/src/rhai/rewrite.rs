//! Small changes to a script's text, for results that Rhai gives no other way to reach. Lines stay as they are.
//!
//! - Rhai works out `**` on numbers itself, with the system's maths, unless every operator is made slower. So `a ** b`
//!   becomes `a ** () ** b`: `() ** b` wraps the exponent in a type of ours, and `a ** that` is then our function.
//! - A caught error may hold a closure's name, which differs from run to run. So each `catch` begins by cleaning it.
//! - A function that ends with its first parameter, as a handler ends with `world`, would copy it. So it is moved.
//! - Rhai reserves `call`, which a sequence's step has as a field. So there it is put in quotes.
//! - A character in a world becomes a string, which `==` takes for it and `switch` does not. So its case names both.

use std::borrow::Cow;

use rhai::{Dynamic, FuncRegistration, Module, Token};

use super::closures::CLEAN_ERROR;
use super::maths::EXPONENT_OF;
use super::tokens::{added, closers, edited, tokens};
use super::untouched::is_lent;

pub fn rewritten(source: &str) -> String {
    let source = &*quoting_call(source);
    let (tokens, mut edits) = (tokens(source), Vec::new());
    let results = returned_parameters(&tokens);
    for (place, (token, end)) in tokens.iter().enumerate() {
        let addition = match (&tokens[..place], token) {
            (_, Token::Identifier(name)) if results.binary_search(&place).is_ok() => {
                // A closure that has captured it may still want it.
                edits.push((end - name.len()..end - name.len(), "if ".to_owned()));
                format!(".is_shared() && !{name}.{IS_LENT}() {{ {name} }} else {{ {name}.{MOVED}() }}")
            }
            (_, &Token::CharConstant(character)) if is_case(&tokens, place) => {
                format!(" | \"\\U{:08x}\"", u32::from(character))
            }
            (_, Token::PowerOf) => " () ** ".to_owned(),
            (_, Token::PowerOfAssign) => format!(" () {EXPONENT_OF} "),
            (
                [.., (Token::Catch, _), _, (Token::Identifier(error), _), (Token::RightParen, _)],
                Token::LeftBrace,
            ) => {
                format!(" {error}.{CLEAN_ERROR}(); ")
            }
            _ => continue,
        };
        edits.push((*end..*end, addition));
    }
    edited(source, edits)
}

/// Whether the token at `place` is one that a `switch` compares with.
fn is_case(tokens: &[(Token, usize)], place: usize) -> bool {
    let is_code = |(token, _): &&(Token, usize)| !matches!(token, Token::Comment(_));
    matches!(
        tokens[..place].iter().rfind(is_code),
        Some((Token::LeftBrace | Token::RightBrace | Token::Comma | Token::Pipe, _))
    ) && matches!(
        tokens[place + 1..].iter().find(is_code),
        Some((Token::DoubleArrow | Token::Pipe | Token::If, _))
    )
}

pub fn quoting_call(source: &str) -> Cow<'_, str> {
    if !source.contains("call") {
        return source.into();
    }
    let (mut tokens, mut edits) = (tokens(source), Vec::new());
    tokens.retain(|(token, _)| !matches!(token, Token::Comment(_)));
    for field in tokens.windows(3) {
        if let [(Token::MapStart | Token::Comma, _), (Token::Reserved(word), end), (Token::Colon, _)] = field
            && **word == "call"
        {
            edits.push((end - word.len()..*end, "\"call\"".to_owned()));
        }
    }
    edited(source, edits).into()
}

pub const MOVED: &str = "gamehost_moved";
const IS_LENT: &str = "gamehost_is_lent";

pub fn add_to(module: &mut Module) {
    let moved = |value: &mut Dynamic| if value.is_read_only() { value.clone() } else { value.take() };
    FuncRegistration::new(MOVED).with_purity(true).set_into_module(module, moved);
    FuncRegistration::new(IS_LENT)
        .with_purity(true)
        .set_into_module(module, |value: &mut Dynamic| is_lent(value));
}

/// The place of each function's last statement, where that is only its first parameter.
fn returned_parameters(tokens: &[(Token, usize)]) -> Vec<usize> {
    let tokens: Vec<Token> = tokens.iter().map(|(token, _)| token.clone()).collect();
    let (closers, mut places) = (closers(&tokens), Vec::new());
    for start in 0..tokens.len() {
        let [Token::Fn, Token::Identifier(_), Token::LeftParen, first @ Token::Identifier(_), ..] =
            &tokens[start..]
        else {
            continue;
        };
        let Some(&end) = closers.get(closers[start + 2] + 1).filter(|end| tokens[**end] == Token::RightBrace)
        else {
            continue;
        };
        let last = end - 1 - usize::from(tokens[end - 1] == Token::SemiColon);
        let is_statement = matches!(
            tokens[last - 1],
            Token::LeftBrace | Token::RightBrace | Token::SemiColon | Token::Return
        );
        places.extend((is_statement && tokens[last] == *first).then_some(last));
    }
    places
}

/// What each function begins by calling, with its number, when a playtest counts calls.
pub const NOTE_CALL: &str = "gamehost_note_call";

/// Puts a statement first in each function. `statement` is given the function's name and line.
pub fn beginning_functions(source: &str, mut statement: impl FnMut(&str, u32) -> String) -> String {
    let (mut edits, mut declared, tokens) = (Vec::new(), None, tokens(source));
    let (mut line, mut counted) = (1, 0);
    for pair in tokens.windows(2) {
        match (pair, &declared) {
            ([(Token::Fn, _), (Token::Identifier(name), end)], _) => {
                line += source[counted..*end].matches('\n').count() as u32;
                (counted, declared) = (*end, Some(statement(name, line)));
            }
            ([_, (Token::LeftBrace, end)], Some(statement)) => {
                edits.push(added(*end, &format!("{statement};")));
                declared = None;
            }
            _ => {}
        }
    }
    edited(source, edits)
}
