//! Recipes, songs, filters and sounds from a place, in a room.

use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::sound::SoundCommand;

use super::{BAD, Room, SLOW, member};

#[test]
fn a_late_joiner_hears_the_song_from_where_it_is_and_the_loops_and_the_filters() {
    for (language, game) in [
        ("lua", "config = { players = 2 } function draw() end function tick() return { beat = sound.beat() } end
            function init()
              sound.music({ name = 'scale', tempo = 60, tracks = { { notes = 'r4 c1^1^1^1', wave = 'saw' } } })
              sound.play({ preset = 'laser', seed = 4 }, { looping = true, lowpass = 900 }) sound.play({ preset = 'coin' })
              sound.play({ nil, nil, 80 }, { looping = true }) sound.filter('music', { reverb = 0.5 })
              return { beat = 0 }
            end"),
        ("rhai", r#"const config = #{ players: 2 }; fn draw() {} fn tick(w) { #{ beat: sound::beat() } }
            fn init() {
              sound::music(#{ name: "scale", tempo: 60, tracks: [#{ notes: "r4 c1^1^1^1", wave: "saw" }] });
              sound::play(#{ preset: "laser", seed: 4 }, #{ looping: true, lowpass: 900 }); sound::play(#{ preset: "coin" });
              sound::play([(), (), 80], #{ looping: true }); sound::filter("music", #{ reverb: 0.5 });
              #{ beat: 0.0 }
            }"#),
    ] {
        let mut room = Room::open(language, game, &[BAD]);
        room.pass(3.0);
        let place = room.simulation.join(member(BAD));
        room.until(|it| it.machines[place].peer.is_playing());
        room.pass(1.0);
        room.agree();
        assert!(room.world(place)["beat"].as_f64().unwrap() > 3.0);
        let describe = |effect| match effect {
            Effect::Sound(SoundCommand::Music { music, .. }) => {
                let is_past_the_rest = music.looping().decode().iter().any(|frame| frame.left != 0.0);
                Some(format!("{} {is_past_the_rest}", music.name()))
            }
            Effect::Sound(SoundCommand::Play { sound, options, .. }) => {
                Some(format!("{} {:?}", sound.name(), options.lowpass))
            }
            Effect::Sound(SoundCommand::Filter(bus, filter)) if filter.reverb > 0.0 => Some(format!("{bus:?}")),
            _ => None,
        };
        assert_eq!(room.effects(place, describe), ["Music", "scale true", "laser Some(900.0)", "zzfx None"]);
    }
}

#[test]
fn a_preset_whose_seed_was_predicted_wrongly_is_heard_once_and_another_recipe_replaces_a_wrong_one() {
    let game = "config = { players = 2 } function init() return { fuse = -1, seed = 1 } end function draw() end
        function on_key(w, key) return with(w, key == 'a' and { fuse = 60 } or { seed = 2 }) end
        function tick(w)
          if w.fuse == 0 then sound.play({ preset = 'hit', seed = w.seed }) sound.play({ hz = 100 * w.seed }) end
          return with(w, { fuse = w.fuse - 1 })
        end";
    let mut room = Room::open("lua", game, &[SLOW; 2]);
    room.pass(2.0);
    room.give(0, "press a");
    while room.shown(1)["fuse"] != 6 {
        room.pass(0.001);
    }
    room.give(1, "press b");
    room.pass(2.0);
    let describe = |effect| match effect {
        Effect::Sound(SoundCommand::Stop { .. }) => Some("stop".to_owned()),
        Effect::Sound(command) => command.played(),
        _ => None,
    };
    assert_eq!(room.effects(0, describe), ["hit", "recipe", "recipe", "stop"]);
    assert_eq!(room.effects(1, describe), ["hit", "recipe"]);
}

#[test]
fn each_machine_hears_a_place_through_its_own_camera() {
    let game = "config = { players = 2 } function init() return {} end function draw() end function tick(w) return w end
        function on_join(w, player) camera.select(player) camera.jump(player * 640, 0) return w end
        function on_key(w) sound.play({ hz = 90 }, { at = vec2(960, 0), looping = true }) return w end";
    let mut room = Room::open("lua", game, &[BAD; 2]);
    room.pass(1.0);
    // As a run does before each frame.
    for place in 0..2 {
        let here = room.machine(place).peer.here();
        room.session(place).game().set_here(&here.into());
    }
    room.give(0, "press a");
    room.pass(2.0);
    room.agree();
    let pan = |effect| match effect {
        Effect::Sound(SoundCommand::Play { options, .. } | SoundCommand::Set { options, .. }) => {
            Some(options.pan?.to_string())
        }
        _ => None,
    };
    assert_eq!([room.effects(0, pan), room.effects(1, pan)], [["0.8"], ["-0.8"]]);
}
