//! A `vec2` has two parts, whatever arithmetic has left in the third part of Luau's vector.

use super::{COMPILED, INTERPRETED, load_options, start};
use crate::support::Sandbox;

/// Each with its value. `V` makes a vector.
const RESULTS: [(&str, &str); 12] = [
    ("V(4, 6) / V(2, 3)", "2, 2"),
    ("V(33, 65) // V(16, 16)", "2, 4"),
    ("12 / V(2, 3)", "6, 4"),
    ("13 // V(2, 3)", "6, 4"),
    ("V(1, -1) / 0", "1 / 0, -1 / 0"),
    ("V(1, -1) // 0", "1 / 0, -1 / 0"),
    ("V(1, -1) * (1 / 0)", "1 / 0, -1 / 0"),
    ("(1 / 0) * V(1, -1)", "1 / 0, -1 / 0"),
    ("-(V(4, 6) / V(2, 3)) * V(2, 3) + V(1, 1)", "-3, -5"),
    ("-V(1, 2)", "-1, -2"),
    ("V(1, spread(2, 3))", "1, 2"),
    ("list.map({ 7 }, function(x, ...) return V(x, spread(2, ...)) end)[1]", "7, 2"),
];

/// The compiler folds the first, native code knows the second for a vector, and neither sees through the third.
const MAKERS: [&str; 3] = ["vec2(", "vec2(zero + ", "opaque("];

const CHECKS: &str = r#"
    assert(got == want and not (got ~= want) and got == got, "==")
    assert(got ~= vec2(want.x, 99) and got ~= vec2(99, want.y), "~=")
    assert(rawequal(got, want), "rawequal")
    assert(table.find({ false, want }, got) == 2, "table.find")
    local many = { [got] = "here" }
    for i = 1, 64 do many[vec2(i, 0.5)] = i end
    assert(many[want] == "here" and rawget(many, got) == "here", "a key")
    rawset(many, got, nil)
    assert(many[want] == nil, "a removed key")
    assert(tostring(got) == tostring(want), "tostring")
    for _, read in { function() return got.z end, function() return got.Z end, function(key) return got[key] end } do
      local ok, why = pcall(read, "z")
      assert(not ok and string.find(why, "attempt to index vector"), ".z")
    end
    assert(not pcall(function() local point = GOT return point.z end), ".z of a known vector")
    assert(not pcall(function() return vector.magnitude(got) end), "the vector library")"#;

#[test]
fn nothing_sees_a_third_part() {
    let mut cases = Vec::new();
    for (expression, value) in RESULTS {
        for maker in MAKERS {
            let got = expression.replace("V(", maker);
            let checks = CHECKS.replace("GOT", &got);
            cases.push((
                got.clone(),
                format!("function() local got, want = {got}, vec2({value}) {checks} end"),
            ));
        }
    }
    let functions: Vec<_> = cases.iter().map(|(_, function)| function.as_str()).collect();
    let source = format!(
        "local zero, opaque = tonumber('0'), vec2
         opaque = select(1, opaque)
         local function spread(...) return ... end
         local CASES = {{ {} }}
         function init() return 0 end function draw() end
         function tick() CASES[clock.ticks()]() return 0 end",
        functions.join(",\n")
    );
    for loader in [INTERPRETED, COMPILED] {
        let mut session = start(&load_options(&Sandbox::new(), "lua", &source, loader));
        for (expression, _) in &cases {
            session.step().unwrap_or_else(|fault| panic!("{expression}: {fault}"));
        }
    }
}

#[test]
fn a_nan_in_x_or_y_still_equals_nothing() {
    let source = "function init() return 0 end function draw() end
        function tick()
          for _, point in { vec2(0, 1) / vec2(0, 1), vec2(1, 0) / vec2(1, 0) } do
            assert(point ~= point and not pcall(function() return { [point] = 1 } end))
          end
          return 0
        end";
    for loader in [INTERPRETED, COMPILED] {
        start(&load_options(&Sandbox::new(), "lua", source, loader)).step().unwrap();
    }
}
