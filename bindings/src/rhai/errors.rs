//! Turns Rhai's errors into ones that say what to try.

use gamehost_engine::base::fault::{Call, Fault, Place};
use gamehost_engine::base::limits;
use gamehost_engine::base::problem::{Problem, nearest, shortened};
use gamehost_engine::game::Runtime;
use rhai::{Dynamic, EvalAltResult, Position, Token};

use super::closures::{without_hashes, written_name};
use super::syntax::{KEYWORDS, foreign_hint, syntax_error};
use super::tokens::{closers, tokens};
use super::{comparisons, convert};
use crate::api::{Api, Body};
use crate::words::{DEFAULT_CONFIG_HINT, bare_color_hint, code_of, misspelt_keyword, names};

pub const CALL_DEPTH: usize = if limits::HAS_SMALL_STACK { 128 } else { 1000 };

/// What a misspelt name may have meant.
pub struct Known<'a> {
    pub api: &'a Api,
    /// The game's own functions and constants.
    pub names: Vec<String>,
    /// Those of the maps in the world.
    pub fields: Vec<String>,
}

pub fn fields_in(world: &Dynamic) -> Vec<String> {
    fn add(value: &Dynamic, names: &mut std::collections::BTreeSet<String>) {
        if let Ok(fields) = value.as_map_ref() {
            names.extend(fields.keys().take(100).map(ToString::to_string));
            fields.values().take(100).for_each(|inner| add(inner, names));
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().take(10).for_each(|inner| add(inner, names));
        }
    }
    let mut names = Default::default();
    add(world, &mut names);
    names.into_iter().collect()
}

const WHAT_IS_SEEN: &str = "a function sees its parameters and top-level `const`s, but no top-level `let`";
const TO_FLOAT: &str = "write `2.0` rather than `2`, or convert with `.to_float()` and `.to_int()`";

fn line_of(position: Position) -> Option<u32> {
    position.line().map(|line| line as u32)
}

/// `outer` is the call that the host made, and is blamed when the error has no place of its own.
pub fn fault(runtime: &Runtime, mut error: &EvalAltResult, outer: &Call, known: &Known<'_>) -> Fault {
    let mut calls = Vec::new();
    let (mut function, mut file) = (outer.function.clone(), outer.place.file.clone());
    loop {
        calls.extend(
            line_of(error.position())
                .map(|line| Call { function: function.clone(), place: Place::new(&file, Some(line)) }),
        );
        match error {
            EvalAltResult::ErrorInFunctionCall(name, source, inner, _) => {
                function = written_name(name).to_owned();
                file = if source.is_empty() { file } else { source.clone() };
                error = inner;
            }
            EvalAltResult::ErrorSystem(_, cause) if let Some(fault) = cause.downcast_ref::<Fault>() => {
                return fault.clone();
            }
            _ => break,
        }
    }
    calls.reverse();
    let assets = &runtime.assets;
    let place =
        calls.first().map_or_else(|| guessed_place(runtime, error, &outer.place), |call| call.place.clone());
    let names = names_in_sight(error, &assets.text(&place.file).unwrap_or_default(), place.line, known);
    let known = &Known { api: known.api, names, fields: known.fields.clone() };
    let mut problem =
        if runtime.budget.has_expired() { runtime.budget.problem() } else { problem(error, known) };
    if let Some(better) = from_tokens(known, error, &problem, &assets.source_line(&place).unwrap_or_default())
    {
        problem = better;
    }
    problem.hint = problem.hint.map(|hint| with_colons(known.api, &hint).into());
    let stack = if calls.iter().any(|call| !call.function.is_empty()) { calls.as_slice() } else { &[] };
    let missing = match error {
        EvalAltResult::ErrorPropertyNotFound(name, _) => Some(name.clone()),
        EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.contains("((), ") => {
            let line = assets.source_line(&place).unwrap_or_default();
            let tokens: Vec<_> = tokens(&line).into_iter().map(|(token, _)| token).collect();
            tokens.windows(3).find_map(|three| match three {
                [Token::Period, Token::Identifier(name), assigns] if assigns.is_op_assignment() => {
                    Some(name.to_string())
                }
                _ => None,
            })
        }
        _ => None,
    };
    assets.fault_with_stack(&place, problem, stack).with_missing_field(missing)
}

