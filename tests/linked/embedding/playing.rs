//! A game in a program's own loop, and in ours.

use std::process::ExitCode;
use std::sync::mpsc::channel;
use std::time::Duration;

use gamehost::{Error, Frame, RunOptions, SAMPLE_RATE, WindowRequest};
use serde_json::json;

use super::{assert_says, both, counters, refusal};

fn pixel(frame: &Frame, x: u32, y: u32) -> [u8; 4] {
    frame.rgba.as_chunks().0[(y * frame.width + x) as usize]
}

#[test]
fn a_frame_is_drawn_at_its_scale_and_not_stretched() -> Result<(), Error> {
    for builder in both(
        "config = { width = 8, height = 4, title = 'Half' } function init() return {} end
         function draw() gfx.clear(0x0000ff) gfx.rect(0, 0, 2.25, 4, 0xff8000) end",
        r#"const config = #{ width: 8, height: 4, title: "Half" }; fn init() { #{} }
         fn draw() { gfx::clear(0x0000ff); gfx::rect(0, 0, 2.25, 4, 0xff8000); }"#,
    ) {
        let mut game = builder.load()?;
        assert_eq!((game.title(), game.size()), ("Half", (8, 4)));
        for (scale, size, last_orange) in [(4.0, (32, 16), 8), (1.0, (8, 4), 1), (0.5, (4, 2), 0)] {
            let frame = game.frame(scale)?;
            assert_eq!((frame.width, frame.height), size);
            assert_eq!(frame.rgba.len(), (size.0 * size.1 * 4) as usize);
            assert_eq!(pixel(&frame, last_orange, 1), [255, 128, 0, 255]);
            assert_eq!(pixel(&frame, last_orange + 1, 1), [0, 0, 255, 255]);
        }
        assert_eq!(game.frame(1e-9)?.rgba.len(), 4);
        for scale in [0.0, -1.0, f32::NAN, f32::INFINITY, 5000.0] {
            assert_says(&refusal(game.frame(scale)), "scale");
        }
    }
    Ok(())
}

#[test]
fn sound_is_mixed_once_and_requests_are_handed_over() -> Result<(), Error> {
    for builder in both(
        "function init() return {} end
         function on_key(w) sound.tone(440, 0.1) app.show_cursor(true) app.show_cursor(false) return w end",
        "fn init() { #{} } fn on_key(w, key) { sound::tone(440, 0.1); app::show_cursor(true); app::show_cursor(false); w }",
    ) {
        let mut game = builder.load()?;
        let mut second = vec![1.0; 2 * SAMPLE_RATE as usize];
        game.input("press a")?;
        game.step(1)?;
        game.mix(&mut second);
        let left: Vec<f32> = second.iter().step_by(2).copied().collect();
        let rises = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] > 0.0).count();
        assert!((42..=45).contains(&rises), "{rises} cycles in a tenth of a second");
        assert_eq!(game.take_window_requests(), [WindowRequest::Cursor(false)]);

        game.seek(0)?;
        game.step(1)?;
        game.mix(&mut second[1..]);
        assert!(second[1..].iter().all(|sample| *sample == 0.0));
    }
    Ok(())
}

#[test]
fn real_time_becomes_whole_steps() -> Result<(), Error> {
    for builder in counters() {
        let mut game = builder.load()?;
        for _ in 0..101 {
            game.advance(Duration::from_millis(10))?;
        }
        assert_eq!(game.tick(), 60);
        game.advance(Duration::MAX)?;
        assert!((61..120).contains(&game.tick()), "a stall is not caught up with: {}", game.tick());
    }
    Ok(())
}

#[test]
fn our_loop_carries_messages_both_ways() -> Result<(), Error> {
    for builder in counters() {
        let ((to_game, inbox), (outbox, from_game)) = (channel(), channel());
        for message in [json!({ "gift": 1 }), json!("x".repeat(20 << 20)), json!({ "gift": 2 })] {
            to_game.send(message).unwrap();
        }
        let mut options = RunOptions::default();
        (options.headless, options.ticks, options.inbox, options.outbox) =
            (true, Some(5), Some(inbox), Some(outbox));
        assert_eq!(builder.run_with(options)?, ExitCode::SUCCESS);
        assert_eq!(
            from_game.try_iter().collect::<Vec<_>>(),
            [json!({ "thanks": 1 }), json!({ "thanks": 2 })]
        );
    }
    Ok(())
}
