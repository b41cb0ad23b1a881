//! `gamehost run`, its flags and its ends.

use std::process::Stdio;

use serde_json::json;

use crate::support::{LANGUAGES, Outcome, Running, Sandbox};

/// Counts its steps, says when it has begun, and saves the count when it quits.
const COUNTER: [(&str, &str); 2] = [
    (
        "main.lua",
        "function init() return { n = save.read('n', 0), luck = rand.int(1, 1000000) } end
         function tick(w) if clock.ticks() == 1 then print('begun') end return with(w, { n = w.n + 1 }) end
         function on_quit(w) save.write('n', w.n) end function draw() end",
    ),
    (
        "main.rhai",
        r#"fn init() { #{ n: save::read("n", 0), luck: rand::int(1, 1000000) } }
         fn tick(w) { if clock::ticks() == 1 { print("begun"); } w.n += 1; w }
         fn on_quit(w) { save::write("n", w.n); } fn draw() {}"#,
    ),
];

pub fn with_counters(test: impl Fn(&Sandbox, &str)) {
    COUNTER.iter().for_each(|(main, source)| test(Sandbox::new().write(main, source), main));
}

#[test]
fn the_ball_gives_the_same_world_and_pixels_in_both_languages() {
    let sandbox = Sandbox::new();
    let [lua, rhai] = LANGUAGES.map(|language| {
        sandbox.copy(&format!("scripts/bouncing_ball.{language}"), &format!("ball.{language}"));
        let outcome = sandbox.run(&format!(
            "run ball.{language} --headless --auto-quit-ms 3000 --print-world --screenshot out/a.png"
        ));
        (outcome.exits(0).world(), image::open(sandbox.path("out/a.png")).unwrap().into_rgb8())
    });
    assert!((lua.0["x"].as_f64().unwrap() - 561.33).abs() < 0.01 && lua.0["dx"] == -220);
    assert_eq!(
        (lua.1.dimensions(), lua.1[(561, 20)].0, lua.1[(100, 100)].0),
        ((640, 480), [190, 33, 55], [245; 3])
    );
    assert!(lua == rhai);
}

#[test]
fn limits_are_exact() {
    with_counters(|sandbox, main| {
        for (limit, steps) in [
            ("--ticks 0", 0),
            ("--ticks 7", 7),
            ("--auto-quit-ms 3000", 180),
            ("--auto-quit-ms 16", 0),
            ("--ticks 5 --auto-quit-ms 50", 3),
        ] {
            assert_eq!(
                sandbox.run(&format!("run {main} --headless --print-world {limit}")).exits(0).world()["n"],
                steps,
                "{limit}"
            );
        }
        let outcome = Outcome::of(
            sandbox.command("run . --headless --print-world").env("GAMEHOST_AUTO_QUIT_MS", "500"),
        );
        assert_eq!(outcome.world()["n"], 30);
    });
}

#[test]
fn the_seed_is_0_headless_and_random_in_a_window() {
    with_counters(|sandbox, main| {
        let luck = |flags: &str| {
            let mut command = sandbox.command(&format!("run {main} --ticks 0 --print-world {flags}"));
            Outcome::of(command.env("SDL_VIDEODRIVER", "dummy")).exits(0).world()["luck"].to_string()
        };
        assert_eq!(luck("--headless"), luck("--seed 0"));
        assert_ne!(luck("--seed -5"), luck("--seed 0"));
        assert!([luck(""), luck("")] != [luck(""), luck("")]);
    });
}

#[test]
fn prints_move_to_stderr_when_stdout_carries_data() {
    with_counters(|sandbox, main| {
        assert_eq!(sandbox.run(&format!("run {main} --headless --ticks 3 --verify")).stdout, "begun\n");
        assert_eq!(sandbox.run(&format!("run {main} --headless --ticks 3 --print-world")).stderr, "begun\n");
    });
}

/// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_limited_run_goes_headless_and_an_endless_one_is_refused() {
    with_counters(|sandbox, main| {
        sandbox.run(&format!("run {main} --ticks 2")).exits(0).says("this run is headless");
        sandbox.run(&format!("run {main}")).exits(2).says("--headless");
        Outcome::of(sandbox.command(&format!("run {main}")).env("DISPLAY", "")).exits(2).says("--headless");
    });
}

