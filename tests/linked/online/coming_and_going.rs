//! Seats, stalls and lost connections.

use gamehost_engine::game::outbox::Effect;
use gamehost_engine::online::simulation::Member;
use gamehost_engine::online::{Conditions, News};
use serde_json::json;

use super::{BAD, Room, SLOW, member, party};
use crate::support::LANGUAGES;

const SOFA: &str = "function init() return { keys = '', right = 0, pads = '' } end
    function on_key(w, key) return with(w, { keys = w.keys .. key }) end
    function tick(w)
      for pad = 1, 4 do if input.pressed(`pad{pad}_a`) then w = with(w, { pads = w.pads .. pad }) end end
      return with(w, { right = input.down('right') and 1 or 0, fingers = #input.touches() })
    end
    function draw() end";

#[test]
fn all_who_are_awaited_join_in_step_1_and_see_their_own_input_within_three_ticks() {
    for language in LANGUAGES {
        let mut room = Room::open(language, party(language), &[SLOW, BAD, SLOW]);
        room.until(|it| it.machines[0].tick() >= 1);
        assert_eq!(room.world(0)["joined"], "+1+2+3");
        room.pass(3.0);
        room.give(2, "down right");
        room.pass(2.5 / 30.0);
        assert_eq!(
            (&room.shown(2)["players"]["3"]["x"].as_f64(), &room.world(2)["players"]["3"]["x"].as_f64()),
            (&Some(1.0), &Some(0.0))
        );
        room.pass(1.0);
        room.agree();
        assert_eq!(room.machine(2).peer.here().players, Some(vec![3]));
        assert!((0.55..0.7).contains(&room.machine(2).peer.here().pings[&1]));
    }
}

#[test]
fn the_rest_stay_together_after_one_leaves_and_a_newcomer_gets_the_lowest_number() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 4]);
    let watcher = room.simulation.join(Member { watches: true, ..member(SLOW) });
    room.give(1, "down right");
    room.pass(3.0);
    let now = room.simulation.now();
    room.machine(1).peer.leave(now);
    room.pass(2.0);
    room.simulation.join(member(BAD));
    room.pass(4.0);
    room.agree();
    assert_eq!(room.world(watcher)["joined"], "+1+2+3+4-2+2");
    assert_eq!(room.world(0)["players"]["2"]["x"].as_f64(), Some(0.0));
}

#[test]
fn the_others_play_on_when_the_host_leaves_and_can_still_be_joined() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 3]);
    room.pass(2.0);
    room.settle(gamehost_engine::online::Hold::Paused);
    let now = room.simulation.now();
    room.machine(0).peer.leave(now);
    let late = room.simulation.join(member(BAD));
    room.pass(5.0);
    room.give(late, "press space");
    room.pass(2.0);
    for place in 1..=late {
        assert_eq!(
            (&room.world(place)["joined"], &room.world(place)["shots"]),
            (&json!("+1+2+3-1+1"), &json!(1))
        );
    }
}

#[test]
fn a_stall_of_30_seconds_stalls_nobody_else_and_keeps_the_seat() {
    for sleeper in [0, 1] {
        let mut room = Room::open("lua", party("lua"), &[BAD; 3]);
        room.give(sleeper, "down right");
        room.pass(2.0);
        room.machine(sleeper).is_awake = false;
        let (before, name) = (room.machine(2).tick(), (sleeper + 1).to_string());
        room.pass(30.0);
        assert!(room.machine(2).tick() - before > 870);
        let stood_at = room.world(2)["players"][&name]["x"].as_f64().unwrap();
        assert!(stood_at < 150.0, "the key was not let go: {stood_at}");
        room.machine(sleeper).is_awake = true;
        room.pass(4.0);
        room.agree();
        assert_eq!(room.world(sleeper)["joined"], "+1+2+3");
        assert!(room.world(2)["players"][&name]["x"].as_f64().unwrap() > stood_at + 30.0, "it is still held");
    }
}

#[test]
fn one_who_is_away_for_minutes_leaves_and_gets_the_same_number_back() {
    let mut room = Room::open("lua", party("lua"), &[Conditions::default(); 3]);
    room.pass(1.0);
    let now = room.simulation.now();
    room.machine(1).peer.leave(now);
    room.machine(2).is_awake = false;
    room.pass(100.0);
    room.machine(2).is_awake = true;
    room.pass(3.0);
    room.agree();
    assert_eq!(room.world(2)["joined"], "+1+2+3-2-3+3");
}

