//! The pause menu, by real keys, a pad and a finger.

use gamehost_engine::game::sound::PlayerVolumes;
use gamehost_host::run::RunOptions;
use serde_json::json;

use crate::player::{Player, play};
use crate::support::Sandbox;

const LUA: &str = "config = { actions = { fire = 'x', jump = { 'space', 'pad_a' } },
        pause_menu = { { id = 'hard', toggle = 'Hard' }, { id = 'skip', button = 'Skip' } } }
    function init() return { log = '', held = false } end function draw() end
    function on_menu(w, id, value) return with(w, { log = w.log .. `{id}={value} ` }) end
    function on_action(w, name) return with(w, { log = w.log .. name .. ' ' }) end
    function tick(w) return with(w, { held = input.down('any') }) end";
const RHAI: &str = r#"const config = #{ actions: #{ fire: "x", jump: ["space", "pad_a"] },
        pause_menu: [#{ id: "hard", toggle: "Hard" }, #{ id: "skip", button: "Skip" }] };
    fn init() { #{ log: "", held: false } } fn draw() {}
    fn on_menu(w, id, value) { w.log += `${id}=${value} `; w }
    fn on_action(w, name) { w.log += name + " "; w }
    fn tick(w) { w + #{ held: input::down("any") } }"#;

/// From Resume, past Hard, Skip, Music, Effects and Fullscreen.
const TO_CONTROLS: &str = "down down down down down down enter";

fn run(folder: &Sandbox, test: impl FnOnce(&mut Player<'_>)) {
    play(folder.write("main.lua", LUA), "main.lua", RunOptions::default(), test);
}

fn press(player: &mut Player<'_>, keys: &str) {
    for key in keys.split(' ') {
        player.input(&format!("press {key}"));
        player.frames(2);
    }
}

fn is_paused(player: &mut Player<'_>) -> bool {
    let before = player.tick();
    player.frames(5);
    player.tick() == before
}

#[test]
fn escape_start_and_the_corner_stop_the_game_and_let_go_of_its_keys() {
    for [open, close] in [
        ["press escape", "press escape"],
        ["press pad_start", "press pad_start"],
        ["mouse 612 28, press mouse_left", "press enter"],
    ] {
        run(&Sandbox::new(), |player| {
            player.input("down x");
            player.frames(3);
            player.input(open);
            player.frames(1);
            assert!(is_paused(player), "{open}");
            press(player, "x");
            player.input(close);
            assert!(!is_paused(player), "{close}");
            assert_eq!(player.world(), json!({ "log": "fire ", "held": false }), "{open}");
        });
    }
}

#[test]
fn without_the_line_in_config_escape_is_the_games() {
    let game = "function init() return '' end function tick(w) return w end function draw() end
        function on_key(w, key) return key end function on_menu() end";
    play(Sandbox::new().write("main.lua", game), "main.lua", RunOptions::default(), |player| {
        press(player, "escape");
        assert!(!is_paused(player) && player.world() == "escape");
    });
}

#[test]
fn the_games_own_items_are_events_which_a_replay_has() {
    for (main, source) in [("main.lua", LUA), ("main.rhai", RHAI)] {
        let folder = Sandbox::new();
        play(folder.write(main, source), main, RunOptions::default(), |player| {
            press(player, "escape down enter down enter");
            assert!(!is_paused(player), "a button closes it");
            assert_eq!(player.world()["log"], "hard=true skip=true ");
            let replay = player.session().replay(player.tick()).unwrap();
            let events: Vec<_> = replay.events.iter().map(|(_, event)| event.to_string()).collect();
            assert_eq!(events[..2], ["menu \"hard\" true", "menu \"skip\" true"]);
        });
    }
}

#[test]
fn what_the_player_sets_outlasts_a_restart_and_the_run() {
    let folder = Sandbox::new();
    run(&folder, |player| {
        press(player, "escape down enter down down left left down left down enter");
        press(player, "down enter down enter j escape down enter");
        player.frames(3);
        assert_eq!(player.world()["log"], "hard=true ", "the new world is told again");
    });
    run(&folder, |player| {
        press(player, "space j");
        assert_eq!(player.world()["log"], "hard=true jump ");
        assert_eq!(player.run().player_volumes(), PlayerVolumes { music: 0.8, effects: 0.9 });
        assert!(player.machine.borrow().is_fullscreen);
        assert!(player.session().now().sim.saves.is_empty(), "the game sees none of it");
    });
}

#[test]
fn a_clash_swaps_two_controls_and_reset_puts_them_back() {
    run(&Sandbox::new(), |player| {
        press(player, &format!("escape {TO_CONTROLS} enter space enter escape escape space x"));
        assert_eq!(player.world()["log"], "fire jump ");
        press(player, &format!("escape {TO_CONTROLS} end enter escape escape x"));
        assert_eq!(player.world()["log"], "fire jump fire ");
    });
}

#[test]
fn a_trigger_can_stand_for_a_button() {
    run(&Sandbox::new(), |player| {
        press(player, &format!("escape {TO_CONTROLS} down enter"));
        for event in [
            "axis pad_right_trigger 1",
            "axis pad_right_trigger 0",
            "press pad_start",
            "axis pad_right_trigger 0.9",
        ] {
            player.input(event);
            player.frames(2);
        }
        assert_eq!(player.world(), json!({ "log": "jump ", "held": true }));
        player.input("axis pad_right_trigger 0.1");
        player.frames(2);
        assert_eq!(player.world()["held"], false);
    });
}

#[test]
fn settings_that_make_no_sense_lose_no_key_and_stop_nothing() {
    let folder = Sandbox::new();
    run(&folder, |player| press(player, &format!("escape {TO_CONTROLS} enter j")));
    let file = "saves/player/settings.save.json";
    let broken = folder
        .read(file)
        .replace("\"j\": \"x\"", "\"j\": \"j\"")
        .replace("\"j\":\"x\"", "\"j\":\"j\"")
        .replace("1.0", "-7");
    assert_ne!(broken, folder.read(file));
    for contents in [broken.as_str(), "{"] {
        run(folder.write(file, contents), |player| {
            press(player, "x j");
            assert_eq!(player.world()["log"], "fire ");
            assert_eq!(player.run().player_volumes(), PlayerVolumes::default());
        });
    }
}

#[test]
fn quit_ends_the_run() {
    run(&Sandbox::new(), |player| {
        press(player, "escape end");
        player.input("press enter");
        assert!(!player.frame());
    });
}

#[test]
fn a_games_own_menu_keeps_escape_and_the_keyboard_while_it_needs_them() {
    let game = "config = { pause_menu = true }
        local function menu(w) return { id = 'm', back = w.back, items = { { button = 'Options' }, { field = 'Name', value = w.name } } } end
        function init() return { back = 'back', name = '' } end function draw(w) ui.draw(menu(w)) end
        function tick(w)
            local id, value = ui.update(menu(w))
            if id == 'Options' then app.pause_menu() end
            return with(w, { back = id ~= 'back' and w.back or nil, name = id == 'Name' and value or w.name })
        end";
    play(Sandbox::new().write("main.lua", game), "main.lua", RunOptions::default(), |player| {
        player.frames(3);
        press(player, "escape");
        assert!(!is_paused(player) && !player.machine.borrow().reads_text);
        press(player, "down enter escape");
        assert!(!is_paused(player) && player.machine.borrow().reads_text);
        press(player, "escape");
        assert!(is_paused(player) && !player.machine.borrow().reads_text);
        press(player, "escape up enter");
        assert!(is_paused(player));
    });
}

#[test]
fn a_reload_that_renames_the_running_scene_keeps_the_world() {
    let game = "play = { enter = function() return 1000 end, tick = function(n) return n + 1 end }
        function init() scene.replace(play) return 0 end";
    let folder = Sandbox::new();
    play(folder.write("main.lua", game), "main.lua", RunOptions::default(), |player| {
        player.frames(5);
        folder.write("main.lua", game.replace("play", "other").replace("n + 1", "-math.abs(n)"));
        player.until("a reload", |player| player.session().reloads().count() > 0);
        player.frames(2);
        assert!(player.world().as_i64().unwrap() < -1000);
        assert_eq!(&*player.session().now().sim.scenes.stack[0].name, "other");
    });
}

#[test]
fn a_swap_leaves_the_games_own_menus_their_keys() {
    let game = "config = { pause_menu = true, actions = { fire = 'x' } }
        function init() return '' end function draw() end
        function on_action(log, name) return log .. name .. ' ' end
        function tick(log) return log == '' and ui.update({ id = 'm', items = { { button = 'play ' } } }) or log end";
    play(Sandbox::new().write("main.lua", game), "main.lua", RunOptions::default(), |player| {
        press(player, "escape down down down down enter enter enter escape escape enter");
        assert_eq!(player.world(), "play ");
        press(player, "enter");
        assert_eq!(player.world(), "play fire ");
    });
}

#[test]
fn controls_wait_for_a_device_that_the_action_has() {
    run(&Sandbox::new(), |player| {
        press(player, &format!("escape {TO_CONTROLS} enter pad_y j pad_start j"));
        assert_eq!(player.world()["log"], "fire ");
    });
}

#[test]
fn a_setting_keeps_its_type_and_reaches_a_scene_that_comes_later() {
    let game = r#"import "play" as play;
        const config = #{ pause_menu: [#{ id: "speed", slider: "Speed", value: 2.5, min: 1, max: 5, step: 0.5 }] };
        fn init() { 0.0 } fn tick(half) { half } fn draw() {}
        fn on_key(half, key) { if key == "p" { scene::replace("play"); } half }"#;
    let folder = Sandbox::new();
    folder.write("main.rhai", game).write("play.rhai", "fn on_menu(half, id, value) { value / 2 }");
    play(&folder, "main.rhai", RunOptions::default(), |player| {
        press(player, "escape down right escape p");
        player.until("the setting", |player| player.world() == 1.5);
    });
}

#[test]
fn a_setting_that_is_changed_in_a_stopped_game_comes_when_it_goes_on() {
    run(&Sandbox::new(), |player| {
        press(player, "f6 escape down enter escape f6");
        player.until("the setting", |player| player.world()["log"] == "hard=true ");
    });
}

#[test]
fn a_reload_changes_the_open_menu() {
    let folder = Sandbox::new();
    run(&folder, |player| {
        player.frames(5);
        press(player, "escape");
        folder.write("main.lua", LUA.replace("'skip'", "'leap'"));
        player.until("a reload", |player| player.session().reloads().next().is_some());
        press(player, "down down enter");
        assert_eq!(player.world()["log"], "leap=true ");
    });
}
