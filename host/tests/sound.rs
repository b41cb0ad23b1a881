//! The mixed samples, with no device.

mod support;

use gamehost_engine::assets::{Asset, Clip, Music};
use gamehost_engine::base::limits::{SOUND_CALLS_PER_STEP, SOUND_FRAMES, VOICES};
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::sound::{
    Bus, MusicOptions, Playable, SoundCommand, SoundOptions, Tone, WAVES, Wave,
};
use gamehost_engine::value::Value;
use gamehost_host::mixer::{Mixer, SAMPLE_RATE};

/// A mono WAV of 8, 16 or 24-bit integers, or of 32-bit floats.
fn wav(rate: u32, bits: u16, samples: impl Iterator<Item = f64>) -> Vec<u8> {
    let mut data = Vec::new();
    for sample in samples {
        match bits {
            8 => data.push((sample * 127.0 + 128.0) as u8),
            32 => data.extend((sample as f32).to_le_bytes()),
            _ => data.extend(
                &((sample * f64::from(1u32 << 31)) as i32).to_le_bytes()[4 - usize::from(bits / 8)..],
            ),
        }
    }
    let (size, width) = (data.len() as u32, u32::from(bits / 8));
    let format = if bits == 32 { 3 } else { 1 };
    let fields = [16, 1 << 16 | format, rate, rate * width, u32::from(bits) << 16 | width];
    let fields = fields.map(u32::to_le_bytes).concat();
    [b"RIFF", &(size + 36).to_le_bytes()[..], b"WAVEfmt ", &fields, b"data", &size.to_le_bytes(), &data]
        .concat()
}

/// Half a second of 440 Hz.
fn sine(rate: u32, bits: u16) -> Vec<u8> {
    let phase = |place| std::f64::consts::TAU * 440.0 * f64::from(place) / f64::from(rate);
    wav(rate, bits, (0..rate / 2).map(|place| 0.5 * pxfm::f_sin(phase(place))))
}

/// A tenth of a second at one level, which shows volume exactly.
fn level(level: f64) -> Vec<u8> {
    wav(SAMPLE_RATE, 32, std::iter::repeat_n(level, 4800))
}

fn load<T: Asset + Clone>(bytes: &[u8]) -> Result<T> {
    support::in_memory(&[("a.wav", bytes)]).load::<T>("a.wav").map(|asset| T::clone(&asset))
}

fn options(fields: &[(&str, Value)]) -> SoundOptions {
    SoundOptions::read(Value::map(fields.iter().cloned()).as_arg()).unwrap()
}

fn play(id: i64, bytes: &[u8], fields: &[(&str, Value)]) -> SoundCommand {
    SoundCommand::Play { id, sound: Playable::Clip(load(bytes).unwrap()), options: options(fields) }
}

fn music(bytes: &[u8], volume: Option<f64>, fade: f64) -> SoundCommand {
    SoundCommand::Music {
        music: load(bytes).unwrap(),
        options: MusicOptions { volume, fade, ..Default::default() },
    }
}

fn mixer(commands: impl IntoIterator<Item = SoundCommand>) -> Mixer {
    let mut mixer = Mixer::default();
    commands.into_iter().for_each(|command| mixer.apply(command));
    mixer
}

fn frames(mixer: &mut Mixer, seconds: f64) -> Vec<[f32; 2]> {
    let mut out = vec![[0.0; 2]; (seconds * f64::from(SAMPLE_RATE)) as usize];
    mixer.render(out.as_flattened_mut());
    out
}

/// The left channel's level after `seconds`.
fn level_after(mixer: &mut Mixer, seconds: f64) -> f64 {
    frames(mixer, seconds).last().unwrap()[0].into()
}

/// Renders until the level is `wanted`, for at most a second.
#[track_caller]
fn await_level(mixer: &mut Mixer, wanted: f64) {
    let reached = (0..10_000).any(|_| (level_after(mixer, 0.0001) - wanted).abs() < 1e-4);
    assert!(reached, "the level never became {wanted}");
}

/// The length in seconds and the pitch of what is heard.
fn measure(frames: &[[f32; 2]]) -> (f64, f64) {
    let length = frames.iter().rposition(|frame| frame[0].abs() > 0.01).map_or(0, |last| last + 1);
    let rises = frames[..length].windows(2).filter(|pair| pair[0][0] <= 0.01 && pair[1][0] > 0.01).count();
    let seconds = length as f64 / f64::from(SAMPLE_RATE);
    (seconds, rises as f64 / seconds)
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not {wanted}");
}

