//! What a game plays, from its script to the samples of `--wav`.

use crate::support::{LANGUAGES, Outcome, Sandbox};

const RATE: f64 = 48_000.0;

/// The left and right channels.
struct Heard([Vec<f64>; 2]);

impl Heard {
    fn read(sandbox: &Sandbox, name: &str) -> Self {
        let bytes = std::fs::read(sandbox.path(name)).unwrap();
        let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
        assert_eq!(
            (&bytes[..4], &bytes[8..16], &bytes[36..40]),
            (&b"RIFF"[..], &b"WAVEfmt "[..], &b"data"[..])
        );
        assert_eq!((number(4), number(24), number(40)), (bytes.len() - 8, 48_000, bytes.len() - 44));
        let sample = |bytes: &[u8]| f64::from(i16::from_le_bytes([bytes[0], bytes[1]])) / 32_767.0;
        Self([0, 2].map(|side| bytes[44..].chunks(4).map(|frame| sample(&frame[side..])).collect()))
    }

    fn side(&self, side: usize, from: f64, to: f64) -> &[f64] {
        &self.0[side][(from * RATE).round() as usize..(to * RATE).round() as usize]
    }

    fn peaks(&self, from: f64, to: f64) -> [f64; 2] {
        [0, 1].map(|side| self.side(side, from, to).iter().fold(0.0, |most, sample| sample.abs().max(most)))
    }

    fn peak(&self, from: f64, to: f64) -> f64 {
        self.peaks(from, to)[0]
    }

    fn hertz(&self, from: f64, to: f64) -> f64 {
        let pairs = self.side(0, from, to).windows(2).enumerate();
        let rises = pairs.filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times: Vec<_> = rises.map(|(at, pair)| at as f64 + pair[0] / (pair[0] - pair[1])).collect();
        (times.len() - 1) as f64 * RATE / (times[times.len() - 1] - times[0])
    }

    /// The first sample of each sound that follows a silence.
    fn onsets(&self) -> Vec<usize> {
        let (mut onsets, mut last) = (Vec::new(), None);
        for (at, _) in self.0[0].iter().enumerate().filter(|(_, sample)| **sample != 0.0) {
            onsets.extend(last.replace(at).is_none_or(|last| at - last > 100).then_some(at));
        }
        onsets
    }
}

/// Each cue is a tick and a call in Rhai, which is also turned into Lua. Tick 0 is `init`.
fn game(language: &str, cues: &[(u32, &str)]) -> String {
    let is_lua = language == "lua";
    let cue = |(tick, call): &(u32, &str)| {
        if !is_lua {
            return format!("if clock::ticks() == {tick} {{ {call}; }}\n");
        }
        let forms = [("::", "."), ("#{", "{"), (": ", " = "), (", ()", ", nil"), ("[()", "[nil")];
        let call = forms.iter().fold((*call).to_owned(), |call, (from, to)| call.replace(from, to));
        // Brackets inside a string are a song's own.
        let parts = call.split('"').enumerate().map(|(place, part)| match place % 2 {
            0 => part.replace('[', "{").replace(']', "}"),
            _ => part.to_owned(),
        });
        format!("if clock.ticks() == {tick} then {} end\n", parts.collect::<Vec<_>>().join("\""))
    };
    let cues: String = cues.iter().map(cue).collect();
    if is_lua {
        format!(
            "function init() {cues} return 0 end function tick(w) {cues} return w end function draw() end"
        )
    } else {
        format!("fn init() {{ {cues} 0 }} fn tick(w) {{ {cues} w }} fn draw() {{}}")
    }
}

/// Both languages must give the same samples.
fn hear(ticks: u32, cues: &[(u32, &str)]) -> Heard {
    let [lua, rhai] = LANGUAGES.map(|language| {
        let sandbox = Sandbox::with(&[(&format!("main.{language}"), &game(language, cues))]);
        sandbox.copy("fuzz/inputs/sound", ".");
        sandbox.run(&format!("run main.{language} --headless --ticks {ticks} --wav out.wav")).exits(0);
        Heard::read(&sandbox, "out.wav")
    });
    assert!(lua.0 == rhai.0, "the languages sound different");
    lua
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not {wanted}");
}

