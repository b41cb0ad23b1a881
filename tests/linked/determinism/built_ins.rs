//! Every Lua built-in and operator, interpreted against compiled, over ordinary and edge values.

use gamehost_engine::value::Value;

use super::{COMPILED, INTERPRETED, load_options, start};
use crate::support::Sandbox;

/// The code generator treats each of these in a way of its own.
const CONSTANTS: [&str; 16] = [
    "0",
    "(-0)",
    "1",
    "(-1)",
    "2",
    "3",
    "0.5",
    "0.1",
    "10",
    "32",
    "(2^-1074)",
    "(2^32)",
    "(2^63)",
    "(1/0)",
    "(0/0)",
    "'10'",
];

/// The body of a function of `a`, `b`, `c` and `d`, and how many of those it uses.
type Form = (usize, String);

fn compare(forms: &[Form]) {
    let functions =
        forms.iter().map(|(arity, body)| format!("{{ {arity}, function(a, b, c, d) {body} end }},\n"));
    let source =
        format!("local FORMS = {{ {} }}\n{}", functions.collect::<String>(), include_str!("built_ins.lua"));
    let sandbox = Sandbox::new();
    let mut sessions =
        [INTERPRETED, COMPILED].map(|loader| start(&load_options(&sandbox, "lua", &source, loader)));
    let mut differences = Vec::new();
    for (_, body) in forms {
        let [interpreted, compiled] = sessions.each_mut().map(|session| {
            session.step().unwrap_or_else(|fault| panic!("{body}: {fault}"));
            session.world().unwrap()
        });
        assert!(matches!(&interpreted, Value::List(lines) if lines.len() > 60));
        if let Some(found) = interpreted.difference(&compiled, "", 1) {
            differences
                .push(format!("{body}\n  interpreted: {}\n  compiled:    {}", found.left, found.right));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// The functions that a VM has in a table.
fn members(table: &str) -> Vec<String> {
    let source = format!(
        "function init()
           local names = {{}}
           for name, value in {table} do if type(value) == 'function' then names[name] = true end end
           return names
         end
         function tick(w) return w end function draw() end"
    );
    let names = start(&load_options(&Sandbox::new(), "lua", &source, INTERPRETED)).world().unwrap();
    let names: Vec<_> = names.entries(0).map(|(name, _)| format!("{table}.{name}")).collect();
    assert!(!names.is_empty());
    names
}

/// Native code takes over a call only where it knows how many results are wanted.
fn calls(functions: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Form> {
    let mut forms = Vec::new();
    for function in functions {
        let function = function.as_ref();
        for (arity, arguments) in [(1, "a"), (2, "a, b"), (3, "a, b, c"), (4, "a, b, c, d")] {
            forms.push((arity, format!("local x = {function}({arguments}) return x")));
        }
        forms.push((1, format!("local x, y = {function}(a) return x, y")));
        forms.push((3, format!("{function}(a, b) {function}(a, b, c)")));
    }
    forms
}

/// With constants that only the code generator knows, as the bytecode compiler does not follow assignments.
fn with_constants(expressions: impl IntoIterator<Item = String>) -> Vec<Form> {
    let mut forms = Vec::new();
    for expression in expressions {
        for constant in CONSTANTS {
            forms.push((1, format!("local b = {constant} return ({expression})")));
            forms.push((1, format!("b, a = a, {constant} return ({expression})")));
            let each = CONSTANTS.map(|other| format!("(select(2, pcall(function() local a, b a, b = {constant}, {other} return ({expression}) end)))"));
            forms.push((0, format!("return {}", each.join(", "))));
        }
    }
    forms
}

#[test]
fn operators() {
    let binary = ["+", "-", "*", "/", "//", "%", "^", "..", "==", "~=", "<", "<=", ">", ">=", "and", "or"];
    let mut forms = Vec::new();
    for operator in binary {
        forms.push((2, format!("return a {operator} b")));
        forms.push((2, format!("if a {operator} b then return 1 end")));
        // Where it can tell that a value is a vector, the code generator does not ask the interpreter.
        for sides in [
            "vec2(a, b) @ c",
            "a @ vec2(b, c)",
            "vec2(a, b) @ vec2(c, d)",
            "vec2(a, b) @ 0.1",
            "vec2(a, b) @ 3",
        ] {
            forms.push((4, format!("return {}", sides.replace('@', operator))));
        }
    }
    for expression in [
        "-a",
        "not a",
        "#a",
        "`{a}`",
        "a.x",
        "a.Y",
        "a.z",
        "a[1]",
        "a:len()",
        "-vec2(a, a)",
        "vec2(a, a).x",
        "vec2(a, a).z",
    ] {
        forms.push((1, format!("return {expression}")));
    }
    forms.extend(with_constants(binary[..14].iter().map(|operator| format!("a {operator} b"))));
    compare(&forms);
}

#[test]
fn statements() {
    let forms = [
        (2, "return a[b]"),
        (3, "a[b] = c return #a"),
        (2, "a.name = b"),
        (3, "local n = 0 for i = a, b, c do n += 1 d = i if n > 9 then break end end return n, d"),
        (2, "local n = 0 for i = a, b do n += 1 d = i if n > 9 then break end end return n, d"),
        (1, "local s = '' for k, v in a do s ..= `{k}={v} ` if #s > 99 then break end end return s"),
        (1, "local s = '' for k, v in pairs(a) do s ..= `{k}={v} ` end return s"),
        (1, "local s = '' for k, v in ipairs(a) do s ..= `{k}={v} ` end return s"),
        (3, "return { a, b, c, [a or 1] = b }"),
        (3, "return a * b + c, a - b * c"),
        // What native code could skip must still move the next object's number, and the hint that `#` starts from.
        (
            0,
            "local x, y = {}, { k = 1 } x, y = {}, { k = 1 } x = function() return a end x, y = 1, 2 return {}",
        ),
        (
            0,
            "local t = table.create(9) for i = 1, 3 do t[i] = i end local n = #t n = 0 t[5], t[6] = 5, 6 return #t + n",
        ),
        (0, "local n = 0 local function f() n += 1 return 1 + f() end if a == 1 then pcall(f) end return n"),
        (1, "return debug.info(1, 'lna'), debug.traceback()"),
    ];
    compare(&forms.map(|(arity, body)| (arity, body.to_owned())));
}

#[test]
fn math() {
    let functions = members("math");
    compare(&calls(&functions));
    let two = ["pow", "fmod", "atan2", "ldexp", "log", "min", "max"].map(|name| format!("math.{name}(a, b)"));
    let three =
        ["math.clamp(a, b, 9)", "math.lerp(a, 9.1, b)", "math.lerp(a, b, 1)", "math.map(a, 0, b, 1, 2)"];
    compare(&with_constants(two.into_iter().chain(three.map(str::to_owned))));
    let folded =
        |function: &String| CONSTANTS.map(|constant| (0, format!("a = {constant} return ({function}(a))")));
    compare(&functions.iter().flat_map(folded).collect::<Vec<_>>());
}

#[test]
fn bit32() {
    let functions = members("bit32");
    compare(&calls(&functions));
    compare(&with_constants(functions.iter().map(|function| format!("{function}(a, b)"))));
}

#[test]
fn buffer() {
    let functions = members("buffer");
    compare(&calls(&functions));
    let round_trip = |kind| {
        let (write, read) = (format!("buffer.write{kind}"), format!("buffer.read{kind}"));
        (
            2,
            format!(
                "c = buffer.create(16) {write}(c, 1, a) {write}(c, b, a) return {read}(c, 1), {read}(c, 2), c"
            ),
        )
    };
    compare(&["i8", "u8", "i16", "u16", "i32", "u32", "f32", "f64"].map(round_trip));
}

#[test]
fn strings() {
    compare(&calls([members("string"), members("utf8")].concat()));
}

#[test]
fn tables_and_the_rest() {
    let base = "assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select setmetatable \
                tonumber tostring type typeof unpack xpcall vec2 collectgarbage coroutine.create coroutine.status";
    compare(&calls(members("table").iter().map(String::as_str).chain(base.split_whitespace())));
}
