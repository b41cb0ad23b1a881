//! Closures in a world, and in timers, systems, tweens and sequences.

use serde_json::json;

use crate::graphs::{Live, thawing};
use crate::support::Sandbox;

/// A counter in the world, whose closure adds `step` and the top-level `BONUS`.
const COUNTERS: [(&str, &str); 2] = [
    (
        "main.lua",
        "local BONUS = tonumber('0')
        local function counter(step, spare)
          local count = 0
          return {
            next = function() count += step + BONUS return count end,
          }
        end
        function init() return save.read('game') or { counter = counter(2, 50) } end
        function tick(frozen) local w = thaw(frozen) w.n = w.counter.next() save.write('game', w) return w end
        function draw() end",
    ),
    (
        "main.rhai",
        r#"const BONUS = parse_int("0");
        fn counter(step, spare) {
          let count = 0;
          #{
            next: || { count += step + BONUS; count },
          }
        }
        fn init() { save::read("game") ?? #{ counter: counter(2, 50) } }
        fn tick(w) { w.n = call(w.counter.next); save::write("game", w); w }
        fn draw(w) { call(w.counter.next); }"#,
    ),
];

#[test]
fn a_closure_keeps_what_it_captured_and_runs_the_code_written_in_its_place() {
    for (main, source) in COUNTERS {
        let mut game = Live::new(main, source);
        let next = json!({ "@closure": format!("{main}:counter/next"), "count": 20, "step": 2 });
        assert_eq!(game.step(10), json!({ "counter": { "next": next }, "n": 20 }));
        assert_eq!(game.seek(4)["n"], 8);
        game.edit("+= step", "+= 100 * step");
        assert_eq!(game.step(1)["n"], 208);
        // A top-level variable is the new code's.
        game.edit(if main.ends_with("lua") { "'0'" } else { "\"0\"" }, "\"1000\"");
        assert_eq!(game.step(1)["n"], 1408);
        let (sandbox, _) = game.end();
        assert_eq!(Live::of(sandbox, main).step(1)["n"], 2608);
    }
}

#[test]
fn the_old_code_runs_on_while_a_closures_function_is_gone_or_needs_more() {
    for (main, source) in COUNTERS {
        let mut game = Live::new(main, source);
        let line = source.lines().find(|line| line.contains("+= step")).unwrap();
        let refusal = game.refused_edit(line, "");
        assert!(
            refusal.contains(&format!(
                "world.counter.next is a closure of `{main}:counter/next`, which the code does not have"
            )),
            "{refusal}"
        );
        let refusal = game.refused_edit("+= step", "+= spare + step");
        assert!(refusal.contains("which now uses `spare`, and was made without it"), "{refusal}");
        assert_eq!(game.step(2)["n"], 4);
    }
}

#[test]
fn a_closure_is_not_taken_for_one_that_is_added_before_it() {
    let lua = "local function on(all, f) table.insert(all, f) end
        function init() local all, n = {}, tonumber(1)
          on(all, function() return n + 10 end)
          on(all, function() return n + 20 end)
          return { all = all } end
        function tick(w) return with(w, { got = list.map(w.all, function(f) return f() end) }) end function draw() end";
    let rhai = "fn init() { let all = []; let n = 1;
          all.push(|| n + 10);
          all.push(|| n + 20);
          #{ all: all } }
        fn tick(w) { w.got = map(w.all, |f| f.call()); w } fn draw() {}";
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let mut game = Live::new(main, source);
        let first = source.lines().find(|line| line.contains("+ 10")).unwrap();
        game.edit(first, &format!("{}\n{first}", first.replace("10", "5")));
        assert_eq!(game.step(1)["got"], json!([11, 21]));
        game.edit("+ 20", "+ 30");
        assert_eq!(game.step(1)["got"], json!([11, 31]));
        game.end();
    }
}

#[test]
fn two_lua_closures_share_their_variable_after_a_reload_and_one_of_the_top_level_stays_the_codes() {
    let top = "local function module() local made = 0 return { total = function() return made end,
          make = function() return function() return made end end, set = function(n) made = n end } end
        local M = module() M.set(7)";
    let init =
        "local n = 0 return { add = function() n += 1 end, get = function() return n end, made = M.make() }";
    let mut game = Live::new("main.lua", &thawing(top, init, "w.add() w.got = { w.get(), w.made() }"));
    game.step(3);
    game.edit("M.set(7)", "M.set(8)");
    assert_eq!(game.step(1)["got"], json!([4, 8]));
    game.end();
}

#[test]
fn a_closure_can_come_to_assign_a_variable_that_it_only_read() {
    let init = "local n = tonumber(5) return { get = function() return n end }";
    let mut game = Live::new("main.lua", &thawing("", init, "w.n = w.get()"));
    game.edit("return n end", "n += 1 return n end");
    assert_eq!(game.step(3)["n"], 8);
    game.edit("n += 1 return n end", "return n * 2 end");
    assert_eq!(game.step(3)["n"], 16);
    game.end();
}

