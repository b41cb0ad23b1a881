//! No stored value is replaced unread, and a game with no `id` has saves of its own.
#![cfg(unix)]

use std::fs;
use std::process::Stdio;

use serde_json::json;

use crate::client::Client;
use crate::support::{Outcome, Running, Sandbox};

/// Each saves a world that names `Dog`.
const KENNELS: [(&str, &str); 2] = [
    (
        "main.lua",
        "local Dog = {} Dog.__index = Dog
         function init() return save.read('game', { gold = 0, pet = setmetatable({}, Dog) }) end
         function tick(w) return with(w, { gold = w.gold + 1 }) end function draw() end
         function on_quit(w) save.write('game', w) end",
    ),
    (
        "main.rhai",
        r#"fn Dog() {} fn init() { save::read("game", #{ gold: 0, pet: Dog }) }
         fn tick(w) { w.gold += 1; w } fn draw() {} fn on_quit(w) { save::write("game", w); }"#,
    ),
];

/// Each counts its steps, over all its runs.
const COUNTERS: [(&str, &str); 2] = [
    (
        "lua",
        "function init() return save.read('n', 0) end function tick(n) return n + 1 end function draw() end
         function on_quit(n) save.write('n', n) end",
    ),
    (
        "rhai",
        r#"fn init() { save::read("n", 0) } fn tick(n) { n + 1 } fn draw() {} fn on_quit(n) { save::write("n", n); }"#,
    ),
];

fn stored(value: i64) -> String {
    format!(r#"{{"format":"gamehost-save","version":1,"name":"n","value":{value}}}"#)
}

fn in_window(sandbox: &Sandbox, game: &str) -> Outcome {
    let mut command = sandbox.command(&format!("run {game} --ticks 1 --print-world"));
    Outcome::of(command.env("SDL_VIDEODRIVER", "dummy"))
}

fn count(sandbox: &Sandbox, game: &str) -> serde_json::Value {
    in_window(sandbox, game).exits(0).world()
}

fn drive(sandbox: &Sandbox, args: &str) -> Client {
    Client::start(sandbox.command(&format!("run {args} --no-reload")).env("SDL_VIDEODRIVER", "dummy"))
}

fn quit(mut client: Client) {
    client.call("quit", json!({}));
    assert!(client.process.end().success());
}

#[test]
fn a_save_that_names_missing_code_is_kept_before_it_is_replaced_or_removed() {
    for (main, source) in KENNELS {
        let nothing = if main == "main.lua" {
            ("'game', w)", "'game', nil)")
        } else {
            ("\"game\", w)", "\"game\", ())")
        };
        for source_now in [source.to_owned(), source.replace(nothing.0, nothing.1)] {
            let sandbox = Sandbox::with(&[(main, source)]);
            let run = |ticks| {
                sandbox.run(&format!("run . --headless --save-dir s --print-world --ticks {ticks}")).exits(0)
            };
            run(500);
            let before = sandbox.read("s/game.save.json");
            sandbox.write(main, source_now.replace("Dog", "Hound"));
            assert_eq!(run(1).says("kept as s/game.save.unread-1").world()["gold"], 1);
            assert_eq!(sandbox.read("s/game.save.unread-1"), before);
            assert_eq!(run(1).stderr, "");

            sandbox.write(main, source);
            fs::rename(sandbox.path("s/game.save.unread-1"), sandbox.path("s/game.save.json")).unwrap();
            assert_eq!(run(0).world()["gold"], 500);
        }
    }
}

#[test]
fn it_is_kept_even_if_a_reload_brings_the_name_back_and_the_run_rewinds() {
    for (main, source) in KENNELS {
        let sandbox = Sandbox::with(&[(main, source)]);
        sandbox.run("run . --headless --save-dir s --ticks 500").exits(0);
        let before = sandbox.read("s/game.save.json");
        sandbox.edit(main, "Dog", "Hound");
        let mut client = drive(&sandbox, ". --headless --save-dir s");
        client.call("step", json!({ "ticks": 5 }));
        let dog = if main == "main.lua" {
            "local Dog = {} Dog.__index = Dog function pet() return Dog end"
        } else {
            "fn Dog() {}"
        };
        sandbox.write(main, format!("{dog} {}", sandbox.read(main)));
        client.call("reload", json!({}));
        client.call("step", json!({ "ticks": 5 }));
        client.call("seek", json!({ "tick": 7 }));
        quit(client);
        assert_eq!(sandbox.read("s/game.save.unread-1"), before);
    }
}

#[test]
fn it_is_kept_if_a_reload_takes_the_name_away_in_the_program_or_the_library() -> Result<(), gamehost::Error> {
    let lua = "function bark() end function init() save.write('pet', bark) return 0 end function draw() end
        function tick() save.write('pet', save.read('pet', 'none')) return 0 end";
    let rhai = r#"fn bark() {} fn init() { save::write("pet", bark); 0 } fn draw() {}
        fn tick(w) { save::write("pet", save::read("pet", "none")); 0 }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut client = drive(&sandbox, ". --headless --save-dir program");
        let mut game =
            gamehost::Builder::from_path(sandbox.path(main))?.save_folder(sandbox.path("library")).load()?;
        sandbox.edit(main, "bark", "howl");
        client.call("reload", json!({}));
        client.call("step", json!({}));
        game.reload().and_then(|()| game.step(1))?;
        for folder in ["program", "library"] {
            assert!(sandbox.read(&format!("{folder}/pet.save.unread-1")).contains("bark"));
            assert!(sandbox.read(&format!("{folder}/pet.save.json")).contains("none"));
        }
    }
    Ok(())
}