/// What a variable that was not found at `line` may be a slip for. Nothing, if it is a top-level `let`.
fn names_in_sight(error: &EvalAltResult, source: &str, line: Option<u32>, known: &Known<'_>) -> Vec<String> {
    let mut names = known.names.clone();
    let (EvalAltResult::ErrorVariableNotFound(missing, _), Some(line)) = (error, line) else { return names };
    let [start, end] =
        [line - 1, line].map(|count| source.split_inclusive('\n').take(count as usize).map(str::len).sum());
    let (tokens, ends): (Vec<_>, Vec<usize>) = tokens(source).into_iter().unzip();
    let (closers, mut at, mut function) = (closers(&tokens), 0, 0..0);
    while let Some(token) = tokens.get(at) {
        match (token, tokens.get(at + 1)) {
            (Token::Let, Some(Token::Identifier(name))) if name.as_str() == missing => return Vec::new(),
            (Token::Fn, _) if ends[at] <= end => function = at..at,
            (Token::LeftBrace, _) if function.is_empty() && ends[closers[at]] > start => {
                function.end = closers[at]
            }
            _ => {}
        }
        at = closers[at] + 1;
    }
    function.end = function.end.min(ends.partition_point(|at| *at <= end));
    let locals = tokens.get(function).unwrap_or_default().windows(3).filter_map(|three| match three {
        [Token::Period | Token::Elvis | Token::DoubleColon, ..] => None,
        [.., Token::LeftParen | Token::Unit | Token::DoubleColon | Token::Colon] => None,
        [_, Token::Identifier(name), _] if name.as_str() != missing => Some(name.to_string()),
        _ => None,
    });
    // A name that merely holds another, as `ball_speed` does, is no slip.
    names.extend(locals.filter(|name| name.len().abs_diff(missing.len()) <= 1));
    names
}

/// Rhai loses the place of a data race, and when it is stopped. The supervisor stops it at a variable if it can, so
/// the rest are loops that read none, which are nearly always an empty `loop` or `while true`.
fn guessed_place(runtime: &Runtime, error: &EvalAltResult, outer: &Place) -> Place {
    let source = runtime.assets.text(&outer.file).unwrap_or_default();
    let is_suspect = |line: &str| {
        let code = code_of(line, "//");
        match error {
            EvalAltResult::ErrorTerminated(..) => {
                code.contains("while true") || names(&code).any(|name| name == "loop")
            }
            EvalAltResult::ErrorDataRace(..) => code.match_indices("(|").any(|(at, _)| {
                code[..at].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').ends_with('.')
            }),
            _ => false,
        }
    };
    let suspects: Vec<u32> =
        (1..).zip(source.lines()).filter(|(_, line)| is_suspect(line)).map(|(number, _)| number).collect();
    let found = suspects.iter().find(|line| Some(**line) >= outer.line).or(suspects.first());
    Place::new(&outer.file, found.copied().or(outer.line))
}

/// The API's hints are written once, with dots, and an author will copy them.
fn with_colons(api: &Api, hint: &str) -> String {
    let dotted = api.tables().iter().map(|table| (format!("`{table}."), format!("`{table}::")));
    dotted.fold(hint.to_owned(), |hint, (dot, colons)| hint.replace(&dot, &colons))
}

