//! F1 to F12.

use std::rc::Rc;

use gamehost_host::desktop::Desktop;
use gamehost_host::desktop::terminal::Terminal;
use gamehost_host::run::{Run, RunOptions};
use gamehost_host::{headless, replay_files};
use serde_json::json;

use crate::player::{Player, load_options, play};
use crate::support::Sandbox;
use crate::witnesses::{WITNESSES, either, with_witnesses};

fn press(player: &mut Player<'_>, keys: &str) {
    keys.split(' ').for_each(|key| player.input(&format!("press {key}")));
    player.frames(1);
}

#[test]
fn panels_are_drawn_apart_from_the_game_and_their_input_never_reaches_it() {
    with_witnesses(|player, _, _| {
        for key in ["f1", "f2", "f3", "f6"] {
            press(player, key);
            assert!(player.machine.borrow().has_overlay, "{key}");
            assert_eq!(player.pixel(1, 1), [255, 0, 0]);
            press(player, key);
            assert!(!player.machine.borrow().has_overlay, "{key}");
        }
        player.input("press f2, press a, text a, press enter, press f2, press b");
        player.frames(2);
        assert_eq!((&player.world()["keys"], &player.world()["typed"]), (&json!("b"), &json!("")));
    });
}

#[test]
fn a_packed_game_gets_the_function_keys_itself() {
    let folder = Sandbox::with(&WITNESSES);
    play(&folder, "main.lua", RunOptions { is_packed: true, ..RunOptions::default() }, |player| {
        press(player, "f5 f6 f11");
        assert_eq!(player.world()["keys"], "f5f6");
    });
}

#[test]
fn f5_restarts_and_is_recorded() {
    with_witnesses(|player, _, _| {
        player.frames(20);
        press(player, "f6 f5");
        assert_eq!((player.tick(), &player.world()["x"]), (21, &json!(0)));
        press(player, "f7");
        assert_eq!(player.world()["x"], 20);
        press(player, "f8");
        assert_eq!(player.world()["x"], 0);
    });
}

#[test]
fn the_timeline_can_be_dragged_and_the_recorded_input_plays_on_in_silence() {
    with_witnesses(|player, _, _| {
        player.machine.borrow_mut().size = (640, 480);
        player.frames(80);
        press(player, "a");
        player.frames(19);
        let played = player.world();
        press(player, "f6");
        player.input("mouse 600 465, down mouse_left, mouse 320 300, up mouse_left");
        player.frames(5);
        assert_eq!((player.tick(), &player.world()["keys"]), (50, &json!("")));
        press(player, "f6");
        player.frames(49);
        assert_eq!((player.world(), player.machine.borrow().sounds), (played, 1));
    });
}

#[test]
fn a_press_after_a_rewind_takes_over_and_releases_the_recorded_keys() {
    with_witnesses(|player, _, _| {
        player.input("down a");
        player.frames(10);
        player.input("up a, press c");
        player.frames(2);
        press(player, "f7 f7 f7 f7 f7 f7");
        assert_eq!(player.world()["held"], 6);
        press(player, "f6 b");
        player.frames(20);
        assert_eq!((&player.world()["keys"], &player.world()["held"]), (&json!("ab"), &json!(6)));
    });
}

#[test]
fn rewinding_and_editing_shows_the_same_input_under_the_new_code() {
    with_witnesses(|player, folder, main| {
        player.frames(5);
        press(player, "a");
        press(player, "f7 f7 f7");
        folder.edit(main, "w.x + 1", "w.x + 10");
        player.until("a reload", |player| player.world()["reloads"] == 1);
        press(player, "f8 f8 f8");
        assert_eq!((&player.world()["keys"], &player.world()["x"]), (&json!("a"), &json!(33)));
    });
}

