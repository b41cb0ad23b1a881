//! A `for` loop has one variable for all its turns, so each closure made in it would see the last item. Where a closure
//! uses that variable, each turn moves it into one of its own, as Lua's loops do.

use rhai::{AST, Engine, Expr, ParseError, Token};

use super::rewrite::MOVED;
use super::sites::{Closures, ends_a_value};
use super::tokens::{Edit, added, closers, edited, without_comments};

/// Changes `code` if it must. Lines stay as they are.
pub fn compile(engine: &Engine, code: &mut String) -> Result<AST, ParseError> {
    let ast = engine.compile(&*code)?;
    let edits = edits(code);
    if edits.is_empty() {
        return Ok(ast);
    }
    *code = edited(code, edits);
    engine.compile(code)
}

/// Whether a `let` with this value is ours.
pub fn is_added(value: &Expr) -> bool {
    matches!(value, Expr::Dot(chain, ..) if matches!(&chain.rhs, Expr::MethodCall(call, _) if call.name == MOVED))
}

/// `code` has no syntax error.
fn edits(code: &str) -> Vec<Edit> {
    let closures = Closures::find(code, |_| false).all;
    let (tokens, ends) = without_comments(code);
    let (closers, mut edits) = (closers(&tokens), Vec::new());
    for start in (0..tokens.len()).filter(|place| tokens[*place] == Token::For) {
        let Some(keyword) = (start..tokens.len().min(start + 7)).find(|place| tokens[*place] == Token::In)
        else {
            continue;
        };
        let Some(body) = body_after(keyword, &tokens, &closers) else { continue };
        let [first, last] = [body, closers[body]]
            .map(|brace| closures.partition_point(|closure| closure.body.start < ends[brace]));
        for variable in &tokens[start..keyword] {
            let Token::Identifier(name) = variable else { continue };
            let is_captured = closures[first..last].iter().any(|closure| {
                let [from, to] =
                    [closure.body.start, closure.body.end].map(|at| ends.partition_point(|end| *end <= at));
                tokens[from..to].contains(variable)
            });
            edits.extend(is_captured.then(|| added(ends[body], &format!("let {name} = {name}.{MOVED}();"))));
        }
    }
    edits
}

/// The place of the brace that opens a loop's body. What it loops over may have braces too.
fn body_after(keyword: usize, tokens: &[Token], closers: &[usize]) -> Option<usize> {
    let (mut at, mut awaited) = (keyword + 1, 0);
    loop {
        match (&tokens[at - 1], tokens.get(at)?) {
            (_, Token::If | Token::Switch | Token::While) => awaited += 1,
            (before, Token::LeftBrace) if !ends_a_value(before) && *before != Token::RightBrace => {}
            (_, Token::LeftBrace) if awaited > 0 => awaited -= 1,
            (_, Token::LeftBrace) => return Some(at),
            (_, Token::SemiColon | Token::For) => return None,
            _ => {}
        }
        at = closers[at] + 1;
    }
}
