//! Random Rhai functions give the same values and errors when compiled as in Rhai's own tree walker.

use std::cell::Cell;
use std::rc::Rc;

use gamehost_engine::game::LoadOptions;
use proptest::collection::vec;
use proptest::prelude::*;

use super::load_options;
use crate::properties::check;
use crate::support::Sandbox;

/// What each word in capitals may become. The first few of a list end the growth.
#[rustfmt::skip]
const GRAMMAR: [(&str, usize, &[&str]); 6] = [
    ("NUMBER", 16, &[
        "i", "x", "2", "0", "-7", "0.1", "3.0", "9223372036854775807", "LIMIT", "TABLE.a", "m.n", "m.inner.v", "l[1]",
        "l[-1]", "p.x", "colors::red",
        "(NUMBER + NUMBER)", "(NUMBER - NUMBER)", "(NUMBER * NUMBER)", "(NUMBER / NUMBER)", "(NUMBER % NUMBER)", "-(NUMBER)",
        "-(-9223372036854775807 - i)", "i.twice(NUMBER)", "twice(i, x)",
        "(NUMBER ** 2)", "l[INDEX]", "rows[INDEX].v", "rows[INDEX].l[INDEX]", "TABLE.l[INDEX]", "m[key]", "m[\"n\"]", "m?.n",
        "min(NUMBER, NUMBER)", "abs(NUMBER)", "floor(x)", "clamp(NUMBER, 0, 9)", "vec::length(p * NUMBER)", "twice(NUMBER)",
        "other::twice(NUMBER)", "other::sum(l)", "(if TEST { NUMBER } else { NUMBER })", "({ i += 1; i })", "first(i, { i += 1; i })",
        "i.tag", "m.grow(NUMBER)", "rows[INDEX].grow(i)", "l.len()", "(m.get(\"none\") ?? NUMBER)", "l.reduce(|sum, n| sum + n * x, 0)",
        "(switch i { 1 => NUMBER, 2 if TEST => NUMBER, 3..9 => NUMBER, _ => NUMBER })", "depth(NUMBER % 5)",
        "({ let f = twice; f.call(NUMBER) })", "({ let f = |n| n + x; f.call(NUMBER) })", "other::through(twice, NUMBER)", "m.own.call(i)",
    ]),
    ("INDEX", 4, &["0", "1", "-1", "i % 2", "l[0]", "l[0] - l.len()", "rows[0].l[0]", "NUMBER"]),
    ("TEST", 2, &[
        "flag", "i < 3",
        "NUMBER < NUMBER", "NUMBER <= NUMBER", "NUMBER > NUMBER", "NUMBER >= NUMBER", "NUMBER == NUMBER", "NUMBER != NUMBER",
        "(TEST && TEST)", "(TEST || TEST)", "!(TEST)", "ANY == ANY", "ANY != ANY", "x * 3 == 0.3", "NUMBER in l", "pass(ANY)",
        "l.some(|n| n > NUMBER)", "collide::overlaps(area, #{ x: NUMBER, y: 0, w: 1, h: 1 })",
    ]),
    ("ANY", 11, &[
        "s", "l", "m", "p", "flag", "key", "'c'", "\"text\"", "()", "TABLE", "x",
        "NUMBER", "NUMBER", "(TEST)", "(ANY + ANY)", "(ANY - ANY)", "(ANY * ANY)", "(pass(ANY) < pass(ANY))", "-pass(ANY)", "!pass(ANY)",
        "[ANY, NUMBER]", "#{ n: NUMBER, more: ANY }", "[colors::red, NUMBER]", "vec2(NUMBER, NUMBER)", "`${NUMBER}`", "s[INDEX]",
        "m.none", "p.z", "missing", "this", "l.map(|n| n + NUMBER)", "l.filter(|n, at| at > 0 && TEST)", "other::apply(l, |n| twice(n))",
        "grid::make(2, 1, ANY)", "vec::length(ANY)", "m.own(NUMBER)", "TABLE.grow(1)", "fixed.grow(1)",
    ]),
    ("PLACE", 8, &[
        "i", "x", "m.n", "m.inner.v", "l[0]", "l[-1]", "m[key]", "s",
        "l[INDEX]", "rows[INDEX].v", "rows[0].l[INDEX]", "m.added", "m", "l", "p", "p.x", "s[0]", "i.tag", "TABLE.a", "m.none.v",
    ]),
    ("DO", 3, &[
        "i += 1;", "x *= 1.5;", "log.push(i);",
        "DO DO", "DO DO DO", "PLACE = NUMBER;", "PLACE = ANY;", "PLACE += NUMBER;", "PLACE -= NUMBER;", "PLACE *= NUMBER;",
        "PLACE /= NUMBER;", "PLACE %= NUMBER;", "PLACE += ANY;", "log.push(ANY);", "log += [ANY];", "let x = NUMBER; DO",
        "{ let i = NUMBER; const c = NUMBER; DO log += [i, c]; }", "if TEST { DO }", "if TEST { DO } else { DO }",
        "for n in 0..3 { DO log += [n]; }", "for (n, i) in l { if TEST { continue; } x = n; DO }", "for n in range(6, 0, -4) { i = n; }",
        "for c in [colors::red, 1, colors::blue] { log += [c]; }", "for n in pass(ANY) { log += [n]; }",
        "{ let n = 0; while n < 3 { n += 1; if TEST { break; } DO } }", "x = loop { break NUMBER; };",
        "if TEST { return `${ANY}`; }", "if TEST { throw ANY; }", "try { DO } catch (error) { log.push(error); }",
        "try { l.map(|n| ANY); } catch (error) { log.push(error); }", "{ let keep = || [i, x, m, l]; DO log.push(keep.call()); }",
        "{ let all = []; for n in 0..2 { all.push(|| n); } log.push(all.map(|f| f.call())); }", "l.map(|n| { DO });",
        "l = [colors::red]; l[0] = 1;", "l += [colors::red]; l[-1] = 1;",
        "s.tag = 3; { let t = s; m.n = s; log += [t.tag, m.n.tag, pass(s).tag]; }", "{ let f = || m.n; x = m.run(f); }", "nothing(PLACE);",
        "{ let f = || l; l.map(|n| first(n, f)); }", "{ let f = || m; m.kept = [f]; m.forward(); }",
        "switch key { \"n\" => { DO } \"b\" => { DO } }", "m.inner.replace(ANY);",
    ]),
];