#[test]
fn f10_loops_three_seconds_under_the_newest_code() {
    with_witnesses(|player, folder, main| {
        player.frames(199);
        press(player, "a");
        press(player, "f10");
        assert_eq!(player.tick(), 21);
        folder.edit(main, "w.x + 1", "w.x + 10");
        player.until("a reload", |player| player.world()["reloads"] == 1);
        let mut ends = Vec::new();
        for _ in 0..600 {
            press(player, "b");
            assert!((21..=200).contains(&player.tick()));
            ends.extend(
                (player.tick() == 200).then(|| (player.world()["x"].clone(), player.world()["keys"].clone())),
            );
        }
        assert_eq!(ends[1..], [(json!(20 + 1800), json!("a")), (json!(20 + 1800), json!("a"))]);
    });
}

/// Adds a handler to the running witness, and waits for the reload.
fn add(player: &mut Player<'_>, folder: &Sandbox, main: &str, lua: &str, rhai: &str) {
    folder.write(main, std::fs::read_to_string(folder.path(main)).unwrap() + either(main, lua, rhai));
    player.until("a reload", |player| player.world()["reloads"] == 1);
}

#[test]
fn an_error_met_while_seeking_is_reported_once_with_a_replay_that_reaches_it() {
    with_witnesses(|player, folder, main| {
        player.frames(10);
        press(player, "f7 f7 f7 f7");
        add(
            player,
            folder,
            main,
            "function check_world(w) return w.x < 8 end",
            "fn check_world(w) { w.x < 8 }",
        );
        press(player, "f8 f8 f8 f7 f8 f8");
        assert!(player.run().status.fault().is_some() && player.tick() == 7);
        assert_eq!(folder.path("saves/crashes").read_dir().unwrap().count(), 1);
        assert_eq!(
            replay_files::read(&Desktop, &folder.path("saves/crashes/crash-1.replay")).unwrap().end,
            8
        );
    });
}

#[test]
fn a_stop_ends_neither_a_loop_nor_a_pause_and_f5_starts_again() {
    with_witnesses(|player, folder, main| {
        player.frames(30);
        press(player, "f10");
        add(player, folder, main, "function stop_when(w) return w.x > 9 end", "fn stop_when(w) { w.x > 9 }");
        player.frames(100);
        press(player, "f6 f10");
        press(player, &["f8"; 12].join(" "));
        assert!(player.session().now().sim.run.stopped);
        press(player, "f5");
        assert!(!player.session().now().sim.run.stopped && player.world()["x"] == 0);
    });
}

#[test]
fn a_pause_does_not_release_what_an_input_file_holds() {
    let folder = Sandbox::with(&[WITNESSES[0], ("keys", "1 down a")]);
    play(
        &folder,
        "main.lua",
        RunOptions { input: Some(folder.path("keys")), ..RunOptions::default() },
        |player| {
            player.frames(5);
            press(player, "f7 f6");
            player.frames(10);
            assert_eq!(player.world()["held"], player.tick());
        },
    );
}

#[test]
fn a_crash_that_depends_on_alpha_replays_headless() {
    let source = "config = { tick_rate = 50 } function init() return 0 end function tick(n) return n + 1 end
        function draw(n, alpha) assert(n < 3 or alpha == 0) end";
    let folder = Sandbox::with(&[("main.lua", source)]);
    play(&folder, "main.lua", RunOptions::default(), |player| player.frames(20));
    let replay = replay_files::read(&Desktop, &folder.path("saves/crashes/crash-1.replay")).unwrap();
    let mut run = Run::new(
        &Desktop,
        Rc::new(Terminal),
        load_options(&folder, "main.lua"),
        RunOptions { replay: Some(replay.into()), ..RunOptions::default() },
    );
    headless::play(&mut run, None);
    assert_eq!(run.finish(), 1);
}

#[test]
fn text_input_is_on_only_for_the_console_or_a_game_that_reads_text() {
    let idle = "function init() return {} end function tick(w) return w end function draw() end";
    let folder = Sandbox::with(&[("main.lua", idle)]);
    play(&folder, "main.lua", RunOptions::default(), |player| {
        for expected in [false, true, false] {
            assert_eq!(player.machine.borrow().reads_text, expected);
            press(player, "f2");
        }
    });
    with_witnesses(|player, _, _| assert!(player.machine.borrow().reads_text));
}