/// Rhai says what was missing and where, and the tokens round that place say what it was sought in.
fn from_tokens(known: &Known<'_>, error: &EvalAltResult, problem: &Problem, line: &str) -> Option<Problem> {
    let (tokens, ends): (Vec<_>, Vec<_>) = tokens(line).into_iter().unzip();
    let column =
        line.char_indices().nth(error.position().position().unwrap_or(1) - 1).map_or(0, |(at, _)| at);
    let here = ends.partition_point(|end| *end <= column);
    // The names and dots that end just before the token at `place`, such as `world.ball`.
    let path_before = |place: usize| {
        let mut names = Vec::new();
        for pair in tokens.get(..place)?.rchunks(2) {
            let Some(Token::Identifier(name)) = pair.last() else { return None };
            names.insert(0, name.as_str());
            if pair[0] != Token::Period {
                break;
            }
        }
        Some(names.join("."))
    };
    let is_named = |token: &Token, wanted: &str| matches!(token, Token::Identifier(name) if **name == wanted);
    let hint = match error {
        EvalAltResult::ErrorParsing(kind, _) => {
            let code = code_of(line, "//");
            foreign_hint(kind, &code).map(str::to_owned).or_else(|| misspelt_keyword(&code, &KEYWORDS))?
        }
        EvalAltResult::ErrorDotExpr(message, _) if message.ends_with("type '()'") => {
            let field = message.split('\'').nth(1)?;
            let holder = here.checked_sub(1).and_then(path_before);
            let holder = holder.map_or("the value before the dot".to_owned(), |path| format!("`{path}`"));
            return Some(
                Problem::new(format!("{holder} is `()`, so it has no `{field}`"))
                    .hint(format!("if it may be nothing, test it with `!= ()` first, or write `?.{field}`")),
            );
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            let holder = path_before(here.checked_sub(1)?)
                .filter(|_| tokens.get(here).is_some_and(|token| is_named(token, name)))?;
            let hint = if holder == "config" && ["width", "height"].contains(&name.as_str()) {
                Some(DEFAULT_CONFIG_HINT.into())
            } else {
                problem.hint.clone()
            };
            return Some(Problem { message: format!("`{holder}` has no `{name}`").into(), hint });
        }
        // `map.typo += 1` makes the field, as `()`, and then cannot add to it.
        EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.contains("((), ") => {
            let path = path_before(tokens.iter().position(|token| token.is_op_assignment())?)?;
            let (holder, field) = path.rsplit_once('.')?;
            let near =
                nearest(field, known.fields.iter().map(String::as_str)).filter(|near| *near != field)?;
            return Some(
                Problem::new(format!("`{holder}` has no `{field}`: {}", problem.message))
                    .hint(format!("did you mean `{near}`?")),
            );
        }
        EvalAltResult::ErrorDataRace(..) => {
            let path = path_before(
                tokens
                    .windows(2)
                    .position(|pair| matches!(pair, [Token::LeftParen, Token::Pipe | Token::Or]))?,
            )?;
            let (list, method) = path.rsplit_once('.')?;
            format!("write `{method}({list}, |item| ...)` rather than `{list}.{method}(|item| ...)`")
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => match &tokens
            [tokens.iter().position(|token| is_named(token, name))? + 1..]
        {
            [Token::Period, Token::Identifier(member), ..] if known.api.tables().contains(name.as_str()) => {
                format!("Rhai writes it as `{name}::{member}`")
            }
            [Token::Equals, ..] if name == "config" => "declare it with `const config = ...`".to_owned(),
            [Token::Equals, ..] => {
                format!("declare it with `let {name} = ...`, or keep it in the world if it must last")
            }
            _ => return None,
        },
        _ => return None,
    };
    Some(problem.clone().hint(hint))
}

pub fn too_deep() -> Problem {
    limits::exceeded("the depth of calls", CALL_DEPTH)
        .hint("look for a function that calls itself, and never reaches the case that stops it")
}

pub fn problem(error: &EvalAltResult, known: &Known<'_>) -> Problem {
    use EvalAltResult as E;
    let text = comparisons::as_written(&without_hashes(&error.to_string()));
    let plain = Problem::new(shortened(text.rsplit_once(" (line ").map_or(&text, |(text, _)| text), 4000));
    match error {
        E::ErrorRuntime(value, _) | E::ErrorTerminated(value, _) => match value.as_immutable_string_ref() {
            Ok(text) => Problem::parse(&shortened(&text, 4000)),
            Err(_) => Problem::new(format!(
                "the script raised {}",
                convert::read(value, "").unwrap_or_default().brief()
            )),
        },
        E::ErrorParsing(kind, _) => syntax_error(kind),
        E::ErrorStackOverflow(_) => too_deep(),
        E::ErrorFunctionNotFound(text, _) if text.contains("sort") && text.contains("different types") => {
            Problem::new("`sort()` needs items of one type, and integers differ from floats")
                .hint("give it a comparison, as in `items.sort(|a, b| a - b)`")
        }
        E::ErrorFunctionNotFound(signature, _) => {
            missing_function(&comparisons::as_written(&without_hashes(signature)), known)
        }
        E::ErrorVariableNotFound(name, _) | E::ErrorModuleNotFound(name, _)
            if name.eq_ignore_ascii_case("math") =>
        {
            plain.hint("Rhai's maths functions need no prefix: write `sin(x)`, `x.abs()` or `PI()`")
        }
        E::ErrorVariableNotFound(name, _) if name == "PI" => plain.hint("it is a function: write `PI()`"),
        E::ErrorVariableNotFound(name, _)
            if let Some(hint) = bare_color_hint(name, "::", &known.names, WHAT_IS_SEEN) =>
        {
            plain.hint(hint)
        }
        E::ErrorFor(_) => {
            plain.hint("loop over a list, a range such as `0..10`, or a map's `keys()` or `values()`")
        }
        E::ErrorDotExpr(message, _) if message.contains("'length'") && !message.contains("vec2") => {
            plain.hint("write `.len()`")
        }
        E::ErrorVariableNotFound(name, _) => {
            match (name.split_once("::"), nearest(name, known.names.iter().map(String::as_str))) {
                (Some(_), _) if let Some(function) = known.api.find(&name.replace("::", ".")) => {
                    Problem::new(format!("`{name}` is a function, and needs its brackets"))
                        .hint(format!("call it as `{}`", function.usage()))
                }
                (Some((table, member)), _) if known.api.tables().contains(table) => {
                    known.api.unknown_member(table, member)
                }
                (Some(("global", member)), _)
                    if let Some(near) = nearest(member, known.names.iter().map(String::as_str)) =>
                {
                    plain.hint(format!("did you mean `{near}`?"))
                }
                (_, Some(near)) => plain.hint(format!("did you mean `{}`?", near.replace('.', "::"))),
                _ => plain.hint(WHAT_IS_SEEN),
            }
        }
        E::ErrorModuleNotFound(name, _) => match nearest(name, known.api.tables().iter().copied()) {
            Some(near) => plain.hint(format!("did you mean `{near}`?")),
            None => plain.hint(format!("add `import \"{name}\" as {name};` at the top of the file")),
        },
        E::ErrorPropertyNotFound(name, _) => Problem::new(format!("this map has no field `{name}`")).hint(
            match nearest(name, known.fields.iter().map(String::as_str)).filter(|near| near != name) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!(
                    "check the spelling. If it may be missing, `map.get(\"{name}\")` gives `()` instead"
                ),
            },
        ),
        E::ErrorDataRace(..) => {
            Problem::new("Data race detected: a closure uses the variable that its method was called on")
                .hint("write `map(world.balls, |b| ...)` rather than `world.balls.map(|b| ...)`")
        }
        E::ErrorAssignmentToConstant(..) | E::ErrorNonPureMethodCallOnConstant(..) => {
            plain.hint("a constant cannot change. Copy it with `let`, or keep what changes in the world")
        }
        E::ErrorMismatchDataType(wanted, found, _) if wanted == "i64" && found == "f64" => {
            plain.hint("an index or a count is an integer: convert it with `.to_int()`")
        }
        E::ErrorMismatchDataType(wanted, found, _)
            if [wanted, found].iter().all(|kind| matches!(kind.as_str(), "i64" | "f64")) =>
        {
            plain.hint(TO_FLOAT)
        }
        E::ErrorMismatchDataType(wanted, ..) if wanted == "bool" => plain
            .hint("a condition must be true or false. Compare the value, as in `count != 0` or `item != ()`"),
        E::ErrorArithmetic(message, _) if message.contains("zero") => plain.hint("check the divisor first"),
        E::ErrorArithmetic(..) => {
            plain.hint("integers have 64 bits, and do not wrap round. Use floats, or keep it small with `%`")
        }
        E::ErrorArrayBounds(..) => plain.hint("lists count from 0, so the last item is at `len() - 1`"),
        E::ErrorDotExpr(message, _) if message.contains("vec2") => {
            plain.hint("a vec2 is immutable, and has only `x` and `y`: make a new one")
        }
        _ => plain,
    }
}