#[test]
fn any_rate_and_depth_has_the_right_pitch_and_length() {
    for (rate, bits, pitch) in [(11_025, 8, 1.0), (44_100, 16, 2.0), (192_000, 24, 1.0), (48_000, 32, 0.5)] {
        let mut mixer = mixer([play(1, &sine(rate, bits), &[("pitch", pitch.into())])]);
        let (seconds, hertz) = measure(&frames(&mut mixer, 1.5));
        assert_near(seconds, 0.5 / pitch, 0.001);
        assert_near(hertz, 440.0 * pitch, 2.0);
    }
}

#[test]
fn volumes_multiply_and_pan_picks_a_side() {
    let mut mixer = mixer([play(1, &level(0.4), &[("volume", 0.5.into())])]);
    assert_near(level_after(&mut mixer, 0.01), 0.2, 1e-4);
    mixer.apply(SoundCommand::Volume(Bus::All, 0.5));
    assert_near(level_after(&mut mixer, 0.01), 0.1, 1e-4);
    for (pan, loud) in [(-1.0, 0), (1.0, 1)] {
        mixer.apply(SoundCommand::Set { id: 1, options: options(&[("pan", pan.into())]) });
        let frame = *frames(&mut mixer, 0.01).last().unwrap();
        assert!(frame[loud] > 0.1 && frame[1 - loud] == 0.0, "{frame:?}");
    }
    mixer.apply(SoundCommand::Volume(Bus::All, 0.0));
    assert_eq!(frames(&mut mixer, 0.01).last(), Some(&[0.0, 0.0]));
}

#[test]
fn each_bus_has_a_volume_of_its_own() {
    let mut mixer = mixer([play(1, &level(0.4), &[("looping", true.into())]), music(&level(0.1), None, 0.0)]);
    for (bus, expected) in [(Bus::Effects, 0.3), (Bus::Music, 0.25), (Bus::All, 0.125)] {
        mixer.apply(SoundCommand::Volume(bus, 0.5));
        await_level(&mut mixer, expected);
    }
}

#[test]
fn a_loop_has_no_gap_and_ends_when_told() {
    for end in [
        SoundCommand::Stop { id: 1 },
        SoundCommand::Set { id: 1, options: options(&[("looping", false.into())]) },
    ] {
        let mut mixer =
            mixer([play(1, &level(0.25), &[("looping", true.into())]), SoundCommand::Stop { id: 9 }]);
        assert!(frames(&mut mixer, 1.0).iter().all(|frame| *frame == [0.25, 0.25]));
        mixer.apply(end);
        assert_eq!(level_after(&mut mixer, 0.11), 0.0);
    }
}

#[test]
fn tones_have_their_pitch_and_length() {
    for (name, wave) in WAVES {
        for wanted in [110.0, 440.0, 3000.5] {
            let tone = SoundCommand::Tone {
                id: 1,
                tone: Tone { hertz: wanted, seconds: 1.0, wave },
                options: options(&[]),
            };
            assert_eq!(tone.played(), Some(format!("tone {wanted}")));
            let (seconds, hertz) = measure(&frames(&mut mixer([tone]), 1.5));
            assert_near(seconds, 1.0, 0.005);
            assert!(
                wave == Wave::Noise || (hertz / wanted - 1.0).abs() < 0.01,
                "{name}: {hertz} for {wanted}"
            );
        }
    }
}

#[test]
fn past_the_voice_limit_the_oldest_brief_sound_gives_way() {
    let mut mixer = mixer([play(0, &level(0.1), &[("looping", true.into())])]);
    let quiet = play(1, &level(0.001), &[]);
    (0..1000).for_each(|_| mixer.apply(quiet.clone()));
    mixer.apply(play(2, &level(0.3), &[]));
    assert_near(level_after(&mut mixer, 0.02), 0.4 + 0.001 * (VOICES - 2) as f64, 1e-4);
    mixer.stop_effects();
    assert_eq!(level_after(&mut mixer, 0.01), 0.0);
}