const HELPERS: &str = r#"import "other" as other;
const LIMIT = 4.5;
const TABLE = #{ a: 3, n: 1, v: 1, l: [1, 2.5] };
fn init() { 0 }
fn tick(world) { world }
fn draw() {}
fn pass(value) { value }
fn first(a, b) { a }
fn twice(n) { n * 2 }
fn depth(n) { if n <= 0 { return 0; } 1 + depth(n - 1) }
fn grow(by) { if "v" in this { this.v += by; } else { this.n += by; } by }
fn int.twice(n) { 7 }
fn twice(a, b) { 8 }
fn run(function) { function.call() }
fn forward() { let all = this.kept; pass(all); all.map(|f| 1); pass(this.kept); }
fn nothing(value) {}
fn own(n) { 1 }
fn replace(value) { this = #{ v: value }; }
"#;

const OTHER: &str = "fn twice(n) { n + n + 1 }
fn sum(list) { let total = 0; for n in list.map(|n| twice(n)) { total += twice(n); } total }
fn through(function, n) { let own = |n| twice(n); function.call(n) + own.call(n) }
fn apply(list, function) { list.map(function) }";

const VARIABLES: &str = r#"let i = 1; let x = 0.1; let s = "ab"; let key = "n"; let flag = true; let p = vec2(3, 4);
let l = [0, 2.5, 3]; let m = #{ n: 5, inner: #{ v: 1.5 }, own: |n| n + 100 }; const fixed = #{ n: 1 };
let rows = [#{ v: 1, l: [1, 2] }, #{ v: 2.0, l: [0, 4] }]; let area = #{ x: 0, y: 0, w: 3, h: 3 }; let log = [];"#;

fn expand(text: &str, depth: usize, choices: &mut impl Iterator<Item = u16>) -> String {
    let words = GRAMMAR.iter().filter_map(|rule| Some((text.find(rule.0)?, rule)));
    let Some((start, (word, leaves, options))) = words.min_by_key(|(start, _)| *start) else {
        return text.to_owned();
    };
    let options = if depth == 0 { &options[..*leaves] } else { options };
    let choice = options[usize::from(choices.next().unwrap_or_default()) % options.len()];
    let inner = expand(choice, depth.saturating_sub(1), choices);
    [&text[..start], &inner, &expand(&text[start + word.len()..], depth, choices)].concat()
}

/// The script alone, since a game with a change that is certainly lost would not load.
fn outcomes(options: &LoadOptions, count: usize) -> Vec<Result<String, String>> {
    let script =
        (options.loader)(&options.runtime(options.assets())).unwrap_or_else(|fault| panic!("{fault}"));
    let functions = script.functions();
    let outcome = |number| {
        let value =
            script.call(&functions[&format!("case{number}")], &[]).map_err(|fault| fault.to_string())?;
        let mut text = String::new();
        script.inspect(&value, &mut |value| value.text().map(|found| text += found)).unwrap();
        Ok(text)
    };
    (0..count).map(outcome).collect()
}

#[test]
fn compiled_functions_do_what_the_tree_walker_does() {
    let (values, errors) = (Cell::new(0), Cell::new(0));
    let body =
        vec(any::<u16>(), 200).prop_map(|choices| expand("DO\nDO", 3, &mut choices.into_iter())).no_shrink();
    check(60, vec(body, 60).no_shrink(), |bodies| {
        let function = |(number, body)| {
            format!(
                "fn case{number}() {{ {VARIABLES}\n{body}\n`${{[i, i.tag, x, s, l, m, p, rows, log]}}` }}\n"
            )
        };
        let source: String =
            [HELPERS.to_owned()].into_iter().chain(bodies.iter().enumerate().map(function)).collect();
        let sandbox = Sandbox::with(&[("other.rhai", OTHER)]);
        let compiled = load_options(&sandbox, "rhai", &source, gamehost_bindings::load);
        // A profiled game is left to the walker.
        let walked = LoadOptions { profile: Some(Rc::default()), ..compiled.clone() };
        let [compiled, walked] = [compiled, walked].map(|options| outcomes(&options, bodies.len()));
        for ((compiled, walked), body) in compiled.iter().zip(&walked).zip(&bodies) {
            assert_eq!(compiled, walked, "{body}");
            (if compiled.is_ok() { &values } else { &errors }).update(|count| count + 1);
        }
    });
    assert!(values.get() > 1000 && errors.get() > 1000, "{values:?} values and {errors:?} errors");
}

/// Every file has a `name`, an `abs`, a `pointed` and a `u` of its own, and the two modules differ only in one letter.
#[test]
fn code_calls_its_own_files_functions_wherever_it_is_called_from() {
    let module = |name| {
        format!(
            r#"import "u{name}" as u; fn name() {{ "{name}" }} fn abs(n) {{ n }} fn pointed(n) {{ "{name}" }}
            fn names(n) {{ name() + name() + name() + abs(n) }}
            fn closure() {{ || name() + u::who() }}
            fn run(function) {{ name() + name() + function.call() + name() }}
            fn mapped() {{ [1].map(pointed)[0] + [1].map(|n| pointed(n))[0] }}
            fn pointer() {{ let f = Fn("hidden"); f.call() }}
            fn pointers() {{ [name, Fn("name"), Fn("na" + "me"), hidden, pointed.curry(0)] }}
            fn method() {{ let m = #{{ tag: "{name}", f: tagged }}; m }}
            fn tagged() {{ this.tag += "{name}"; this.tag }}
            fn both(f, g) {{ [1].map(f)[0] + [1].reduce(g, "") }}
            fn sum(total, n) {{ "{name}" }}
            fn steps() {{ [pointed, sum] }}
            private fn hidden() {{ u::who() }}"#
        )
    };
    let sandbox = Sandbox::with(&[("a.rhai", &module("a")), ("b.rhai", &module("b"))]);
    for name in ["a", "b", "m"] {
        sandbox.write(&format!("u{name}.rhai"), format!("fn who() {{ \"{}\" }}", name.to_uppercase()));
    }
    let cases = [
        (
            r#"let n = -1; "" + abs(n) + abs(n) + name() + name() + a::names(n) + b::names(n) + name() + abs(n)"#,
            "11mmaaa-1bbb-1m1",
        ),
        ("let f = a::closure(); name() + name() + f.call() + f.call() + f.call() + name()", "mmaAaAaAm"),
        ("let f = a::closure(); let g = b::closure(); f.call() + g.call()", "aAbB"),
        ("a::run(|| name() + u::who())", "aamMa"),
        ("a::run(callback)", "aamMa"),
        ("a::run(b::closure())", "aabBa"),
        ("a::mapped() + [1].map(pointed)[0] + b::pointer()", "aamB"),
        (r#"a::pointers().reduce(|text, f| text + f.call(), "")"#, "aaaAa"),
        (r#"a::pointers().reduce(|text, f| text + b::run(f), "")"#, "bbabbbabbbabbbAbbbab"),
        (r#"a::run(name) + a::run(Fn("name"))"#, "aamaaama"),
        ("let m = b::method(); m.f(); m.call(a::method().f); m.tag", "bba"),
        ("let steps = a::steps(); b::both(steps[0], steps[1])", "aa"),
        (
            "let f = a::pointers()[0]; `${f} ${[f]} ${f.name} ${f.is_anonymous}`",
            "Fn(name) [Fn(name)] name false",
        ),
        (
            "let text; try { a::pointers()[0].call(1); } catch (error) { text = error.function + error.message; } text",
            "name (i64)Function not found: name (i64)",
        ),
        (
            r#"let f = |x| if x == #{} || x == 1 { name() } else { "" }; if #{} == 1 || true { f.call(1) }"#,
            "m",
        ),
    ];
    let mut source = r#"import "a" as a; import "b" as b; import "um" as u;
        fn name() { "m" } fn pointed(n) { "m" } fn callback() { name() + u::who() }"#
        .to_owned();
    source.extend(
        cases.iter().enumerate().map(|(number, (body, _))| format!("\nfn case{number}() {{ {body} }}")),
    );
    let compiled = load_options(&sandbox, "rhai", &source, gamehost_bindings::load);
    for options in [LoadOptions { profile: Some(Rc::default()), ..compiled.clone() }, compiled] {
        assert_eq!(outcomes(&options, cases.len()), cases.map(|(_, expected)| Ok(expected.to_owned())));
    }
}
