//! Signals, a closed stdout, and disks that are full or cannot be written.
#![cfg(unix)]

use crate::running::with_counters;
use crate::support::{Outcome, Running, Sandbox, wait_for};
use std::io::Write;
use std::process::Stdio;

#[test]
fn a_signal_is_a_normal_end() {
    with_counters(|sandbox, main| {
        for (name, mode) in
            ["INT", "TERM", "HUP"].into_iter().flat_map(|name| [(name, "--headless"), (name, "")])
        {
            let _ = std::fs::remove_dir_all(sandbox.path("s"));
            let mut command = sandbox.command(&format!("run {main} {mode} --save-dir s --record a.replay"));
            let mut game = Running::start(command.env("SDL_VIDEODRIVER", "dummy").stdout(Stdio::piped()));
            game.lines().next();
            game.signal(name);
            assert!(game.end().success());
            let saved =
                sandbox.run(&format!("run {main} --headless --ticks 0 --save-dir s --print-world")).world();
            let replayed = sandbox.run("replay a.replay --headless --print-world").exits(0);
            assert!(
                saved["n"] != 0 && saved["n"] == replayed.world()["n"] && replayed.stderr == "begun\n",
                "{saved} {replayed:?}"
            );
        }
    });
}

#[test]
fn a_closed_stdout_ends_the_run_after_on_quit() {
    with_counters(|sandbox, main| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        Outcome::of(sandbox.command(&format!("run {main} --headless --save-dir s")).stdout(writer))
            .exits(2)
            .says("cannot write to stdout");
        assert_eq!(
            sandbox.run(&format!("run {main} --headless --ticks 0 --save-dir s --print-world")).world()["n"],
            1
        );
    });
}

/// A limit on file size fails writes as a full disk does, and binds root too.
#[test]
fn a_full_disk_loses_no_file() {
    with_counters(|sandbox, main| {
        sandbox.run(&format!("run {main} --headless --ticks 5 --save-dir s")).exits(0);
        let full = |flags: &str| {
            Outcome::of(&mut sandbox.command_after(
                "trap '' XFSZ; ulimit -f 0",
                &format!("run {main} --headless --ticks 2 {flags}"),
            ))
        };
        full("--save-dir s").exits(2).says("n.save.json").says("disk has room").says("not written: \"n\"");
        assert_eq!(
            sandbox.run(&format!("run {main} --headless --ticks 0 --save-dir s --print-world")).world()["n"],
            5
        );
        for flag in ["--screenshot", "--gif", "--record"] {
            sandbox.write("out/old", "precious");
            full(&format!("{flag} out/old")).exits(2).says("out/old: cannot write the file");
            assert_eq!(
                (sandbox.read("out/old"), sandbox.path("out").read_dir().unwrap().count()),
                ("precious".to_owned(), 1)
            );
        }
    });
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    with_counters(|sandbox, main| {
        // Not even root can write under a file.
        sandbox
            .run(&format!("run {main} --headless --ticks 1 --screenshot {main}/a.png"))
            .exits(2)
            .says("cannot write the file");
        sandbox
            .run(&format!("run {main} --headless --ticks 1 --save-dir {main}/s"))
            .exits(2)
            .says("cannot write the file");
    });
}

#[test]
fn a_kill_leaves_a_whole_save() {
    let lua = "function init() local s = save.read('s', { 0, 0 }) return { whole = s[1] == s[#s], n = s[1] } end
        function tick(w) save.write('s', table.create(20000, w.n + 1)) print(w.n) return with(w, { n = w.n + 1 }) end
        function draw() end";
    let rhai = r#"fn init() { let s = save::read("s", [0, 0]); #{ whole: s[0] == s[-1], n: s[0] } }
        fn tick(w) { print(w.n); w.n += 1; let s = []; s.pad(20000, w.n); save::write("s", s); w } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        for saves in 2..10 {
            Running::start(sandbox.command("run . --headless --save-dir s").stdout(Stdio::piped()))
                .lines()
                .nth(saves);
            let outcome = sandbox.run("run . --headless --ticks 0 --save-dir s --print-world").exits(0);
            assert!(
                outcome.stderr.is_empty() && outcome.world()["whole"] == true && outcome.world()["n"] != 0,
                "{outcome:?}"
            );
        }
    }
}

#[test]
fn a_signal_ends_a_loop_that_has_no_time_limit() {
    let lua =
        "function init() return 1 end function draw() print(1) end function tick() while true do end end";
    let rhai = "fn init() { 1 } fn draw() { print(1); } fn tick() { loop {} }";
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut command = sandbox.command("run . --headless --timeout-ms 0");
        let mut game = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        game.lines().next();
        game.signal("TERM");
        // 0 if the signal came before the step began.
        assert!(matches!(game.end().code(), Some(0 | 1)));
    }
}