#[test]
fn music_loops_pauses_and_outlives_effects() {
    let steps = wav(SAMPLE_RATE, 32, [0.1, 0.2].into_iter().flat_map(|level| [level; 2400]));
    // Cut short, so that the header promises more than there is.
    let steps = &steps[..steps.len() - 400];
    let mut mixer = mixer([music(steps, None, 0.0)]);
    for wanted in [0.1, 0.2, 0.1, 0.2] {
        await_level(&mut mixer, wanted);
        mixer.stop_effects();
    }
    [true, false, true].into_iter().for_each(|on| mixer.apply(SoundCommand::PauseMusic(on)));
    mixer.apply(music(steps, None, 0.0));
    assert_eq!(level_after(&mut mixer, 0.01), 0.0);
    assert!(frames(&mut mixer, 1.0).iter().all(|frame| frame[0] == 0.0));
    mixer.apply(SoundCommand::PauseMusic(false));
    await_level(&mut mixer, 0.1);
    mixer.apply(music(steps, Some(4.0), 0.0));
    await_level(&mut mixer, 0.8);
    mixer.replace_music(load(&level(-0.1)).unwrap());
    await_level(&mut mixer, -0.4);
}

#[test]
fn music_at_any_rate_has_the_right_pitch_and_no_gap() {
    for rate in [22_050, 44_100, 96_000] {
        let (file, mut clip) = (sine(rate, 16), Mixer::default());
        clip.apply(play(1, &file, &[]));
        let (as_clip, as_music) =
            (frames(&mut clip, 0.2), frames(&mut mixer([music(&file, None, 0.0)]), 0.2));
        assert_near(measure(&as_music).1, measure(&as_clip).1, 3.0);
    }
}

#[test]
fn the_last_of_many_pieces_of_music_wins() {
    let mut mixer = mixer((1..=40).map(|step| music(&level(f64::from(step) / 100.0), None, 0.1)));
    frames(&mut mixer, 0.2);
    await_level(&mut mixer, 0.4);
}

#[test]
fn music_fades_in_and_out() {
    let steady = wav(1000, 32, std::iter::repeat_n(0.4, 1000));
    let mut mixer = mixer([music(&steady, None, 0.2)]);
    assert!(frames(&mut mixer, 0.02).iter().all(|frame| frame[0] < 0.05));
    await_level(&mut mixer, 0.4);
    mixer.apply(SoundCommand::StopMusic { fade: 0.2 });
    let fade = frames(&mut mixer, 0.3);
    assert!(fade[..7200].iter().all(|frame| frame[0] > 0.0));
    let loudest = |from: usize| fade[from..].iter().map(|frame| frame[0]).fold(0.0, f32::max);
    assert!(loudest(0) > 0.35 && (0.2..0.3).contains(&loudest(4800)) && loudest(9700) == 0.0);
}

#[test]
fn an_mp3_without_a_length_header_loads() {
    let silent_frame = [&[0xFF, 0xFB, 0x90, 0x00][..], &[0; 413]].concat();
    let file = silent_frame.repeat(40);
    assert_near(load::<Clip>(&file).unwrap().seconds(), 40.0 * 1152.0 / 44_100.0, 0.03);
    assert!(load::<Music>(&file).is_ok());
}

#[test]
fn an_mp3_plays_to_its_end_whatever_comes_first() {
    let frame = |rate: u8, length: usize| [&[0xFF, 0xFB, rate << 4, 0x00][..], &vec![0; length - 4]].concat();
    let loud_start = [frame(14, 1044).repeat(20), frame(1, 104).repeat(180)].concat();
    // A header that counts 50 frames, as the first of two joined files has.
    let mut header = frame(9, 417);
    header[36..48].copy_from_slice(b"Xing\0\0\0\x01\0\0\0\x32");
    let cover =
        [&b"ID3\x03\0\0\x01\0\0\x0AAPIC\0\x20\0\0\0\0\0image/png\0\x03\0"[..], &vec![0xFF; (2 << 20) - 13]]
            .concat();
    for start in [Vec::new(), header, cover] {
        let file = [start, loud_start.clone()].concat();
        assert_near(load::<Clip>(&file).unwrap().seconds(), 200.0 * 1152.0 / 44_100.0, 0.001);
    }
}

#[test]
fn a_sound_of_another_format_is_named() {
    let problem = load::<Clip>(&[&b"OggS"[..], &[0; 24], b"OpusHead"].concat()).err().unwrap();
    assert_eq!(&*problem.message, "\"a.wav\": the sound is Opus, which is not a supported format");
}

