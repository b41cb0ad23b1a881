//! `--record`, `replay` and crash replays.

use serde_json::json;

use crate::client::{Client, WALKER, faster};
use crate::support::Sandbox;

/// Runs `test` with `a.replay`, in which the walker walks for 50 of 100 steps.
pub fn with_recordings(test: impl Fn(&Sandbox, &str)) {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        sandbox
            .write(main, source)
            .write("keys", "41 down right\n91 up right\n95 axis pad2_left_x 0.75\n96 text \" é \"");
        sandbox.run(&format!("run {main} --headless --ticks 100 --input keys --record a.replay")).exits(0);
        test(&sandbox, main);
    }
}

#[test]
fn a_replay_finds_its_game_and_gives_the_same_world() {
    with_recordings(|sandbox, main| {
        let outcome = sandbox.run("replay a.replay --headless --print-world").exits(0);
        assert_eq!((outcome.world(), outcome.stderr), (json!({ "x": 50 }), String::new()));
        assert_eq!(sandbox.run("replay a.replay --headless --print-world --ticks 50").world()["x"], 10);

        sandbox.write("moved/a.replay", sandbox.read("a.replay"));
        sandbox.run("replay moved/a.replay --headless").exits(2).says("--game");
        sandbox.run(&format!("replay moved/a.replay --headless --game {main}")).exits(0);
    });
}

#[test]
fn changed_files_are_a_warning_and_changed_worlds_a_failure() {
    with_recordings(|sandbox, main| {
        sandbox.write(main, sandbox.read(main) + "\n\n");
        sandbox
            .run("replay a.replay --headless")
            .exits(0)
            .says(&format!("changed since it was recorded: {main}"));
        sandbox.write(main, faster(&sandbox.read(main)));
        sandbox.run("replay a.replay --headless").exits(1).says("differs at tick 60");
    });
}

#[test]
fn a_difference_beside_the_world_is_a_failure_that_names_its_part() {
    for (call, part) in [
        ("rand.float()", "random"),
        ("camera.shake(5, 9)", "camera"),
        ("fx.flash(0xffffff, 9)", "fx"),
        ("save.write('a', 1)", "saves"),
        ("clock.set_scale(2)", "clock"),
    ] {
        let source = "function init() return 0 end function draw() end
            function tick() if clock.ticks() == 40 then print() end return 0 end";
        let sandbox = Sandbox::with(&[("main.lua", source)]);
        sandbox.run("run main.lua --headless --ticks 90 --record a.replay").exits(0);
        sandbox.edit("main.lua", "print()", call);
        let outcome = sandbox.run("replay a.replay --headless").exits(1);
        outcome.says(&format!("in {part:?}: it was the same at tick 30, and differs at tick"));
    }
}

#[test]
fn a_damaged_or_newer_replay_says_which() {
    with_recordings(|sandbox, _| {
        let good = sandbox.read("a.replay");
        for (text, message) in [
            (
                good.replace("\"version\":3", "\"version\":4"),
                "b.replay:1: the replay is from a newer gamehost",
            ),
            (good.replace("\"origin\"", "\"orig"), "b.replay:2: the replay is damaged"),
            (good.replace("down right", "down wrong"), "the replay is damaged"),
            (good.replace("\"tick\":91", "\"tick\":9"), "the replay is damaged: its ticks are out of order"),
            (good.replace("\"version\":3", "\"version\":1"), "this record is not of version 1"),
            (good.replace("\"version\":3", "\"version\":2"), "this record is not of version 2"),
            (good.replace("\"release\"", "\"maths\""), "b.replay:2: the replay is damaged"),
            (good.replace("\"release\"", "\"other\""), "it lacks `release`"),
            (good.replace("\"state\"", "\"other\""), "it lacks `state`"),
            (good.replace("\"seed\"", "\"other\""), "missing field `seed`"),
            (String::new(), "this is not a replay"),
        ] {
            sandbox.write("b.replay", text).run("replay b.replay --headless").exits(2).says(message);
        }
        sandbox.write("b.replay", good.replace('\n', "\r\n")).run("replay b.replay --headless").exits(0);
    });
}

#[test]
fn a_recording_cut_short_by_a_kill_plays_up_to_its_last_second() {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        let mut client = Client::start(
            &mut sandbox.write(main, source).command(&format!("run {main} --headless --record a.replay")),
        );
        client.call("input", json!({ "event": "down right" }));
        client.call("step", json!({ "ticks": 200 }));
        drop(client);
        sandbox.write("a.replay", sandbox.read("a.replay") + "{\"input\":{\"ti");
        let outcome = sandbox.run("replay a.replay --headless --print-world").exits(0).says("cut short");
        assert!(outcome.world()["x"].as_u64().unwrap() >= 140);
    }
}

#[test]
fn a_recording_follows_reloads_and_rewinds() {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        let mut client = Client::start(
            &mut sandbox.write(main, source).command(&format!("run {main} --headless --record a.replay")),
        );
        client.call("input", json!({ "event": "down right" }));
        client.call("step", json!({ "ticks": 10 }));
        sandbox.write(main, faster(source));
        client.call("reload", json!({}));
        client.call("step", json!({ "ticks": 100 }));
        client.call("seek", json!({ "tick": 20 }));
        client.call("input", json!({ "event": "up right" }));
        client.call("step", json!({ "ticks": 5 }));
        client.call("quit", json!({}));
        client.process.end();
        assert_eq!(
            sandbox.run("replay a.replay --headless --print-world --ticks 0").exits(0).world()["x"],
            10
        );
        assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world()["x"], 30);
    }
}

