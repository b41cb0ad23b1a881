//! Which folder a game's saves are in, and what else is left there.
#![cfg(unix)]

use std::fs::File;

use serde_json::json;

use crate::client::Client;
use crate::support::{LANGUAGES, Sandbox};

const COLLECTORS: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { id = 'first' } function init() return 0 end function draw() end
         function tick() save.write('coins', save.read('coins', 0) + 1) return save.read('coins') end",
    ),
    (
        "main.rhai",
        r#"const config = #{ id: "first" }; fn init() { 0 } fn draw() {}
         fn tick(w) { save::write("coins", save::read("coins", 0) + 1); save::read("coins") }"#,
    ),
];

const SAVE: &str = r#"{"format":"gamehost-save","version":1,"name":"coins","value":500}"#;

#[test]
fn a_new_id_brings_its_own_saves_and_leaves_the_old_ones() {
    for (main, source) in COLLECTORS {
        let sandbox = Sandbox::with(&[(main, source), ("data/gamehost/second/coins.save.json", SAVE)]);
        let mut command = sandbox.command(&format!("run {main} --no-reload --record a.replay"));
        let mut client = Client::start(command.env("SDL_VIDEODRIVER", "dummy"));
        assert_eq!(client.call("step", json!({ "ticks": 3 }))["world"], 3);
        sandbox.edit(main, "first", "second");
        client.call("reload", json!({}));
        assert_eq!(client.call("step", json!({}))["world"], 501);
        client.call("quit", json!({}));
        client.process.end();
        assert!(sandbox.read("data/gamehost/first/coins.save.json").contains(r#""value":3}"#));
        assert!(sandbox.read("data/gamehost/second/coins.save.json").contains(r#""value":501}"#));
        assert_eq!(sandbox.run("replay a.replay --headless --print-world").exits(0).world(), 501);
    }
}

#[test]
fn a_game_that_never_saves_needs_no_id_and_a_new_game_has_its_own() {
    let sandbox = Sandbox::new();
    sandbox.copy("scripts/bouncing_ball.lua", "a/src/main.lua");
    assert_eq!(sandbox.run("pack a/src -o play").exits(0).stderr, "");
    for language in LANGUAGES {
        let [one, other] = ["one", "other"].map(|studio| {
            let game = format!("{studio}/{language}/Star_Game");
            sandbox.run(&format!("new {game} --lang {language}")).exits(0);
            assert_eq!(sandbox.run(&format!("pack {game} -o play")).exits(0).stderr, "");
            sandbox.read(&format!("{game}/main.{language}"))
        });
        assert!(one.contains("\"star-game-") && one != other);
    }
}

#[test]
fn a_killed_runs_temporary_files_are_removed_and_a_live_ones_kept() {
    let (main, source) = COLLECTORS[0];
    let sandbox = Sandbox::with(&[(main, source)]);
    let [saving, picture, live, other] =
        ["s/.gamehost-aB3dEf.tmp", ".gamehost-9kLmNo.tmp", "s/.gamehost-zzzzzz.tmp", "s/notes.tmp"];
    for name in [saving, picture, live, other] {
        sandbox.write(name, "half");
    }
    let writer = File::options().write(true).open(sandbox.path(live)).unwrap();
    writer.lock().unwrap();
    sandbox.run("run main.lua --headless --ticks 0 --save-dir s --screenshot a.png").exits(0);
    let left = [saving, picture, live, other].map(|name| sandbox.path(name).exists());
    assert_eq!(left, [false, false, true, true]);
}