#[test]
fn bad_files_and_options_are_refused() {
    let message = |bytes: &[u8]| load::<Clip>(bytes).err().unwrap().message;
    assert_eq!(&*message(b"hello"), "\"a.wav\": it is not a sound in a supported format");
    assert_eq!(&*message(&wav(8000, 16, [].into_iter())), "\"a.wav\": the sound has no samples");
    assert!(message(&wav(1, 16, [0.0].into_iter())).contains("sample rate"));
    let long = wav(8000, 8, std::iter::repeat_n(0.0, SOUND_FRAMES + 2));
    assert!(message(&long).contains("over the limit") && load::<Music>(&long).is_ok());
    assert_eq!(level_after(&mut mixer([play(1, &level(f64::NAN), &[])]), 0.01), 0.0);

    for (name, value) in [("volume", 50.0), ("pitch", 0.0), ("pan", f64::NAN), ("loop", 1.0)] {
        assert!(SoundOptions::read(Value::map([(name, value.into())]).as_arg()).is_err(), "{name}");
    }
    let mut context = Context::new(support::in_memory(&[]).into());
    let accepted =
        (0..10_000).take_while(|_| context.outbox.play(SoundCommand::Volume(Bus::All, 1.0)).is_ok());
    assert_eq!(accepted.count(), SOUND_CALLS_PER_STEP);
}

#[test]
#[ignore = "needs GAMEHOST_TEST_DATA"]
fn every_shared_sound_lasts_as_long_as_its_header_says() {
    let assets = support::assets_in(support::test_data("audio"));
    let paths: Vec<_> = assets.source().list().into_iter().filter(|path| path.contains('.')).collect();
    assert_eq!(paths.len(), 12);
    for path in paths {
        let bytes = assets.bytes(&path).unwrap();
        let find = |tag: &[u8]| bytes.windows(tag.len()).position(|window| window == tag).unwrap();
        let number = |at: usize| f64::from(u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()));
        let seconds = match path.rsplit('.').next().unwrap() {
            "wav" => {
                let frame_size = f64::from(bytes[find(b"fmt ") + 20]);
                number(find(b"data") + 4) / frame_size / number(find(b"fmt ") + 12)
            }
            "ogg" => {
                let last_page = bytes.windows(4).rposition(|window| window == b"OggS").unwrap();
                number(last_page + 6) / number(find(b"\x01vorbis") + 12)
            }
            _ => {
                let info = u64::from_be_bytes(bytes[18..26].try_into().unwrap());
                (info & 0xF_FFFF_FFFF) as f64 / (info >> 44) as f64
            }
        };
        let found = assets.load::<Clip>(&path).unwrap().seconds();
        assert!((found - seconds).abs() < 1e-9, "{path} lasts {found}, not {seconds}");
        assets.load::<Music>(&path).unwrap();
    }
}

#[test]
fn a_wav_plays_whole_whatever_lengths_it_states() {
    let clean = wav(8000, 8, (0..3001).map(|place| f64::from(place % 100) / 100.0));
    let (whole, wanted) = (clean.len() as u32 - 8, load::<Clip>(&clean).unwrap().frames);
    assert_eq!(wanted.len(), 3001);
    let check = |what: &str, file: &[u8]| {
        assert!(
            load::<Clip>(file).unwrap_or_else(|problem| panic!("{what}: {problem}")).frames == wanted,
            "{what}"
        );
        assert!(wanted.starts_with(&load::<Music>(file).unwrap().looping().decode()), "{what}");
    };
    let tags = b"LIST\x04\0\0\0INFO";
    for riff in [0, 36, whole - 4, whole, whole + 8, 0x7FFF_FFFF, u32::MAX] {
        for data in [0, 3001, 3045, 0x7FFF_FFFF, u32::MAX] {
            let mut file = clean.clone();
            file[4..8].copy_from_slice(&riff.to_le_bytes());
            file[40..44].copy_from_slice(&data.to_le_bytes());
            check(&format!("{riff} and {data}"), &file);
            check(&format!("{riff} and {data}, with tags"), &[&file[..], tags].concat());
        }
    }
    let mut stopped_early = clean.clone();
    stopped_early[40..44].copy_from_slice(&1000u32.to_le_bytes());
    check("a short data length", &stopped_early);
    check("a tagger's tail", &[&clean[..], b"TAG", &[0; 125]].concat());
    check("padding, and then tags", &[&clean[..], &[0], tags].concat());
    for odd in [&b"note\x01\0\0\0!"[..], b"note\x01\0\0\0!\0"] {
        check("an odd chunk", &[&clean[..36], odd, &clean[36..]].concat());
    }
    check("the format last", &[&clean[..12], &clean[36..], &clean[12..36]].concat());
    assert!((0..44).all(|length| load::<Clip>(&clean[..length]).is_err()));
}
