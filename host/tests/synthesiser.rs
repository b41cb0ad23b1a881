//! Recipes, songs and modules, with no script. `tests/cli/wav.rs` has their pitches and timing.

mod support;

use std::sync::Arc;

use gamehost_engine::assets::synth::Recipe;
use gamehost_engine::assets::{Clip, Music};
use gamehost_engine::base::limits::{RECIPE_BURST_SECONDS, RECIPE_FRAMES_KEPT};
use gamehost_engine::base::problem::Result;
use gamehost_engine::game::ambience::Ambience;
use gamehost_engine::game::context::Context;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::sound::{Bus, MusicOptions, Playable, PlayerVolumes, SoundCommand, SoundOptions};
use gamehost_engine::sim::random::Random;
use gamehost_engine::value::Value;
use gamehost_host::mixer::Mixer;
use gamehost_host::mixer::recipes::Recipes;
use gamehost_host::pack::choose::runtime::WebRuntime;
use kira::Frame;
use serde_json::{Value as Json, json};

const PRESETS: [&str; 7] = ["coin", "jump", "laser", "hit", "explosion", "powerup", "blip"];
const MOD: &[u8] = include_bytes!("../../fuzz/inputs/sound/two_notes.mod");
const XM: &[u8] = include_bytes!("../../fuzz/inputs/sound/two_notes.xm");
const JSFXR: &str = include_str!("../../fuzz/inputs/sound/jsfxr.json");

fn recipe(json: Json) -> Result<Recipe> {
    Recipe::read(Value::from_outside(json).as_arg())
}

fn song(json: Json) -> Result<Music> {
    Music::read(Value::from_outside(json).as_arg(), None, &support::in_memory(&[]))
}

fn file<T: gamehost_engine::assets::Asset + Clone>(name: &str, bytes: &[u8]) -> Result<T> {
    support::in_memory(&[(name, bytes)]).load::<T>(name).map(|asset| T::clone(&asset))
}

fn frames(music: &Music, count: usize) -> Vec<Frame> {
    let mut looping = music.looping();
    std::iter::repeat_with(|| looping.decode()).flatten().take(count).collect()
}

/// Fails unless every sample is a number within full scale.
#[track_caller]
fn peak(frames: &[Frame]) -> f32 {
    let levels = || frames.iter().flat_map(|frame| [frame.left.abs(), frame.right.abs()]);
    assert!(levels().all(|level| level <= 1.0));
    levels().fold(0.0, f32::max)
}

fn mix(mixer: &mut Mixer, frames: usize) -> Vec<Frame> {
    let mut out = vec![[0.0; 2]; frames];
    mixer.render(out.as_flattened_mut());
    out.into_iter().map(|[left, right]| Frame::new(left, right)).collect()
}

#[test]
fn each_preset_is_audible_and_brief_and_varies_by_its_seed() {
    for name in PRESETS {
        let mut heard = Vec::new();
        for seed in 0..20 {
            let recipe = recipe(json!({ "preset": name, "seed": seed })).unwrap();
            let clip = Clip::of(&recipe);
            assert!((0.05..0.6).contains(&peak(&clip.frames)), "{name} {seed}: {}", peak(&clip.frames));
            assert!((0.03..1.2).contains(&clip.seconds()) && !heard.contains(&clip.frames), "{name} {seed}");
            assert_eq!(Recipe::read(recipe.to_value().as_arg()).unwrap(), recipe);
            heard.push(clip.frames);
        }
        assert!(Clip::of(&Recipe::preset(name).unwrap()).frames == heard[0]);
    }
}

