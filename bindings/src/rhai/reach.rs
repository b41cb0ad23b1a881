//! The parts of the world that a function can have changed, so that a timer which changes one thing of a thousand has
//! only that one checked. Rhai tells of no write, so this reads the source. Any doubt means the whole world.

use std::collections::HashMap;

use gamehost_engine::value::Key;
use rhai::{Dynamic, Token};

use super::tokens::{closers, tokens};

/// The host passes no more, except to `on_menu`, and each takes a reading of the whole function.
pub const MOST_PARAMETERS: usize = 3;

/// Every path from the world that a function mentions, as far as it is known before the call.
#[derive(Clone)]
pub struct Reach(Vec<Vec<Segment>>);

#[derive(Clone)]
enum Segment {
    Key(Key),
    /// A parameter that the function only reads, by its place, and then fields of that.
    Parameter(usize, Vec<String>),
}

/// By each function's name and number of parameters. `source` must compile, so that no function is inside another.
pub fn in_source(source: &str) -> HashMap<(String, usize), Reach> {
    let tokens: Vec<Token> = tokens(source).into_iter().map(|(token, _)| token).collect();
    let closers = closers(&tokens);
    let function = |start: usize| {
        let [Token::Fn, Token::Identifier(name), Token::LeftParen, ..] = &tokens[start..] else {
            return None;
        };
        let open = closers[start + 2] + 1;
        let parameters: Vec<_> = tokens[start + 3..open].iter().filter(|token| is_name(token)).collect();
        let reach = Reach::of(&parameters, &tokens[open..=*closers.get(open)?])?;
        Some(((name.to_string(), parameters.len()), reach))
    };
    (0..tokens.len()).filter_map(function).collect()
}

impl Reach {
    /// `body` has its braces.
    fn of(parameters: &[&Token], body: &[Token]) -> Option<Self> {
        if parameters.len() > MOST_PARAMETERS || may_have_closure(body) {
            return None;
        }
        let steady: Vec<_> =
            parameters.iter().map(|name| is_only_read(name, body).then_some(*name)).collect();
        let mut paths = Vec::new();
        for place in uses(parameters.first()?, body) {
            let is_result = matches!(
                (&body[place - 1], &body[place + 1..]),
                (Token::Return, [Token::SemiColon | Token::RightBrace, ..])
                    | (
                        Token::LeftBrace | Token::RightBrace | Token::SemiColon,
                        [Token::RightBrace] | [Token::SemiColon, Token::RightBrace]
                    )
            );
            if !is_result {
                paths.push(Some(path(&body[place + 1..], &steady)).filter(|path| !path.is_empty())?);
            }
        }
        Some(Self(paths))
    }

    /// The paths for one call. None is inside another.
    pub fn paths(&self, args: &[Dynamic]) -> Vec<Vec<Key>> {
        let key = |step: &Segment| match step {
            Segment::Key(key) => Some(key.clone()),
            Segment::Parameter(place, fields) => key_in(args.get(*place)?, fields),
        };
        let mut paths: Vec<Vec<Key>> =
            self.0.iter().map(|path| path.iter().map_while(key).collect()).collect();
        paths.sort();
        paths.dedup_by(|later, earlier| later.starts_with(earlier));
        paths
    }
}

/// `||` is a closure's unless it follows an operand. `f!()` runs in its caller's scope, and can change it unseen.
fn may_have_closure(tokens: &[Token]) -> bool {
    tokens.windows(2).any(|pair| match pair {
        [_, Token::Pipe] | [Token::Identifier(_), Token::Bang] => true,
        [before, Token::Or] => !matches!(
            before,
            Token::Identifier(_)
                | Token::IntegerConstant(_)
                | Token::FloatConstant(_)
                | Token::StringConstant(_)
                | Token::RightParen
                | Token::RightBracket
                | Token::True
                | Token::False
        ),
        _ => false,
    })
}

fn key_in(value: &Dynamic, fields: &[String]) -> Option<Key> {
    match fields.split_first() {
        Some((field, rest)) => key_in(value.as_map_ref().ok()?.get(field.as_str())?, rest),
        None if value.is_string() => Some(value.as_immutable_string_ref().ok()?.as_str().into()),
        None => value.as_int().ok().map(Key::Int),
    }
}

fn is_name(token: &Token) -> bool {
    matches!(token, Token::Identifier(_))
}

/// Where `name` is a variable, and not a field.
fn uses<'a>(name: &'a Token, body: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
    (1..body.len().saturating_sub(1))
        .filter(move |place| body[*place] == *name && body[place - 1] != Token::Period)
}