/// `signature` is as in `name (i64, f64)`. Rhai says this of wrong arguments too.
fn missing_function(signature: &str, known: &Known<'_>) -> Problem {
    let (name, types) = signature
        .split_once(" (")
        .map_or((signature, ""), |(name, types)| (name, types.strip_suffix(')').unwrap_or(types)));
    let types = types.replace("&str | ImmutableString | String", "string");
    let dotted = name.replace("::", ".");
    let problem = Problem::new(format!("there is no function `{name}` that takes ({types})"));
    match (known.api.find(&dotted), name.split_once("::")) {
        (Some(function), _) if matches!(function.body, Body::LuaOnly) => {
            problem.hint("only Lua has that. Rhai has `map(items, f)`, `filter`, `find`, `a + b` for lists and maps, and plain assignment")
        }
        (Some(function), _) => problem.hint(format!("call it as `{}`", function.usage().replacen('.', "::", 1))),
        (None, Some((table, member))) if known.api.tables().contains(table) => known.api.unknown_member(table, member),
        _ if known.names.contains(&dotted) => problem.hint("give it as many arguments as it declares"),
        _ if types.contains("()") => problem.hint("one of the values is `()`. Check that it is set, and that a function that should give it ends with it"),
        _ if name == "print" => problem.hint("`print` takes one value. Join several in a string: print(`${a} ${b}`)"),
        _ if ["rand", "random"].contains(&name) => problem.hint("write `rand::int(1, 6)`, `rand::range(0, 1)` or `rand::float()`"),
        _ if name == "atan2" => problem.hint("write `atan(y, x)`"),
        _ if name == ".." && types.contains("string") => problem.hint("join text with `+`, or write `${a}${b}` between backticks"),
        _ if name.starts_with("..") => problem.hint("a range takes integers: convert with `.to_int()`"),
        _ if types.starts_with("vec2") && known.api.find(&format!("vec.{name}")).is_some() => {
            problem.hint(format!("a vec2 has no methods: call `vec::{name}(v)`"))
        }
        _ if name == "timestamp" => problem.hint("games have no wall clock: use `clock::seconds()`"),
        _ => match nearest(&dotted, known.names.iter().map(String::as_str)) {
            Some(near) => problem.hint(format!("did you mean `{}`?", near.replace('.', "::"))),
            None if types.contains("i64") => problem.hint(format!("check the name and the types. If it needs a float, {TO_FLOAT}")),
            None => problem.hint("check the name, and the types of the arguments"),
        },
    }
}