#[test]
fn two_runs_at_once_keep_each_others_values() {
    for (language, source) in COUNTERS {
        let sandbox = Sandbox::with(&[(&format!("main.{language}"), source)]);
        let first = drive(&sandbox, ". --headless --save-dir s");
        sandbox.run("run . --headless --save-dir s --ticks 70").exits(0);
        quit(first);
        assert_eq!(
            ["s/n.save.json", "s/n.save.unread-1"].map(|file| sandbox.read(file)),
            [0, 70].map(|n| stored(n) + "\n")
        );
    }
}

#[test]
fn a_world_from_before_a_new_id_does_not_wipe_out_that_ids_save() {
    for ((language, source), config) in
        COUNTERS.into_iter().zip(["config = { id = 'main' }", r#"const config = #{ id: "main" };"#])
    {
        let main = &format!("main/main.{language}");
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut client = drive(&sandbox, main);
        sandbox
            .write("data/gamehost/main/n.save.json", stored(500))
            .write(main, format!("{config} {source}"));
        client.call("reload", json!({}));
        quit(client);
        assert_eq!(sandbox.read("data/gamehost/main/n.save.unread-1"), stored(500));
    }
}

#[test]
fn games_with_no_id_do_not_share_saves_and_keep_them_when_moved() {
    let sandbox = Sandbox::new();
    for (language, source) in COUNTERS {
        for game in ["a/game/main", "b/game/main", "a/game/other"].map(|stem| format!("{stem}.{language}")) {
            sandbox.write(&game, source);
            assert_eq!([count(&sandbox, &game), count(&sandbox, &game)], [1, 2]);
        }
    }
    fs::rename(sandbox.path("a/game"), sandbox.path("renamed")).unwrap();
    assert_eq!(count(&sandbox, "renamed/main.rhai"), 3);
    assert!(sandbox.path("renamed/.saves/main.lua/n.save.json").exists() && !sandbox.path("data").exists());
}

#[test]
fn the_last_releases_saves_are_copied_once() {
    for (language, source) in COUNTERS {
        let sandbox = Sandbox::with(&[("data/gamehost/game/n.save.json", &stored(40))]);
        for game in ["a/game", "b/game"] {
            sandbox.write(&format!("{game}/main.{language}"), source);
            assert_eq!([count(&sandbox, game), count(&sandbox, game)], [41, 42]);
        }
        fs::remove_file(sandbox.path(&format!("a/game/.saves/main.{language}/n.save.json"))).unwrap();
        fs::remove_dir_all(sandbox.path("b/game/.saves")).unwrap();
        assert_eq!([count(&sandbox, "a/game"), count(&sandbox, "b/game")], [1, 1]);
        assert_eq!(sandbox.read("data/gamehost/game/n.save.json"), stored(40));
    }
}

#[test]
fn a_game_that_never_saves_leaves_nothing_beside_it_even_when_it_crashes() {
    let source = "function init() return save.read('n') end function tick(n) error('got ' .. n) end function draw() end";
    let sandbox =
        Sandbox::with(&[("game/main.lua", source), ("data/gamehost/game/n.save.json", &stored(40))]);
    let mut command = sandbox.command("run game --auto-quit-ms 300");
    Outcome::of(command.env("SDL_VIDEODRIVER", "dummy"))
        .exits(1)
        .says("got 40")
        .says("gamehost/game/crashes/crash-1");
    assert_eq!(fs::read_dir(sandbox.path("game")).unwrap().count(), 1);
}

/// A file in the way binds root too, as permissions do not.
#[test]
fn a_folder_that_cannot_be_written_says_what_to_do_and_still_reads_the_old_saves() {
    let sandbox = Sandbox::with(&[
        ("game/main.lua", COUNTERS[0].1),
        ("game/.saves", ""),
        ("data/gamehost/game/n.save.json", &stored(40)),
    ]);
    let outcome =
        in_window(&sandbox, "game").exits(2).says("give its `config` an `id`").says("not written: \"n\"");
    assert_eq!(outcome.world(), 41);
}

#[test]
fn a_terminal_that_closes_still_saves() {
    let lua = "function init() return 0 end function tick(n) return n + 1 end function draw(n) if n == 3 then print(n) end end
        function on_quit(n) print('bye') save.write('n', 7) end";
    let rhai = r#"fn init() { 0 } fn tick(n) { n + 1 } fn draw(n) { if n == 3 { print(n); } }
        fn on_quit(n) { print("bye"); save::write("n", 7); }"#;
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let sandbox = Sandbox::with(&[(main, source)]);
        let mut command = sandbox.command("run . --headless --save-dir s");
        let mut game = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()));
        game.lines().next();
        drop((game.stdout.take(), game.stderr.take()));
        game.signal("HUP");
        game.signal("HUP");
        assert_eq!(game.end().code(), Some(2));
        assert_eq!(sandbox.read("s/n.save.json").trim(), stored(7));
    }
}

#[test]
fn a_game_under_nohup_outlives_its_terminal() {
    let sandbox = Sandbox::with(&[("main.lua", COUNTERS[0].1)]);
    let mut client = Client::start(&mut sandbox.command_after("trap '' HUP", "run . --headless --control"));
    client.process.signal("HUP");
    assert_eq!(client.call("step", json!({ "ticks": 9 }))["world"], 9);
}