#[test]
fn a_crash_writes_a_replay_that_crashes_and_ten_are_kept() {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        sandbox.write(main, source).write("keys", "30 press e");
        let crash =
            |flags| sandbox.run(&format!("run {main} --headless --input keys {flags}")).exits(1).stderr;
        assert!(!crash("").contains("gamehost replay"));
        let reports: Vec<_> = (0..12).map(|_| crash("--save-dir s")).collect();
        assert_eq!(sandbox.path("s/crashes").read_dir().unwrap().count(), 10);
        let command = reports[11].lines().last().unwrap().split_once("gamehost ").unwrap().1;
        assert_eq!(command, "replay s/crashes/crash-12.replay");
        sandbox.run(&format!("{command} --headless")).exits(1).says(&format!("{main}:2: boom"));
    }
}

#[test]
fn a_recorded_bug_becomes_a_test_that_outlives_its_fix() {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        sandbox.write(main, source).write("keys", "1 down right\n30 press e");
        sandbox.run(&format!("run {main} --headless --input keys --record bug.replay")).exits(1);
        sandbox.write("a_test.lua", format!("test('fixed', function() local g = sim.load('{main}') g:replay('bug.replay') expect.eq(g:world().x, 60) end)"));
        sandbox.write("b_test.rhai", format!(r#"test("fixed", || {{ let g = sim::load("{main}"); g.replay("bug.replay"); g.seek(3); expect::eq(g.world().x, 6); }});"#));
        sandbox.run("test").exits(1).says("boom").says("0 passed, 2 failed");
        sandbox.write(main, faster(source).replace("'e'", "'q'").replace("\"e\"", "\"q\""));
        sandbox.run("test").exits(0);
    }
}

#[test]
fn a_recording_holds_no_future_that_the_newest_code_has_not_run() {
    let (sandbox, (main, source)) = (Sandbox::new(), WALKER[0]);
    let mut client =
        Client::start(&mut sandbox.write(main, source).command("run main.lua --headless --record a.replay"));
    client.call("step", json!({ "ticks": 120 }));
    client.call("seek", json!({ "tick": 50 }));
    sandbox.write(main, source.to_owned() + " function check_world() return clock.ticks() < 80 end");
    client.call("reload", json!({}));
    client.call("step", json!({ "ticks": 5 }));
    client.call("quit", json!({}));
    client.process.end();
    sandbox.run("replay a.replay --headless").exits(0);
}

/// `with` kept the field in 0.2.0, so its worlds were those of this game with `LOST` as "orc".
const CORRECTED: &str = "function init() return { target = 'orc', keys = 0 } end function draw() end
    function on_key(w) return with(w, { keys = w.keys + 1 }) end
    function tick(w) if clock.ticks() == 40 then return with(w, { target = LOST }) end return w end";

#[test]
fn another_release_s_replay_plays_all_its_input_and_says_once_where_it_parts() {
    let sandbox = Sandbox::with(&[("keys.txt", "10 press a\n100 press a\n200 press a")]);
    sandbox.write("main.lua", CORRECTED.replace("LOST", "'orc'"));
    sandbox.run("run --headless --ticks 200 --input keys.txt --record a.replay").exits(0);
    let (release, recorded) =
        (format!("\"release\":\"{}\"", env!("CARGO_PKG_VERSION")), sandbox.read("a.replay"));
    assert!(recorded.contains(&release), "{recorded}");
    let old = recorded
        .replace("\"version\":3", "\"version\":2")
        .replace(&release, "\"maths\":\"correctly_rounded\"");
    let unhashed: Vec<_> = old.split_inclusive('\n').filter(|line| !line.starts_with("{\"file\"")).collect();
    sandbox.write("old.replay", unhashed.concat()).write("edited.replay", &old).write("main.lua", CORRECTED);
    for (replay, status) in [("old", 0), ("edited", 1)] {
        let outcome = sandbox.run(&format!("replay {replay}.replay --headless --print-world")).exits(status);
        assert_eq!(
            (outcome.world(), outcome.stderr.matches("no longer matches").count()),
            (json!({ "keys": 3 }), 1)
        );
        outcome
            .says("an earlier release recorded it, gamehost 0.2.0")
            .says("same at tick 30, and differs at tick 60");
    }
    assert_eq!(
        sandbox.run("replay a.replay --headless --print-world").exits(1).world(),
        json!({ "keys": 1 })
    );
}

#[test]
fn what_the_solver_remembers_is_checked_and_another_solver_is_named() {
    let source = "local FLOOR = { id = 1, kind = 'static', x = 0, y = 9, w = 99, h = 9 }
        function init() return { gravity = 900, bodies = { FLOOR, { id = 2, x = 0, y = 0, w = 9, h = 9 } } } end
        function tick(space) return with(physics.step(space), { bodies = space.bodies, kept = true }) end
        function draw() end";
    let sandbox = Sandbox::with(&[("main.lua", source)]);
    sandbox.run("run --headless --ticks 60 --record a.replay").exits(0);
    assert_eq!(sandbox.run("replay a.replay --headless").exits(0).stderr, "");
    sandbox.edit("main.lua", "kept = true", "kept = true, solver = ''");
    sandbox.run("replay a.replay --headless").exits(1).says("the world no longer matches");

    sandbox.edit("a.replay", "gamehost 1", "gamehost 0");
    sandbox
        .run("replay a.replay --headless")
        .says("warning: the world")
        .says("its physics was recorded with");
}
