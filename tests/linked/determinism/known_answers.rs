//! Each maths function against an arbitrary-precision reference, by every way that a script can reach it.

use gamehost_engine::base::math::{self};
use gamehost_engine::value::Value;

use super::{COMPILED, INTERPRETED, Loader, load_options, start};
use crate::support::Sandbox;

struct Answer {
    function: &'static str,
    arguments: Vec<f64>,
    result: f64,
}

fn answers() -> Vec<Answer> {
    let answer = |line: &'static str| {
        let (function, numbers) = line.split_once(' ').unwrap();
        let mut arguments: Vec<f64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        Answer { function, result: arguments.pop().unwrap(), arguments }
    };
    include_str!("known_answers.txt").lines().skip(1).map(answer).collect()
}

/// `$` is the arguments, and `$1` and `$2` each alone.
fn ways_to_write(language: &str, function: &str) -> Vec<String> {
    let ways: &[&str] = match (language, function) {
        ("lua", "asinh" | "acosh" | "atanh" | "hypot") | ("rhai", "log2") => &[],
        ("lua", "log2") => &["math.log($, 2)", "select(2, pcall(math.log, $, 2))"],
        ("lua", "log10") => &["math.log10($)", "math.log($, 10)", "select(2, pcall(math.log10, $))"],
        ("lua", "pow") => &["$1 ^ $2", "math.pow($)", "select(2, pcall(math.pow, $))", "tostring($1) ^ $2"],
        ("lua", "cube") => &["$ ^ 3"],
        ("lua", "sqrt") => &["math.sqrt($)", "$ ^ 0.5"],
        // A call through `pcall` is not a fast call.
        ("lua", _) => &["math.NAME($)", "select(2, pcall(math.NAME, $))"],
        (_, "atan2") => &["atan($)"],
        (_, "log") => &["ln($)"],
        (_, "log10") => &["log($)"],
        (_, "pow") => &["$1 ** $2", "{ let x = $1; x **= $2 + 0.0; x }", "parse_float(`${$1 ** $2}`)"],
        (_, "cube") => &["$ ** 3", "$ ** 3 ** 1"],
        _ => &["NAME($)"],
    };
    ways.iter().map(|way| way.replace("NAME", function)).collect()
}

fn filled(way: &str, arguments: &[String]) -> String {
    let way = way.replace("${", "\0").replace("$1", &arguments[0]).replace("$2", arguments.last().unwrap());
    way.replace('$', &arguments.join(", ")).replace('\0', "${")
}

fn check(language: &str, loader: Loader) {
    let mut cases = Vec::new();
    for answer in answers() {
        // A constant may be folded by the compiler, and what a function returns cannot be.
        let hidden = if language == "lua" { "(tonumber(\"@\"))" } else { "parse_float(\"@\")" };
        for form in ["(@)", hidden] {
            let arguments: Vec<_> =
                answer.arguments.iter().map(|number| form.replace('@', &format!("{number:?}"))).collect();
            let ways = ways_to_write(language, answer.function);
            cases.extend(ways.iter().map(|way| (filled(way, &arguments), answer.result)));
        }
    }
    let all = cases.iter().map(|(code, _)| format!("({code}),\n")).collect::<String>();
    let source = match language {
        "lua" => format!(
            "function init() return {{ {all} }} end function tick(w) return w end function draw() end"
        ),
        _ => format!("fn init() {{ [{all}] }} fn tick(w) {{ w }} fn draw() {{}}"),
    };
    let Value::List(results) =
        start(&load_options(&Sandbox::new(), language, &source, loader)).world().unwrap()
    else {
        panic!("the world is not a list")
    };
    assert!(results.len() == cases.len() && cases.len() > 600);
    for ((code, expected), found) in cases.iter().zip(results.iter()) {
        assert_eq!(
            found.as_number().map(f64::to_bits),
            Some(expected.to_bits()),
            "{code} is {found}, not {expected:?}"
        );
    }
}

#[test]
fn interpreted_lua_rounds_correctly() {
    check("lua", INTERPRETED);
}

#[test]
fn compiled_lua_rounds_correctly() {
    check("lua", COMPILED);
}

#[test]
fn rhai_rounds_correctly() {
    check("rhai", INTERPRETED);
}

#[test]
fn the_hosts_rotation_rounds_correctly() {
    for Answer { function, arguments, result } in answers() {
        match function {
            "sin" => assert_eq!(math::sin_cos(arguments[0]).0, result),
            "cos" => assert_eq!(math::sin_cos(arguments[0]).1, result),
            _ => {}
        }
    }
}

/// The reference was chosen where glibc is wrong, so elsewhere this cannot tell the two apart.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
#[allow(clippy::disallowed_methods, reason = "it is the system's maths that is tested")]
fn an_embedder_keeps_the_systems_maths() {
    let sines =
        answers().into_iter().filter(|answer| answer.function == "sin" && answer.arguments[0].abs() < 20.0);
    let angles: Vec<_> = sines.map(|answer| answer.arguments[0]).collect();
    assert!(angles.iter().any(|x| x.sin() != math::sin(*x)));
}
