//! Asking the past from the window.

use gamehost_host::run::RunOptions;

use crate::player::{Player, play};
use crate::support::Sandbox;

/// Gold is halved on line 3 in ticks 10 and 20. Red is drawn on line 5, and blue on line 6.
const GAMES: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { width = 640, height = 480 } function init() return { gold = 80 } end
         function tick(w) if clock.ticks() ~= 10 and clock.ticks() ~= 20 then return w end
           return { gold = w.gold / 2 } end
         function draw(w)
           gfx.rect(0, 0, 200, 200, 0xff0000)
           gfx.rect(50, 50, 50, 50, 0x0000ff) end",
    ),
    (
        "main.rhai",
        "const config = #{ width: 640, height: 480 }; fn init() { #{ gold: 80 } }
         fn tick(w) { if clock::ticks() !in [10, 20] { return w; }
           #{ gold: w.gold / 2 } }
         fn draw(w) {
           gfx::rect(0, 0, 200, 200, 0xff0000);
           gfx::rect(50, 50, 50, 50, 0x0000ff); }",
    ),
];

fn with_games(test: impl Fn(&mut Player<'_>)) {
    let folder = Sandbox::with(&GAMES);
    for (main, _) in GAMES {
        play(&folder, main, RunOptions::default(), |player| {
            player.frames(40);
            test(player);
        });
    }
}

fn give(player: &mut Player<'_>, events: &str) {
    player.input(events);
    player.frames(2);
}

#[test]
fn a_rows_why_goes_to_its_tick_and_shows_its_line() {
    with_games(|player| {
        give(player, "press f2");
        give(player, "mouse 625 45, press mouse_left");
        assert_eq!((player.tick(), player.shown_line()), (20, Some(3)));
        assert!(player.run().status.is_paused());
        give(player, "press f7");
        assert_eq!(player.shown_line(), None);
        give(player, "text why world.gold, press enter");
        assert_eq!((player.tick(), player.shown_line()), (10, Some(3)));
    });
}

#[test]
fn a_click_while_paused_names_the_call_and_the_frame_is_built_up_to_any() {
    with_games(|player| {
        give(player, "mouse 60 60, press mouse_left");
        assert_eq!(player.shown_line(), None);
        give(player, "press f6");
        give(player, "mouse 60 60, press mouse_left");
        assert_eq!((player.shown_line(), player.pixel(60, 60)), (Some(6), [0, 0, 255]));
        give(player, "press left");
        assert_eq!((player.shown_line(), player.pixel(60, 60)), (Some(5), [255, 0, 0]));
        give(player, "press escape");
        assert_eq!((player.shown_line(), player.pixel(60, 60)), (None, [0, 0, 255]));
    });
}

#[test]
fn a_pinned_expression_is_plotted_over_the_timeline_until_it_is_pinned_again() {
    with_games(|player| {
        player.machine.borrow_mut().keeps_overlay = true;
        let above_the_timeline = |player: &Player<'_>| {
            let overlay = player.machine.borrow().overlay.clone().unwrap();
            image::imageops::crop_imm(&overlay, 0, 380, 300, 50).to_image()
        };
        give(player, "press f6, press f2");
        let plain = above_the_timeline(player);
        give(player, "text pin world.gold, press enter");
        assert_ne!(above_the_timeline(player), plain);
        give(player, "text pin world.gold, press enter");
        assert_eq!(above_the_timeline(player), plain);
    });
}