#[test]
fn no_input_method_starts_while_a_game_steers_by_letters() {
    for steering in ["input.down('a') or input.down('d')", "input.down('move')"] {
        let game = format!(
            "config = {{ actions = {{ move = {{ 'w', 's', 'up' }} }} }} function init() return {{}} end function draw() end
             function on_text(w) return w end function on_key(w) return {{ is_playing = not w.is_playing }} end
             function tick(w) local _ = input.pressed('backspace') or input.down('r') or w.is_playing and ({steering}) return w end"
        );
        play(&Sandbox::with(&[("main.lua", &game)]), "main.lua", RunOptions::default(), |player| {
            for composes in [true, false, true] {
                player.frames(40);
                let (machine, state) = (player.machine.clone(), (true, composes));
                assert_eq!((machine.borrow().reads_text, machine.borrow().composes), state);
                player.input("press space");
            }
        });
    }
}

#[test]
fn pixel_art_fills_a_dense_screen_and_stays_sharp() {
    let game = "config = { width = 480, height = 270, pixel_art = true, low_res = true, background = 0 }
        function init() return {} end function tick(w) return w end
        function draw() for x = 0, 479, 2 do gfx.rect(x, 0, 1, 270, 0xffffff) end end";
    play(&Sandbox::with(&[("main.lua", game)]), "main.lua", RunOptions::default(), |player| {
        for (density, width, shown) in [(2.0, 780, 780), (3.0, 1170, 1170), (2.0, 980, 960), (1.0, 780, 480)]
        {
            let machine = player.machine.clone();
            machine.borrow_mut().density = Some(density);
            machine.borrow_mut().size = (width, 1600);
            player.frames(1);
            assert_eq!(machine.borrow().view.unwrap().width, shown);
            let row: Vec<_> = (0..shown).map(|x| player.pixel(x, 9)[0]).collect();
            assert_eq!(row.chunk_by(|a, b| a == b).count(), 480, "each column is there, with no blur");
        }
    });
}

#[test]
fn a_touch_is_in_logical_pixels_and_lifts_when_focus_is_lost() {
    let game = "config = { width = 10, height = 10 } function init() return {} end function draw() end
        function tick() return input.touches() end";
    play(&Sandbox::with(&[("main.lua", game)]), "main.lua", RunOptions::default(), |player| {
        player.machine.borrow_mut().size = (40, 20);
        player.input("touch 5 16 8");
        player.frames(3);
        assert_eq!(player.world(), json!([{ "id": 5, "x": 3, "y": 4 }]));
        player.send(gamehost_host::screen::ScreenEvent::Focus(false));
        player.frames(2);
        assert_eq!(player.world(), json!([]));
    });
}

const STILL: [(&str, &str); 2] = [
    (
        "main.lua",
        "local bonus = 90 function init() return { hero = { hp = 3, at = vec2(1, 2) } } end function tick(w) return w end
         function on_key(w) print('hello') return w end function draw() end",
    ),
    (
        "main.rhai",
        r#"let bonus = 90; fn init() { #{ hero: #{ hp: 3, at: vec2(1, 2) } } } fn tick(w) { w }
           fn on_key(w) { print("hello"); w } fn draw() {}"#,
    ),
];

#[test]
fn an_assignment_in_the_console_rewinds_and_replays() {
    for (main, source) in STILL {
        let folder = Sandbox::with(&[(main, source)]);
        play(&folder, main, RunOptions::default(), |player| {
            player.frames(5);
            player.input("press f6, press f2, text world.hero.hp = bonus + 9, press enter, text world.hero.at.y *= 4, press enter");
            player.frames(1);
            let changed = json!({ "hero": { "hp": 99, "at": { "x": 1, "y": 8 } } });
            assert_eq!(player.world(), changed);
            let replay = player.session().replay(player.tick()).unwrap();
            folder.write("set.replay", replay.text(main.to_owned()));
            assert_eq!(folder.run("replay set.replay --headless --print-world").exits(0).world(), changed);
            player.input("press f7, press f7");
            player.frames(1);
            assert_eq!(player.world()["hero"]["hp"], 3);
        });
    }
}