#[test]
fn no_recipe_or_instrument_leaves_full_scale() {
    let extremes = json!({
        "wave": ["square", "sine", "triangle", "saw", "noise"], "volume": [4], "attack": [0, 1e-300, 0.01], "decay": [0, 0.01],
        "sustain": [0, 1], "release": [0, 1e-300, 0.01], "duty": [0.01, 0.99], "slide": [-2000, 0, 2000], "jump": [-96, 96],
        "jump_time": [0.001], "jumps": [0, 1000], "retrigger": [0, 1e-300], "vibrato": [0, 48], "vibrato_hz": [200],
        "tremolo": [0, 1], "noise": [0, 1], "lowpass": [1, 19_999], "lowpass_slide": [-2000, 2000], "highpass": [0, 20_000],
    });
    let mut random = Random::new(1);
    for round in 0..300 {
        let mut fields = extremes.clone();
        for choices in fields.as_object_mut().unwrap().values_mut() {
            let place = random.index(choices.as_array().unwrap().len());
            *choices = choices[place].take();
        }
        let mut track = fields.clone();
        (track["notes"], track["pan"]) = (json!("l192 n0 n131 c64"), json!(1));
        peak(&frames(&song(json!({ "tracks": vec![track; 16] })).unwrap(), 1000));
        (fields["hz"], fields["hold"]) = (json!([1, 20_000][round % 2]), json!([0.0, 0.02][round / 2 % 2]));
        peak(&Clip::of(&recipe(fields).unwrap()).frames);
        let number = |place| match place {
            3 | 4 | 5 | 16 | 18 => [0.0, 1e-300, 0.01][random.index(3)],
            _ => [0.0, 1.0, 4.0, -1.0, 1e-300, 1e9, -1e9, 15_000.0][random.index(8)],
        };
        peak(&Clip::of(&recipe((0..21).map(number).collect()).unwrap()).frames);
    }
}

#[test]
fn zzfx_is_read_in_every_form_that_its_designer_writes() {
    let list = recipe(json!([null, null, 925, 0.04, 0.3, 0.6, 1, 0.3, null, 6.27, -184])).unwrap();
    for text in [
        "zzfx(...[,,925,.04,.3,.6,1,.3,,6.27,-184]); // Game Over (2)",
        "[,,925,.04,.3,.6,1,.3,,6.27,-184]",
        "zzfx(1,.05,925,4e-2,.3,.6,1,.3,0,6.27,-184,0,0,0,0,0,0,1,0,0,0); // Loaded Sound 0",
        " , , 925, .04, .3, .6, 1, .3, , 6.27, -184",
    ] {
        assert_eq!(recipe(json!({ "zzfx": text })).unwrap(), list, "{text}");
    }
    assert_eq!(Recipe::read(list.to_value().as_arg()).unwrap(), list);
}

/// The numbers are what ZzFX 1.3.2 and jsfxr 1.4.1 give: the length, and samples 500, 2,000 and 6,000.
#[test]
fn zzfx_and_jsfxr_give_the_samples_of_the_originals() {
    let check = |clip: Clip, length: usize, wanted: [f32; 3]| {
        let found = [500, 2000, 6000].map(|place| clip.frames[place].left);
        assert_eq!(clip.frames.len(), length);
        assert!(found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 1e-4), "{found:?}");
    };
    for (text, length, wanted) in [
        ("[,,925,.04,.3,.6,1,.3,,6.27,-184,.09,.17]", 41454, [-0.08382, 0.29961, -0.19264]),
        ("[1.5,,270,,.1,,2,1.5,3,,,,,,,.1,.01]", 9270, [0.15929, -0.03617, -0.05850]),
        ("[,,129,.01,,.15,3,,,,,,.05,,9,,,.6,.04,.3,-900]", 8820, [-0.27936, -0.08815, -0.02235]),
        ("[,,440,,.2,,5,.4,,,,,,,,,,,,,300]", 13239, [-0.13269, -0.14155, -0.09873]),
    ] {
        check(Clip::of(&recipe(json!({ "zzfx": text })).unwrap()), length, wanted);
    }
    for (changes, length, wanted) in [
        (json!({}), 15252, [-0.74311, -0.13180, 0.22481]),
        (
            json!({ "wave_type": 0, "p_duty": 0.4, "p_duty_ramp": 0.2, "p_freq_ramp": -0.2, "p_repeat_speed": 0.6, "p_pha_offset": 0.3, "p_pha_ramp": -0.1 }),
            15252,
            [-0.48562, 0.02705, -0.24516],
        ),
        (
            json!({ "wave_type": 2, "p_env_attack": 0.1, "p_vib_strength": 0.3, "p_vib_speed": 0.4, "p_lpf_freq": 0.5, "p_lpf_resonance": 0.5, "p_hpf_freq": 0.2, "sound_vol": 0.1 }),
            16252,
            [-0.01409, -0.22431, -0.23375],
        ),
    ] {
        let mut sound: Json = JSFXR.parse().unwrap();
        sound.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        check(file("a.json", format!("\u{FEFF}{sound}\r\n").as_bytes()).unwrap(), length, wanted);
    }
}

