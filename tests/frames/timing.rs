//! Steps, frames and input.

use gamehost_engine::sim::input::Button;
use gamehost_host::run::RunOptions;
use gamehost_host::screen::ScreenEvent;
use serde_json::json;

use crate::player::play;
use crate::support::Sandbox;
use crate::witnesses::{WITNESSES, with_witnesses};

#[test]
fn one_scenario_gives_the_same_worlds_at_30_60_and_144_frames_a_second() {
    let mut worlds = Vec::new();
    for (main, source) in WITNESSES {
        for fps in [30.0, 60.0, 144.0] {
            let folder = Sandbox::with(&[
                (main, source),
                ("keys", "10 down a\n41 up a\n45 press b\n45 press a\n50 mouse 3 4"),
            ]);
            let options =
                RunOptions { input: Some(folder.path("keys")), ticks: Some(120), ..RunOptions::default() };
            play(&folder, main, options, |player| {
                player.machine.borrow_mut().refresh_rate = Some(fps);
                while player.frame() {}
                let machine = player.machine.borrow();
                assert!((machine.now - 2.0).abs() < 0.06, "{} s at {fps}", machine.now);
                assert!(
                    (machine.presents as f64 - 2.0 * fps).abs() < 6.0,
                    "{} frames at {fps}",
                    machine.presents
                );
                worlds.push(player.world());
            });
        }
    }
    assert_eq!(
        (&worlds[0]["x"], &worlds[0]["keys"], &worlds[0]["held"]),
        (&json!(120), &json!("aba"), &json!(32))
    );
    assert!(worlds.iter().all(|world| *world == worlds[0]), "{worlds:#?}");
}

#[test]
fn an_hour_suspended_is_five_steps() {
    with_witnesses(|player, _, _| {
        player.frames(10);
        let before = player.tick();
        player.machine.borrow_mut().now += 3600.0;
        player.frames(1);
        assert_eq!(player.tick(), before + 5);
    });
}

#[test]
fn a_tap_reaches_one_step_whether_its_frame_runs_none_or_five() {
    with_witnesses(|player, _, _| {
        player.frames(5);
        player.machine.borrow_mut().is_clock_held = true;
        player.frames(1);
        let before = player.tick();
        player.input("press a");
        player.frames(1);
        assert_eq!(player.tick(), before);
        player.machine.borrow_mut().is_clock_held = false;
        player.frames(5);
        assert_eq!((&player.world()["keys"], &player.world()["presses"]), (&json!("a"), &json!(1)));

        let before = player.tick();
        player.machine.borrow_mut().now += 1.0;
        player.input("press a");
        player.frames(1);
        assert_eq!(player.tick(), before + 5);
        assert_eq!((&player.world()["keys"], &player.world()["presses"]), (&json!("aa"), &json!(2)));
    });
}

#[test]
fn a_repeating_key_is_one_press_and_losing_focus_releases_it() {
    with_witnesses(|player, _, _| {
        player.input("down a");
        for _ in 0..10 {
            player.send(ScreenEvent::KeyRepeat(Button::Key("a")));
            player.frames(1);
        }
        player.send(ScreenEvent::Focus(false));
        player.frames(10);
        assert_eq!((&player.world()["keys"], &player.world()["held"]), (&json!("a"), &json!(10)));
    });
}

#[test]
fn a_hidden_window_presents_nothing_and_keeps_time_asleep() {
    with_witnesses(|player, _, _| {
        player.machine.borrow_mut().vsync_wait = Some(0.0);
        player.send(ScreenEvent::Visible(false));
        player.frames(120);
        let machine = player.machine.borrow();
        assert_eq!((machine.presents, player.tick()), (1, 120));
        assert!((machine.slept - 2.0).abs() < 0.02);
    });
}

#[test]
fn the_game_does_not_race_when_vsync_stops_waiting() {
    with_witnesses(|player, _, _| {
        player.machine.borrow_mut().vsync_wait = Some(0.0);
        player.frames(600);
        let machine = player.machine.borrow();
        assert!(machine.slept > 8.9, "it slept only {} s", machine.slept);
        assert!((player.tick() as f64 - machine.now * 60.0).abs() < 3.0);
    });
}

