//! Signals, a closed stdout, and disks that are full or cannot be written.
#![cfg(unix)]

use crate::running::with_counters;
use crate::support::{Outcome, Running, Sandbox};
use std::process::Stdio;

#[test]
fn a_signal_is_a_normal_end() {
    with_counters(|sandbox, main| {
        for (name, mode) in [("INT", "--headless"), ("TERM", "--headless"), ("INT", ""), ("TERM", "")] {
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
        full("--save-dir s").exits(0).says("n.save.json").says("disk has room");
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
            .exits(0)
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