#[test]
fn an_answer_in_the_console_follows_the_tick() {
    let lua = "function init() return { n = 0 } end function tick(w) return { n = w.n + 1 } end function draw() end";
    let rhai = "fn init() { #{ n: 0 } } fn tick(w) { w.n += 1; w } fn draw() {}";
    for (main, source) in [("main.lua", lua), ("main.rhai", rhai)] {
        let shown_after = |input: &str| {
            play(&Sandbox::with(&[(main, source)]), main, RunOptions::default(), |player| {
                player.frames(9);
                player.input(&format!("press f6, press f2, {input}"));
                player.machine.borrow_mut().keeps_overlay = true;
                player.frames(1);
                player.machine.borrow().overlay.clone()
            })
        };
        let asked_there = shown_after("press f7, press f7, text world.n * 11, press enter");
        assert!(shown_after("text world.n * 11, press enter, press f7, press f7") == asked_there);
        assert!(shown_after("press f7, press f7") != asked_there);
    }
}

#[test]
fn the_inspector_shows_what_is_under_a_table_key_and_in_a_closure() {
    let game = "function init() local n, w = CAPTURED, {}
          w[w] = KEYED
          return SHOWN end
        function tick(w) return w end function draw() end";
    for (shown, changed) in [("w", "KEYED"), ("function() n += 1 return w end", "CAPTURED")] {
        let overlay_with = |value: &str| {
            let source = game
                .replace("SHOWN", shown)
                .replace(changed, value)
                .replace("KEYED", "0")
                .replace("CAPTURED", "0");
            play(&Sandbox::with(&[("main.lua", &source)]), "main.lua", RunOptions::default(), |player| {
                player.input("press f6, press f2");
                player.machine.borrow_mut().keeps_overlay = true;
                player.frames(1);
                player.machine.borrow().overlay.clone()
            })
        };
        assert!(overlay_with("1") == overlay_with("1") && overlay_with("1") != overlay_with("2"), "{shown}");
    }
}

#[test]
fn a_print_shows_over_the_game_and_fades_unless_it_is_packed() {
    for is_packed in [false, true] {
        play(
            &Sandbox::with(&STILL[..1]),
            "main.lua",
            RunOptions { is_packed, ..RunOptions::default() },
            |player| {
                player.input("press a");
                player.frames(5);
                assert_eq!(player.machine.borrow().has_overlay, !is_packed);
                player.frames(300);
                assert!(!player.machine.borrow().has_overlay);
            },
        );
    }
}

#[test]
fn a_label_is_what_the_players_keyboard_or_pad_says() {
    use gamehost_engine::sim::input::{Button, PadMaker};
    use gamehost_host::screen::ScreenEvent;
    let game = "config = { width = 4, height = 4, actions = { go = { 'w', 'pad_a' } } }
        function init() return {} end function tick(w) return w end
        function draw() gfx.clear(({ W = 1, Z = 2, Cross = 3 })[input.label('go')]) end";
    play(&Sandbox::with(&[("main.lua", game)]), "main.lua", RunOptions::default(), |player| {
        assert_eq!(player.pixel(0, 0), [0, 0, 1]);
        player.send(ScreenEvent::KeyLabel(Button::Key("w"), 'z'));
        player.send(ScreenEvent::PadConnected(1, PadMaker::Sony));
        for (event, expected) in [("press w", 2), ("press pad1_b", 3), ("press mouse_left", 2)] {
            player.input(event);
            player.frames(1);
            assert_eq!(player.pixel(0, 0), [0, 0, expected], "{event}");
        }
    });
}