#[test]
fn the_game_does_not_crawl_when_vsync_waits_a_whole_second() {
    with_witnesses(|player, _, _| {
        player.send(ScreenEvent::Focus(false));
        player.machine.borrow_mut().vsync_wait = Some(1.0);
        player.frames(4);
        let (tick, now, presents) =
            (player.tick(), player.machine.borrow().now, player.machine.borrow().presents);
        player.frames(120);
        assert_eq!(player.machine.borrow().presents, presents);
        assert!(
            (player.machine.borrow().now - now - 2.0).abs() < 0.02
                && (player.tick() - tick).abs_diff(120) <= 1
        );

        player.machine.borrow_mut().vsync_wait = Some(0.0);
        player.send(ScreenEvent::Visible(true));
        player.frames(10);
        assert_eq!(player.machine.borrow().presents, presents + 10);
    });
}

#[test]
fn the_mouse_is_in_logical_pixels_inside_the_letterbox() {
    with_witnesses(|player, _, _| {
        player.machine.borrow_mut().size = (228, 96);
        player.input("mouse 70 30");
        player.frames(2);
        assert_eq!(player.world()["pointer"], json!({ "x": 10, "y": 15 }));
        assert_eq!(player.machine.borrow().picture.as_ref().unwrap().dimensions(), (128, 96));
    });
}

const CLOCKED: [(&str, &str); 2] = [
    (
        "main.lua",
        "config = { width = 400, height = 8, smooth = true, step = 'fixed' }
         function init() clock.set_scale(1) return { x = 0, dt = 0 } end
         function tick(w, dt) return { x = w.x + 12, dt = dt } end
         function draw(w) gfx.rect(0, 0, w.x, 8, 0) end",
    ),
    (
        "main.rhai",
        r#"const config = #{ width: 400, height: 8, smooth: true, step: "fixed" };
         fn init() { clock::set_scale(1); #{ x: 0, dt: 0 } }
         fn tick(w, dt) { #{ x: w.x + 12, dt: dt } }
         fn draw(w) { gfx::rect(0, 0, w.x, 8, 0); }"#,
    ),
];

#[test]
fn smoothing_rises_evenly_at_144_hertz() {
    for (main, source) in CLOCKED {
        let source = source
            .replace("smooth", if main == "main.lua" { "fps = 144, smooth" } else { "fps: 144, smooth" });
        play(&Sandbox::with(&[(main, &source)]), main, RunOptions::default(), |player| {
            player.frames(5);
            let mut drawn = || {
                player.frames(1);
                (0..400).filter(|x| player.pixel(*x, 4) == [0; 3]).count()
            };
            let positions: Vec<_> = (0..60).map(|_| drawn()).collect();
            assert!(positions.windows(2).all(|pair| pair[1] == pair[0] + 5), "{positions:?}");
        });
    }
}

#[test]
fn a_variable_step_takes_each_frames_time_up_to_a_quarter_second() {
    for (main, source) in CLOCKED {
        play(
            &Sandbox::with(&[(main, &source.replace("fixed", "variable"))]),
            main,
            RunOptions::default(),
            |player| {
                player.machine.borrow_mut().refresh_rate = Some(25.0);
                player.frames(3);
                assert_eq!(player.tick(), 3);
                assert!((player.world()["dt"].as_f64().unwrap() - 0.04).abs() < 1e-9);
                player.machine.borrow_mut().now += 10.0;
                player.frames(1);
                assert_eq!((player.tick(), &player.world()["dt"]), (4, &json!(0.25)));
                let replay = player.session().replay(4).unwrap();
                assert_eq!(replay.events.last().unwrap().1.to_string(), "dt 0.25");
            },
        );
    }
}

#[test]
fn the_clocks_scale_changes_the_steps_a_second_and_not_dt() {
    for (main, source) in CLOCKED {
        for (scale, steps) in [("0.25", 15), ("10", 600)] {
            let folder = Sandbox::with(&[(main, &source.replace("scale(1)", &format!("scale({scale})")))]);
            play(&folder, main, RunOptions::default(), |player| {
                player.frames(60);
                assert_eq!((player.tick(), &player.world()["dt"]), (steps, &json!(1.0 / 60.0)));
            });
        }
    }
}