#[test]
fn a_save_that_failed_is_tried_again_at_the_end() {
    let lua =
        "function init() save.write('n', 7) return 1 end function tick(w) return w end function draw() end";
    let rhai = r#"fn init() { save::write("n", 7); 1 } fn tick(w) { w } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source), ("s", "in the way")]);
        let mut command = sandbox.command("run . --headless --control --save-dir s");
        let mut game =
            Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()));
        game.lines().next();
        std::fs::remove_file(sandbox.path("s")).unwrap();
        drop(game.stdin.take());
        assert!(game.end().success());
        assert!(sandbox.read("s/n.save.json").contains(r#""value":7"#));
    }
}

#[test]
fn an_interrupted_check_or_replay_does_not_claim_success() {
    // Each step prints more than a pipe holds, so none can end before the test reads it.
    let lua = "function init() return 1 end function tick(w) print(1) print(('x'):rep(200000)) return w end function draw() end";
    let rhai = r#"fn init() { 1 } fn tick(w) { print(1); let s = ""; s.pad(200000, 'x'); print(s); w } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        sandbox.run("run . --headless --ticks 9 --record a.replay").exits(0);
        for args in ["check .", "replay a.replay --headless"] {
            let mut game =
                Running::start(sandbox.command(args).stdout(Stdio::piped()).stderr(Stdio::piped()));
            game.lines().next();
            game.signal("INT");
            assert!(game.lines().all(|line| !line.ends_with(": ok")));
            assert_eq!(game.end().code(), Some(1), "{args}");
            assert_eq!(
                std::io::read_to_string(game.stderr.take().unwrap()).unwrap(),
                "gamehost: interrupted\n"
            );
        }
    }
}

#[test]
fn an_interrupted_pack_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bouncing_ball.lua", "game/main.lua").write("out/play", "precious");
    for number in 0..7 {
        sandbox.write_hollow(&format!("game/{number}.wav"), 255);
    }
    let mut packing = Running::start(sandbox.command("pack game -o out/play").stderr(Stdio::null()));
    let outputs = || sandbox.path("out").read_dir().unwrap().count();
    wait_for("the temporary file", || (outputs() == 2).then_some(()));
    packing.signal("INT");
    assert_eq!(packing.end().code(), Some(1));
    assert_eq!((sandbox.read("out/play"), outputs()), ("precious".to_owned(), 1));
}

#[test]
fn an_output_never_replaces_what_the_run_reads() {
    let lua = "function init() return assets.text('first.txt') end function tick() return assets.text('later.txt') end function draw() end";
    let rhai =
        r#"fn init() { assets::text("first.txt") } fn tick(w) { assets::text("later.txt") } fn draw() {}"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let files = [
            (main, source),
            ("first.txt", "1"),
            ("later.txt", "2"),
            ("keys.txt", "1 press a"),
            ("a_test.lua", "test('a', function() end)"),
        ];
        let sandbox = Sandbox::with(&files);
        sandbox.run("run . --headless --ticks 2 --record a.replay").exits(0);
        let recording = sandbox.read("a.replay");
        let refused = |args: &str| _ = sandbox.run(args).exits(2).says("writing there would replace");
        for flag in ["--screenshot", "--gif", "--record"] {
            for file in ["./first.txt", "keys.txt"] {
                refused(&format!("run . --headless --ticks 2 --input keys.txt {flag} {file}"));
            }
            refused(&format!("replay a.replay --headless {flag} a.replay"));
        }
        refused("run . --headless --ticks 2 --screenshot later.txt");
        refused("run . --headless --ticks 2 --gif later.txt");
        for args in ["test --junit a_test.lua", "pack . -o a_test.lua"] {
            sandbox.run(args).exits(2).says("would overwrite a script");
        }

        let mut game = Running::start(
            sandbox.command("run . --headless --control").stdin(Stdio::piped()).stdout(Stdio::piped()),
        );
        writeln!(
            game.stdin.take().unwrap(),
            r#"{{"jsonrpc":"2.0","id":1,"method":"capture","params":{{"path":"{main}"}}}}"#
        )
        .unwrap();
        assert!(game.lines().any(|line| line.contains("would replace one of the game's files")));

        assert!(
            files.iter().all(|(name, text)| sandbox.read(name) == *text)
                && sandbox.read("a.replay") == recording
        );
    }
}