#[test]
fn a_wrong_path_is_status_2_with_the_path_first() {
    let sandbox = Sandbox::new();
    sandbox
        .write("pong.lua", "")
        .write("notes.txt", "")
        .write("empty/a.txt", "")
        .write("two/main.lua", "")
        .write("two/main.rhai", "");
    for (path, hint) in [
        ("pnog.lua", "did you mean pong.lua?"),
        ("notes.txt", ".lua, .luau or .rhai"),
        ("empty", "gamehost new"),
        ("two", "two/main.lua"),
    ] {
        let outcome = sandbox.run(&format!("run {path} --headless")).exits(2).says(hint);
        assert!(outcome.stderr.starts_with(&format!("{path}: ")), "{outcome:?}");
    }
}

#[test]
fn a_bad_input_file_names_its_line() {
    with_counters(|sandbox, main| {
        sandbox.write("keys", "# comment\n10 down rihgt\n");
        sandbox
            .run(&format!("run {main} --headless --ticks 1 --input keys"))
            .exits(2)
            .says("keys:2: ")
            .says("did you mean \"right\"?");
        sandbox.run(&format!("run {main} --headless --ticks 1 --input none")).exits(2).says("none: ");
    });
}

#[test]
fn a_window_that_is_showing_an_error_quits_with_status_1_and_says_it_once() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "main.lua",
        "function init() return {} end function tick(w) return w end\nfunction draw() error('oops') end",
    );
    let outcome =
        Outcome::of(sandbox.command("run main.lua --auto-quit-ms 200").env("SDL_VIDEODRIVER", "dummy"))
            .exits(1);
    assert!(
        outcome.stderr.starts_with("main.lua:2: oops") && outcome.stderr.matches(": oops").count() == 1,
        "{outcome:?}"
    );
}

#[test]
fn a_game_reloads_from_a_bare_name_and_from_an_odd_path() {
    for (main, source) in COUNTER {
        for folder in ["", "Мои игры/my game/"] {
            let (sandbox, path) = (Sandbox::new(), format!("{folder}{main}"));
            sandbox.write(&path, source);
            let mut command = sandbox.command("run");
            let mut game =
                Running::start(command.arg(&path).env("SDL_VIDEODRIVER", "dummy").stdout(Stdio::piped()));
            assert_eq!(game.lines().next().unwrap(), "begun");
            let stop = if main == "main.lua" {
                " function stop_when() return true end"
            } else {
                " fn stop_when() { true }"
            };
            sandbox.write(&path, source.to_owned() + stop);
            assert!(game.end().success());
        }
    }
}

#[test]
fn saves_reach_the_disk_only_where_they_should() {
    with_counters(|sandbox, main| {
        let count = |flags: &str| {
            let mut command = sandbox.command(&format!("run {main} --ticks 2 --print-world {flags}"));
            Outcome::of(command.env("SDL_VIDEODRIVER", "dummy")).exits(0).world()["n"].clone()
        };
        assert_eq!([count("--headless"), count("--headless")], [json!(2), json!(2)]);
        assert!(!sandbox.path("data").exists());
        assert_eq!(
            [count("--headless --save-dir s"), count("--headless --save-dir s --record a.replay")],
            [json!(2), json!(4)]
        );
        assert_eq!([count(""), count("")], [json!(2), json!(4)]);

        assert_eq!(count("--headless --save-dir s"), 6);
        assert_eq!(
            sandbox.run("replay a.replay --headless --save-dir s --print-world").exits(0).world()["n"],
            4
        );
        assert_eq!(count("--headless --save-dir s"), 8);

        sandbox.write("s/n.save.json", "{ damaged");
        let outcome = sandbox
            .run(&format!("run {main} --headless --ticks 2 --print-world --save-dir s"))
            .exits(0)
            .says("n.save.json");
        assert_eq!(outcome.world()["n"], 2);
    });
}

#[test]
fn with_no_sound_device_there_is_one_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("main.lua", "function init() return {} end function tick(w) sound.tone(440, 0.1) return w end function draw() end");
    let mut command = sandbox.command("run main.lua --ticks 5");
    let outcome = Outcome::of(command.env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "none"))
        .exits(0)
        .says("without sound");
    assert_eq!(outcome.stderr.lines().count(), 1);
}

