//! The synthesiser and the mixer.

use gamehost_engine::game::outbox::Effect;
use gamehost_host::mixer::{Mixer, SAMPLE_RATE};

use crate::report::{MS, ratio};
use crate::{Bench, seconds};

/// Each has a filter and a vibrato, and never rests.
const SONG: &str = r#"
    local tracks = {}
    for track = 1, 16 do
      local wave = ({ "square", "saw", "triangle", "sine", "noise" })[track % 5 + 1]
      tracks[track] = { notes = "q8 l16 o" .. track % 4 + 2 .. " cegb", wave = wave, lowpass = 3000, vibrato = 0.2 }
    end
    local function play(step) sound.music({ tracks = tracks }) end"#;
/// Each lasts 16 steps, and is new, so none is found ready.
const RECIPES: &str = r#"
    local function play(step)
      sound.play({ preset = "explosion", seed = step, decay = 0, hold = 8 / 60, release = 8 / 60 }, { lowpass = 3000 })
    end"#;

pub fn sound(bench: &Bench) {
    for (what, code) in [("a song of 16 tracks", SONG), ("16 new recipes at once", RECIPES)] {
        let mut session = bench.start(
            "sound.lua",
            &format!(
                "{code} function init() return 0 end function draw() end
            function tick(step) sound.filter('all', {{ reverb = 0.5 }}) play(step) return step + 1 end"
            ),
        );
        let (mut mixer, mut samples) = (Mixer::default(), vec![0.0; 2 * SAMPLE_RATE as usize / 60]);
        let mut step = || {
            for effect in session.step().unwrap() {
                if let Effect::Sound(command) = effect {
                    mixer.apply(command);
                }
            }
            mixer.render(&mut samples);
        };
        let spent: Vec<_> =
            (0..bench.size(30, 1)).map(|_| seconds(|| (0..60).for_each(|_| step()))).collect();
        assert!(samples.iter().any(|sample| *sample != 0.0));
        let second = bench.size(&[1.0][..], &[]);
        ratio(&format!("making and mixing a second of {what}, with reverb"), &spent, second, MS, 0.05);
    }
}