/// The fields that `tokens` start with, as in `.a.b`, and what follows them. A method is no field.
fn fields(mut tokens: &[Token]) -> (Vec<String>, &[Token]) {
    let mut names = Vec::new();
    while let [Token::Period, Token::Identifier(name), rest @ ..] = tokens
        && rest.first() != Some(&Token::LeftParen)
    {
        names.push(name.to_string());
        tokens = rest;
    }
    (names, tokens)
}

fn path(mut tokens: &[Token], steady: &[Option<&Token>]) -> Vec<Segment> {
    let mut steps = Vec::new();
    loop {
        let (names, rest) = fields(tokens);
        steps.extend(names.iter().map(|name| Segment::Key(name.as_str().into())));
        let [Token::LeftBracket, index, rest @ ..] = rest else { return steps };
        let (names, [Token::RightBracket, rest @ ..]) = fields(rest) else { return steps };
        steps.push(match (index, steady.iter().skip(1).position(|name| *name == Some(index))) {
            (Token::IntegerConstant(number), _) if names.is_empty() => Segment::Key(Key::Int(*number)),
            (_, Some(place)) => Segment::Parameter(place + 1, names),
            _ => return steps,
        });
        tokens = rest;
    }
}

/// A function's first argument is passed where it lies, so a use after `(` does not count as reading.
fn is_only_read(name: &Token, body: &[Token]) -> bool {
    let is_operator = |token: &Token| {
        token.precedence().is_some() && !matches!(token, Token::Period | Token::Elvis | Token::In)
    };
    uses(name, body).all(|place| {
        let (before, after) = (&body[place - 1], fields(&body[place + 1..]).1);
        let starts = matches!(before, Token::LeftBracket | Token::Comma | Token::Equals | Token::If)
            || before.is_op_assignment();
        let ends = match after {
            [Token::RightParen, Token::In, ..] | [] => false,
            [Token::RightBracket | Token::RightParen | Token::LeftBrace | Token::RightBrace, ..] => true,
            [next, ..] => matches!(next, Token::Comma | Token::SemiColon) || is_operator(next),
        };
        (starts || is_operator(before)) && ends
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For a call with `i` as 7 and `d` as `#{ id: "k" }`.
    fn paths(body: &str) -> Option<String> {
        let reach = in_source(&format!("fn f(w, i, d) {{ {body} }}")).into_values().next()?;
        let args = [Dynamic::UNIT, 7i64.into(), Dynamic::from_map([("id".into(), "k".into())].into())];
        let text = |keys: &Vec<Key>| keys.iter().map(Key::to_string).collect::<Vec<_>>().join(".");
        Some(reach.paths(&args).iter().map(text).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn a_path_goes_as_far_as_it_is_certain() {
        for (body, wanted) in [
            ("w", ""),
            ("w.a[i].hp += 1; w", "a.7.hp"),
            ("if i > 3 || i < 0 { w.a[i] = w.b[0] + i; return w; } w;", "a.7 b.0"),
            ("w.m[d.id].x = `${w.n}`; w", "m.k.x n"),
            ("w.a[i].hp = 1; w.a.remove(0); w", "a"),
            ("w.a[i + 1].hp = 1; w.b[d].x = 1; w.c?.x = 1; w", "a b c"),
            ("i += 1; w.a[i] = 1; w", "a"),
            ("let i = 2; w.a[i] = 1; w", "a"),
            ("for i in 0..3 { w.a[i] = 1; } w", "a"),
            ("for (x, i) in [1] { w.a[i] = x; } w", "a"),
            ("try { f(); } catch (i) { w.a[i] = 1; } w", "a"),
            ("let n = d.id.pop(); w.m[d.id] = 1; w", "m"),
            ("clear(d); w.m[d.id] = 1; w", "m"),
        ] {
            assert_eq!(paths(body).as_deref(), Some(wanted), "{body}");
        }
    }

    #[test]
    fn any_other_use_means_the_whole_world() {
        for body in [
            "w = g(w); w",
            "w.hit(i); w",
            "w += #{ a: 1 }; w",
            "let w = #{}; w",
            "(w).a = 1; w",
            "w[i + 1] = 1; w",
            "g!(); w",
            "let f = || w.a = 1; w",
            "[1].map(|x, i| w.a[i] = x); w",
            "{ w }.a = 1; w",
        ] {
            assert_eq!(paths(body), None, "{body}");
        }
    }
}