#[test]
fn timers_systems_tweens_and_sequences_take_closures() {
    let lua = "local function say(w, word) return with(w, { said = w.said .. word }) end
        function init()
          local mark, id, system = string.rep('.', 1), nil, nil
          id = timer.every(0.1, function(w) if #w.said >= 4 then timer.cancel(id) end return say(w, 't' .. mark) end)
          system = systems.attach(function(w) systems.detach(system) return say(w, 's' .. mark) end)
          tween.to({ 'x' }, 1, 0.5, { done = function(w) return say(w, 'd' .. mark) end })
          sequence.start({ { wait_until = function(w) return w.x >= #mark end }, { call = function(w, data) return say(w, data .. mark) end, data = 'c' } })
          return { said = '', x = 0 }
        end
        function tick(w) return w end function draw() end";
    let rhai = r#"fn say(w, word) { w.said += word; w }
        fn init() {
          let mark = "."; let id = 0; let system = 0;
          id = timer::every(0.1, |w| { if w.said.len() >= 4 { timer::cancel(id); } say(w, "t" + mark) });
          system = systems::attach(|w| { systems::detach(system); say(w, "s" + mark) });
          tween::to(["x"], 1, 0.5, #{ done: |w| say(w, "d" + mark) });
          sequence::start([#{ wait_until: |w| w.x >= mark.len() }, #{ call: |w, data| say(w, data + mark), data: "c" }]);
          #{ said: "", x: 0 }
        }
        fn tick(w) { w } fn draw() {}"#;
    for (main, source, joined) in [("main.lua", lua, ".. mark"), ("main.rhai", rhai, "+ mark")] {
        let mut game = Live::new(main, source);
        assert_eq!(game.step(60)["said"], "s.t.t.d.c.");
        assert_eq!(game.seek(7)["said"], "s.t.");
        let tween = source.lines().find(|line| line.contains("done")).unwrap();
        assert!(game.refused_edit(tween, "").contains("init/done`, which the code does not have"));
        game.edit(joined, &format!("{joined} {joined}"));
        assert_eq!(game.step(60)["said"], "s.t.t..d..c..");
        game.end();
    }
}

#[test]
fn a_timer_whose_closure_is_gone_is_dropped_as_any_other_is() {
    let lua = "function init() local step = tonumber(1)
          timer.every(0, function(w) return w + step end)
          return 0 end function tick(w) return w end function draw() end";
    let rhai = "fn init() { let step = 1;
          timer::every(0, |w| w + step);
          0 } fn tick(w) { w } fn draw() {}";
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let mut game = Live::new(main, source);
        game.step(3);
        game.edit(source.lines().nth(1).unwrap(), "");
        assert_eq!(game.step(3), 3);
        assert!(game.end().1.contains(&format!("dropped a timer, because its function `{main}:init/every")));
    }
}

#[test]
fn a_timers_closure_shares_a_table_with_the_world_across_a_reload() {
    let source = "function init()
          local all = { { hp = 1 }, { hp = 1 } }
          local second = all[2]
          timer.after(0.1, function(w) return with(w, { found = table.find(w.all, second) }) end)
          return { all = all }
        end
        function tick(w) return w end function draw() end";
    let mut game = Live::new("main.lua", source);
    game.edit("function draw", "\nfunction draw");
    assert_eq!(game.step(10)["found"], 2);
    game.end();
}

#[test]
fn a_rhai_closure_from_a_module_or_from_curry_is_kept() {
    let main = r#"import "rules" as rules;
        fn add(a, b) { a + b }
        fn init() { rules::start(3); #{ n: 1, rules: [rules::times(2), add.curry(5)], rung: 0 } }
        fn tick(w) { for rule in w.rules { w.n = rule.call(w.n); } w } fn draw() {}"#;
    let rules = "private fn product(a, b) { a * b } fn times(by) { |n| product(n, by) }
        fn start(by) { timer::every(0, |w| { w.rung = product(w.n, by); w }); }";
    let mut game = Live::of(Sandbox::with(&[("main.rhai", main), ("rules.rhai", rules)]), "main.rhai");
    assert_eq!(game.step(1)["rung"], 21);
    game.edit("a + b", "a + b + 100");
    assert_eq!(game.step(1)["rung"], 357);
    game.end();
}

#[test]
fn a_rhai_variable_that_hides_a_constant_is_captured() {
    let source = "const n = 1; // é
        fn init() { let n = 5; #{ own: || n, top: top() } } fn top() { || n }
        fn tick(w) { w.got = [call(w.own), call(w.top)]; w } fn draw() {}";
    let mut game = Live::new("main.rhai", source);
    game.edit("const n = 1", "const n = 2");
    assert_eq!(game.step(1)["got"], json!([5, 2]));
}

#[test]
fn each_turn_of_a_loop_has_its_own_variable() {
    let lua = "function init()
          for n = 0, 2 do timer.after(0.01, function(w) return list.appended(w, n) end) end
          for place, n in ipairs({ 5, 6 }) do timer.after(0.01, function(w) return list.appended(w, n * place) end) end
          return { -1 } end
        function tick(w) return w end function draw() end";
    let rhai = r#"const ITEMS = [5, 6]; fn init() {
          for n in if `${1}` == "2" { 0..9 } else if true { 0..{ 3 } } else { 0..1 } { timer::after(0.01, |w| w + [n]); }
          for (n, place) in switch 1 { _ => ITEMS } + { [] } { timer::after(0.01, |w| w + [n * (place + 1)]); }
          [-1] }
        fn tick(w) { w } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let mut game = Live::new(main, source);
        assert_eq!(game.step(2), json!([-1, 0, 1, 2, 5, 12]), "{main}");
        game.end();
    }
}