#[test]
fn a_wrong_recipe_says_where_and_what_to_try() {
    for (wrong, words) in [
        (json!({ "preset": "coins" }), "`preset`: unknown preset \"coins\"\nTry: did you mean \"coin\"?"),
        (json!({ "relase": 1 }), "unknown field \"relase\"\nTry: did you mean \"release\"?"),
        (json!({ "hz": 0 }), "`hz`: expected a number from 1 to 20000, got 0"),
        (json!({ "hold": 6, "release": 6 }), "the recipe's length is over the limit of 10 seconds"),
        (json!([1, 0, 220, 1e9]), "the recipe's length is over the limit of 10 seconds"),
        (json!([1, 0, "high"]), "ZzFX's number 3, the frequency: expected a number"),
        (json!([1, 0, 220, -1]), "ZzFX's number 4, the attack: expected a number from 0"),
        (json!(vec![0; 22]), "a ZzFX sound has 21 numbers"),
        (json!({ "zzfx": "[,,NaN]" }), "ZzFX's number 3"),
        (json!({ "zzfx": "[,,9]", "hz": 3 }), "cannot have the field \"hz\""),
        (json!({}), "the recipe is empty"),
        (json!(3), "expected a path or a recipe, got 3"),
    ] {
        let problem = recipe(wrong).unwrap_err().to_string();
        assert!(problem.contains(words), "{problem}");
    }
    let problem = |name, bytes: &[u8]| file::<Clip>(name, bytes).err().unwrap().to_string();
    assert!(problem("a.json", b"[1]").contains("not a sound from jsfxr"));
    assert!(
        problem("a.json", JSFXR.replace("\"wave_type\": 1", "\"wave_type\": 9").as_bytes())
            .contains("`wave_type`")
    );
    assert!(problem("a.xm", XM).contains("`sound.music`"));
}

#[test]
fn a_song_can_be_written_in_many_ways() {
    let play = |text: &str| frames(&song(json!({ "tempo": 480, "tracks": [text] })).unwrap(), 60_000);
    for (one, other) in [
        ("c4 d4 e4", "O4 L4 V15 Q7 | C\r\n\tD | E"),
        ("c+ d- b#", "c# n61 >c"),
        ("[c [d]3 ]", "cddd cddd"),
        ("l8. c d4 r", "c8. d p8."),
        ("c4^8 d", "c4&c8 d"),
        ("c4&8 d", "c4 & c8 d"),
        ("q8 c4.. d", "q8 c4^8^16 d"),
        ("c&d", "q8 c q7 d"),
        ("c r^4", "c r2"),
    ] {
        assert!(play(one) == play(other) && peak(&play(one)) > 0.1, "{one} and {other}");
    }
    assert!(play("c c") != play("c&c") && peak(&play("v5 c")) < 0.05);
    let tempo = |json| song(json).unwrap().song().unwrap().tempo;
    assert_eq!(
        [json!({ "tracks": ["c"] }), json!({ "tracks": ["t90 c", "t90 e"] })].map(tempo),
        [120.0, 90.0]
    );
}

