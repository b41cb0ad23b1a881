//! What happens at which machine, and when.

use gamehost_engine::game::outbox::{Effect, RoomRequest};
use gamehost_engine::game::sound::SoundCommand;
use gamehost_engine::online::simulation::Member;
use gamehost_engine::sim::Saves;
use gamehost_engine::value::Value;

use super::{BAD, Room, SLOW, member, party};
use crate::support::LANGUAGES;

fn heard(effect: Effect) -> Option<String> {
    let Effect::Sound(command) = effect else { return None };
    match command {
        SoundCommand::Stop { .. } => Some("stop".to_owned()),
        SoundCommand::Set { options, .. } => Some(format!("volume {}", options.volume?)),
        other => other.played(),
    }
}

fn printed(effect: Effect) -> Option<String> {
    if let Effect::Print(line) = effect { Some(line) } else { None }
}

#[test]
fn each_sound_and_print_happens_once_on_every_machine() {
    for language in LANGUAGES {
        let mut room = Room::open(language, party(language), &[BAD; 3]);
        room.pass(2.0);
        for shot in 0..90 {
            room.give(shot % 3, "press space");
            room.pass(0.1);
        }
        room.pass(2.0);
        room.agree();
        for place in 0..3 {
            let mut all = room.effects(place, |effect| printed(effect.clone()).or(heard(effect)));
            all.sort();
            let expected =
                ["shot 1", "shot 2", "shot 3", "tone 100", "tone 200", "tone 300"].map(|line| [line; 30]);
            assert_eq!(all, expected.concat());
            assert!(room.machine(place).peer.statistics().rollbacks > 30);
        }
    }
}

#[test]
fn a_sound_plays_at_once_and_stops_if_its_step_never_happened_while_the_rest_waits() {
    let game = "config = { players = 2 } function init() return { fuse = -1 } end function draw() end
        function on_key(w, key) return with(w, { fuse = key == 'a' and 60 or -1 }) end
        function tick(w)
          if w.fuse == 0 then sound.tone(50, 1) print('boom') app.send(1) save.write('dead', true) app.quit() end
          return with(w, { fuse = w.fuse - 1 })
        end";
    let mut room = Room::open("lua", game, &[SLOW; 2]);
    room.pass(2.0);
    room.give(0, "press a");
    // Player 2 puts it out just before it goes off, which the host hears of too late.
    while room.shown(1)["fuse"] != 6 {
        room.pass(0.001);
    }
    room.give(1, "press b");
    room.pass(2.0);
    room.agree();
    let describe = |effect: Effect| {
        heard(effect.clone()).or(printed(effect.clone())).or(match effect {
            Effect::Message(_) | Effect::Save { .. } => Some("other".to_owned()),
            _ => None,
        })
    };
    assert_eq!(room.effects(0, describe), ["tone 50", "stop"]);
    assert_eq!(room.effects(1, describe), [""; 0]);
    assert!(!room.session(0).now().sim.run.stopped);
}

#[test]
fn a_sound_that_is_wrongly_stopped_is_heard_again() {
    let game = "config = { players = 2 } function init() return { fuse = -1 } end function draw() end
        function on_key(w, key) return key == 'a' and { fuse = 60, id = sound.tone(50, 9) } or with(w, { fuse = -1 }) end
        function tick(w) if w.fuse == 0 then sound.stop(w.id) end return with(w, { fuse = w.fuse - 1 }) end";
    let mut room = Room::open("lua", game, &[SLOW; 2]);
    room.pass(2.0);
    room.give(0, "press a");
    while room.shown(1)["fuse"] != 6 {
        room.pass(0.001);
    }
    room.give(1, "press b");
    room.pass(2.0);
    assert_eq!(room.effects(0, heard), ["tone 50", "volume 0", "volume 1"]);
}

#[test]
fn each_save_is_written_only_at_its_own_machine() {
    for language in LANGUAGES {
        let guest = Member { saves: Saves::from([("best".to_owned(), Value::Int(40))]), ..member(BAD) };
        let mut room = Room::of(language, party(language), vec![member(BAD), guest, member(BAD)], 1);
        for place in [1, 0, 1] {
            room.give(place, "press space");
            room.pass(2.0);
        }
        assert_eq!(room.world(2)["players"]["2"]["best"], 40);
        let written = |effect| match effect {
            Effect::Save { name, value, player: None } => Some(format!("{name} {}", value.to_json())),
            _ => None,
        };
        assert_eq!(room.effects(0, written), ["shots 1", "best 1", "shots 2", "shots 3"]);
        assert_eq!(room.effects(1, written), ["best 41", "best 42"]);
        assert_eq!(room.effects(2, written), [""; 0]);
    }
}

#[test]
fn what_one_machine_asks_of_itself_happens_only_there() {
    let game = "config = { players = 3 } function init() return {} end function draw() end
        function tick(w) if input.pressed('f') then app.set_fullscreen(true) end return w end
        function on_key(w, key, player)
          if key == 'q' then app.leave() end
          if key == 'r' then input.rumble(1, 1, player) sound.tone(70, 1, 'sine', { player = player }) app.host() end
          return w
        end";
    let mut room = Room::open("lua", game, &[BAD; 3]);
    for key in ["f", "r", "q"] {
        room.give(1, &format!("press {key}"));
        room.pass(2.0);
    }
    let describe = |effect| match effect {
        Effect::SetFullscreen(_) => Some("fullscreen".to_owned()),
        Effect::Rumble { player, .. } => Some(format!("rumble {player:?}")),
        Effect::Room(request) => {
            Some(if let RoomRequest::Leave(_) = request { "leave" } else { "enter" }.to_owned())
        }
        other => heard(other),
    };
    assert_eq!(room.effects(1, describe), ["fullscreen", "rumble Some(1)", "tone 70", "leave"]);
    assert_eq!([room.effects(0, describe), room.effects(2, describe)], [[""; 0]; 2]);
}

#[test]
fn a_correction_glides_in_a_smooth_game_and_jumps_in_another() {
    for (language, game) in [
        ("lua", "config = { players = 2, smooth = SMOOTH } function init() return { x = 0, own = { x = 0 } } end function draw() end
            function tick(w) return { x = w.x + (input.down('right', 2) and 10 or 0), own = { x = w.own.x + 1 } } end"),
        ("rhai", r#"const config = #{ players: 2, smooth: SMOOTH }; fn init() { #{ x: 0.0, own: #{ x: 0.0 } } } fn draw() {}
            fn tick(w) { #{ x: w.x + if input::down("right", 2) { 10.0 } else { 0.0 }, own: #{ x: w.own.x + 1.0 } } }"#),
    ] {
        let largest_move = |smooth: &str| {
            let mut room = Room::open(language, &game.replace("SMOOTH", smooth), &[SLOW; 2]);
            room.pass(3.0);
            room.give(1, "down right");
            let (mut largest, mut last) = (0.0f64, room.shown(0));
            for _ in 0..60 {
                room.pass(0.001);
                let now = room.shown(0);
                largest = largest.max(now["x"].as_f64().unwrap() - last["x"].as_f64().unwrap());
                let own_move = now["own"]["x"].as_f64().unwrap() - last["own"]["x"].as_f64().unwrap();
                assert!((own_move - 1.0).abs() < 1e-6, "what was predicted right moved by {own_move}");
                last = now;
            }
            assert_eq!(last["x"].as_f64().unwrap() % 10.0, 0.0, "the correction has not ended");
            largest
        };
        let (smooth, plain) = (largest_move("true"), largest_move("false"));
        assert!(plain > 150.0 && smooth < plain * 0.4, "{smooth} against {plain}");
    }
}
