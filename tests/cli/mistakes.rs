//! Code that would give a wrong result is an error with its line, and correct code that looks like it is not.

use crate::support::{Outcome, Sandbox};

const LUA: &str = "function init() return { x = 1 } end function tick(w) return w end function draw() end\n";
const RHAI: &str = "fn init() { #{ x: 1, p: #{ hp: 1 }, balls: [#{ x: 0, y: 0 }] } } fn draw() {}\n";

/// `code` is on line 2. In Rhai, `tick` is added unless it is there.
fn check(language: &str, code: &str) -> Outcome {
    let tick = if language == "rhai" && !code.contains("fn tick") { "\nfn tick(w) { w }" } else { "" };
    let start = if language == "lua" { LUA } else { RHAI };
    let start = if code.contains("fn draw") { start.replace("fn draw() {}", "") } else { start.to_owned() };
    let main = format!("main.{language}");
    Sandbox::new().write(&main, [&start, code, tick].concat()).run(&format!("check {main}"))
}

#[track_caller]
fn are_errors(cases: &[(&str, &str, &str)]) {
    for (language, code, expected) in cases {
        let Outcome { status, stderr, .. } = check(language, code);
        let is_right = stderr.starts_with(&format!("main.{language}:2: ")) && stderr.contains(expected);
        assert!(status == Some(1) && is_right, "{code}\n{stderr}");
    }
}

#[track_caller]
fn are_correct(cases: &[(&str, &str)]) {
    for (language, code) in cases {
        let Outcome { status, stderr, .. } = check(language, code);
        assert!(status == Some(0) && stderr.is_empty(), "{code}\n{stderr}");
    }
}

#[test]
fn a_colour_in_another_engine_s_form() {
    let offer = "\"#rrggbbaa\" in quotes: \"#ff0000ff\"";
    are_errors(&[
        ("lua", "function draw() gfx.rect(0, 0, 9, 9, 0xFF0000FF) end", offer),
        ("lua", "function draw() gfx.clear(0x000000FF) end", "\"#000000ff\""),
        ("lua", "local RED = 0xFF0000FF function draw() gfx.clear(RED) end", offer),
        (
            "lua",
            "local P = { red = 0xFF0000FF } function draw(w) gfx.clear(w.x > 0 and P.red or 0) end",
            offer,
        ),
        (
            "lua",
            "local P = { 0xFF0000FF } function draw() for _, c in ipairs(P) do gfx.clear(c) end end",
            offer,
        ),
        (
            "lua",
            "local function box(c) gfx.rect(0, 0, 9, 9, c) end function draw() box(0xFF0000FF) end",
            offer,
        ),
        ("lua", "function draw() gfx.layer({ clear = 0xFF0000FF }) gfx.pop() end", offer),
        ("lua", "config = { background = 0xFF0000FF }", offer),
        ("lua", "local DIM = 0x00000080 function draw() gfx.clear(DIM) end", "\"#00000080\""),
        ("lua", "function draw() gfx.layer({ clear = 0x00000080 }) gfx.pop() end", "\"#00000080\""),
        ("rhai", "const DIM = 0x00000080; fn draw() { gfx::clear(DIM); }", "\"#00000080\""),
        ("rhai", "fn draw() { gfx::layer(#{ clear: 0x00000080 }); gfx::pop(); }", "\"#00000080\""),
        ("rhai", "const P = [0xFF0000FF]; fn draw() { gfx::clear(P[0]); }", offer),
        ("lua", "function tick(w) fx.emit(0, 0, { colors = { 0xFF0000FF } }) return w end", offer),
        ("rhai", "fn draw() { gfx::rect(0, 0, 9, 9, 0xFF0000FF); }", offer),
        ("rhai", "const P = #{ red: 0xFF00_00FF }; fn draw() { let c = P.red; gfx::clear(c); }", offer),
        ("rhai", "fn red() { 0xFF0000FF } fn fill(c) { gfx::clear(c) } fn draw() { fill(red()); }", offer),
        ("rhai", "const config = #{ background: 0xFF0000FF };", offer),
        ("lua", "local C = rgb(1, 0.5, 0.2)", "0.5 is 128"),
        ("lua", "local C = rgb(255, 0, 0, 0.5)", "from 0 to 255"),
        ("lua", "function draw() gfx.clear(rgb(math.random(), 0, 0)) end", "`rand.int(0, 255)`"),
        ("lua", "local C = colors.alpha(colors.red, 128)", "from 0 to 1"),
        ("rhai", "fn tick(w) { w.x = rand::chance(30); w }", "`30 / 100.0`"),
        ("rhai", "const C = rgb(1, 0.5, 0.2);", "0.5 is 128"),
        ("rhai", "const C = rgb(1.0, 0.0, 0.0);", "1.0 is 255"),
    ]);
    are_correct(&[
        (
            "lua",
            "local MASK = 0x80ff0000 function draw(w) gfx.clear(bit32.band(w.x, MASK)) gfx.clear(rgb(255, 0, 0, 127)) end",
        ),
        (
            "lua",
            "local M = { red = 0xFF000000 } function draw() gfx.clear(colors.red) gfx.clear(colors.blank) return M.red end",
        ),
        (
            "lua",
            "local function has(a, m) return bit32.btest(a, m) end function draw() gfx.clear(has(1, 0x000000FF) and 0x0000FF or 0) end",
        ),
        ("lua", "local E = { flags = 0x80ff0000, color = 0xff0000 } function draw() gfx.clear(E.color) end"),
        (
            "lua",
            "local t = 0.001 function draw() gfx.clear(rgb(255 * t, 128 * t, 0)) gfx.clear(rgb(1, 1, 1)) gfx.clear('#ff0000ff') end",
        ),
        ("lua", "function rgb(r, g, b) return 0 end local C = rgb(1, 0.5, 0.2)"),
        (
            "rhai",
            "const MASK = 0x80ff0000; fn draw(w) { gfx::clear(w.x & MASK); gfx::clear(colors::alpha(0xff0000, 0.5)); }",
        ),
        ("rhai", "fn rgb(r, g, b) { 0 } fn draw() { gfx::clear(rgb(1, 0.5, 0.2)); }"),
        ("lua", "local C = rgb(1.0, 200, 0)"),
        ("rhai", "const C = rgb(1.0, 200.0, 0.0);"),
    ]);
}