#[test]
fn a_wrong_song_names_the_track_and_the_character() {
    for (text, words) in [
        ("c d h e", "track 2, character 5, at \"h e\": this is not a note or a command"),
        ("c é", "track 2, character 3, at \"é\""),
        ("cd0", "character 2, at \"d0\": expected a length from 1 to 192"),
        ("c99999999999999", "expected a length from 1 to 192"),
        ("o c", "character 1, at \"o c\": expected an octave from 0 to 9"),
        ("v100 c", "expected a volume from 0 to 15"),
        ("c 8", "character 3, at \"8\": this belongs to no note"),
        ("c [d [e]", "character 3, at \"[d [e]\": this repeat has no `]`"),
        ("c d]2", "character 4, at \"]2\": this `]` has no `[`"),
        ("[c>]9", "character 3, at \">]9\": the octave has left"),
        ("t100 c t120", "character 8, at \"t120\": a song has one tempo"),
        ("@1 c", "give the track a `wave`"),
        ("[[[c]999]999]999", "50000 notes"),
        ("[[[[]999]999]999]999", "1000000 characters"),
    ] {
        let problem = song(json!({ "tracks": ["c", text] })).err().unwrap();
        assert!(problem.to_string().contains(words) && problem.hint.is_some(), "{problem}");
    }
    for (wrong, words) in [
        (json!({ "tracks": ["", "o4"] }), "the song has no notes"),
        (json!({ "tracks": "cde" }), "`tracks`: expected a list of tracks"),
        (json!(["cde"]), "a song is a map of a `tempo` and a list of `tracks`"),
        (json!({ "tracks": ["c"], "tempo": 0 }), "`tempo`: expected a number from 10 to 1000"),
        (json!({ "track": ["c"] }), "did you mean \"tracks\"?"),
        (json!({ "tracks": ["c", { "wave": "saw" }] }), "track 2: it has no `notes`"),
        (json!({ "tracks": [{ "notes": "c", "wave": "sin" }] }), "track 1: `wave`: unknown wave"),
        (json!({ "tracks": vec!["c"; 17] }), "over the limit of 16"),
        (json!({ "tracks": vec![" ".repeat(40_000); 2] }), "track 2: the song's text is over the limit"),
    ] {
        let problem = song(wrong).err().unwrap().to_string();
        assert!(problem.contains(words), "{problem}");
    }
}

#[test]
fn a_song_can_start_at_any_beat() {
    let music = song(json!({ "tracks": ["c d e r", "r2 q4 g8"] })).unwrap();
    let whole = frames(&music, 96_000);
    assert!(frames(&music.clone().starting_at(4002.0), 48_000) == whole[48_000..]);
    for beat in [-1.0, 0.5, 1e300, f64::NAN] {
        assert!(peak(&frames(&music.clone().starting_at(beat), 48_000)) > 0.1);
    }
}

#[test]
fn a_flood_of_new_recipes_is_thinned_and_forgotten() {
    let long = |seed: u32| {
        Playable::Recipe(recipe(json!({ "hold": 5, "release": 0, "seed": seed })).unwrap().into())
    };
    let mut recipes = Recipes::default();
    let made: Vec<_> = (0..4000).filter_map(|seed| recipes.clip(long(seed), 0.0)).collect();
    assert_eq!(made.len(), RECIPE_BURST_SECONDS as usize / 5 + 1);
    let kept = made.iter().filter(|clip| Arc::strong_count(&clip.frames) > 1);
    assert!(kept.map(|clip| clip.frames.len()).sum::<usize>() <= RECIPE_FRAMES_KEPT);
    assert!(Arc::ptr_eq(&recipes.clip(long(20), 0.0).unwrap().frames, &made[20].frames));
    assert!(recipes.clip(long(4000), 0.0).is_none() && recipes.clip(long(4000), 0.1).is_some());
}

#[test]
fn a_step_cannot_fill_the_memory_with_songs() {
    let mut context = Context::new(support::in_memory(&[]).into());
    let music = song(json!({ "tracks": ["[[c]200]200"] })).unwrap();
    let accepted =
        (0..4000).take_while(|_| context.play_music(music.clone(), MusicOptions::default()).is_ok());
    assert!((10..100).contains(&accepted.count()));
}

