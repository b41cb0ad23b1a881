//! Comparing numbers. Rhai forgives floats a rounding error, so that `0.1 + 0.2 == 0.3`, by a formula that is wrong for
//! infinity, NaN and anything near 0. Ours forgives the same, and is exact for those.
//!
//! Rhai works out its own operators without looking for a function, so the parser is given operators of ours instead.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use gamehost_engine::base::problem::Problem;
use rhai::{Dynamic, Engine, FuncRegistration, ImmutableString, Module, NativeCallContext, Token};

use super::outcome::{Outcome, raise};

/// After each of our operators. No script can write it.
const MARK: char = '\u{200b}';

pub type Test = fn(Option<Ordering>) -> bool;

const OPERATORS: [(Token, Test); 6] = [
    (Token::EqualsTo, |order| order == Some(Equal)),
    (Token::NotEqualsTo, |order| order != Some(Equal)),
    (Token::LessThan, |order| order == Some(Less)),
    (Token::LessThanEqualsTo, |order| matches!(order, Some(Less | Equal))),
    (Token::GreaterThan, |order| order == Some(Greater)),
    (Token::GreaterThanEqualsTo, |order| matches!(order, Some(Greater | Equal))),
];

fn ours(operator: &Token) -> String {
    format!("{}{MARK}", operator.literal_syntax())
}

pub fn test_of(name: &str) -> Option<Test> {
    OPERATORS
        .iter()
        .find(|(operator, _)| name.strip_suffix(MARK) == Some(operator.literal_syntax()))
        .map(|found| found.1)
}

/// A message of Rhai's, with the operators as the script wrote them.
pub fn as_written(message: &str) -> String {
    message.replace(MARK, "")
}

#[allow(deprecated, reason = "Rhai marks `on_parse_token` as volatile this way")]
pub fn add_operators(engine: &mut Engine) {
    for (operator, _) in &OPERATORS {
        let precedence = operator.precedence().map_or(0, u8::from);
        engine.register_custom_operator(ours(operator), precedence).expect("the name is free");
    }
    engine.on_parse_token(|token, _, _| match OPERATORS.iter().any(|(operator, _)| *operator == token) {
        true => Token::Custom(Box::new(ours(&token).into())),
        false => token,
    });
}

#[inline]
pub fn order(a: f64, b: f64) -> Option<Ordering> {
    let is_near = (a - b).abs() / a.abs().max(b.abs()) <= f64::EPSILON;
    if is_near { Some(Equal) } else { a.partial_cmp(&b) }
}

pub fn add_to(module: &mut Module) {
    for (operator, test) in OPERATORS {
        let (own, plain) = (ours(&operator), operator.literal_syntax());
        // Under Rhai's name too, for `contains`, `index_of` and the comparing of lists and maps.
        for name in [&own, plain] {
            FuncRegistration::new(name).set_into_module(module, move |a: f64, b: f64| test(order(a, b)));
            FuncRegistration::new(name)
                .set_into_module(module, move |a: f64, b: i64| test(order(a, b as f64)));
            FuncRegistration::new(name)
                .set_into_module(module, move |a: i64, b: f64| test(order(a as f64, b)));
        }
        let named = || FuncRegistration::new(&own);
        named().set_into_module(module, move |a: i64, b: i64| test(Some(a.cmp(&b))));
        named().set_into_module(module, move |a: char, b: char| test(Some(a.cmp(&b))));
        named().set_into_module(module, move |a: ImmutableString, b: ImmutableString| test(Some(a.cmp(&b))));
        named().set_into_module(module, move |call: NativeCallContext<'_>, a: Dynamic, b: Dynamic| {
            other(&call, plain, a, b)
        });
    }
}

fn other(call: &NativeCallContext<'_>, operator: &str, mut a: Dynamic, mut b: Dynamic) -> Outcome {
    let is_text_and_number = |a: &Dynamic, b: &Dynamic| a.is_string() && (b.is_int() || b.is_float());
    if operator.starts_with(['<', '>']) && (is_text_and_number(&a, &b) || is_text_and_number(&b, &a)) {
        let problem = Problem::new(format!("`{operator}` cannot compare text with a number"));
        return Err(raise(problem.hint("turn the text into a number with `parse_int` or `parse_float`")));
    }
    call.call_native_fn_raw(operator, false, &mut [&mut a, &mut b])
}
