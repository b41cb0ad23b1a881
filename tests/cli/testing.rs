//! `gamehost test`, `check` and `--verify`.

use std::process::Stdio;

use crate::support::{LANGUAGES, Running, Sandbox};

#[test]
fn a_failure_shows_file_line_path_and_both_values() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a_test.lua",
        "test('t', function()\n  expect.eq({ a = { 1, { hp = 2 } } }, { a = { 1, { hp = 3 } } })\nend)",
    );
    sandbox.write(
        "b_test.rhai",
        "test(\"t\", || {\n  expect::eq(#{ a: [1, #{ hp: 2 }] }, #{ a: [1, #{ hp: 3 }] });\n});",
    );
    let outcome =
        sandbox.run("test").exits(1).says("a_test.lua:2: `expect.eq`: at .a[2].hp, expected 3, got 2");
    assert!(
        outcome
            .says("b_test.rhai:2: `expect.eq`: at .a[1].hp, expected 3, got 2")
            .stdout
            .ends_with("\n0 passed, 2 failed\n")
    );
}

#[test]
fn tests_fail_alone_and_are_shown_in_a_stable_order() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a_test.lua",
        "local n = 0 test('loops', function() n = 1 while true do end end)
        test('raises', function() n = 1 error('no') end) test('fresh', function() expect.eq(n, 0) end)",
    );
    sandbox.write("b/broken_test.rhai", "test(").write("b/empty_test.lua", "");
    sandbox.write(
        "c_test.rhai",
        r#"let n = 0; test("loops", || { n = 1; loop {} }); test("fresh", || expect::eq(n, 0));"#,
    );
    let stdout = sandbox.run("test --timeout-ms 300").exits(1).stdout;
    let expected = [
        "FAIL a_test.lua: loops",
        "FAIL a_test.lua: raises",
        "ok   a_test.lua: fresh",
        "FAIL b/broken_test.rhai: loading the file",
        "FAIL b/empty_test.lua: loading the file",
        "FAIL c_test.rhai: loops",
        "ok   c_test.rhai: fresh",
        "2 passed, 5 failed",
    ];
    assert_eq!(stdout.lines().filter(|line| !line.starts_with(' ')).collect::<Vec<_>>(), expected);
}

#[test]
fn a_test_that_steps_a_game_for_ever_fails() {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bouncing_ball.lua", "ball.lua");
    sandbox.write(
        "a_test.lua",
        "test('t', function() local game = sim.load('ball.lua') while true do game:step(1000) end end)",
    );
    sandbox.run("test --timeout-ms 100").exits(1).says("is over the limit");
}

#[test]
fn finding_no_tests_is_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.run("test").exits(1).says("found no tests");
    sandbox.run("test nowhere").exits(2);
    sandbox.write("a_test.lua", "test('jump', function() end) test('run', error)");
    sandbox.run("test --filter jum").exits(0).says("1 passed, 0 failed");
    sandbox.run("test --filter swim").exits(1).says("no test matches");
}

#[test]
fn the_balls_tests_fail_when_its_speed_or_colour_changes() {
    for language in LANGUAGES {
        for (from, to, complaint) in [("220", "221", "expected 561.33"), ("maroon", "red", "pixels differ")] {
            let sandbox = Sandbox::new();
            for file in [
                "bouncing_ball.lua",
                "bouncing_ball.rhai",
                "bouncing_ball_test.lua",
                "snapshots/bouncing_ball_test",
            ] {
                sandbox.copy(&format!("scripts/{file}"), file);
            }
            let ball = format!("bouncing_ball.{language}");
            sandbox.write(&ball, sandbox.read(&ball).replace(from, to)).run("test").exits(1).says(complaint);
        }
    }
}

#[test]
fn snapshots_are_written_only_on_update_and_a_mismatch_leaves_two_pictures() {
    let sandbox = Sandbox::new();
    let exists = |name: &str| sandbox.path(&format!("tests/snapshots/a_test/{name}")).exists();
    sandbox.copy("scripts/bouncing_ball.rhai", "ball.rhai");
    sandbox.write(
        "tests/a_test.lua",
        "test('t', function() expect.frame(sim.load('../ball.rhai'), 'start') end)",
    );
    sandbox.run("test").exits(1).says("--update");
    assert!(!exists("start.png"));
    sandbox.run("test --update").exits(0).says("wrote tests/snapshots/a_test/start.png");
    sandbox.run("test").exits(0);

    sandbox.write("ball.rhai", sandbox.read("ball.rhai").replace("x: 20.0", "x: 21.0")).run("test").exits(1);
    assert!(exists("start.actual.png") && exists("start.diff.png"));
    sandbox.run("test --update").exits(0);
    assert!(!exists("start.actual.png") && !exists("start.diff.png"));
    sandbox.write(
        "tests/a_test.lua",
        "test('t', function() expect.frame(sim.load('../ball.rhai'), '../x') end)",
    );
    sandbox.run("test --update").exits(1).says("cannot name a snapshot");
}

