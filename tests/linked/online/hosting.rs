//! Reloads, pauses, rewinds and differences.

use gamehost_engine::online::{Hold, News};
use serde_json::json;

use super::{BAD, Room, SLOW, member, party};
use crate::support::LANGUAGES;

#[test]
fn a_reload_reaches_everyone_at_one_tick_and_keeps_the_world_and_what_is_held() {
    for language in LANGUAGES {
        let mut room = Room::open(language, party(language), &[SLOW, BAD, SLOW]);
        room.give(1, "down right");
        room.give(2, "press space");
        room.pass(3.0);
        room.reload(&party(language).replace("SPEED = 1", "SPEED = 1000"));
        let (tick, x) = (room.machine(0).tick(), room.world(0)["players"]["2"]["x"].as_f64().unwrap());
        room.pass(3.0);
        room.agree();
        for place in 1..3 {
            let steps = room.machine(place).tick() - tick;
            assert_eq!(*room.session(place).recorded().start(), tick);
            assert_eq!(room.world(place)["players"]["2"]["x"].as_f64(), Some(x + 1000.0 * steps as f64));
            assert_eq!(
                (&room.world(place)["shots"], &room.world(place)["joined"]),
                (&json!(1), &json!("+1+2+3"))
            );
        }
    }
}

#[test]
fn the_hosts_pause_and_rewind_move_everyone() {
    let mut room = Room::open("lua", party("lua"), &[SLOW, BAD]);
    room.give(1, "down right");
    room.until(|it| it.machines[0].tick() > 60);
    room.give(1, "up right");
    let late = room.simulation.join(member(BAD));
    room.pass(4.0);
    room.settle(Hold::Paused);
    room.give(1, "press space");
    room.give(late, "down left");
    room.pass(3.0);
    assert_eq!([room.machine(1).tick(), room.machine(late).tick()], [room.machine(0).tick(); 2]);

    room.session(0).seek(40).unwrap();
    room.pass(3.0);
    assert_eq!((room.machine(late).tick(), room.world(late)), (40, room.world(0)));
    assert_eq!(room.world(1)["joined"], "+1+2");
    let x = room.world(0)["players"]["2"]["x"].clone();
    room.machine(0).peer.step_once();
    room.pass(2.0);
    assert_eq!(room.machine(1).tick(), 41);

    room.machine(0).peer.hold(None);
    room.pass(2.0);
    room.agree();
    let world = room.world(1);
    assert_eq!(
        (&world["joined"], &world["players"]["2"]["x"], &world["shots"]),
        (&json!("+1+2+3"), &x, &json!(0))
    );
    assert!(world["players"]["3"]["x"].as_f64().unwrap() < -30.0);
}

#[test]
fn a_step_that_fails_holds_the_room_until_the_host_has_mended_it() {
    let broken = party("lua").replace("local gain", "assert(player ~= 2, 'boom') local gain");
    let (mut room, mut failures) = (Room::open("lua", &broken, &[SLOW, BAD]), Vec::new());
    room.give(1, "press space");
    for _ in 0..300 {
        room.simulation.observe_frame(&mut |place, _, news| {
            if let News::Failed(fault) = news {
                failures.push((place, fault.problem.message.to_string()));
            }
        });
    }
    failures.sort();
    assert_eq!(failures, [(0, "boom".to_owned()), (1, "boom".to_owned())]);
    assert_eq!(
        (room.machine(1).peer.held_for(), room.machine(1).tick()),
        (Some(Hold::Failed), room.machine(0).tick())
    );
    room.reload(party("lua"));
    room.pass(2.0);
    room.give(1, "press space");
    room.pass(2.0);
    room.agree();
    assert_eq!(room.world(1)["shots"], 1);
}

#[test]
fn a_difference_names_its_first_tick_its_field_and_the_hidden_state_and_the_room_goes_on() {
    let game = "config = { players = 2 }
        local calls = 0
        function init() return { n = 0, a = 0, z = 0 } end function draw() end
        function tick(w)
          calls += 1
          return { n = w.n + 1, a = w.z, z = w.n == 99 and calls or w.z, x = input.mouse(2).x }
        end";
    let (mut room, mut told) = (Room::open("lua", game, &[SLOW; 3][..2]), Vec::new());
    for frame in 0..400 {
        room.give(1, &format!("mouse {frame} 0"));
        room.simulation.observe_frame(&mut |place, _, news| match news {
            News::Parted => told.push((place, "parted".to_owned())),
            News::Difference(fault) => told.push((place, fault.to_string())),
            _ => {}
        });
    }
    told.sort();
    let [(0, host), (0, parted), (1, guest), (1, _)] = &told[..] else { panic!("{told:?}") };
    assert_eq!((host, parted.as_str()), (guest, "parted"));
    assert!(host.starts_with("game.lua:2: two machines parted at tick 100: world.z is "), "{host}");
    assert!(host.contains("A handler changes `calls`, outside the world"), "{host}");
    room.agree();
    assert_ne!(room.world(1)["z"], 0);
}

#[test]
fn a_guest_that_has_parted_goes_on_from_its_own_world_if_nobody_is_left_to_give_it_one() {
    let game = "config = { players = 2 }
        local calls = 0
        function init() return { n = 0, z = 0 } end function draw() end
        function tick(w)
          calls += 1
          return { n = w.n + 1, z = w.n == 99 and calls or w.z, x = input.mouse(2).x }
        end";
    let (mut room, mut has_left) = (Room::open("lua", game, &[SLOW; 2]), false);
    for frame in 0..3000 {
        room.give(1, &format!("mouse {frame} 0"));
        let mut has_parted = false;
        room.simulation
            .observe_frame(&mut |place, _, news| has_parted |= place == 0 && matches!(news, News::Parted));
        if has_parted {
            // What it has sent meanwhile is lost.
            room.machine(0).set_network(false);
            has_left = true;
        }
    }
    assert!(has_left && room.machine(1).tick() > 600, "at tick {}", room.machine(1).tick());
}

#[test]
fn a_checksum_is_never_of_a_prediction() {
    let mut room = Room::open("lua", party("lua"), &[SLOW, BAD, SLOW]);
    for frame in 0..600 {
        (0..3).for_each(|place| room.give(place, &format!("mouse 0 {frame}")));
        room.simulation.observe_frame(&mut |_, _, news| assert!(!matches!(news, News::Parted)));
    }
    let statistics = room.machine(0).peer.statistics();
    assert!(statistics.rollbacks > 500, "{statistics:?}");
}

#[test]
fn a_reload_that_adds_players_seats_everyone() {
    let alone = "function init() return {} end function tick(w) return w end function draw() end";
    let mut room = Room::open("lua", alone, &[SLOW, BAD]);
    room.give(1, "down pad2_a");
    room.pass(3.0);
    room.reload(&format!(
        "{alone} config = {{ players = 3 }}
         function on_key(w, _, player) return {{ player = player, present = players.list() }} end"
    ));
    room.pass(3.0);
    room.give(1, "press a");
    room.pass(2.0);
    room.agree();
    assert_eq!(room.world(0), json!({ "player": 2, "present": [1, 2] }));
}
