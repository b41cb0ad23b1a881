//! `--record`, `replay`, `diff`, `playtest` and `--gif`.

use serde_json::json;

use crate::control::{Client, WALKER};
use crate::support::{Sandbox, wait_for};

/// Runs `test` with `a.replay`, in which the walker walks for 50 of 100 steps.
fn with_recordings(test: impl Fn(&Sandbox, &str)) {
    for (main, source) in WALKER {
        let sandbox = Sandbox::new();
        sandbox
            .write(main, source)
            .write("keys", "41 down right\n91 up right\n95 axis pad2_left_x 0.75\n96 text \" é \"");
        sandbox.run(&format!("run {main} --headless --ticks 100 --input keys --record a.replay")).exits(0);
        test(&sandbox, main);
    }
}

fn faster(source: &str) -> String {
    source.replace("and 1", "and 2").replace("{ 1 }", "{ 2 }")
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
fn a_damaged_or_newer_replay_says_which() {
    with_recordings(|sandbox, _| {
        let good = sandbox.read("a.replay");
        for (text, message) in [
            (
                good.replace("\"version\":1", "\"version\":2"),
                "b.replay:1: the replay is from a newer gamehost",
            ),
            (good.replace("\"origin\"", "\"orig"), "b.replay:2: the replay is damaged"),
            (good.replace("down right", "down wrong"), "the replay is damaged"),
            (good.replace("\"tick\":91", "\"tick\":9"), "the replay is damaged: its ticks are out of order"),
            (String::new(), "this is not a replay"),
        ] {
            sandbox.write("b.replay", text).run("replay b.replay --headless").exits(2).says(message);
        }
        sandbox.write("b.replay", good.replace('\n', "\r\n")).run("replay b.replay --headless").exits(0);
    });
}

#[test]
fn a_recording_cut_short_by_a_kill_plays_up_to_its_last_second() {
    let (sandbox, (main, source)) = (Sandbox::new(), WALKER[0]);
    let mut client =
        Client::start(&mut sandbox.write(main, source).command("run main.lua --headless --record a.replay"));
    client.call("input", json!({ "event": "down right" }));
    client.call("step", json!({ "ticks": 200 }));
    drop(client);
    sandbox.write("a.replay", sandbox.read("a.replay") + "{\"input\":{\"ti");
    let outcome = sandbox.run("replay a.replay --headless --print-world").exits(0).says("cut short");
    assert!(outcome.world()["x"].as_u64().unwrap() >= 140);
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
        wait_for("the end", || client.process.try_wait().unwrap());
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
        sandbox.run(command).exits(1).says(&format!("{main}:2: boom"));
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
fn diff_names_the_first_tick_and_field() {
    with_recordings(|sandbox, main| {
        sandbox.write(&format!("new/{main}"), faster(&sandbox.read(main))).write("other.rhai", WALKER[1].1);
        assert_eq!(
            sandbox.run(&format!("diff a.replay {main} new")).exits(1).stdout,
            "tick 41: world.x differs\n  old: 1\n  new: 2\n"
        );
        sandbox.run(&format!("diff a.replay {main} other.rhai")).exits(0).says("No difference");
    });
}

#[test]
fn playtest_finds_three_keys_in_order_and_shrinks_them() {
    let lua =
        "local CODE = { 'j', 'up', '7' } config = { actions = { fire = { 'space', 'z', 'x', 'pad_a' } } }
        function init() return { at = 1 } end function tick(w) return w end function draw() end
        function on_key(w, key) return { at = key == CODE[w.at] and w.at + 1 or 1 } end
        function check_world(w) if w.at > 3 then return 'planted' end end";
    let rhai = r#"const CODE = ["j", "up", "7"]; const config = #{ actions: #{ fire: ["space", "z", "x", "pad_a"] } };
        fn init() { #{ at: 0 } } fn tick(w) { w } fn draw() {}
        fn on_key(w, key) { #{ at: if key == CODE[w.at] { w.at + 1 } else { 0 } } }
        fn check_world(w) { if w.at > 2 { "planted" } }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::new();
        let found = sandbox
            .write(main, source)
            .run(&format!("playtest {main} --out bug.replay"))
            .exits(1)
            .says("planted")
            .says("to 3 events");
        let keys: Vec<_> =
            found.stdout.lines().filter_map(|line| Some(line.split_once(" down ")?.1)).collect();
        assert_eq!(keys, ["j", "up", "7"]);
        sandbox.run("replay bug.replay --headless").exits(1).says("planted");
        assert_eq!(sandbox.run(&format!("playtest {main} --out bug.replay")).stdout, found.stdout);
        let replay = sandbox.read("bug.replay");
        sandbox.run(&format!("playtest {main} --out bug.replay --seed 1")).exits(1);
        assert_ne!(sandbox.read("bug.replay"), replay);
    }
}

#[test]
fn playtest_finds_a_nan_that_needs_a_held_key_and_nothing_in_a_sound_game() {
    let sandbox = Sandbox::new();
    sandbox.write("nan.lua", "function init() return { held = 0 } end function draw() end
        function tick(w) return { held = input.down('left') and w.held + 1 or 0, deep = { math.sqrt(60 - w.held) } } end");
    sandbox
        .run("playtest nan.lua")
        .exits(1)
        .says("world.deep[1] became NaN at tick 62")
        .says("to 1 event in");
    sandbox.run("replay playtest.replay --headless").exits(1).says("became NaN at tick 62");
    sandbox
        .copy("scripts/following_eyes.rhai", "eyes.rhai")
        .run("playtest eyes.rhai --runs 4 --ticks 200")
        .exits(0)
        .says("Found nothing in 4 runs");
}

#[test]
fn a_gif_has_the_runs_length_and_exact_colours() {
    let sandbox = Sandbox::new();
    sandbox
        .copy("scripts/bouncing_ball.lua", "ball.lua")
        .run("run ball.lua --headless --ticks 120 --gif a.gif --screenshot a.png")
        .exits(0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(sandbox.path("a.gif")).unwrap()).unwrap();
    let (mut shown, mut delays) = (image::RgbaImage::new(640, 480), Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let patch =
            image::RgbaImage::from_raw(frame.width.into(), frame.height.into(), frame.buffer.to_vec())
                .unwrap();
        image::imageops::overlay(&mut shown, &patch, frame.left.into(), frame.top.into());
        delays.push(frame.delay);
    }
    assert!(delays.len() == 61 && delays.iter().all(|delay| *delay >= 2), "{delays:?}");
    assert_eq!(delays[..60].iter().sum::<u16>(), 200);
    assert!(shown == image::open(sandbox.path("a.png")).unwrap().into_rgba8());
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
    wait_for("the end", || client.process.try_wait().unwrap());
    sandbox.run("replay a.replay --headless").exits(0);
}

#[test]
fn ticks_that_have_never_run_belong_to_the_newest_code() {
    let (sandbox, (main, source)) = (Sandbox::new(), WALKER[0]);
    let mut client = Client::start(&mut sandbox.write(main, source).command("run main.lua --headless"));
    client.call("step", json!({ "ticks": 10 }));
    sandbox.write(main, faster(source));
    client.call("reload", json!({}));
    client.call("seek", json!({ "tick": 5 }));
    client.call("input", json!({ "event": "down right" }));
    assert_eq!(client.call("seek", json!({ "tick": 15 }))["world"]["x"], 20);
}