#[test]
fn a_number_that_only_lies_beside_colours_stops_no_game() {
    for (language, code) in [
        ("lua", "local T = { { 0xDEADBEEF, 0xff0000 } } function draw() gfx.clear(T[1][2]) end"),
        ("lua", "local T = { most = 0xFFFFFFFF, 0xff0000 } function draw(w) gfx.clear(T[w.x]) end"),
        (
            "lua",
            "local function id(x) return x end local H = id(0xDEADBEEF) function draw() gfx.clear(id(1)) end",
        ),
        (
            "lua",
            "local A, B = { value = 0x811c9dc5 }, { value = 255 } function draw() gfx.clear(B.value) end",
        ),
        ("rhai", "const T = [0xDEADBEEF, 0xff0000]; fn draw() { gfx::clear(T[1]); }"),
        (
            "rhai",
            r#"const T = #{ hash: 0xDEADBEEF, red: 255 }; fn draw(w) { let k = "red"; gfx::clear(T[k]); }"#,
        ),
    ] {
        check(language, code).exits(0).says(":2: warning: ");
    }
}

#[test]
fn a_change_to_a_rhai_copy_that_nothing_reads() {
    are_errors(&[
        ("rhai", "fn heal(p) { p.hp += 1; }", "end `heal` with `p`"),
        (
            "rhai",
            "fn tick(w) { for b in w.balls { b.x += 1; } w }",
            "`for i in 0..w.balls.len() { w.balls[i].x = ...; }`",
        ),
        ("rhai", "fn tick(w) { for b in w.balls { b.x += 1; if b.x > 5 { b.x = 0; } } w }", "`b` is a copy"),
        ("rhai", "fn tick(w) { for b in w.balls { b.x += 1; if b.y > 5 { w.x = 0; } } w }", "`b` is a copy"),
        ("rhai", "fn tick(w) { for n in w.counts { n += 1; } w }", "`n` is a copy"),
        ("rhai", "fn tick(w) { let p = w.p; p.hp -= 1; w }", "`w.p = p;`"),
        (
            "rhai",
            "fn go_on() { this.x += 1; } fn tick(w) { for b in w.balls { b.go_on(); } w }",
            "`b` is a copy",
        ),
        ("rhai", "fn healed(p) { p.hp += 1; p } fn tick(w) { healed(w.p); w }", "`w.p = healed(...);`"),
        ("rhai", "fn add(items, item) { items.push(item); }", "`items` is a copy"),
        ("rhai", "fn fill(g) { for i in 0..3 { g.cells[i] = 0; } }", "`g` is a copy"),
        ("rhai", "fn tick(w) { w.balls.for_each(|b| { b.x += 1; }); w }", "this.x += 1"),
        ("rhai", "fn tick(w) { w + #{ x: 2 }; w }", "`w += #{ ... }`"),
    ]);
    are_correct(&[
        ("rhai", "fn healed(p) { p.hp += 1; p } fn tick(w) { w.p = healed(w.p); w }"),
        ("rhai", "fn heal() { this.hp += 1; } fn early(p) { p.hp = 0; if true { return p; } () }"),
        ("rhai", "fn tick(w) { let all = []; for b in w.balls { b.x += 1; all.push(b); } w.balls = all; w }"),
        ("rhai", "fn tick(w) { w.balls = w.balls.map(|b| { b.x += 1; b }); w }"),
        ("rhai", "fn tick(w) { let p = w.p; p.hp += 1; w.p = p; w }"),
        ("rhai", "fn draw(w) { for b in w.balls { b.y += 1; gfx::circle(b.x, b.y, 1, 0); } }"),
        ("rhai", "fn lines(at, y) { at.y += 9; print(at); at.y += 9; y += 9; print(y); y += 9; }"),
        (
            "rhai",
            "fn show() { this.x += 1; gfx::clear(this.x); } fn draw(w) { for b in w.balls { b.show(); } }",
        ),
        ("rhai", "fn walk(p) { while p.x < 9 { p.x += 1; } } fn last(items) { items.pop() }"),
        ("rhai", "fn count(w) { let p = w.p; let hit = || p.hp += 1; hit.call(); p.hp += 1; hit }"),
        ("rhai", "fn text(p) { p.hp += 1; `${p.hp}` } fn pick(p) { p.k = 1; switch 1 { 1 => p.k, _ => 0 } }"),
        ("rhai", "fn index(p, all) { p.i = 0; all[p.i].x } fn out(p) { p.x = 1; loop { break p; } }"),
    ]);
}

