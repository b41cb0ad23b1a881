//! Native code gives the interpreter's results, for code with no calls in it, which is what the optimiser rewrites.

use gamehost_engine::sim::random::Random;
use gamehost_engine::value::Value;

use super::{COMPILED, INTERPRETED, load_options, start};
use crate::support::Sandbox;

// Each `$` and a letter is filled from one of these lists. They are short, so that expressions recur.

const STATEMENTS: &[&str] = &[
    "$t[#$t + 1] = { x = $e }",
    "a[#a + 1] = { x = $e, y = $e }",
    "b[#b + 1] = { x = $e, y = $e }",
    "$t[i] = { x = $e, at = $v }",
    "table.insert($t, { x = $e })",
    "$o.x = $e",
    "$o.y += $e",
    "$o.at = $v",
    "$o.inner = { $e, $e }",
    "$o = { x = $e, y = $e, at = $v }",
    "p, q = q, p",
    "$n = $e % 1000",
    "x, y = y, $e % 1000",
    "outer = $e % 1000",
    "held = { $e }",
    "at = $v",
    "if $e < $e then $s end",
    "if $e >= $e then $s else $s end",
    "for j = 1, 2 do $s $s end",
    "for _, item in pair do item.y = $e $s end",
    "do local z = $e $s $o.x = z + $e end",
    "buffer.writef64(bytes, 8 * (i % 4), $e)",
    "$o.name = `{$e}`",
    "$o.get = function() return i end",
];
const EXPRESSIONS: &[&str] = &[
    "$l",
    "$l",
    "$l",
    "($l + $l)",
    "($l - $e)",
    "($l * $l)",
    "($e / 2)",
    "($l // 3)",
    "math.floor($e)",
    "math.min($l, $e)",
    "math.abs($e)",
    "math.sin($l)",
    "bit32.band($l, 255)",
    "(if $l > $l then $l else $l)",
];
const LEAVES: &[&str] = &[
    "i * w",
    "i * w",
    "(x + y)",
    "(x - i)",
    "i",
    "w",
    "$n",
    "outer",
    "#$t",
    "$o.x % 7",
    "$o.y % 7",
    "at.x % 7",
    "buffer.readf64(bytes, 8) % 7",
];
const VECTORS: &[&str] = &["vec2($e, $e)", "vec2($l, 0)", "(at / 2 + vec2($l, 1))", "$o.at * 0.5", "at"];

const GAME: &str = "
local function run(w, x, y)
  local outer, held = 1, nil
  return (function()
    local a, b, at, bytes = {}, { { x = 0 } }, vec2(1, 2), buffer.create(32)
    local p, q = { x = 1, y = 2, at = at }, { x = 3, y = 4, at = at }
    local pair = { p, q }
    for i = 1, 11 do BODY end
    p.get, q.get, pair[1].get, pair[2].get = nil
    return { a, b, p, q, pair, x, y, at, outer, held or 0 }
  end)()
end
function init() return run(16, 3, 0.5) end
function tick(world) return world end
function draw() end";

fn filled(text: &str, random: &mut Random) -> String {
    let mut parts = text.split('$');
    let mut result = parts.next().unwrap().to_owned();
    for part in parts {
        let (letter, rest) = part.split_at(1);
        let choices = match letter {
            "s" => STATEMENTS,
            "e" => EXPRESSIONS,
            "l" => LEAVES,
            "v" => VECTORS,
            "t" => &["a", "b"],
            "o" => &["p", "q"],
            _ => &["x", "y"],
        };
        result += &filled(choices[random.index(choices.len())], random);
        result += rest;
    }
    result
}

fn both_ways(sandbox: &Sandbox, body: &str) -> Value {
    let source = GAME.replace("BODY", body);
    let [interpreted, compiled] = [INTERPRETED, COMPILED]
        .map(|loader| start(&load_options(sandbox, "lua", &source, loader)).world().unwrap());
    assert_eq!(compiled, interpreted, "{body}");
    compiled
}

#[test]
fn a_product_that_is_used_twice_outlives_a_write_barrier() {
    let world = both_ways(&Sandbox::new(), "b[#b + 1] = { x = i * w - w / 2 } a[#a + 1] = { x = i * w - w }");
    let Value::List(lists) = world else { panic!("{world:?}") };
    assert_eq!(lists[0], Value::list((0..11).map(|i| Value::map([("x", Value::from(f64::from(i) * 16.0))]))));
}

#[test]
fn random_loops_give_the_same_results() {
    let (sandbox, mut random) = (Sandbox::new(), Random::new(1));
    for _ in 0..200 {
        both_ways(&sandbox, &filled(&"$s\n".repeat(2 + random.index(8)), &mut random));
    }
}