#[test]
fn a_scripts_text_stays_text_in_junit_xml() {
    let sandbox = Sandbox::new();
    sandbox.write("a_test.lua", r#"test('<a b="&">]]>\0', function() print('</system-out>\27\255') error('<!--"') end) test('b', function() end)"#);
    sandbox.run("test --junit out/a.xml").exits(1);
    let parse = "import xml.etree.ElementTree as x; r = x.parse('out/a.xml').getroot(); c = r[0][0]
print(r.get('tests'), r.get('failures'), ascii(c.get('name')), c[0].get('message'), ascii(c[1].text))";
    let parsed = crate::support::Outcome::of(sandbox.program("python3", "-c").arg(parse)).exits(0);
    assert_eq!(
        parsed.stdout.replace('\r', ""),
        "2 1 '<a b=\"&\">]]>\\ufffd' a_test.lua:1: <!--\" '</system-out>\\ufffd\\ufffd'\n"
    );
}

#[test]
fn watch_runs_again_when_a_game_outside_the_folder_changes() {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bouncing_ball.lua", "ball.lua");
    sandbox.write(
        "tests/a_test.lua",
        "test('t', function() expect.eq(sim.load('../ball.lua'):world().y, 240) end)",
    );
    let mut watcher = Running::start(sandbox.command("test tests --watch").stdout(Stdio::piped()));
    let mut totals = watcher.lines().filter(|line| line.ends_with(" failed"));
    assert_eq!(totals.next().unwrap(), "1 passed, 0 failed");
    sandbox.write("ball.lua", sandbox.read("ball.lua").replace("y = 240", "y = 1"));
    assert_eq!(totals.next().unwrap(), "0 passed, 1 failed");
}

#[test]
fn state_outside_the_world_is_named_with_its_tick_and_field() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "main.lua",
        "local count = 0 function init() return {} end function draw() end
        function tick(w) if clock.ticks() >= 3 then count += 1 end return { score = { count } } end",
    );
    sandbox.write("a_test.rhai", r#"test("t", || sim::load("main.lua").step(5));"#);
    sandbox.run("run main.lua --headless --ticks 5").exits(0);
    for command in ["run main.lua --headless --ticks 5 --verify", "check .", "test"] {
        sandbox
            .run(command)
            .exits(1)
            .says("main.lua:2: tick 3 ")
            .says("world.score[1] was 1 and then 2")
            .says("lost on a reload");
    }
}

#[test]
fn one_command_grades_several_versions_of_a_game() {
    let game = |step: u8| {
        format!(
            "function init() return {{ x = 0 }} end function tick(w) return {{ x = w.x + {step} }} end function draw() end"
        )
    };
    let check = |ticks: u8| {
        format!(
            "test('at {ticks}', function() local g = sim.load('absent.lua') g:step({ticks}) expect.eq(g:world().x, {ticks}) end)"
        )
    };
    let sandbox =
        Sandbox::with(&[("right/main.lua", &game(1)), ("wrong.lua", &game(2)), ("broken.lua", "(")]);
    sandbox.write("right.rhai", "fn init() { #{ x: 0 } } fn tick(w) { w.x += 1; w } fn draw() {}");
    sandbox
        .write("a/a_test.lua", check(0))
        .write("b/b_test.lua", check(3))
        .write("c/c_test.lua", "error('not asked for')");
    let outcome = sandbox
        .run("test a b a --game right --game wrong.lua --game broken.lua --game right.rhai --junit r.xml")
        .exits(1);
    let totals = "right: 2 passed, 0 failed\nwrong.lua: 1 passed, 1 failed\nbroken.lua: 0 passed, 2 failed\nright.rhai: 2 passed, 0 failed\n";
    assert!(outcome.stdout.ends_with(totals), "{}", outcome.stdout);
    assert!(sandbox.read("r.xml").contains("wrong.lua: b/b_test.lua"));
    sandbox.run("test --game right a b").exits(0);
    sandbox.run("test a --game right --game wrong.lua --update").exits(2);
}