/// SDL's `disk` driver writes to a pipe here, and takes a failed write for a device that has gone.
#[cfg(target_os = "linux")]
#[test]
fn the_music_returns_after_its_device_is_unplugged() {
    use std::io::Read;

    use crate::support::wait_for;

    let sandbox = Sandbox::new();
    sandbox.write(
        "main.lua",
        "function init() sound.music({ tempo = 120, tracks = { { notes = 'c d e' } } }) return {} end
         function tick(w) return w end function draw() end",
    );
    let plug_in = || _ = Outcome::of(&mut sandbox.program("mkfifo", "speaker")).exits(0);
    plug_in();
    let mut command = sandbox.command("run main.lua");
    command.envs([
        ("SDL_VIDEODRIVER", "dummy"),
        ("SDL_AUDIODRIVER", "disk"),
        ("SDL_DISKAUDIOFILE", "speaker"),
    ]);
    let _game = Running::start(command.stderr(Stdio::null()));
    for _ in 0..2 {
        let path = sandbox.path("speaker");
        let listener = std::thread::spawn(move || {
            let mut device = std::io::BufReader::new(std::fs::File::open(path).unwrap());
            (device.by_ref().bytes().any(|byte| byte.unwrap() != 0), device)
        });
        wait_for("sound", || listener.is_finished().then_some(()));
        let (has_heard, device) = listener.join().unwrap();
        assert!(has_heard);
        // The next is a new pipe, which only a device that is opened again can reach.
        std::fs::remove_file(sandbox.path("speaker")).unwrap();
        plug_in();
        drop(device);
    }
}

#[test]
fn the_profile_names_the_function_and_line_that_take_the_time() {
    let sandbox = Sandbox::new();
    sandbox.write("a.lua", "function slow(n)\n  for i = 1, 3000000 do n = math.sin(n) end return n end\nfunction init() return 1 end function tick(w) return slow(w) end function draw() end");
    sandbox.write("a.rhai", "fn slow(n) {\n  for i in 0..50000 { n = sin(n); } n }\nfn init() { 1.0 } fn tick(w) { slow(w) } fn draw() {}");
    for language in LANGUAGES {
        let report = sandbox
            .run(&format!("run a.{language} --headless --ticks 8 --profile --timeout-ms 0"))
            .exits(0)
            .stderr;
        let first_after =
            |heading| report.lines().skip_while(|line| !line.ends_with(heading)).nth(1).unwrap();
        assert!(first_after("  function").ends_with(&format!("slow (a.{language})")), "{report}");
        assert!(first_after("self  line").contains(&format!("a.{language}:2")), "{report}");
    }
}

#[test]
fn every_command_has_an_example_and_completions() {
    let sandbox = Sandbox::new();
    let completions = sandbox.run("completions bash").exits(0).says("--auto-quit-ms").stdout;
    let commands =
        "run join replay diff why history when pick playtest test check new pack relay completions";
    for command in commands.split(' ') {
        let help =
            sandbox.run(&format!("{command} -h")).exits(0).says(&format!("\n  gamehost {command} ")).stdout;
        assert!(completions.contains(command));
        for argument in
            help.lines().skip_while(|line| *line != "Arguments:").skip(1).take_while(|line| !line.is_empty())
        {
            let meaning = argument.split_whitespace().nth(1);
            assert!(meaning.is_some_and(|word| !word.starts_with('[')), "{command}: {argument}");
        }
    }
    sandbox.run("run --tick 3").exits(2).says("--ticks");
    sandbox.run("run a.lua --record a.lua").exits(2).says("would overwrite a script");
}

#[test]
fn a_call_that_is_nearly_right_says_what_to_type() {
    let sandbox = Sandbox::with(&[("drift.lua", ""), ("bug.replay", "")]);
    sandbox.run("drift").exits(2).says("did you mean drift.lua?");
    sandbox.run("run bug.replay").exits(2).says("`gamehost replay bug.replay`");
    if cfg!(target_os = "linux") {
        let stderr = sandbox.run("join http://127.0.0.1:1/000000000000").exits(2).stderr;
        assert!(stderr.starts_with("gamehost: there is no display"), "{stderr}");
    }
}

#[cfg(windows)]
#[test]
fn a_path_in_a_message_keeps_to_one_separator() {
    let sandbox =
        Sandbox::with(&[("a/b/main.lua", "require('lib.broken')"), ("a/b/lib/broken.lua", "error('boom')")]);
    for (game, shown) in [("a/b", "a/b/lib/broken.lua:1: "), (r"a\b", r"a\b\lib\broken.lua:1: ")] {
        let stderr = sandbox.run(&format!("check {game}")).exits(1).stderr;
        assert!(stderr.starts_with(shown), "{stderr}");
    }
}
