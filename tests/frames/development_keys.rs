//! F1 to F12.

use gamehost_host::runner::RunOptions;
use serde_json::json;

use crate::fake::{Folder, Player, WITNESSES, play, with_witnesses};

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
    let folder = Folder::with(&WITNESSES);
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