#[test]
fn a_recipe_starts_on_its_tick_with_its_pitch_and_length() {
    let heard = hear(
        120,
        &[
            (
                30,
                r#"sound::play(#{ wave: "sine", hz: 500, hold: 0.4, release: 0, jump: 12, jump_time: 0.2 })"#,
            ),
            (60, "sound::play([(), 0, 925, (), 0.3, (), (), (), (), (), -425, 0.15], #{ pitch: 0.5 })"),
        ],
    );
    assert_eq!(heard.0[0].len(), 96_000);
    let [first, second] = heard.onsets()[..] else { panic!("{:?}", heard.onsets()) };
    assert!((24_000..24_004).contains(&first) && (48_000..48_004).contains(&second), "{first} and {second}");
    for (from, hertz) in [(0.51, 500.0), (0.71, 1000.0), (1.05, 462.5), (1.35, 250.0)] {
        assert_near(heard.hertz(from, from + 0.18), hertz, 0.1);
    }
    assert!(heard.peak(0.89, 0.9) > 0.19 && heard.peak(0.901, 1.0) == 0.0);
}

#[test]
fn a_song_has_the_pitches_and_lengths_of_its_notes() {
    let song = r#"sound::music(#{ tempo: 60, tracks: [#{ wave: "sine", notes: "o4 l8 a >c#4 r <<b-8. n69,16 [E]2" }] })"#;
    let heard = hear(300, &[(0, song)]);
    let notes = [
        (0.0, 440.0),
        (0.5, 554.37),
        (2.0, 233.08),
        (2.8, 440.0),
        (3.0, 164.81),
        (3.5, 164.81),
        (4.0, 440.0),
    ];
    for (from, hertz) in notes {
        assert_near(heard.hertz(from + 0.02, from + 0.15), hertz, 0.05);
    }
    assert_eq!(heard.peak(1.5, 2.0), 0.0);
}

#[test]
fn a_song_is_in_time_to_the_sample_however_often_it_loops() {
    // Neither a note nor the loop is a whole number of samples.
    let song =
        r#"sound::music(#{ tempo: 137, tracks: [#{ notes: "l12 q3 ccc", attack: 0, release: 0 }, "r8"] })"#;
    let onsets = hear(3600, &[(0, song)]).onsets();
    assert_eq!(onsets.len(), 137 * 3);
    for (count, onset) in onsets.iter().enumerate() {
        assert_eq!(
            onset - onsets[0],
            (count as f64 * RATE * 60.0 / 137.0 / 3.0).round() as usize,
            "note {count}"
        );
    }
}