#[test]
fn a_changed_copy_that_is_dropped() {
    are_errors(&[
        ("lua", "function on_key(w) with(w, { x = 2 }) return w end", "the result of `with` is not used"),
        ("lua", "function on_key(w) grid.set(w.g, 0, 0, 1) return w end", "`g = grid.set("),
        ("rhai", "fn on_key(w) { list::appended([], 1); w }", "the result of `list.appended` is not used"),
        ("rhai", "fn on_key(w) { for i in 0..2 { physics::step(w.space) } w }", "`physics.step` is not used"),
    ]);
    are_correct(&[
        ("lua", "assert(not pcall(function() with(1, 2) end))"),
        ("rhai", "fn fits(g) { try { grid::set(g, 9, 9, 1); } catch { return false; } true }"),
    ]);
    let outcome =
        Sandbox::new().write("main.lua", [LUA, "with({}, {})"].concat()).run("run --headless --ticks 1");
    outcome.exits(1).says("main.lua:2: the result of `with`");
}

#[test]
fn a_key_that_never_comes() {
    are_errors(&[
        ("lua", "function on_key(w, k) if k == 'Space' then end return w end", "did you mean \"space\"?"),
        ("rhai", "fn on_key(w, k) { if \"Space\" == k {} w }", "did you mean \"space\"?"),
    ]);
    check("lua", "function on_key(w, k) if k == 'return' or k == 'enter' then end return w end").exits(0);
}