#[test]
fn a_damaged_module_is_refused_or_plays_within_full_scale() {
    let mut random = Random::new(1);
    for (name, whole) in [("a.mod", MOD), ("a.xm", XM)] {
        assert_eq!(WebRuntime::for_file(name, whole), WebRuntime::Full);
        assert!(peak(&frames(&file(name, whole).unwrap(), 4800)) > 0.05);
        assert!(file::<Music>(name, &whole[..70]).err().unwrap().message.contains("the module is damaged"));
        for _ in 0..200 {
            let mut bytes = whole[..whole.len() - random.index(3) * random.index(40)].to_vec();
            for _ in 0..30 {
                let place = 60 + random.index(bytes.len() - 60);
                bytes[place] = random.bits() as u8;
            }
            file::<Music>(name, &bytes).iter().for_each(|music| _ = peak(&frames(music, 8000)));
        }
    }
    // Each channel repeats all that came before it sixteen times.
    let mut loops = MOD.to_vec();
    for channel in 0..4 {
        loops[1084 + 20 * channel + 2..][..2].copy_from_slice(&[0x0E, 0x6F]);
    }
    assert!(file::<Music>("a.mod", &loops).err().unwrap().message.contains("with its loops written out"));
    // 128 patterns of 32 channels, each of which changes its instrument in every row.
    let row = |instrument: u8| [0x01, 0xAC, instrument << 4, 0].repeat(32);
    let mut busy = [&MOD[..1080], b"32CH", &[row(1), row(2)].concat().repeat(32), &MOD[2108..]].concat();
    busy[950] = 128;
    assert!(file::<Music>("a.mod", &busy).err().unwrap().message.contains("changes of instrument"));
    assert_eq!(WebRuntime::for_file("a.json", JSFXR.as_bytes()), WebRuntime::Medium);
}

#[test]
fn the_players_volumes_multiply_the_games() {
    let tone = json!({ "wave": "sine", "hold": 5 });
    let sound = Playable::Recipe(recipe(tone).unwrap().into());
    let music = song(json!({ "tracks": [{ "notes": "a1", "wave": "sine", "volume": 1 }] })).unwrap();
    for (bus, start, wanted) in [
        (Bus::Effects, SoundCommand::Play { id: 1, sound, options: SoundOptions::default() }, 0.025),
        (Bus::Music, SoundCommand::Music { music, options: MusicOptions::default() }, 0.05),
    ] {
        let mut mixer = Mixer::default();
        mixer.apply(SoundCommand::PlayerVolumes(PlayerVolumes { music: 0.5, effects: 0.25 }));
        mixer.apply(SoundCommand::Volume(bus, 0.5));
        mixer.stop_effects();
        mixer.apply(start);
        mix(&mut mixer, 64);
        assert!((peak(&mix(&mut mixer, 4800)) - wanted).abs() < 1e-3);
    }
}

#[test]
fn nothing_in_another_machines_ambience_is_trusted() {
    let filter = json!({ "lowpass": -5, "echo": 1e9, "echo_time": -1e9, "reverb": 1e300 });
    let options = json!({ "volume": 1e300, "lowpass": -1, "nearness": 1e300, "looping": true });
    let ambience = json!({
        "music": [{ "Json": r#"{"tempo": 1e-300, "tracks": ["c"]}"# }, { "fade": -1 }],
        "is_music_paused": false, "volumes": [null, null, null], "filters": [filter, filter, filter],
        "loops": {
            "1": [{ "Json": r#"{"hold": 1e9}"# }, options], "2": [{ "Json": "[[[" }, options],
            "3": [{ "Path": "../a.wav" }, options], "4": [{ "Json": r#"{"hz": 20}"# }, options],
        },
    });
    let (mut mixer, mut played) = (Mixer::default(), Vec::new());
    let ambience: Ambience = serde_json::from_value(ambience).unwrap();
    for effect in ambience.effects(&support::in_memory(&[]), f64::MAX) {
        if let Effect::Sound(command) = effect {
            played.extend(command.played());
            mixer.apply(command);
        }
    }
    assert_eq!(played, ["recipe"]);
    assert!(peak(&mix(&mut mixer, 48_000)) > 0.0);
}