#[test]
fn a_song_follows_the_musics_volume_pause_and_fade() {
    let song = r#"#{ tempo: 60, tracks: [#{ wave: "sine", volume: 1, notes: "q8 a2 >a2" }] }"#;
    let heard = hear(
        330,
        &[
            (0, &format!("sound::music({song})")),
            (30, &format!("sound::music({song}, #{{ volume: 0.5 }})")),
            (60, r#"sound::volume(0.5, "music")"#),
            (90, "sound::pause_music(true)"),
            (150, "sound::pause_music(false)"),
            (240, "sound::stop_music(1)"),
        ],
    );
    for (from, peak) in [(0.1, 0.2), (0.6, 0.1), (1.1, 0.05), (1.6, 0.0), (2.6, 0.05), (5.1, 0.0)] {
        assert_near(heard.peak(from, from + 0.3), peak, 0.001);
    }
    assert_near(heard.hertz(2.8, 2.95), 440.0, 0.1);
    assert_near(heard.hertz(3.05, 3.2), 880.0, 0.1);
    assert!((0.005..0.04).contains(&heard.peak(4.5, 4.6)));
}

#[test]
fn modules_and_jsfxr_files_play() {
    // A wave of 32 samples, at the Amiga's rate for its middle C and at FastTracker's.
    for (file, hertz) in [("two_notes.mod", 8287.0 / 32.0), ("two_notes.xm", 8363.0 / 32.0)] {
        let heard = hear(180, &[(0, &format!("sound::music(\"{file}\")"))]);
        for note in 0..6 {
            let (from, wanted) = (f64::from(note) * 0.48, hertz * f64::from(1 + note % 2));
            assert_near(heard.hertz(from + 0.02, from + 0.46) / wanted, 1.0, 0.01);
        }
    }
    let heard = hear(30, &[(0, r#"sound::play("jsfxr.json")"#)]);
    assert_near(heard.hertz(0.02, 0.1), 8.0 * 44_100.0 / 398.0, 0.5);
    assert_near(heard.hertz(0.13, 0.3), 8.0 * 44_100.0 / 308.0, 0.5);
    assert!(heard.peak(0.33, 0.34) > 0.0 && heard.peak(0.35, 0.5) == 0.0);
}

#[test]
fn a_sound_from_a_place_follows_the_camera() {
    let heard = hear(
        300,
        &[
            (
                0,
                r#"sound::play(#{ wave: "sine", hold: 1, release: 0 }, #{ at: vec2(320, 240), looping: true })"#,
            ),
            (60, "camera::jump(640, 240)"),
            (120, "camera::jump(-320, 240)"),
            (180, "camera::jump(2000, 240)"),
            (240, "sound::set(1, #{ at: #{ x: 2000, y: 100 }, volume: 0.5 })"),
        ],
    );
    let [middle, left_edge, off_right, far, moved] =
        [0.2, 1.2, 2.2, 3.2, 4.2].map(|from| heard.peaks(from, from + 0.5));
    assert!(middle[0] == middle[1] && (middle[0] - 0.2).abs() < 0.001, "{middle:?}");
    assert_near(left_edge[0] / left_edge[1], 3.0, 0.01);
    assert_near(off_right[1] / left_edge[0], 0.25, 0.01);
    assert_near(off_right[1] / off_right[0], 3.0, 0.01);
    assert_eq!(far, [0.0; 2]);
    assert_near(moved[1], 0.1, 0.001);
}

#[test]
fn a_lowpass_dulls_a_sound_or_a_bus_and_no_other() {
    let heard = hear(
        360,
        &[
            (0, r#"sound::tone(4000, 9, "sine", #{ lowpass: 1000 })"#),
            (60, "sound::set(1, #{ lowpass: 4000 })"),
            (120, "sound::set(1, #{ lowpass: 20000 })"),
            (120, r#"sound::filter("music", #{ lowpass: 100 })"#),
            (180, r#"sound::filter("effects", #{ lowpass: 1000 })"#),
            (240, r#"sound::filter("effects")"#),
            (300, r#"sound::filter("all", #{ lowpass: 4000 })"#),
        ],
    );
    for (second, share) in [0.06, 0.707, 1.0, 0.06, 1.0, 0.707].into_iter().enumerate() {
        assert_near(heard.peak(second as f64 + 0.2, second as f64 + 0.9) / 0.2, share, 0.03);
    }
}

#[test]
fn an_echo_repeats_on_time_and_a_reverb_dies_away() {
    let click = r#"sound::play(#{ wave: "noise", hold: 0.02, release: 0 })"#;
    let heard = hear(120, &[(0, r#"sound::filter("effects", #{ echo: 0.5, echo_time: 0.3 })"#), (30, click)]);
    for (count, share) in [(1.0, 0.5), (2.0, 0.25), (3.0, 0.125)] {
        let from = 0.5 + 0.3 * count;
        assert_near(heard.peak(from, from + 0.021) / heard.peak(0.5, 0.521), share, 0.002);
        assert_eq!(heard.peak(from - 0.27, from), 0.0);
    }
    let heard = hear(240, &[(0, r#"sound::filter("all", #{ reverb: 1 })"#), (30, click)]);
    let [before, early, late, gone] = [0.0, 0.6, 1.0, 3.5].map(|from| heard.peak(from, from + 0.2));
    assert!(before == 0.0 && early > 2.0 * late && late > 0.001 && gone == 0.0, "{early} and {late}");
}

#[test]
fn a_replay_and_a_window_sound_as_the_run_did() {
    let cues = [
        (0, r#"sound::music(#{ tracks: ["l16 cdefg"] })"#),
        (5, r#"sound::play(#{ preset: "explosion", seed: rand::int(1, 99) })"#),
        (8, "sound::play([1, 0.5, 300])"),
        (10, "clock::set_scale(0.5)"),
    ];
    let sandbox = Sandbox::with(&[("main.lua", &game("lua", &cues))]);
    sandbox.run("run main.lua --headless --ticks 20 --seed 7 --record a.replay --wav a.wav").exits(0);
    sandbox.run("replay a.replay --headless --wav b.wav").exits(0);
    let mut in_window = sandbox.command("run main.lua --ticks 20 --seed 7 --wav c.wav");
    Outcome::of(in_window.env("SDL_VIDEODRIVER", "dummy")).exits(0);
    let [run, replay, window] = ["a.wav", "b.wav", "c.wav"].map(|name| Heard::read(&sandbox, name).0);
    // The last ten steps take twice as long.
    assert!(run[0].len() == 24_000 && run == replay && run == window);
}

#[test]
fn it_never_replaces_a_sound_of_the_games() {
    let sandbox = Sandbox::with(&[("main.lua", &game("lua", &[(2, r#"sound::play("coin.wav")"#)]))]);
    sandbox.copy("examples/assets/coin.wav", "coin.wav");
    let before = std::fs::read(sandbox.path("coin.wav")).unwrap();
    sandbox.run("run main.lua --headless --ticks 5 --wav coin.wav").exits(2).says("one of the game's files");
    assert!(std::fs::read(sandbox.path("coin.wav")).unwrap() == before);
}