#[test]
fn a_variable_that_is_not_there() {
    are_errors(&[
        ("lua", "function tick(world) local step = 1 return { stpe + 1 } end", "did you mean `step`?"),
        ("rhai", "fn tick(world) { let step = 1; [stpe + 1] }", "did you mean `step`?"),
        ("rhai", "fn tick(world) { wrold }", "did you mean `world`?"),
        ("rhai", "fn tick(w) { let dx = 1; [dx, dy] } let dy = 2;", "but no top-level `let`"),
        ("rhai", "fn tick(world) { [world_width] }", "but no top-level `let`"),
        ("rhai", "const SPEED = 1; fn tick(w) { let speed = SPED; [speed] }", "did you mean `SPEED`?"),
        ("rhai", "const GOLD = 1; fn tick(w) { [gold] }", "did you mean `GOLD`?"),
        ("lua", "function tick(w) return { colors.alpha(gold, 0.5) } end", "write `colors.gold`"),
        ("rhai", "fn tick(w) { [colors::alpha(gold, 0.5)] }", "write `colors::gold`"),
    ]);
}

#[test]
fn a_handler_that_wants_a_player_in_a_game_with_none() {
    are_errors(&[("rhai", "fn on_key(w, key, player) { w }", "Only a game with `config.players`")]);
}

#[test]
fn a_spare_argument() {
    let too_many = "too many arguments";
    are_errors(&[
        (
            "lua",
            "function tick(w) sound.tone(440, 1, 'sine', {}, 0.2) return w end",
            "`sound.tone(hz, seconds[, wave][, options])`",
        ),
        (
            "lua",
            "local tone = sound.tone function tick(w) tone(440, 1, 'sine', nil, 2) return w end",
            too_many,
        ),
        ("lua", "function tick(w) return with(w, { x = 1 }, { y = 2 }) end", too_many),
        ("lua", "function tick(w) return { list.appended({}, 1, 2) } end", too_many),
        ("lua", "function tick(w) return { vec2(1, 2, 3) } end", too_many),
        ("rhai", "fn tick(w) { sound::tone(440, 1, \"sine\", #{}, 0.2); w }", too_many),
        ("rhai", "fn tick(w) { list::appended([], 1, 2) }", too_many),
    ]);
    are_correct(&[
        ("lua", "assert(list.map({ vec2(3, 4) }, vec.length)[1] == 5)"),
        (
            "lua",
            "local function each(t, f) for k, v in t do f(v, k) end end each({ vec2(3, 4) }, vec.length)",
        ),
        ("lua", "assert(vec.length(list.find({ vec2(3, 4) }, function() return true end)) == 5)"),
        ("lua", "assert(vec.length(vec2(3, 4), nil) == 5)"),
    ]);
}

#[test]
fn another_engine_s_names_in_a_body_or_a_joint() {
    let lua = |fields: &str| {
        format!("function tick() return physics.step({{ bodies = {{ {{ id = 1, r = 1, {fields} }} }} }}) end")
    };
    let joint = "function tick() return physics.step({ bodies = { { id = 1, r = 1 }, { id = 2, r = 1 } }, \
                 joints = { { id = 1, kind = 'hinge', a = 1, b = 2, motorSpeed = 3 } } }) end";
    let both = "`type` and `restitution` are `kind` and `bounce`";
    are_errors(&[
        ("lua", &lua("type = 'static', restitution = 1"), both),
        ("lua", &lua("fixedRotation = true"), "`fixedRotation` is `upright`"),
        ("lua", joint, "`motorSpeed` is `motor`"),
        (
            "rhai",
            "fn tick(w) { physics::step(#{ bodies: [#{ id: 1, r: 1, type: \"static\", restitution: 1 }] }) }",
            both,
        ),
    ]);
    are_correct(&[
        ("lua", &lua("type = 'crate'")),
        ("lua", &lua("type = 'static', kind = 'static', restitution = 0")),
    ]);
}

#[test]
fn text_ordered_against_a_number_in_rhai() {
    are_errors(&[("rhai", "fn tick(w) { if \"1\" < 2 {} w }", "`<` cannot compare text with a number")]);
}