#[test]
fn a_room_that_has_lost_everyone_goes_on_from_the_first_to_come_back() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 2]);
    room.give(1, "press space");
    room.pass(2.0);
    let tick = room.machine(1).tick();
    room.simulation.machines.iter().for_each(|machine| machine.set_network(false));
    room.pass(20.0);
    room.machine(1).set_network(true);
    room.pass(4.0);
    room.machine(0).set_network(true);
    room.pass(4.0);
    room.agree();
    assert!((tick + 120..tick + 260).contains(&room.machine(0).tick()));
    assert_eq!((&room.world(0)["joined"], &room.world(0)["shots"]), (&json!("+1+2"), &json!(1)));
}

#[test]
fn one_who_finds_the_room_full_is_told_and_watches_until_a_seat_is_free() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 4]);
    let (fifth, mut notices) = (room.simulation.join(member(BAD)), Vec::new());
    for _ in 0..150 {
        room.simulation.observe_frame(&mut |place, _, news| {
            if let News::Notice(text) = news {
                notices.push((place, text.clone()));
            }
        });
    }
    assert!(
        matches!(&notices[..], [(place, text)] if *place == fifth && text.contains("full")),
        "{notices:?}"
    );
    room.give(fifth, "press space");
    room.pass(1.0);
    let now = room.simulation.now();
    room.machine(2).peer.leave(now);
    room.pass(1.0);
    room.give(fifth, "press left");
    room.pass(2.0);
    room.agree();
    assert_eq!(
        (&room.world(fifth)["joined"], &room.world(fifth)["shots"]),
        (&json!("+1+2+3+4-3+3"), &json!(0))
    );
}

#[test]
fn a_guests_own_numbers_never_reach_another_machines_player() {
    let mut room = Room::open("lua", party("lua"), &[BAD; 2]);
    for line in ["player 2 down right", "leave 2", "player 3 down right", "join 2", "player 2 down left"] {
        room.give(1, line);
    }
    room.pass(3.0);
    room.agree();
    let world = room.world(0);
    let signs =
        ["1", "2", "3"].map(|number| world["players"][number]["x"].as_f64().unwrap().clamp(-1.0, 1.0));
    assert_eq!((signs, &world["joined"]), ([0.0, 0.0, -1.0], &json!("+1+2+3")));
}

#[test]
fn a_game_without_players_has_one_keyboard_and_the_next_pads() {
    let mut room = Room::open("lua", SOFA, &[SLOW; 3]);
    for (place, line) in [(2, "press pad_a"), (0, "press pad_a"), (1, "press pad_a"), (1, "press pad2_a")] {
        room.give(place, line);
        room.pass(1.0);
    }
    for (place, line) in
        [(0, "down right"), (1, "down right"), (2, "touch 1 5 5"), (1, "touch 1 9 9"), (0, "up right")]
    {
        room.give(place, line);
        room.pass(1.0);
    }
    assert_eq!(room.world(2), json!({ "keys": "right", "right": 1, "pads": "3124", "fingers": 2 }));
    let now = room.simulation.now();
    room.machine(1).peer.leave(now);
    room.pass(1.0);
    room.agree();
    assert_eq!((&room.world(0)["right"], &room.world(0)["fingers"]), (&json!(0), &json!(1)));
}

#[test]
fn the_room_keeps_the_pace_that_the_game_sets() {
    let game = "function init() return {} end function tick(w) return w end function draw() end
        function on_key(w) clock.set_scale(0.25) return w end";
    let mut room = Room::open("lua", game, &[BAD; 2]);
    room.give(1, "press a");
    room.pass(3.0);
    let before = room.machine(1).tick();
    room.pass(10.0);
    assert!((140..160).contains(&(room.machine(1).tick() - before)));
}

#[test]
fn a_guest_who_was_away_brings_or_is_given_its_newest_saves() {
    for seconds in [20.0, 100.0] {
        let mut room = Room::open("lua", party("lua"), &[Conditions::default(), BAD]);
        for _ in 0..2 {
            room.give(1, "press space");
            room.pass(3.0);
            room.machine(1).is_awake = false;
            room.pass(seconds);
            room.machine(1).is_awake = true;
            room.pass(4.0);
        }
        room.give(1, "press space");
        room.pass(3.0);
        let written = |effect| match effect {
            Effect::Save { value, .. } => Some(value.to_json()),
            _ => None,
        };
        assert_eq!(room.effects(1, written), ["1", "2", "3"]);
    }
}