#[test]
fn a_misspelt_field_is_a_warning_in_every_kind_of_run() {
    for (language, code) in [
        ("lua", "function on_key(w) return with(w, { scroe = w.score + 1 }) end"),
        ("lua", "function on_key(w) w = thaw(w) w.scroe = w.score + 1 return w end"),
        ("rhai", "fn on_key(w) { w.scroe = w.score + 1; w }"),
        ("rhai", "fn on_key(w) { w + #{ scroe: w.score + 1 } }"),
    ] {
        let expected = format!("main.{language}:2: warning: `scroe` is new");
        check(language, code).exits(0).says(&expected).says("did you mean `score`?");
    }
    let source = [LUA, "function on_key(w) return with(w, { scroe = w.score }) end"].concat();
    Sandbox::new().write("main.lua", source).run("run --headless --ticks 1").exits(0).says("`scroe` is new");
    are_correct(&[
        (
            "lua",
            "function on_key(w) return with(w, { vx = w.vy, flip_x = w.flip_y, dead = w.head, score2 = w.score1 }) end",
        ),
        ("lua", "function on_key(w) return with(w, { scores = { w.score, w.scores } }) end"),
    ]);
}

#[test]
fn a_field_that_only_gamehost_reads_is_no_misspelling() {
    let ours = "uniforms tracks opacity shapes bodies limits columns seconds enter actions accent class rotation radius \
                preset scale frame tint";
    let code =
        |names: &str| -> String { names.split(' ').map(|name| format!("w.{name} = w.{name}s; ")).collect() };
    for (language, start, end) in
        [("lua", "function unused(w) ", "return w end"), ("rhai", "fn unused(w) { ", "w }")]
    {
        are_correct(&[(language, &[start, &code(ours), end].concat())]);
        check(language, &[start, &code("lantern"), end].concat()).exits(0).says("`lantern` is new");
    }
}

#[test]
fn else_if_is_blamed_on_its_own_line() {
    let closed = "function a(x)\n  if x then\n    x = 1\n  else if not x then\n    x = 2\n  end end\nend\n";
    let open = "function b(x)\n  if x then\n    x = 1\n  else if not x then\n    x = 2\n  end\nend\n";
    let outcome = Sandbox::new().write("main.lua", [closed, open, LUA].concat()).run("check").exits(1);
    outcome.says("main.lua:11: syntax error: `else if`").says("write `elseif`");
}

#[test]
fn a_game_that_is_nearly_where_it_is_said_to_be() {
    let sandbox = Sandbox::with(&[
        ("notepad/main.lua.txt", LUA),
        ("catch/main.lua", &[LUA, "require('foe')"].concat()),
    ]);
    for game in ["notepad", "notepad/main.lua", "notepad/main.lua.txt"] {
        sandbox.run(&format!("run {game}")).exits(2).says("there is main.lua.txt: rename it to main.lua");
    }
    sandbox.write("catch/foe.lua.txt", "").run("check catch").exits(1).says("rename it to foe.lua");
    sandbox.run("run cacth").exits(2).says("did you mean catch?");
    for (game, right) in [("catch", "."), ("catch/main.lua", "main.lua")] {
        let outcome = Outcome::of(sandbox.command(&format!("run {game}")).current_dir(sandbox.path("catch")));
        outcome.exits(2).says("you are inside catch already").says(&format!("`gamehost run {right}`"));
    }
}

#[test]
fn playtest_touches() {
    for (main, source) in [
        (
            "main.lua",
            [LUA, "function tick(w) if #input.touches() > 1 then error('touched') end return w end"].concat(),
        ),
        (
            "main.rhai",
            [RHAI, "fn tick(w) { if input::touches().len() > 1 { throw \"touched\"; } w }"].concat(),
        ),
    ] {
        let sandbox = Sandbox::with(&[(main, &source)]);
        sandbox.run("playtest --runs 20 --ticks 300").exits(1).says("touched");
        assert_eq!(sandbox.read("playtest.replay").matches("\"touch ").count(), 2);
    }
}
